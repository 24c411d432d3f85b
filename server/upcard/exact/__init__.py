"""Exact expected values, per unit of the first bet. docs/api.md says what they mean.

The names in `__all__` are public; importing them loads Numba. A card is a value from 1, an ace, to
10, or text such as "T". A hand is a list of those, or text such as "T,6". `rules` is a `Rules` or
its line, such as "s17 2decks". `shoe` is ten counts, ace to ten, before any card is dealt, and
replaces `rules.decks`. `strategy` is "cdz", "cdp1" or "cdp". An argument that will not do raises
`SettingError`, of which `Unanswerable` is a kind.
"""

from collections.abc import Sequence

from upcard.exact.arguments import Counts, read, read_game, read_strategy, read_strategy_or_chart
from upcard.exact.basic import BasicStrategy, derive
from upcard.exact.hand import HandValue, value_hand, value_split
from upcard.exact.round import Removal, RoundValue, value_removal, value_round
from upcard.exact.shoe import Unanswerable
from upcard.exact.split import SplitValue
from upcard_protocol.card_text import read_card, read_hand, read_pair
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


def split_ev(
    pair: int | str,
    upcard: int | str,
    rules: Rules | str = "",
    shoe: Counts = None,
    strategy: str = "cdz",
) -> SplitValue:
    """The value of splitting a pair, with the multipliers that make it up."""
    return value_split(
        *read_game(rules, shoe),
        read("pair", read_pair, pair),
        read("upcard", read_card, upcard),
        read_strategy(strategy),
    )


def hand_ev(
    hand: Sequence[int | str],
    upcard: int | str,
    rules: Rules | str = "",
    shoe: Counts = None,
    strategy: str = "cdz",
) -> HandValue:
    """The value of each legal move with a hand that has not been split."""
    return value_hand(
        *read_game(rules, shoe),
        read("hand", read_hand, hand),
        read("upcard", read_card, upcard),
        read_strategy(strategy),
    )


def round_ev(
    rules: Rules | str = "", shoe: Counts = None, strategy: str | Chart = "cdz"
) -> RoundValue:
    """The value of a round from before the deal, with best play or by a whole chart."""
    return value_round(*read_game(rules, shoe), read_strategy_or_chart(strategy))


def removal(rules: Rules | str = "", shoe: Counts = None, strategy: str | Chart = "cdz") -> Removal:
    """How a round's value changes as one card of each value leaves the shoe."""
    return value_removal(*read_game(rules, shoe), read_strategy_or_chart(strategy))


def basic_strategy(rules: Rules | str = "", shoe: Counts = None) -> BasicStrategy:
    """The best chart by totals, its cells' values, and the two-card hands that do better."""
    return derive(*read_game(rules, shoe))
