"""One whole step of an analysis in one kernel call, as a call from Python costs much of a step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.kernels.dealer import NO_ROW, Draws, Families, fill_odds
from upcard.exact.kernels.player import (
    BY_MOVE,
    NEW_ROW,
    Bytes,
    Nets,
    Places,
    Records,
    Small,
    Strategy,
    Unseen,
    evaluate,
    plan,
    reach,
)
from upcard.exact.shoe import Floats
from upcard.kernels import kernel


class Problem(NamedTuple):
    """All that stays the same from one step of a matchup to the next."""

    # The first three are from `exact/hands.py`.
    after: Small
    without: Small
    cards: Bytes

    shoe: Unseen
    nets: Nets
    draws: Draws  # It has no hands if the dealer draws no card.
    odds: Floats  # The dealer's, in the rows that are `known`.
    known: NDArray[np.bool_]


@kernel
def solve(
    problem: Problem,
    nodes: Records,
    root: int,
    strategy: Strategy,
    moves: Strategy,
    pair: int,
    first_layer: int,
    layers: int,
) -> tuple[Places, Records, Floats]:
    """The fields of a `Solved`, but for its graph. Only `moves` are valued."""
    shoe = problem.shoe
    cards = problem.cards
    reached = np.empty(len(nodes), dtype=np.uint32)
    places = np.empty(len(nodes), dtype=np.uint32)
    reached = reached[: reach(nodes, cards, shoe, moves, root, reached, places)]

    rows = np.empty((len(reached), layers), dtype=np.int32)
    new_rows = np.empty(rows.size, dtype=NEW_ROW)
    count = plan(
        nodes, problem.after, problem.without, cards, shoe, moves, reached,
        pair, first_layer, problem.known, rows, new_rows,
    )  # fmt: skip
    if count and len(problem.draws.hands):
        fill_odds(problem.draws, _families(cards, shoe, new_rows[:count], pair), problem.odds)

    by_move = np.empty(len(reached) + 1, dtype=BY_MOVE)
    played = np.empty((len(reached) + 1, layers))
    evaluate(
        nodes, cards, shoe, problem.nets, strategy, moves, reached, places,
        pair, first_layer, rows, problem.odds, by_move, played,
    )  # fmt: skip
    return places, by_move, played


@kernel
def _families(cards: Bytes, shoe: Unseen, new_rows: Records, pair: int) -> Families:
    """A family's shoes lack the same cards but for pair cards.

    Those that lack the fewest points come first, so that neighbours want much the same rows.
    """
    # By hand. It is first only a mark, of 1 for each family.
    numbers = np.empty(len(cards), dtype=np.uint32)
    for hand in range(len(cards)):
        numbers[hand] = 0
    found = most_gone = 0
    for new in new_rows:
        found += 1 - numbers[new.family]
        numbers[new.family] = 1
        most_gone = max(most_gone, int(np.int64(new.pair_cards)))

    counts = np.empty((found, len(shoe.counts)))
    rows = np.empty((found, most_gone + 1), dtype=np.int32)
    family = 0
    for hand in range(len(cards)):
        if numbers[hand]:
            numbers[hand] = family
            for value in range(10):
                counts[family, value] = shoe.counts[value] - shoe.step * cards[hand, value]
            for gone in range(most_gone + 1):
                rows[family, gone] = NO_ROW
            family += 1
    for new in new_rows:
        rows[numbers[new.family], new.pair_cards] = new.row
    return Families(counts, pair, rows, shoe.step)
