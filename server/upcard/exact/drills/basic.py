"""Basic strategy's flash cards. The hands are those that the chart meets, and it plays on after.

A round meets no card twice, but in separate hands. So one mistake's loss is the change in the
chart's value, and several add up to first order. Two things are left out: a hand's odds and values
after a zap or a switch do not allow for her other cards, nor a split hand's for its resplits.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from upcard.exact import hands
from upcard.exact.deals import DEALS, PAIRS, Deals, dealt_hands
from upcard.exact.drills.cards import (
    NO,
    YES,
    FlashCard,
    Meeting,
    Pack,
    Subject,
    column_of,
    example_of,
)
from upcard.exact.drills.switches import add_switches
from upcard.exact.graph import BITS, ROOT, moves_within
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.round import insurance_value
from upcard.exact.shoe import Composition, Floats
from upcard.exact.showings import Showing, showings
from upcard.exact.split import Splitting
from upcard.rule_tables import rule_tables
from upcard_protocol.chart.chart import Chart
from upcard_protocol.chart.decision import Decision
from upcard_protocol.chart.rows import RowKey, pair_row
from upcard_protocol.rules.moves import DOUBLE, HIT, SPLIT, SURRENDER, ZAP, Move
from upcard_protocol.rules.offers import INSURANCE
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import HandState, Position
from upcard_protocol.steps import in_steps


def basic_cards(rules: Rules, chart: Chart) -> list[FlashCard]:
    tables = rule_tables(rules)
    shoe = Composition.of(rules)
    pack = Pack()
    for showing in in_steps(showings(tables.card, shoe)):
        deals = Deals(Matchup(tables, shoe, showing))
        odds = showing.ways_in(shoe) / shoe.size
        table = chart.against(showing.hole)
        dealt = add_switches(pack, table, deals, odds) if rules.switching else odds * deals.odds
        _Walk(pack, table, deals).from_the_deal(dealt)
    for upcard in filter(tables.card.offers_insurance, filter(shoe.count, tables.card.upcards)):
        _add_insurance(pack, tables.card, shoe, upcard)
    return pack.cards()


class _Walk:
    """Follows the chart through every hand against one showing."""

    def __init__(self, pack: Pack, table: Chart, deals: Deals) -> None:
        self._pack = pack
        self._table = table
        self._deals = deals
        self._matchup = matchup = deals.matchup
        self._card = matchup.card
        self._showing = Showing(matchup.upcard, matchup.hole)
        self._column = column_of(self._card.rules, self._showing)
        self._play = matchup.chart_play(table)
        self._solved = matchup.solve(deals.graph, self._play[deals.graph.states], deals.legal)
        self._values = deals.unsplit(self._solved)
        self._values[ZAP] = deals.zaps(deals.zappable(), table)
        self._values[SPLIT] = np.zeros(len(DEALS))
        for pair in deals.pairs():
            self._values[SPLIT][PAIRS[pair]] = deals.split(pair, self._play)

    def from_the_deal(self, dealt: Floats) -> None:
        """`dealt` has the odds that she plays each of `DEALS`."""
        deals, graph = self._deals, self._deals.graph
        made: dict[Move, Floats] = defaultdict(lambda: np.zeros(len(DEALS)))
        self._add_first_moves(dealt, made, zapped=False)
        self._add_first_moves(made[ZAP].sum() * deals.odds, made, zapped=True)

        odds = np.zeros(len(graph.nodes))
        for move in (HIT, DOUBLE):
            play, start = self._play[graph.states], np.zeros(len(graph.nodes))
            play[deals.nodes], start[deals.nodes] = BITS[move], made[move]
            odds += self._matchup.spread(graph, play, start) - start
        self._add_later_moves(self._matchup, self._solved, odds)
        for pair, at in PAIRS.items():
            if made[SPLIT][at]:
                self._add_split_hands(pair, made[SPLIT][at])

    def _add_first_moves(self, dealt: Floats, made: Mapping[Move, Floats], zapped: bool) -> None:
        deals = self._deals
        values = self._values | ({SURRENDER: deals.late_surrender} if zapped else {})
        for at in in_steps(np.flatnonzero(dealt * deals.odds).tolist()):
            for suited, share in self._in_suits(at):
                hand = suited._replace(zapped=zapped)
                decision = self._decision(hand)
                made[self._table.decide(decision)][at] += (odds := dealt[at] * share)
                if len(decision.legal) < 2:
                    continue
                gains = self._matchup.gains_by_suit(DEALS[at], suited)
                worth = {m: odds * (values[m][at] + gains.get(m, 0)) for m in decision.legal}
                frequency = odds * (1 - deals.ruled_out[at])
                self._add(DEALS[at], hand, decision, frequency, worth, is_first=not zapped)

    def _in_suits(self, at: int) -> Iterator[tuple[HandState, float]]:
        blind = dealt_hands(self._card)[at]
        if self._card.suited_values and not self._card.stands_by_itself(blind):
            yield from self._matchup.suits.deals(DEALS[at]).items()
        else:
            yield blind, 1.0

    def _add_split_hands(self, pair: int, odds: float) -> None:
        """The multipliers take away the second cards that are split again."""
        hand = dealt_hands(self._card)[PAIRS[pair]]
        weights = Splitting(self._matchup, hand, self._play).weights
        kept, new = self._card.split(hand)
        shares: dict[HandState, float] = defaultdict(float)
        shares[kept] += 1 / weights.expected_hands
        shares[new] += 1 - 1 / weights.expected_hands
        matchup = self._matchup.without((pair,))
        for half, share in shares.items():
            graph = matchup.graph_of((pair,), half)
            play, start = self._play[graph.states], np.zeros(len(graph.nodes))
            start[ROOT], start[graph.hit(ROOT, pair)] = sum(weights.xh), sum(weights.ph)
            reached = matchup.spread(graph, play, start * odds * share).clip(0)
            self._add_later_moves(
                matchup, matchup.solve(graph, play, matchup.legal(graph)), reached
            )

    def _add_later_moves(self, matchup: Matchup, solved: Solved, odds: Floats) -> None:
        graph = solved.graph
        nodes = np.flatnonzero(odds)
        nodes = nodes[np.argsort(-odds[nodes], kind="stable")]
        states, commonest, places = np.unique(
            graph.states[nodes], return_index=True, return_inverse=True
        )
        goes_on = 1 - matchup.ruled_out_odds(graph.hands[nodes])
        frequencies = np.bincount(places, odds[nodes] * goes_on)
        values = solved.of(nodes)
        sums = {move: np.bincount(places, odds[nodes] * values[move]) for move in BITS}
        for at, state in in_steps(enumerate(states)):
            hand = graph.table.states[state]
            decision = self._decision(hand)
            legal = moves_within(hand, decision.legal)
            if hand.cards > 1 and len(legal) > 1:
                cards = hands.HANDS[graph.hands[nodes[commonest[at]]]]
                worth = {move: sums[move][at] for move in legal}
                self._add(cards, hand, decision._replace(legal=legal), frequencies[at], worth)

    def _decision(self, hand: HandState) -> Decision:
        return Decision.at(Position(hand, self._showing.upcard), self._card)

    def _add(
        self,
        cards: tuple[int, ...],
        hand: HandState,
        decision: Decision,
        frequency: float,
        worth: Mapping[Move, float],
        is_first: bool = False,
    ) -> None:
        right = self._table.decide(decision)
        losses = {str(move): worth[right] - each for move, each in worth.items()}
        self._pack.add(
            Subject(_row_of(self._table, decision), self._column, right),
            Meeting(example_of(cards, hand, self._showing), frequency, losses, is_first),
        )


def _row_of(table: Chart, decision: Decision) -> str:
    """The one that she would look the hand up in."""
    for row in () if decision.free else decision.bonus_rows:
        if row in table.rows:
            return row
    if decision.pair and SPLIT in decision.legal:
        return pair_row(decision.pair)
    later = table.later_row(decision.total, decision.cards, decision.doubles, decision.free)
    return later or RowKey(decision.total, doubles=min(decision.doubles, 1)).row


def _add_insurance(pack: Pack, card: RuleCard, shoe: Composition, upcard: int) -> None:
    showing, rest = Showing(upcard), shoe.without([upcard])
    naturals = card.completes_natural(upcard)
    right = YES if insurance_value(card, rest.odds_of(naturals)) > 0 else NO
    subject = Subject("", column_of(card.rules, showing), right, INSURANCE.word)
    dealt = Deals(Matchup(rule_tables(card.rules), shoe, showing)).odds * shoe.odds_of([upcard])
    for at in np.flatnonzero(dealt):
        gain = insurance_value(card, rest.without(DEALS[at]).odds_of(naturals))
        worth = {YES: dealt[at] * gain, NO: 0.0}
        losses = {answer: worth[right] - each for answer, each in worth.items()}
        example = example_of(DEALS[at], dealt_hands(card)[at], showing)
        pack.add(subject, Meeting(example, dealt[at], losses))
