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
    after: Small, cards: Bytes, shoe: Floats, step: float, moves: Bytes, root: int
) -> tuple[Small, Small]:
    """The hands that these moves can make of `root`, fewest points first, and each one's place.

    One more place, at the end, stands for every hand that is not reached.
    """
    DEALT, PLAYED = 1, 2  # a doubled hand is only ever stood on
    state = np.zeros(len(after), dtype=np.uint8)
    state[root] = PLAYED
    reached = np.empty(len(after), dtype=np.int16)
    count = 0
    for hand in range(root, len(after)):
        if not state[hand]:
            continue
        reached[count] = hand
        count += 1
        if state[hand] == PLAYED and moves[hand] & (_HIT | _DOUBLE):
            mark = PLAYED if moves[hand] & _HIT else DEALT
            for value in range(10):
                if after[hand, value] < 0:
                    break
                if shoe[value] > step * cards[hand, value]:
                    state[after[hand, value]] = max(state[after[hand, value]], mark)
    places = np.full(len(after), count, dtype=np.int16)
    for at in range(count):
        places[reached[at]] = at
    return reached[:count], places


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
    peek: tuple[int, bool],
    strategy: Bytes,
    moves: Bytes,
    reached: Small,
    places: Small,
    pair: int,
    first_layer: int,
    rows: Rows,
    odds: Floats,
) -> Floats:
    """By layer and place: the value of standing, hitting, doubling, and of the strategy's choice.

    Only `moves` are valued. `peek` is the value, less one, that would give the dealer a natural
    (or -1), and whether he looks for it before play.
    """
    partner, peeks = peek
    values = np.zeros((len(rows), len(reached) + 1, 4))
    left = np.empty(10)
    for at in range(len(reached) - 1, -1, -1):
        hand, whole = reached[at], 0.0
        for value in range(10):
            left[value] = shoe[value] - step * cards[hand, value]
            whole += left[value]
        pair_cards, total = left[pair], abs(totals[hand])

        for layer in range(len(rows)):
            row, gone = rows[layer, at], step * (first_layer + layer)
            if row < 0:
                break
            left[pair], size = pair_cards - gone, whole - gone
            partners = left[partner] if partner >= 0 else 0.0

            # Start from a win against all but a natural, and take back what his totals cost.
            stand = 1.0 - partners / max(size, 1.0) * (1.0 if peeks else 2.0)
            for end in range(max(total - 17, 0), 5):
                stand -= odds[row, end] * (1.0 if end + 17 == total else 2.0)

            hit = double = 0.0
            if moves[hand] & (_HIT | _DOUBLE):
                busts = size
                for value in range(10):
                    if after[hand, value] < 0:
                        break
                    place = places[after[hand, value]]
                    hit += left[value] * values[layer, place, 3]
                    double += left[value] * values[layer, place, 0]
                    busts -= left[value]
                if peeks and partner >= 0:  # A bust is lost only if the peek let play go on.
                    busting_partners = partners if after[hand, partner] < 0 else 0.0
                    busts -= (busts * partners - step * busting_partners) / max(size - step, 1.0)
                hit, double = (hit - busts) / size, 2.0 * (double - busts) / size

            best = stand if strategy[hand] & _STAND else -np.inf
            best = max(best, hit) if strategy[hand] & _HIT else best
            best = max(best, double) if strategy[hand] & _DOUBLE else best
            found = values[layer, at]
            found[0], found[1], found[2], found[3] = stand, hit, double, best
    return values


@kernel
def narrow(strategy: Bytes, reached: Small, values: Floats) -> Bytes:
    """The strategy that makes, with each hand reached, only its best move by these values."""
    chosen = strategy.copy()
    for at, hand in enumerate(reached):
        best = -np.inf
        for move in range(3):
            if strategy[hand] >> move & 1 and values[at, move] > best + _TIE:
                best, chosen[hand] = values[at, move], 1 << move
    return chosen


@kernel
def spread(
    after: Small, cards: Bytes, shoe: Floats, step: float, strategy: Bytes, dealt: Floats
) -> Floats:
    """The odds that each hand must choose a move, from the odds of those that are dealt."""
    odds, size = dealt.copy(), shoe.sum()
    for hand in range(len(after)):
        if odds[hand] and strategy[hand] == _HIT:
            per_card = odds[hand] / (size - step * cards[hand].sum())
            for value in range(10):
                if after[hand, value] >= 0:
                    odds[after[hand, value]] += per_card * (shoe[value] - step * cards[hand, value])
    return odds
