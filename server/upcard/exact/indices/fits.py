"""Each move's gain over its rivals, as a formula in the cards left."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import NamedTuple

import numpy as np

from upcard.exact import hands
from upcard.exact.deals import DEALS, PAIRS, Deals
from upcard.exact.graph import BITS, ROOT
from upcard.exact.indices.pool import Ints, Shoes
from upcard.exact.indices.situations import Column, Situation, insuring
from upcard.exact.matchup import Matchup
from upcard.exact.round import insurance_value
from upcard.exact.shoe import Composition, Floats, Unanswerable
from upcard.exact.showings import showings
from upcard.rule_tables import rule_tables
from upcard_protocol.counting.index_plays import INDEXED_MOVES
from upcard_protocol.rules.cards import ACE, TEN, VALUES
from upcard_protocol.rules.moves import SPLIT, SURRENDER, ZAP
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.steps import in_steps

_HANDS_VALUED = 8  # of each situation
_FEWEST_VALUES = 30  # A fit has 15 terms.
_PLACE_OF = {move: at for at, move in enumerate(INDEXED_MOVES)}
_DEAL_OF = {hands.number_of(cards): at for at, cards in enumerate(DEALS)}


class Fit(NamedTuple):
    """A line in the shares and the depth, and a cubic in that line, which goes straight beyond."""

    situation: Situation
    line: Floats
    bends: Floats
    curved: tuple[float, float]  # The line's values in the shoes that were valued lie within these.

    def gains(self, shoes: Shoes) -> Floats:
        straight = (self.line[:-1] @ shoes.left + self.line[-1]) / shoes.sizes
        gains: Floats = straight + np.polyval(self.bends, straight.clip(*self.curved))
        return gains


def fit_situations(
    rules: Rules, columns: list[Column], shoes: Ints, workers: int, on_shoe: Callable[[], None]
) -> list[Fit]:
    """Those in which the chart's choice is not always the better."""
    numbers = [
        sorted({hand for each in column.situations for hand in each.hands[:_HANDS_VALUED]})
        for column in columns
    ]
    by_shoe = []
    threads = ThreadPoolExecutor(workers)
    try:
        # Work that takes turns with other work can be paused only in its own thread.
        apply = threads.map if workers > 1 else map
        for found in apply(lambda shoe: _value(rules, columns, numbers, shoe), shoes):
            by_shoe.append(found)
            on_shoe()
    finally:
        threads.shutdown(cancel_futures=True)
    fits = list(_insurance(rules))
    for column, valued, gains in zip(columns, numbers, zip(*by_shoe, strict=True), strict=True):
        by_hand = dict(zip(valued, np.stack(gains, axis=1), strict=True))
        fits += filter(None, (_fit(each, shoes, by_hand) for each in in_steps(column.situations)))
    return fits


def _fit(situation: Situation, shoes: Ints, by_hand: dict[int, Floats]) -> Fit | None:
    assert situation.play
    valued = situation.hands[:_HANDS_VALUED]
    gains = np.array([by_hand[hand][:, _PLACE_OF[situation.play.move]] for hand in valued])
    left = shoes - situation.cards[: len(valued), None]
    known = ~np.isnan(gains) & (left >= 0).all(axis=-1)
    if known.sum() < _FEWEST_VALUES:
        return None
    left, gains = left[known], gains[known]
    # Twice the sample's reach allows for the pool's far shoes, which it may have missed.
    reach = gains.mean() + 2 * (np.array([gains.min(), gains.max()]) - gains.mean())
    if ((reach >= 0) if situation.charted else (reach <= 0)).all():
        return None
    terms = np.column_stack([left, np.ones(len(left))]) / left.sum(axis=1, keepdims=True)
    line = np.linalg.lstsq(terms, gains, rcond=None)[0]
    straight = terms @ line
    bends = np.linalg.lstsq(np.vander(straight, 4), gains - straight, rcond=None)[0]
    return Fit(situation, line, bends, (straight.min(), straight.max()))


def _insurance(rules: Rules) -> Iterator[Fit]:
    card = rule_card(rules)
    if card.offers_insurance(ACE):
        # Its value is linear in the odds of a natural, so its two ends give all the rest.
        line = [insurance_value(card, value == TEN) for value in VALUES]
        yield Fit(insuring(rules, ACE), np.array([*line, 0]), np.zeros(1), (0, 0))


def _value(
    rules: Rules, columns: list[Column], numbers: list[list[int]], counts: Ints
) -> list[Floats]:
    """For each column, by hand and move: what it gains over those before it. NaN if nothing."""
    gains = [np.full((len(each), len(INDEXED_MOVES)), np.nan) for each in numbers]
    tables = rule_tables(rules)
    shoe = Composition.of(rules, counts.tolist())
    try:
        shoe.require_enough()
        possible = {each._replace(odds=1): each for each in showings(tables.card, shoe)}
        for at, column in in_steps(enumerate(columns)):
            if showing := possible.get(column.valued._replace(odds=1)):
                values = _values_of_moves(Deals(Matchup(tables, shoe, showing)), numbers[at])
                gains[at][:, 1:] = values[:, 1:] - np.fmax.accumulate(values, axis=1)[:, :-1]
    except Unanswerable:  # The shoe is too small for some split; the rest of it is left out.
        pass
    return gains


def _values_of_moves(deals: Deals, numbers: list[int]) -> Floats:
    """By hand and move. It is NaN where the move is not legal, or the shoe lacks the hand."""
    solved = deals.solve_best()
    hit = deals.graph.nodes["hit"]
    counts = deals.matchup.shoe.array()
    values = np.full((len(numbers), len(INDEXED_MOVES)), np.nan)
    rows = np.flatnonzero((hands.CARDS[numbers] <= counts).all(axis=1))
    # Highest cards first, so that no hand stops on the way at a soft 21.
    nodes = np.array(
        [
            reduce(lambda node, value: hit[node, value - 1], hands.HANDS[numbers[row]][::-1], ROOT)
            for row in rows
        ],
        dtype=np.int32,
    )
    found = solved.of(nodes)
    for move, bit in BITS.items():
        values[rows, _PLACE_OF[move]] = np.where(deals.legal[nodes] & bit, found[move], np.nan)

    # These values hold the rounds that the peek ends, and those above do not.
    first = {move: np.full(len(DEALS), np.nan) for move in (SPLIT, SURRENDER, ZAP)}
    for pair in deals.pairs():
        first[SPLIT][PAIRS[pair]] = deals.split(pair, "cdz", solved)
    first[SURRENDER][deals.may_surrender] = deals.surrender[deals.may_surrender]
    zappable = deals.zappable()
    first[ZAP][zappable] = deals.zaps(zappable, "cdz")[zappable]
    for row in rows:
        if (at := _DEAL_OF.get(numbers[row])) is not None:
            for move, by_deal in first.items():
                values[row, _PLACE_OF[move]] = by_deal[at] - deals.at_peek[at]
    return values
