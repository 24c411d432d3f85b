"""The hands that each play is for, and how often basic strategy meets them.

Hands that follow a resplit or a zap are left out. They are few, and much like the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact import hands
from upcard.exact.shoe import Composition, Floats
from upcard.exact.showings import Showing, showings
from upcard_protocol.chart.chart import Chart, pair_row, total_row
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.index_plays import INDEXED_MOVES, Play
from upcard_protocol.rules.cards import VALUES, total_of
from upcard_protocol.rules.hole_card import NOT_TOLD, SIZE_OF, Told, shown_value
from upcard_protocol.rules.moves import HIT, SPLIT, SURRENDER, ZAP, Move
from upcard_protocol.rules.rule_card import RuleCard, rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import HandState, Position
from upcard_protocol.steps import in_steps

_BY_THE_PAIR = (SPLIT, SURRENDER, ZAP)
_RAREST_HAND = 1e-7


class Situation(NamedTuple):
    """Hands of one play, that the rules and the chart treat alike. The commonest come first."""

    play: Play | None  # None is insurance.
    charted: bool  # The chart makes the move.
    hands: list[int]  # by their numbers in `hands.HANDS`
    cards: NDArray[np.int64]  # For each hand against each showing, all the cards that are face up.
    odds: Floats  # Of each of those, in a round off the top.


class Column(NamedTuple):
    """Showings that share their indices. Only one is valued, as the rest have its total."""

    valued: Showing
    situations: list[Situation]


def columns_of(rules: Rules, chart: Chart) -> list[Column]:
    """They are the columns of the game's chart."""
    card, shoe = rule_card(rules), Composition.of(rules)
    by_heading: dict[tuple[int, Told, int], list[Showing]] = defaultdict(list)
    for showing in showings(card, shoe):
        heading = showing.upcard, SIZE_OF.get(shown_value(showing.hole), showing.hole), 0
        if rules.hole_card == "shown":
            heading = 0, NOT_TOLD, total_of(showing.cards)
        by_heading[heading].append(showing)
    return [
        Column(each[0], list(_situations(card, shoe, chart, each, *heading)))
        for heading, each in in_steps(by_heading.items())
    ]


def insuring(rules: Rules, upcard: int) -> Situation:
    shoe = Composition.of(rules)
    dealt = _after_a_card(shoe.without([upcard]), _after_a_card(shoe.without([upcard]), {0: 1}))
    return _situation(None, False, dealt, shoe, [Showing(upcard)])


def _situations(
    card: RuleCard,
    shoe: Composition,
    chart: Chart,
    against: list[Showing],
    upcard: int,
    hole: Told,
    dealer_total: int,
) -> Iterator[Situation]:
    found: dict[tuple[Play, int, bool], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    table = chart.against(against[0].hole)
    for hand, odds, decision in _decisions(card, shoe, table, against[0]):
        if table.special_wishes(decision) is not None:  # No index applies to such a row.
            continue
        charted = table.decide(decision)
        # A move does not come up if the chart makes one that goes before it.
        for move in INDEXED_MOVES[max(INDEXED_MOVES.index(charted), 1) :]:
            if move in decision.legal:
                play = Play(_row_of(decision, move), upcard, move, hole, dealer_total)
                found[play, decision.cards, move is charted][hand] += odds
    for (play, _, is_charted), odds_by_hand in found.items():
        yield _situation(play, is_charted, odds_by_hand, shoe, against)


def _row_of(decision: Decision, move: Move) -> str:
    if decision.pair and move in _BY_THE_PAIR:
        return pair_row(decision.pair)
    return total_row(decision.total)


def _decisions(
    card: RuleCard, shoe: Composition, table: Chart, showing: Showing
) -> Iterator[tuple[int, float, Decision]]:
    """Each hand at which she has a choice, with its odds against that showing."""
    shoe = shoe.without(showing.cards)

    def played(
        held: dict[int, float], begun: HandState, kept: int = 0
    ) -> Iterator[tuple[int, float, Decision]]:
        """`begun` is the hand before its draws, and `kept` the card that a split left in it."""
        while held := _after_a_card(shoe, held):
            hitting = {}
            for hand, odds in in_steps(held.items()):
                drawn = list(hands.HANDS[hand])
                if kept:
                    drawn.remove(kept)
                state = reduce(card.with_card, drawn, begun)
                decision = Decision.at(Position(state, showing.upcard, bool(kept)), card)
                if len(decision.legal) > 1:
                    yield hand, odds, decision
                if (move := table.decide(decision)) is HIT:
                    hitting[hand] = odds
                elif move is SPLIT and not kept:
                    for half, times in Counter(card.split(state)).items():
                        if not half.is_free:  # No index applies to that.
                            lone = hands.number_of([half.same_value])
                            yield from played({lone: odds * times}, half, half.same_value)
            held = hitting

    return played(_after_a_card(shoe, {0: 1}), HandState())


def _after_a_card(shoe: Composition, held: dict[int, float]) -> dict[int, float]:
    numbers = list(held)
    left = shoe.array() - hands.CARDS[numbers]
    odds = np.array(list(held.values()))[:, None] * left / left.sum(axis=1, keepdims=True)
    after = np.zeros(len(hands.HANDS) + 1)  # The last is for a bust.
    np.add.at(after, hands.AFTER[numbers], odds)
    return {int(hand): after[hand] for hand in np.flatnonzero(after[:-1] > _RAREST_HAND)}


def _situation(
    play: Play | None,
    charted: bool,
    odds_by_hand: dict[int, float],
    shoe: Composition,
    against: list[Showing],
) -> Situation:
    numbers = sorted(odds_by_hand, key=odds_by_hand.__getitem__, reverse=True)
    face_up = np.array([[each.cards.count(value) for value in VALUES] for each in against])
    cards = (face_up[:, None] + hands.CARDS[numbers]).reshape(-1, len(VALUES))
    shown = [each.ways_in(shoe) / shoe.size for each in against]
    odds = np.outer(shown, [odds_by_hand[number] for number in numbers]).ravel()
    return Situation(play, charted, numbers, cards, odds * (cards <= shoe.counts).all(axis=1))
