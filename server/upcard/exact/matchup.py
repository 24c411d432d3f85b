"""Hands against one upcard from one shoe, sharing the dealer's odds among them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact import dealer, hands, player
from upcard.exact.hands import Strategy
from upcard.exact.shoe import Floats, Shoe, Unanswerable
from upcard.exact.steps import before_step
from upcard_protocol.cards import ACE, NATURAL_PARTNER, total_of
from upcard_protocol.rules import Rules

PLAYED = 3  # the column after the three moves'


class Solved(NamedTuple):
    reached: player.Small
    places: player.Small
    values: Floats

    def of(self, hand: int | NDArray[np.integer]) -> Floats:
        """For each layer: the hand's value standing, hitting, doubling, and as `PLAYED`."""
        return self.values[:, self.places[hand]]

    def best_of(self, strategy: Strategy) -> Strategy:
        return player.narrow(strategy, self.reached, self.values[0])


class Matchup:
    def __init__(self, rules: Rules, shoe: Shoe, upcard: int, hole: int = 0) -> None:
        """`shoe` still holds the dealer's cards and the hands'. A known `hole` makes no natural."""
        self.rules = rules
        self.upcard = upcard
        self.full = shoe
        shown = [upcard, hole] if hole else [upcard]
        self.shoe = shoe.without(shown)
        self.partner = None if hole else NATURAL_PARTNER.get(upcard)  # that may yet make a natural
        self._counts, self._step = self.shoe.array(), float(shoe.step)
        self._peek = (self.partner or 0) - 1, not rules.enhc
        draws = total_of(shown) in rules.dealer_hits
        self._tree = dealer.tree(upcard, rules.h17, hole) if draws else None
        rows = max(2 * rules.max_splits, 1) * len(hands.HANDS)
        self._odds = np.empty((rows, dealer.STANDING_TOTALS))
        if not draws:
            self._odds[:] = np.eye(dealer.STANDING_TOTALS)[abs(total_of(shown)) - 17]
        self._known = np.zeros(rows, dtype=np.bool_)
        self._pair = ACE  # whose cards the layers above 0 lack

    def solve(self, root: int, strategy: Strategy, moves: Strategy | None = None) -> Solved:
        """The values of `root`, and of all that can follow. `moves` are valued but not played."""
        return self.solve_split(root, strategy, self._pair, range(1), moves)

    def solve_split(
        self, root: int, strategy: Strategy, pair: int, gone: range, moves: Strategy | None = None
    ) -> Solved:
        """The same, for each number of other pair cards gone."""
        before_step.get()()
        if pair != self._pair:
            self._pair = pair
            self._known[len(hands.HANDS) :] = False
        moves = strategy if moves is None else moves
        lattice, shoe = (hands.AFTER, hands.CARDS), (self._counts, self._step)
        reached, places = player.reach(*lattice, *shoe, moves, root)
        rows, new_rows, new_shoes = player.plan(
            *lattice, *shoe, reached, pair - 1, (gone.start, gone.stop), self._known
        )
        if self._tree:
            dealer.fill_odds(*self._tree, new_shoes, self._step, new_rows, self._odds)
        values = player.evaluate(
            *lattice, hands.TOTALS, *shoe, self._peek, strategy, moves, reached, places,
            pair - 1, gone.start, rows, self._odds,
        )  # fmt: skip
        return Solved(reached, places, values)

    def spread(self, strategy: Strategy, dealt: Floats) -> Floats:
        return player.spread(hands.AFTER, hands.CARDS, self._counts, self._step, strategy, dealt)

    def standing_odds(self, hand: int) -> list[float]:
        """The dealer's odds of 17 to 21 behind a hand that has been solved."""
        odds: list[float] = self._odds[hand if self._step else 0].tolist()
        return odds

    def natural_odds(self, cards: tuple[int, ...]) -> float:
        return self.shoe.without(cards).natural_odds(self.upcard) if self.partner else 0.0

    def goes_on(self, cards: tuple[int, ...]) -> float:
        """The odds that the peek lets these cards be played, which their values are divided by."""
        if odds := 1.0 if self.rules.enhc else 1 - self.natural_odds(cards):
            return odds
        raise Unanswerable(
            "shoe", "every card left gives the dealer a natural, so nothing is played"
        )
