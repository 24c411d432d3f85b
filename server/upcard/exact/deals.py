"""Every two cards that can be dealt against one showing, and what each is worth.

Values here are from before the peek, so they add up to a round's. Where the dealer tells of his
hole card, each showing holds only its own part of them.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact import hands
from upcard.exact.graph import ROOT, Graph
from upcard.exact.kernels.player import MOVE_FIELDS, Rows, Strategy
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Floats
from upcard.exact.showdown import AGAINST_NATURAL
from upcard.exact.split import Splitting, require_precision
from upcard.exact.split_bound import Slack
from upcard.exact.suits import Suits
from upcard_protocol.caches import cached
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.cards import ACE, TEN
from upcard_protocol.rules.moves import SPLIT, SURRENDER, ZAP, Move
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.states import Face, HandState, Position

TWO_CARDS = np.flatnonzero(hands.SIZES == 2)
DEALS = [hands.HANDS[hand] for hand in TWO_CARDS]
PAIRS = {low: at for at, (low, high) in enumerate(DEALS) if low == high}
NATURAL = DEALS.index((ACE, TEN))
PLAYED = "played"
_LOW, _HIGH = np.array(DEALS).T - 1
_IS_PAIR = (_LOW == _HIGH).astype(np.float64)
_ORDERS = 2 - _IS_PAIR


@cached
def dealt_hands(card: RuleCard, zapped: bool = False) -> list[HandState]:
    return [card.hand_of(*cards, zapped=zapped) for cards in DEALS]


@cached
def first_options(card: RuleCard, upcard: int, zapped: bool = False) -> list[tuple[Move, ...]]:
    """The legal moves of each deal."""
    return [card.legal_moves(Position(hand, upcard)) for hand in dealt_hands(card, zapped)]


@cached
def _may(move: Move, card: RuleCard, upcard: int, zapped: bool) -> NDArray[np.bool_]:
    return np.array([move in moves for moves in first_options(card, upcard, zapped)])


@cached
def _dealt_nodes(whole: Graph) -> Rows:
    hit = whole.nodes["hit"]
    nodes: Rows = hit[hit[ROOT, _LOW], _HIGH]
    return nodes


class SuitedDeal(NamedTuple):
    """Two cards whose suits may change their play."""

    at: int  # The place of their values in `DEALS`.
    hand: HandState
    odds: float  # Of such suits, given the values.


@cached
def _suited_deals(card: RuleCard, suits: Suits) -> list[SuitedDeal]:
    return [
        SuitedDeal(at, hand, odds)
        for at, (cards, blind) in enumerate(zip(DEALS, dealt_hands(card), strict=True))
        if card.suited_values and not card.stands_by_itself(blind)
        for hand, odds in suits.deals(cards).items()
        if odds and (hand != blind or suits.gains[cards, hand])
    ]


class Deals:
    """Its arrays run over `DEALS`."""

    def __init__(self, matchup: Matchup, zapped: bool = False) -> None:
        """If a zap deals them, the matchup's shoe must lack its discards."""
        self.matchup = matchup
        self._zapped = zapped
        self.graph = matchup.whole_graph
        self.legal = matchup.legal(self.graph)
        self.options = first_options(matchup.card, matchup.upcard, zapped)
        self.nodes = _dealt_nodes(self.graph)
        shoe = matchup.shoe
        counts = shoe.array()
        second = _ORDERS * counts[_HIGH] - shoe.step * _IS_PAIR
        self.odds: Floats = counts[_LOW] * second / (shoe.size * (shoe.size - shoe.step))

        states = self.graph.states[self.nodes]
        self.ruled_out = matchup.ruled_out_odds(TWO_CARDS)
        self.against_natural: Floats = matchup.suits.paid[states, AGAINST_NATURAL]
        # The part of each value that comes from the rounds that the peek ends.
        self.at_peek: Floats = self.ruled_out * self.against_natural
        if matchup.hole:
            self.at_peek = np.zeros(len(DEALS))
        self.may_surrender = _may(SURRENDER, matchup.card, matchup.upcard, zapped)
        early: Floats = matchup.suits.nets.usual["surrender"][states]
        self.late_surrender: Floats = early * (1 - self.ruled_out) + self.at_peek
        is_early = matchup.card.offers_early_surrender(matchup.upcard) and not zapped
        self.surrender = early if is_early else self.late_surrender
        suited = _suited_deals(matchup.card, matchup.suits)
        self._suited = [deal for deal in suited if self.odds[deal.at] > 0]

    def pairs(self) -> list[int]:
        """Those that can be dealt, and split."""
        return [
            pair for pair, at in PAIRS.items() if SPLIT in self.options[at] and self.odds[at] > 0
        ]

    def zappable(self) -> list[int]:
        """The places of those that can be dealt, and zapped."""
        may = _may(ZAP, self.matchup.card, self.matchup.upcard, self._zapped)
        return [at for at in may.nonzero()[0].tolist() if self.odds[at] > 0]

    def unsplit(self, solved: Solved) -> dict[str, Floats]:
        """By each move but a split and a zap, and as `PLAYED`, which never surrenders."""
        found = solved.of(self.nodes)
        values = {name: found[name] + self.at_peek for name in MOVE_FIELDS}
        played = solved.played(self.nodes)[:, 0] + self.at_peek
        return values | {SURRENDER: self.surrender, PLAYED: played}

    def split(self, pair: int, play: str | Strategy, unsplit: Solved | None = None) -> float:
        return self._splitting(pair, play, unsplit).solve().ev + float(self.at_peek[PAIRS[pair]])

    def _splitting(self, pair: int, play: str | Strategy, unsplit: Solved | None) -> Splitting:
        hand = dealt_hands(self.matchup.card)[PAIRS[pair]]
        splitting = Splitting(self.matchup, hand, play, unsplit=unsplit)
        require_precision(splitting.weights.magnified)
        return splitting

    def _splits_that_may_beat(self, rivals: Floats, strategy: str, unsplit: Solved) -> Floats:
        """Each split's value, or else minus infinity where it is proven to be below its rival."""
        values = np.full(len(DEALS), -np.inf)
        slack = Slack(self.matchup)
        needed = (rivals - self.at_peek).tolist()
        for deal in self._suited:  # Its suits may make the rival worth less.
            needed[deal.at] = -np.inf
        from_one_card = unsplit.played(self.graph.nodes["hit"][ROOT])[:, 0].tolist()
        for pair in self.pairs():
            at = PAIRS[pair]
            splitting = self._splitting(pair, strategy, unsplit)
            hopeless = needed[at] - splitting.slack(slack)
            # The guess proves nothing. It only saves an estimate that is unlikely to be low enough.
            guess = splitting.weights.expected_hands * from_one_card[pair - 1]
            if guess >= hopeless or splitting.estimate() >= hopeless:
                values[at] = splitting.solve().ev + self.at_peek[at]
        return values

    def zaps(self, ats: list[int], strategy: str | Chart) -> Floats:
        """The value of zapping each of these deals. It is 0 for the rest."""
        values = np.zeros(len(DEALS))
        if ats:
            different = ats[:1] if self.matchup.shoe.infinite else ats
            after = [value_zap(self.matchup, DEALS[at], strategy) for at in different]
            values[ats] = self.at_peek[ats] + after
        return values

    def solve_best(self) -> Solved:
        return self.matchup.solve(self.graph, self.legal)

    def switched_to_21(self) -> float:
        return self.plain_21(self.matchup.card.switched(Face(ACE), Face(TEN)))

    def plain_21(self, hand: HandState) -> float:
        """The value of an ace and a ten that are no natural, once the deals have been solved."""
        if not self.odds[NATURAL]:
            return 0.0
        paid = self.matchup.suits.paid[self.graph.table.numbers[hand]]
        return self.matchup.standing(DEALS[NATURAL], paid)

    def played(self, strategy: str | Chart) -> Floats:
        """With best play, whose splits are by that strategy, or by a chart."""
        if self.matchup.shows_natural:
            return self.against_natural
        if isinstance(strategy, Chart):
            return self._played_by(strategy.against(self.matchup.hole))
        return self._played_best(strategy)

    def _played_best(self, strategy: str) -> Floats:
        solved = self.solve_best()
        values = self.unsplit(solved)
        blind = values[PLAYED]
        blind = np.where(self.may_surrender, np.maximum(blind, self.surrender), blind)
        values[SPLIT] = self._splits_that_may_beat(blind, strategy, solved)
        blind = np.maximum(blind, values[SPLIT])
        if ats := self.zappable():
            values[ZAP] = self.zaps(ats, strategy)
            blind[ats] = np.maximum(blind[ats], values[ZAP][ats])
        return self._over_suits(blind, values, lambda deal: self.options[deal.at])

    def _played_by(self, chart: Chart) -> Floats:
        card, upcard = self.matchup.card, self.matchup.upcard
        play = self.matchup.chart_play(chart)
        strategy = play[self.graph.states]
        valued = strategy.copy()
        suited_nodes = [self.nodes[deal.at] for deal in self._suited]
        valued[suited_nodes] = self.legal[suited_nodes]
        values = self.unsplit(self.matchup.solve(self.graph, strategy, valued))

        moves = list(enumerate(self.first_moves(chart, upcard, self._zapped)))
        suited = {
            deal: chart.move_at(Position(deal.hand._replace(zapped=self._zapped), upcard), card)
            for deal in self._suited
        }
        made = {*moves, *((deal.at, move) for deal, move in suited.items())}
        values[SPLIT] = np.zeros(len(DEALS))
        for pair in self.pairs():
            if (PAIRS[pair], SPLIT) in made:
                values[SPLIT][PAIRS[pair]] = self.split(pair, play)
        values[ZAP] = self.zaps([at for at in self.zappable() if (at, ZAP) in made], chart)
        blind = np.array([values[move][at] for at, move in moves])
        return self._over_suits(blind, values, lambda deal: [suited[deal]])

    def _over_suits(
        self,
        blind: Floats,
        values: Mapping[str, Floats],
        moves_of: Callable[[SuitedDeal], Iterable[Move]],
    ) -> Floats:
        """Each suited deal makes the best of its moves, in place of the blind one's."""
        played = blind.copy()
        for deal in self._suited:
            gains = self.matchup.gains_by_suit(DEALS[deal.at], deal.hand)
            best = max(values[move][deal.at] + gains.get(move, 0) for move in moves_of(deal))
            played[deal.at] += deal.odds * (best - blind[deal.at])
        return played

    def first_moves(self, chart: Chart, upcard: int, zapped: bool = False) -> list[Move]:
        """Those in that column of a plain chart."""
        card = self.matchup.card
        return [chart.move_at(Position(hand, upcard), card) for hand in dealt_hands(card, zapped)]


def value_zap(matchup: Matchup, discards: tuple[int, ...], strategy: str | Chart) -> float:
    """As in the kernels, a round that the peek ends counts for nothing."""
    matchup.full.require_enough(sum(discards), "a zap's discards")
    deals = Deals(matchup.without(discards), zapped=True)
    values = deals.played(strategy) - deals.at_peek
    values[NATURAL] = deals.plain_21(dealt_hands(matchup.card, True)[NATURAL])
    return float(deals.odds @ values)
