"""The exact value of splitting a pair."""

from dataclasses import dataclass
from math import fsum, inf
from operator import mul
from typing import NamedTuple

import numpy as np

from upcard.exact.graph import ROOT, Graph, graph_from, legal_in, unsplit_twins
from upcard.exact.kernels.player import Rows, Strategy
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.multipliers import Multipliers, multipliers
from upcard.exact.shoe import Floats, Unanswerable
from upcard.exact.split_bound import Slack
from upcard.rule_tables import NO_CARDS, NONE, RuleTables
from upcard_protocol.caches import cached
from upcard_protocol.rules.moves import SPLIT, Move
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.states import HandState, Position

STRATEGIES = ("cdz", "cdp1", "cdp")
PRECISION = 1e-10
# How far one hand's value may be from the truth, as the tests measure against exact fractions.
HAND_ERROR = 2e-15


@dataclass(frozen=True)
class SplitValue:
    """`ev` is the sum over k of `xh[k] * evx[k] + ph[k] * ev_pair[k]`."""

    ev: float
    expected_hands: float
    xh: list[float]
    ph: list[float]
    evx: list[float]
    ev_pair: list[float]
    evn: list[float]
    alternatives: dict[Move, float]
    best: Move
    early_surrender: float | None = None  # as in `HandValue`


class _Half(NamedTuple):
    """What the rules say of a hand that starts from one card of a pair, against one upcard."""

    pair: int
    graph: Graph
    legal: Strategy
    paired: int  # The node in which its second card is a pair card too.
    is_free: bool


class _Halves(NamedTuple):
    splits: int  # The most that she may make from here on.
    new: _Half
    kept: _Half | None  # The hand that stays, unless it is like a new one.


class Split(NamedTuple):
    """A split's parts. As in the kernels, its values have yet to be divided for the peek."""

    half: _Half
    weights: Multipliers
    layers: Solved  # Those of a hand that is split off.
    first_hand: float = 0.0  # What the hand that stays is worth beyond one of those.

    @property
    def evx(self) -> list[float]:
        return self._shared_out(self.layers.played(ROOT))

    @property
    def ev_pair(self) -> list[float]:
        return self._shared_out(self.layers.played(self.half.paired))

    @property
    def ev(self) -> float:
        played = self.layers.played
        values = played(ROOT).tolist() + played(self.half.paired).tolist()
        return fsum(map(mul, self.weights.xh + self.weights.ph, values)) + self.first_hand

    def evn(self, matchup: Matchup) -> list[float]:
        """The value of a split hand whose second card is not a pair card."""
        others = matchup.shoe.array()
        others[self.half.pair - 1] = 0
        played = self.layers.played(self.half.graph.nodes["hit"][ROOT])
        return self._shared_out(others @ played / max(others.sum(), 1))

    def require_precision(self, scale: float) -> None:
        require_precision(self.weights.magnified / scale)

    def _shared_out(self, values: Floats) -> list[float]:
        """The multipliers add up to the hands expected, so this keeps their sum the whole value."""
        share = self.first_hand / self.weights.expected_hands
        return [value + share for value in values.tolist()]


def require_precision(magnified: float) -> None:
    if magnified * HAND_ERROR > PRECISION:
        raise Unanswerable(
            "max_splits",
            f"with so many splits and pair cards, multipliers that add up to {magnified:.1e} "
            f"cancel out, and the value would not be right to {PRECISION}; allow fewer splits",
        )


class Splitting:
    """A pair that is to be split, and how its hands will be played."""

    def __init__(
        self,
        matchup: Matchup,
        hand: HandState,
        play: str | Strategy,
        made: int = 0,
        unsplit: Solved | None = None,
    ) -> None:
        """`hand` is blind to its suits. `play` is one of `STRATEGIES`, or a chart's moves by state.

        `made` is the round's splits so far. `unsplit` saves `cdz` from working out best play.
        """
        self._matchup = matchup
        self._splits, self._new, self._kept = _halves(matchup.tables, hand, matchup.upcard, made)
        self.weights = _multipliers(matchup, self._new.pair, self._splits)
        self._play = play
        self._unsplit = unsplit
        self._strategy = _strategy(matchup, self._new, play, unsplit)

    def solve(self) -> Split:
        matchup, pair, kept = self._matchup, self._new.pair, self._kept
        gone = range(1, len(self.weights.xh) + 1)
        layers = matchup.solve_split(self._new.graph, self._strategy, pair, gone)
        if not kept:
            return Split(self._new, self.weights, layers)
        strategy = _strategy(matchup, kept, self._play, self._unsplit)
        first = matchup.solve_split(kept.graph, strategy, pair, gone[: self._splits])
        gain = _first_hands_gain(matchup, pair, self._splits, first, layers)
        return Split(self._new, self.weights, layers, gain)

    def slack(self, slack: Slack) -> float:
        """`solve().ev` is within this of `estimate()`. There is no bound if the hands differ."""
        return inf if self._kept else slack.of(self._new.graph, self.weights) + PRECISION

    def estimate(self) -> float:
        """It takes every layer to be like the first, and costs a fraction of `solve`."""
        pair, graph, _, paired, _ = self._new
        played = self._matchup.estimate_split(graph, self._strategy, pair).played
        evx, ev_pair = float(played(ROOT)[0]), float(played(paired)[0])
        return sum(self.weights.xh) * evx + sum(self.weights.ph) * ev_pair


@cached
def _halves(tables: RuleTables, hand: HandState, upcard: int, made: int) -> _Halves:
    """A round has a hundred splits, so all that is the same for every shoe is looked up at once."""
    splits = splits_allowed(tables.card, Position(hand, upcard, made))
    pair, table = hand.same_value, tables.hands

    def half(state: HandState) -> _Half:
        graph = graph_from(table, (pair,), table.numbers[state])
        legal = legal_in(graph, table.upcard_alike[upcard])
        return _Half(pair, graph, legal, graph.hit(ROOT, pair), state.is_free)

    kept, new = tables.card.split(hand)
    return _Halves(splits, half(new), None if kept == new else half(kept))


def _strategy(
    matchup: Matchup, half: _Half, play: str | Strategy, unsplit: Solved | None
) -> Strategy:
    pair, graph, strategy, _, is_free = half
    if isinstance(play, np.ndarray):
        strategy = play[graph.states]
    elif play == "cdp1":
        strategy = matchup.solve_split(graph, strategy, pair, range(1, 2)).best_of(strategy)
    elif play == "cdz":
        twins = None if is_free else _twins_with_its_moves(graph, pair, matchup.upcard_alike)
        if twins is None:
            # No unsplit hand is like it, so its play is found as if it had been dealt so.
            unsplit = matchup.solve(graph, strategy)
        elif not unsplit:
            whole = matchup.whole_graph
            unsplit = matchup.solve(whole, matchup.legal(whole), root=whole.hit(ROOT, pair))
        strategy = unsplit.best_of(strategy, twins)
    return strategy


@cached
def _twins_with_its_moves(split: Graph, pair: int, upcard: int) -> Rows | None:
    """None if a split hand may make a move that the same cards, unsplit, may not."""
    whole = graph_from(split.table, (), NO_CARDS)
    twins = unsplit_twins(split, whole, pair)
    more_moves = legal_in(split, upcard) & ~legal_in(whole, upcard)[twins]
    return None if more_moves[twins != NONE].any() else twins


def _first_hands_gain(
    matchup: Matchup, pair: int, splits: int, first: Solved, others: Solved
) -> float:
    """The first hand is played after a run of k pair cards, each of which it splits off again."""
    shoe = matchup.shoe.without([pair, pair])
    run_odds = 1.0
    gain = 0.0
    for k in range(len(first.played(ROOT))):
        own, usual = (each.played(ROOT)[k] for each in (first, others))
        gain += run_odds * (own - usual)
        run_odds *= shoe.odds_of([pair])
        if k == splits - 1 or not run_odds:
            break
        own, usual = (each.played(each.graph.hit(ROOT, pair))[k] for each in (first, others))
        gain -= run_odds * (own - usual)
        shoe = shoe.without([pair])
    return float(gain)


@cached
def splits_allowed(card: RuleCard, position: Position) -> int:
    if not card.rules.max_splits:
        raise Unanswerable("max_splits", "it is 0, so no pair may be split")
    if objection := card.objection(position, SPLIT):
        raise Unanswerable("pair", objection.cause)
    kept, _ = card.split(position.hand)
    paired_again = card.with_card(kept, position.hand.same_value)
    again = Position(paired_again, position.upcard, position.splits + 1)
    return card.rules.max_splits - position.splits if SPLIT in card.legal_moves(again) else 1


def _multipliers(matchup: Matchup, pair: int, splits: int) -> Multipliers:
    shoe = matchup.shoe
    held = shoe.count(pair)
    weights = multipliers(splits, held - 2 * shoe.step, shoe.size - held, shoe.infinite)
    # In the sum's last term, the other card of the pair is gone, and k more.
    matchup.full.require_enough(points_gone=pair * len(weights.xh))
    return weights
