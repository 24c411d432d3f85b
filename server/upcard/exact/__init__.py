"""Exact expected values, per unit of the first bet. docs/api.md says what they mean.

The names in `__all__` are public; importing them loads Numba. Cards are values from 1, an ace, to
10. `shoe` is ten counts, ace to ten, before any card is dealt, and replaces `rules.decks`.
`strategy` is "cdz", "cdp1" or "cdp". Each function may raise `Unanswerable`.
"""

from collections.abc import Sequence

from upcard.exact.basic import BasicStrategy, derive
from upcard.exact.hand import HandValue, value_hand, value_split
from upcard.exact.round import Removal, RoundValue, value_removal, value_round
from upcard.exact.shoe import Shoe, Unanswerable
from upcard.exact.split import SplitValue
from upcard_protocol.chart import Chart
from upcard_protocol.rules import Rules

__all__ = [
    "BasicStrategy",
    "HandValue",
    "Removal",
    "RoundValue",
    "SplitValue",
    "Unanswerable",
    "basic_strategy",
    "hand_ev",
    "removal",
    "round_ev",
    "split_ev",
]

Counts = Sequence[int] | None


def split_ev(
    pair: int, upcard: int, rules: Rules, shoe: Counts = None, strategy: str = "cdz"
) -> SplitValue:
    """The value of splitting a pair, with the multipliers that make it up."""
    return value_split(rules, Shoe.of(rules.decks, shoe), pair, upcard, strategy)


def hand_ev(
    hand: Sequence[int], upcard: int, rules: Rules, shoe: Counts = None, strategy: str = "cdz"
) -> HandValue:
    """The value of each legal move with a hand that has not been split."""
    return value_hand(rules, Shoe.of(rules.decks, shoe), tuple(hand), upcard, strategy)


def round_ev(rules: Rules, shoe: Counts = None, strategy: str | Chart = "cdz") -> RoundValue:
    """The value of a round from before the deal, with best play or by a whole chart."""
    return value_round(rules, Shoe.of(rules.decks, shoe), strategy)


def removal(rules: Rules, shoe: Counts = None, strategy: str | Chart = "cdz") -> Removal:
    """How a round's value changes as one card of each value leaves the shoe."""
    return value_removal(rules, Shoe.of(rules.decks, shoe), strategy)


def basic_strategy(rules: Rules, shoe: Counts = None) -> BasicStrategy:
    """The best chart by totals, its cells' values, and the two-card hands that do better."""
    return derive(rules, Shoe.of(rules.decks, shoe))
