"""Hands against one upcard from one shoe, sharing the dealer's odds among them."""

from typing import NamedTuple

import numpy as np

from upcard.exact import dealer, hands, player
from upcard.exact.hands import Strategy
from upcard.exact.shoe import Floats, Shoe
from upcard_protocol.cards import ACE, TEN
from upcard_protocol.rules import Rules

PLAYED = 3  # the column after the three moves'


class Solved(NamedTuple):
    """`values[hand]` holds standing, hitting, doubling and `PLAYED`, for each hand reached."""

    reached: player.Small
    values: Floats

    def best_of(self, strategy: Strategy) -> Strategy:
        return player.narrow(strategy, self.reached, self.values)


class Matchup:
    def __init__(self, rules: Rules, shoe: Shoe, upcard: int) -> None:
        """`shoe` still holds the upcard."""
        self.rules = rules
        self.upcard = upcard
        self.shoe = shoe.without([upcard])
        self._counts, self._step = self.shoe.array(), float(shoe.step)
        self._partner = {ACE: TEN - 1, TEN: ACE - 1}.get(upcard, -1)
        self._tree = dealer.tree(upcard, rules.h17)
        rows = max(2 * rules.max_splits, 1) * len(hands.HANDS)
        self._odds = np.empty((rows, dealer.STANDING_TOTALS))
        self._known = np.zeros(rows, dtype=np.bool_)
        self._pair = ACE  # whose cards the layers above 0 lack

    def solve(self, strategy: Strategy, root: int) -> Solved:
        """The values of `root`, unsplit, and of all that can follow from it."""
        return self.solve_split(strategy, root, self._pair, range(1))[0]

    def solve_split(self, strategy: Strategy, root: int, pair: int, gone: range) -> list[Solved]:
        """The same, for each number of other pair cards gone."""
        if pair != self._pair:
            self._pair = pair
            self._known[len(hands.HANDS) :] = False
        lattice, counts, step = (hands.AFTER, hands.CARDS), self._counts, self._step
        reached = player.reach(*lattice, counts, step, strategy, root)
        rows, new_rows, new_shoes = player.plan(
            *lattice, counts, step, reached, pair - 1, (gone.start, gone.stop), self._known
        )
        dealer.fill_odds(*self._tree, new_shoes, step, new_rows, self._odds)
        solved = []
        for layer, layer_rows in zip(gone, rows, strict=True):
            left = counts.copy()
            left[pair - 1] -= step * layer
            values = player.evaluate(
                *lattice, hands.TOTALS, left, step, self._partner, not self.rules.enhc,
                strategy, reached, layer_rows, self._odds,
            )  # fmt: skip
            solved.append(Solved(reached, values))
        return solved

    def goes_on(self, cards: tuple[int, ...]) -> float:
        """The odds that the peek lets a hand of these cards be played."""
        return 1.0 if self.rules.enhc else 1 - self.shoe.without(cards).natural_odds(self.upcard)
