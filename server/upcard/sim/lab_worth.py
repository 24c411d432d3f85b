"""What each position is worth in an infinite shoe, for each unit of the first bet.

It is the V of luck-free results. An error here would add noise, and never bias. A *row* is a
position's worth after each card that could come next, by that card's value.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from operator import mul

from upcard_protocol.cards import ACE, AFTER, NATURAL_PARTNER, VALUES
from upcard_protocol.chart import Chart
from upcard_protocol.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Move,
    Position,
    early_surrender_upcards,
    legal_moves,
)
from upcard_protocol.rules import Rules

Row = tuple[float, ...]  # with 0 at index 0, which is no card
# What she faces is the dealer's total, or `UP` plus his card while he shows only one.
UP = 100
BLACKJACK = 0  # in place of a natural's total
_RESPLITS_FORESEEN = 2


def _row(after: Callable[[int], float]) -> Row:
    return (0.0, *map(after, VALUES))


def dealer_total(facing: int) -> int:
    return AFTER[0][facing - UP] if facing > UP else facing


class Worth:
    """She plays the chart, or else her best. With a hole card, his peek has found nothing."""

    def __init__(self, rules: Rules, stock: Sequence[float], chart: Chart | None = None) -> None:
        """`stock` is the shoe's make-up, ace to ten."""
        self.rules, self._chart = rules, chart
        self._legal, self._dealer_hits = _legal_under(rules), rules.dealer_hits
        self.pays = float(rules.blackjack_pays)
        self._odds = _row(lambda value: stock[value - 1] / sum(stock))
        # Each is cached for this instance alone, and so is freed with it.
        for name in ("opened", "_stood", "_played", *(n for n in dir(self) if n.endswith("_row"))):
            setattr(self, name, cache(getattr(self, name)))

    @property
    def round(self) -> float:
        return self._mean(self.first_row())

    def first_row(self) -> Row:
        return _row(lambda first: self._mean(self.upcard_row(first)))

    def upcard_row(self, first: int) -> Row:
        return _row(lambda upcard: self._mean(self.second_row(first, upcard)))

    def second_row(self, first: int, upcard: int) -> Row:
        return _row(lambda second: self._dealt(first, second, upcard))

    def hole_row(self, first: int, second: int, upcard: int) -> Row:
        """For a hole card that is shown before she plays."""

        def after(hole: int) -> float:
            if hole == NATURAL_PARTNER.get(upcard):
                return -float(first != NATURAL_PARTNER.get(second))
            return self.opened(first, second, AFTER[AFTER[0][upcard]][hole])

        return _row(after)

    def hit_row(self, total: int, facing: int) -> Row:
        return _row(lambda card: self._played(AFTER[total][card], facing, two_cards=False))

    def double_row(self, total: int, facing: int) -> Row:
        return _row(lambda card: 2 * self._stood(AFTER[total][card], facing))

    def split_row(self, pair: int, facing: int, resplits: int) -> Row:
        """For one split hand's second card."""
        resplits = min(resplits, _RESPLITS_FORESEEN)

        def after(card: int) -> float:
            total = AFTER[AFTER[0][pair]][card]
            return self._played(total, facing, True, pair * (card == pair), pair, resplits)

        return _row(after)

    def dealer_row(self, total: int, facing: int) -> Row:
        """For a hand that stands."""

        def after(card: int) -> float:
            dealer = AFTER[dealer_total(facing)][card]
            if dealer == -21 and facing > UP:
                return 0.0 if total == BLACKJACK else -1.0
            return self.pays if total == BLACKJACK else self._stood(total, dealer)

        return _row(after)

    def _mean(self, row: Row) -> float:
        return float(sum(map(mul, self._odds, row)))

    def _dealt(self, first: int, second: int, upcard: int) -> float:
        """Before the peek."""
        opened = self.opened(first, second, UP + upcard)
        if self.rules.enhc or upcard not in NATURAL_PARTNER:
            return opened
        natural = self._odds[NATURAL_PARTNER[upcard]]
        if first == NATURAL_PARTNER.get(second):
            return (1 - natural) * opened
        playing_on = (1 - natural) * opened - natural
        if AFTER[0][upcard] not in early_surrender_upcards(self.rules):
            return playing_on
        return -0.5 if opened == -0.5 else playing_on if self._chart else max(playing_on, -0.5)

    def opened(self, first: int, second: int, facing: int) -> float:
        """Her first two cards, once any peek is over."""
        if first == NATURAL_PARTNER.get(second):
            return self._stood(BLACKJACK, facing) if facing > UP else self.pays
        total, pair = AFTER[AFTER[0][first]][second], first * (first == second)
        return self._played(total, facing, True, pair, 0, self.rules.max_splits)

    def _stood(self, total: int, facing: int) -> float:
        if total > 21:
            return -1.0
        if facing > UP or facing in self._dealer_hits:
            row = self.dealer_row(total and max(abs(total), 16), facing)
            ruled_out = 0 if self.rules.enhc else NATURAL_PARTNER.get(facing - UP, 0)
            odds = self._odds[ruled_out]
            return (self._mean(row) - odds * row[ruled_out]) / ((1 - odds) or 1)
        lead = abs(total) - abs(facing)
        return 1.0 if facing > 21 or lead > 0 else -float(lead < 0)

    def _played(
        self,
        total: int,
        facing: int,
        two_cards: bool,
        pair: int = 0,
        split: int = 0,
        resplits: int = 0,
    ) -> float:
        """`split` is the card that this hand was split from."""
        if abs(total) >= 21:
            return self._stood(total, facing)
        splits = (1 if resplits else self.rules.max_splits or 1) * bool(split)
        position = Position(
            total, dealer_total(facing), two_cards, bool(pair), splits, split == ACE
        )
        moves = self._legal(position)
        if self._chart and facing > UP:
            moves = (self._chart.move(total, pair or None, facing - UP, moves, self.rules.das),)
        worth: dict[Move, Callable[[], float]] = {
            STAND: lambda: self._stood(total, facing),
            HIT: lambda: self._mean(self.hit_row(total, facing)),
            DOUBLE: lambda: self._mean(self.double_row(total, facing)),
            SPLIT: lambda: 2 * self._mean(self.split_row(pair, facing, resplits - 1)),
            SURRENDER: lambda: -0.5,
        }
        return max(worth[move]() for move in moves)


@lru_cache(maxsize=16)
def _legal_under(rules: Rules) -> Callable[[Position], tuple[Move, ...]]:
    return cache(partial(legal_moves, rules))
