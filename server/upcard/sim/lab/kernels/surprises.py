"""A *surprise* is what a card makes a position worth, less the mean over those that could come.

A round's luck is the sum of its surprises. A *row* holds a position's worth by the next card's
value: first for a full shoe, and then what that gains as the shoe *leans* to low cards.
"""

from typing import NamedTuple

from upcard.kernels import lean_kernel
from upcard.sim.kernels.game import CARD_COLUMNS, Floats
from upcard.sim.kernels.integers import unsigned
from upcard.sim.lab.kernels.by_value import ByValue, by_value, same, total
from upcard_protocol.rules.cards import ACE, TEN


class SoFar(NamedTuple):
    """The cards that she has not seen, and the surprises of a round."""

    unseen: ByValue
    left: float  # Their total.
    lean: float  # The shoe's, as the round began.
    came: float
    expected: ByValue  # It is added up only once, when the round is over.


@lean_kernel
def luck_in(so_far: SoFar) -> float:
    return float(so_far.came - total(so_far.expected))


@lean_kernel
def with_surprise(so_far: SoFar, rows: Floats, row: int, value: int, odds: ByValue) -> SoFar:
    assert rows.shape[1] == 2 * CARD_COLUMNS  # Knowing it, the compiler finds a row sooner.
    level, gains = rows[unsigned(row)], rows[unsigned(row)][CARD_COLUMNS:]
    came = so_far.came + level[value] + gains[value] * so_far.lean
    worths = by_value(level) + by_value(gains) * same(so_far.lean)
    return SoFar(so_far.unseen, so_far.left, so_far.lean, came, so_far.expected + worths * odds)


@lean_kernel
def with_luck(so_far: SoFar, luck: float) -> SoFar:
    return SoFar(so_far.unseen, so_far.left, so_far.lean, so_far.came + luck, so_far.expected)


@lean_kernel
def without(so_far: SoFar, falls: Floats, value: int) -> SoFar:
    assert falls.shape[1] == CARD_COLUMNS
    unseen, left = so_far.unseen - by_value(falls[value]), so_far.left - falls[value, 0]
    return SoFar(unseen, left, so_far.lean, so_far.came, so_far.expected)


@lean_kernel
def odds_of_any(so_far: SoFar) -> ByValue:
    return so_far.unseen * same(1 / so_far.left)


@lean_kernel
def odds_among(so_far: SoFar, possible: Floats) -> ByValue:
    cards = so_far.unseen * by_value(possible)
    return cards * same(1 / total(cards))


@lean_kernel
def naturals(so_far: SoFar, cards: Floats) -> float:
    """The ways to draw one, in either order. `cards` has a row for each value, with a 1 for it."""
    aces = total(so_far.unseen * by_value(cards[ACE]))
    return float(2 * aces * total(so_far.unseen * by_value(cards[TEN])))


@lean_kernel
def tilted_odds(so_far: SoFar, cards: Floats, ways: float, tilt: float) -> ByValue:
    """A card has so many ways, and `tilt` more for each card that makes a natural with it."""
    tilted = tilt * naturals(so_far, cards)
    more = (by_value(cards[ACE]) + by_value(cards[TEN])) * same(tilted / 2)
    return (so_far.unseen * same(ways) + more) * same(1 / (ways * so_far.left + tilted))
