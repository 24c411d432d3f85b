"""Every two cards that can be dealt against one upcard, and what each is worth.

Values here are from before the peek, so they add up to a round's.
"""

from functools import lru_cache

import numpy as np

from upcard.exact import hands
from upcard.exact.matchup import PLAYED, Matchup, Solved
from upcard.exact.shoe import Floats
from upcard.exact.split import split
from upcard_protocol.cards import ACE, TEN, total_of
from upcard_protocol.chart import Chart
from upcard_protocol.moves import (
    SPLIT,
    SURRENDER,
    Move,
    Position,
    early_surrender_upcards,
    legal_moves,
)
from upcard_protocol.rules import Rules

DEALS = [hands.HANDS[hand] for hand in hands.TWO_CARDS]
NATURAL = DEALS.index((ACE, TEN))
PAIRS = {low: at for at, (low, high) in enumerate(DEALS) if low == high}
_LOW, _HIGH = np.array(DEALS).T - 1


class Deals:
    """Its arrays run over `DEALS`."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        rules, shoe, upcard = matchup.rules, matchup.shoe, total_of([matchup.upcard])
        counts, step, size = shoe.array(), shoe.step, shoe.size
        second = np.where(_LOW == _HIGH, counts[_HIGH] - step, 2 * counts[_HIGH])
        self.odds: Floats = counts[_LOW] * second / (size * (size - step))

        partner = matchup.partner
        held = hands.CARDS[hands.TWO_CARDS, partner - 1].astype(float) if partner else 0 * self.odds
        partners = (counts[partner - 1] if partner else 0) - step * held
        naturals = partners / (size - 2 * step)
        self._natural_value = float(rules.blackjack_pays) * (1 - naturals[NATURAL])
        self.peeked: Floats = naturals * (not rules.enhc)  # the odds that the peek ends the round

        self.may_surrender = SURRENDER in first_options(rules, matchup.upcard)[0]
        early = upcard in early_surrender_upcards(rules)
        self.surrender: Floats = -0.5 - 0.5 * self.peeked * (not early)

    def pairs(self) -> list[int]:
        """Those that can be dealt, and split."""
        splits = self.matchup.rules.max_splits
        return [pair for pair, at in PAIRS.items() if splits and self.odds[at] > 0]

    def unsplit(self, solved: Solved) -> Floats:
        """Standing, hitting, doubling, and as played."""
        values: Floats = solved.of(hands.TWO_CARDS)[0] - self.peeked[:, None]
        values[NATURAL] = self._natural_value
        return values

    def split(self, pair: int, strategy: str | Chart, unsplit: Solved | None = None) -> float:
        parts = split(self.matchup, pair, strategy, unsplit=unsplit)
        parts.require_precision(scale=1)
        return parts.ev - float(self.peeked[PAIRS[pair]])

    def played_best(self, strategy: str) -> Floats:
        solved = self.matchup.solve(hands.EMPTY, hands.free_play(self.matchup.rules))
        values = self.unsplit(solved)[:, PLAYED]
        for pair in self.pairs():
            values[PAIRS[pair]] = max(values[PAIRS[pair]], self.split(pair, strategy, solved))
        return np.maximum(values, self.surrender) if self.may_surrender else values

    def played_by(self, chart: Chart) -> Floats:
        play = hands.chart_play(chart, self.matchup.upcard, self.matchup.rules)
        values = self.unsplit(self.matchup.solve(hands.EMPTY, play))[:, PLAYED]
        for at, move in enumerate(self.first_moves(chart)):
            if move is SURRENDER:
                values[at] = self.surrender[at]
            elif move is SPLIT and self.odds[at] > 0:
                values[at] = self.split(DEALS[at][0], chart)
        return values

    def first_moves(self, chart: Chart) -> list[Move]:
        upcard = self.matchup.upcard
        rules = self.matchup.rules
        return [
            chart.move(
                total_of((low, high)), low if low == high else None, upcard, legal, rules.das
            )
            for (low, high), legal in zip(DEALS, first_options(rules, upcard), strict=True)
        ]


@lru_cache(maxsize=256)
def first_options(rules: Rules, upcard: int) -> list[tuple[Move, ...]]:
    """The legal moves of each deal."""
    return [
        legal_moves(rules, Position(total_of(cards), total_of([upcard]), pair=cards[0] == cards[1]))
        for cards in DEALS
    ]
