"""One whole step of an analysis in one kernel call, as a call from Python costs much of a step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.dealer import Draws, fill_odds
from upcard.exact.player import (
    VALUE,
    Bytes,
    Nets,
    Records,
    Rows,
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

    after: Small  # This and `cards` are those of `hands.py`.
    cards: Bytes
    shoe: Unseen
    nets: Nets
    draws: Draws  # It has no hands if the dealer draws no card.
    odds: Floats  # These are the dealer's, in the rows that are `known`.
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
) -> tuple[Rows, Records]:
    """Each node's place, and the values by layer and place. Only `moves` are valued."""
    shoe = problem.shoe
    cards = problem.cards
    reached, places = reach(nodes, cards, shoe, moves, root)
    rows, new_rows, new_shoes = plan(
        nodes, problem.after, cards, shoe, moves, reached, pair, first_layer, layers, problem.known
    )
    if len(problem.draws.hands):
        fill_odds(problem.draws, new_shoes, shoe.step, new_rows, problem.odds)
    values = np.zeros((layers, len(reached) + 1), dtype=VALUE)
    evaluate(
        nodes, cards, shoe, problem.nets, strategy, moves, reached, places,
        pair, first_layer, rows, problem.odds, np.empty(len(shoe.counts)), values,
    )  # fmt: skip
    return places, values
