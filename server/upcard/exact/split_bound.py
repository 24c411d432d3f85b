"""A bound on a split's value that needs no new odds of the dealer's.

It rests on one fact. If a result spans a range R, and is settled by the first M cards, then one
card fewer in a shoe of n changes its mean by at most R * E[M] / n. The proof is under "Splits that
are skipped" in docs/internals/method.md.
"""

from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from upcard.exact import hands
from upcard.exact.graph import Graph
from upcard.exact.kernels.player import MOVE_FIELDS
from upcard.exact.matchup import Matchup
from upcard.exact.multipliers import Multipliers
from upcard.exact.suits import Suits
from upcard.rule_tables import RuleTables
from upcard_protocol.caches import cached
from upcard_protocol.rules.cards import TEN, VALUES

_MOST_POINTS = sum(hands.HANDS[-1])  # In a hand that has not bust. Each card has at least one.


class _Course(NamedTuple):
    """The states that the dealer may draw in. Each comes after all that it can become."""

    following: dict[int, list[tuple[int, int]]]  # Each value that leaves him drawing, and where.
    most_cards: int


@cached
def _course_from(tables: RuleTables, start: int) -> _Course:
    dealer = tables.dealer
    following: dict[int, list[tuple[int, int]]] = {}
    most_cards: dict[int, int] = {}

    def visit(state: int) -> int:
        if state not in most_cards:
            afters = ((value, int(dealer.with_card[state, value])) for value in VALUES)
            drawing = [(value, after) for value, after in afters if dealer.draws[after]]
            most_cards[state] = 1 + max((visit(after) for _, after in drawing), default=0)
            following[state] = drawing
        return most_cards[state]

    return _Course(following, visit(start) if dealer.draws[start] else 0)


@cached
def _range_of_nets(suits: Suits, graph: Graph) -> float:
    """It takes in 0, which is what a deal that the peek ends counts for."""
    nets = suits.nets
    states = np.unique(graph.states)
    standing = nets.usual["stand"][states, None] + nets.changes[states]
    others = (each[move][states] for each in (nets.usual, nets.natural) for move in MOVE_FIELDS)
    return float(np.ptp(np.concatenate([[0], standing.ravel(), *others])))


class Slack:
    """How far a split's value may be from its estimate by `Matchup.estimate_split`."""

    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        self._layers = 2 * matchup.card.rules.max_splits - 1  # No split has more.
        self._course = _course_from(matchup.tables, matchup.dealer_state)
        # No card is drawn from fewer than these, in any layer.
        self._fewest = matchup.shoe.size - self._layers - _MOST_POINTS - self._course.most_cards

    def of(self, graph: Graph, weights: Multipliers) -> float:
        if self._matchup.shoe.infinite:
            return 0.0
        if self._fewest <= 0:
            return inf
        his, hers = self._mean_cards
        cards = weights.magnified * his + weights.further_cards * (his + hers)
        return _range_of_nets(self._matchup.suits, graph) * cards / self._fewest

    @cached_property
    def _mean_cards(self) -> tuple[float, float]:
        """Bounds on how many cards he draws on average, and how many a split hand does."""
        shoe = self._matchup.shoe
        counts = shoe.counts
        from_state: dict[int, float] = {}
        for state, drawing in self._course.following.items():
            later = sum([counts[value - 1] * from_state[after] for value, after in drawing])
            from_state[state] = 1 + later / self._fewest
        # She stops by the card that busts her, and each card brings at least the lowest mean.
        points = shoe.points - TEN * self._layers - _MOST_POINTS
        hers = (_MOST_POINTS + TEN) * shoe.size / points if points > 0 else inf
        return from_state.get(self._matchup.dealer_state, 0.0), min(hers, _MOST_POINTS)
