"""Hands against one showing from one shoe, sharing the dealer's odds among them."""

from collections.abc import Iterable
from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact import hands
from upcard.exact.graph import BITS, ROOT, Graph, bits_of, graph_from, legal_in, moves_within
from upcard.exact.kernels import dealer, player, solver
from upcard.exact.kernels.player import Places, Records, Rows, Strategy
from upcard.exact.shoe import Composition, Floats, Unanswerable
from upcard.exact.showdown import showdown_under
from upcard.exact.showings import Showing
from upcard.exact.suits import suits_under
from upcard.rule_tables import NO_CARDS, RuleTables
from upcard_protocol.caches import cached
from upcard_protocol.chart.chart import Chart
from upcard_protocol.chart.decision import Decision
from upcard_protocol.rules.cards import ACE, VALUES
from upcard_protocol.rules.hole_card import VALUES_OF_SIZE, Size, Told, shown_value
from upcard_protocol.rules.moves import STAND, Move
from upcard_protocol.rules.states import HandState, Position
from upcard_protocol.steps import give_way, in_steps

_NO_LAYERS = range(1)


@cached
def _decisions(tables: RuleTables, upcard: int) -> dict[Decision, list[int]]:
    """Each that a chart may be asked for in a graph, with the states that ask for it."""
    decisions: dict[Decision, list[int]] = {}
    for state in in_steps(tables.hands.with_a_choice):
        hand = tables.hands.states[state]
        decision = Decision.at(Position(hand, upcard), tables.card)
        legal = moves_within(hand, decision.legal)
        decisions.setdefault(decision._replace(legal=legal), []).append(state)
    return decisions


def _values_of_other_sizes(hole: Told) -> tuple[int, ...]:
    if not isinstance(hole, Size):
        return ()
    return tuple(value for value in VALUES if value not in VALUES_OF_SIZE[hole])


@cache
def _marks_of(values: frozenset[int]) -> Floats:
    return np.array([float(value in values) for value in VALUES])


class Solved(NamedTuple):
    graph: Graph
    places: Places
    by_move: Records  # By place, in the first layer.
    by_layer: Floats  # By place and layer, as played.

    def of(self, node: int | NDArray[np.integer]) -> Records:
        """The node's value under each move's name, in the first layer."""
        values: Records = self.by_move[self.places[node]]
        return values

    def played(self, node: int | NDArray[np.integer]) -> Floats:
        """The node's value as it is played, for each layer."""
        values: Floats = self.by_layer[self.places[node]]
        return values

    def best_of(self, strategy: Strategy, twins: Rows | None = None) -> Strategy:
        """`strategy` may be for another graph, whose nodes have these `twins` in ours."""
        if twins is None:
            twins = np.arange(len(strategy), dtype=np.int32)
        best = strategy.copy()
        player.narrow(best, twins, self.places, self.by_move)
        return best


def _solve(
    problem: solver.Problem,
    graph: Graph,
    root: int,
    strategy: Strategy,
    moves: Strategy,
    pair: int,
    gone: range,
) -> Solved:
    give_way()
    found = solver.solve(
        problem, graph.nodes, root, strategy, moves, pair - 1, gone.start, len(gone)
    )
    return Solved(graph, *found)


class Matchup:
    def __init__(self, tables: RuleTables, shoe: Composition, showing: Showing) -> None:
        """`shoe` still holds the dealer's cards and the hands'."""
        self.tables = tables
        self.card = card = tables.card
        self.showdown = showdown_under(tables)
        self.upcard = showing.upcard
        self.upcard_alike = tables.hands.upcard_alike[self.upcard]
        self.hole = showing.hole
        self.full = shoe
        self.shoe = shoe.without(showing.cards)
        self.peeks = card.takes_hole_card
        start = card.dealer_showing(self.upcard)
        # With no upcard, these are the values that make a natural beside an ace.
        self._natural_values = card.completes_natural(self.upcard or ACE)
        if hole := shown_value(self.hole):
            start = card.dealer_with_card(start, hole)
            self._natural_values = ()
        self.shows_natural = start.natural
        other_sizes = _values_of_other_sizes(self.hole)
        self._ruled_out = frozenset(self._natural_values + other_sizes)
        marks = _marks_of(self._ruled_out)
        self._unseen = player.Unseen(
            self.shoe.array(), float(self.shoe.step), marks, not self.upcard
        )
        self.suits = suits_under(self.showdown, shoe.decks if card.suited_values else 0)

        drawing = self.showdown.drawing
        self.dealer_state = state = tables.dealer.numbers[start]
        rows = max(2 * card.rules.max_splits, 1) * len(hands.HANDS)
        self._odds = np.empty((rows, drawing.columns))
        self._known = np.zeros(rows, dtype=np.bool_)
        if not drawing.draws[state]:
            self._odds[:] = np.arange(drawing.columns) == drawing.column[state]
        self._problem = solver.Problem(
            hands.AFTER,
            hands.WITHOUT,
            hands.CARDS,
            self._unseen,
            self.suits.nets,
            dealer.draws_from(drawing, state, other_sizes),
            self._odds,
            self._known,
        )
        self._pair = ACE  # The layers above 0 lack cards of this value.

    def without(self, cards: tuple[int, ...]) -> "Matchup":
        """The same, from a shoe that lacks these other cards of hers."""
        shoe = self.full.without(cards)
        shoe.require_enough()
        return Matchup(self.tables, shoe, Showing(self.upcard, self.hole))

    @property
    def whole_graph(self) -> Graph:
        """That of every hand that has not been split."""
        return graph_from(self.tables.hands, (), NO_CARDS)

    def graph_of(self, cards: tuple[int, ...], hand: HandState) -> Graph:
        table = self.tables.hands
        return graph_from(table, tuple(sorted(cards)), table.numbers[hand])

    def legal(self, graph: Graph) -> Strategy:
        return legal_in(graph, self.upcard_alike)

    def chart_play(self, chart: Chart) -> Strategy:
        """A plain chart's move in each state, for a hand that is not split or given up first."""
        table = self.tables.hands
        play = np.array([bits_of([STAND] if moves else []) for moves in table.moves], np.uint8)
        for decision, states in _decisions(self.tables, self.upcard).items():
            play[states] = BITS[chart.decide(decision)]
        return play

    def solve(
        self, graph: Graph, strategy: Strategy, moves: Strategy | None = None, root: int = ROOT
    ) -> Solved:
        """The values of `root`, and of all that can follow. `moves` are valued but not played."""
        moves = strategy if moves is None else moves
        # With no layers any value would do for the pair, and aces make the fewest families.
        return _solve(self._problem, graph, root, strategy, moves, ACE, _NO_LAYERS)

    def solve_split(self, graph: Graph, strategy: Strategy, pair: int, gone: range) -> Solved:
        """The same, for each number of other pair cards gone."""
        if pair != self._pair:
            self._pair = pair
            self._known[len(hands.HANDS) :] = False
        return _solve(self._problem, graph, ROOT, strategy, strategy, pair, gone)

    def estimate_split(self, graph: Graph, strategy: Strategy, pair: int) -> Solved:
        """With the other card of the pair gone, but with the dealer's odds as if it were not."""
        counts = self._unseen.counts.copy()
        counts[pair - 1] -= self._unseen.step
        # Any odds that this has to work out are for another shoe, and so must stay unknown.
        known = self._known[: len(hands.HANDS)].copy()
        problem = self._problem._replace(shoe=self._unseen._replace(counts=counts), known=known)
        return _solve(problem, graph, ROOT, strategy, strategy, ACE, _NO_LAYERS)

    def spread(self, graph: Graph, strategy: Strategy, dealt: Floats) -> Floats:
        odds = dealt.copy()
        player.spread(graph.nodes, hands.CARDS, self._unseen, strategy, odds)
        return odds

    def standing(self, cards: tuple[int, ...], paid: Floats) -> float:
        """The value of a row of `Showdown.paid`, on cards that have been solved as some hand."""
        ruled_out = self._odds_of_hole(cards, self._ruled_out)
        natural = 0.0 if self.peeks else ruled_out
        return float(paid @ (1 - ruled_out, natural, *self._dealers_row(cards)))

    def gains_by_suit(self, cards: tuple[int, ...], hand: HandState) -> dict[Move, float]:
        """What its moves are worth beyond those of the blind hand, which has been solved."""
        gains: dict[Move, float] = {}
        for move, drawn, change in self.suits.gains.get((tuple(sorted(cards)), hand), ()):
            odds = prod(self.shoe.without(cards).odds_of([value]) for value in drawn)
            if odds and move in self.card.legal_moves(Position(hand, self.upcard)):
                gains[move] = gains.get(move, 0) + odds * self.standing((*cards, *drawn), change)
        return gains

    def dealer_odds(self, cards: tuple[int, ...]) -> dict[str, float]:
        """How he ends behind a hand that has been solved, given that she gets to play it."""
        row = self._dealers_row(cards) / self.goes_on(cards)
        natural = 0.0 if self.peeks else self.natural_odds(cards)
        return self.showdown.named_odds(row.tolist(), natural)

    def odds_of_pushing_bust(self, cards: tuple[int, ...], hand: HandState) -> float | None:
        """The part of his busts that only pushes a solved hand. None if it beats them all."""
        columns = self.showdown.pushing_busts(hand)
        odds = self._dealers_row(cards)[columns].sum() / self.goes_on(cards)
        return float(odds) if columns else None

    def _dealers_row(self, cards: tuple[int, ...]) -> Floats:
        row: Floats = self._odds[hands.number_of(cards) if self.shoe.step else 0]
        return row

    def natural_odds(self, cards: tuple[int, ...]) -> float:
        return self._odds_of_hole(cards, self._natural_values)

    def _odds_of_hole(self, cards: tuple[int, ...], values: Iterable[int]) -> float:
        """That it has one of these values; or with no upcard, that he holds one beside an ace."""
        left = self.shoe.without(cards)
        beside_an_ace = 1 if self.upcard else 2 * left.count(ACE) / max(left.size - left.step, 1)
        return left.odds_of(values) * beside_an_ace

    def ruled_out_odds(self, hand_numbers: NDArray[np.integer]) -> Floats:
        """For each set of cards, the odds of a hole card that he would not show this way."""
        if not (self.peeks and self._ruled_out):
            return np.zeros(len(hand_numbers))
        left = self._unseen.counts - self._unseen.step * hands.CARDS[hand_numbers]
        odds: Floats = left @ self._unseen.naturals / np.maximum(left.sum(axis=1), 1)
        if not self.upcard:
            odds *= 2 * left[:, ACE - 1] / np.maximum(left.sum(axis=1) - self.shoe.step, 1)
        return odds

    def goes_on(self, cards: tuple[int, ...]) -> float:
        """The odds that these cards are played against it, which their values are divided by."""
        if odds := 1 - self._odds_of_hole(cards, self._ruled_out) if self.peeks else 1.0:
            return odds
        if isinstance(self.hole, Size):
            raise Unanswerable("hole", f"no card left in the shoe could be told as {self.hole}")
        raise Unanswerable(
            "shoe", "every card left gives the dealer a natural, so nothing is played"
        )
