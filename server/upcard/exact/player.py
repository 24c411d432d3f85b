"""The player's side: which hands a strategy reaches, and what each is worth.

A *layer* is the shoe with that many pair cards gone, besides the hand's own cards; an unsplit hand
is in layer 0. A hand in one layer leaves the same cards as that hand plus a pair card in the layer
below, so the two share one row of the dealer's odds.

With a hole card, every value here is E[net x (the dealer has no natural)]. Only that is linear in
the draws: the player's odds stay the plain ones, and the caller divides once, at the end.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.exact.shoe import Floats
from upcard.kernels import kernel

Small = NDArray[np.int16]
Bytes = NDArray[np.uint8]
Rows = NDArray[np.int32]

_STAND, _HIT, _DOUBLE = 1, 2, 4
# Equal values differ by their rounding, which must not be what picks a move.
_TIE = 1e-14


@kernel
def reach(
    after: Small, cards: Bytes, shoe: Floats, step: float, strategy: Bytes, root: int
) -> Small:
    """The hands that can follow from `root`, fewest points first."""
    DEALT, PLAYED = 1, 2  # a doubled hand is only ever stood on
    state = np.zeros(len(after), dtype=np.uint8)
    state[root] = PLAYED
    reached = np.empty(len(after), dtype=np.int16)
    count = 0
    for hand in range(root, len(after)):
        if state[hand]:
            reached[count] = hand
            count += 1
        if state[hand] == PLAYED and strategy[hand] & (_HIT | _DOUBLE):
            mark = PLAYED if strategy[hand] & _HIT else DEALT
            for value in range(10):
                if after[hand, value] < 0:
                    break
                if shoe[value] > step * cards[hand, value]:
                    state[after[hand, value]] = max(state[after[hand, value]], mark)
    return reached[:count]


@kernel
def plan(
    after: Small,
    cards: Bytes,
    shoe: Floats,
    step: float,
    reached: Small,
    pair: int,
    layers: tuple[int, int],
    known: NDArray[np.bool_],
) -> tuple[Rows, Rows, Floats]:
    """Each layer's and hand's row of odds (-1 if the shoe lacks it), and the new rows' shoes."""
    first, stop = layers
    rows = np.full((stop - first, len(reached)), -1, dtype=np.int32)
    new_rows = np.empty(rows.size, dtype=np.int32)
    new_shoes = np.empty((rows.size, 10))
    count = 0
    for at, hand in enumerate(reached):
        same, absorbed = hand, 0
        for layer in range(first, stop):
            if shoe[pair] < step * (cards[hand, pair] + layer):
                break
            while absorbed < layer and after[same, pair] >= 0:
                same, absorbed = after[same, pair], absorbed + 1
            row = (layer - absorbed) * len(after) + same if step else 0
            rows[layer - first, at] = row
            if not known[row]:
                known[row] = True
                new_rows[count] = row
                for value in range(10):
                    new_shoes[count, value] = shoe[value] - step * cards[hand, value]
                new_shoes[count, pair] -= step * layer
                count += 1
    return rows, new_rows[:count], new_shoes[:count]


@kernel
def evaluate(
    after: Small,
    cards: Bytes,
    totals: NDArray[np.int8],
    shoe: Floats,
    step: float,
    partner: int,
    peeks: bool,
    strategy: Bytes,
    reached: Small,
    rows: Rows,
    odds: Floats,
) -> Floats:
    """For each hand reached: its value standing, hitting, doubling, and as the strategy plays it.

    `partner` is the value, less one, that makes the upcard a natural, or -1. A move's value is
    right only where the strategy allows that move.
    """
    values = np.zeros((len(after), 4))
    for at in range(len(reached) - 1, -1, -1):
        hand, row = reached[at], rows[at]
        if row < 0:
            continue
        size = 0.0
        for value in range(10):
            size += shoe[value] - step * cards[hand, value]
        partners = shoe[partner] - step * cards[hand, partner] if partner >= 0 else 0.0
        natural = partners / max(size, 1.0)

        # Start from a win against all but a natural, and take back what his totals cost.
        stand = 1.0 - natural if peeks else 1.0 - 2.0 * natural
        total = abs(totals[hand])
        for end in range(max(total - 17, 0), 5):
            stand -= odds[row, end] * (1.0 if end + 17 == total else 2.0)

        hit = double = 0.0
        if strategy[hand] & (_HIT | _DOUBLE):
            for value in range(10):
                left, drawn = shoe[value] - step * cards[hand, value], after[hand, value]
                if left <= 0:
                    continue
                if drawn >= 0:
                    hit += left * values[drawn, 3]
                    double += left * values[drawn, 0]
                else:
                    # A bust is lost only in the rounds that the peek let go on.
                    spared = (partners - step * (value == partner)) / max(size - step, 1.0)
                    loss = left * (1.0 - spared * peeks)
                    hit -= loss
                    double -= loss
            hit, double = hit / size, 2.0 * double / size

        best = stand if strategy[hand] & _STAND else -np.inf
        best = max(best, hit) if strategy[hand] & _HIT else best
        best = max(best, double) if strategy[hand] & _DOUBLE else best
        values[hand, 0], values[hand, 1], values[hand, 2], values[hand, 3] = (
            stand,
            hit,
            double,
            best,
        )
    return values


@kernel
def narrow(strategy: Bytes, reached: Small, values: Floats) -> Bytes:
    """The strategy that makes, with each hand reached, only its best move by these values."""
    chosen = strategy.copy()
    for hand in reached:
        best = -np.inf
        for move in range(3):
            if strategy[hand] >> move & 1 and values[hand, move] > best + _TIE:
                best, chosen[hand] = values[hand, move], 1 << move
    return chosen
