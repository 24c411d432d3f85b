"""What leaving the chart gains: for a count at her bets, and for one who knows every card left."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from upcard.exact.indices.fits import Fit
from upcard.exact.indices.pool import Counter, Pool, Shoes
from upcard.exact.indices.situations import Situation
from upcard.exact.round import value_round
from upcard.exact.shoe import Composition, Floats, Unanswerable
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import (
    FURTHEST_COUNT,
    INSURANCE,
    Index,
    IndexPlays,
    Play,
    write_key,
)
from upcard_protocol.rules.cards import VALUES
from upcard_protocol.rules.moves import DOUBLE, SPLIT, SURRENDER
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.steps import in_steps

LEAST_GAIN = 5e-7  # of a unit, for each round dealt: below this a play is not worth learning
_PLACES = 2 * FURTHEST_COUNT + 2  # One for each count, and one for all below them.
# About what a move adds to the mean square of a hand's net, and that of a whole round.
_MORE_SQUARE = {DOUBLE: 2.7, SPLIT: 2.3, SURRENDER: -0.7}
_ROUNDS_SQUARE = 1.3


class Found(NamedTuple):
    play: Play | None  # None is insurance
    threshold: Index
    gain: float  # over the chart, in units for each round dealt


def as_plays(found: Sequence[Found]) -> IndexPlays:
    insurance = next((each.threshold.at for each in found if not each.play), None)
    return IndexPlays({each.play: each.threshold for each in found if each.play}, insurance)


def as_written(found: Sequence[Found]) -> dict[str, int]:
    """As a count file has them, in the same order."""
    return {
        write_key(play, index.below) if play else INSURANCE: int(index.at)
        for play, index, _ in found
    }


class _Sums(NamedTuple):
    """Of one play at her bets: what the move gains, and the square that it adds."""

    by_count: Floats  # The two, by the count at her decision.
    charted: Floats  # The two, as far as the chart makes the move anyway.


class _Dealt(NamedTuple):
    """A situation in every shoe of the pool, with its odds and its move's gain in each."""

    situation: Situation
    shoes: Shoes
    odds: Floats
    gains: Floats


class _Player:
    """She keeps a count, bets `units` in each shoe, and adds up the plays that she meets."""

    def __init__(self, counter: Counter, units: Floats) -> None:
        self._counter = counter
        self.units = units
        self.sums: dict[Play | None, _Sums] = defaultdict(
            lambda: _Sums(np.zeros((2, _PLACES)), np.zeros(2))
        )

    def meet(self, dealt: _Dealt) -> None:
        situation, shoes, odds, gains = dealt
        play = situation.play
        places = (self._counter.for_plays(shoes) + FURTHEST_COUNT + 1).clip(0, _PLACES - 1)
        square = _MORE_SQUARE.get(play.move, 0) if play else 0  # Insurance hedges as it adds.
        weights = odds * self.units * gains, odds * self.units**2 * square
        both = np.array([np.bincount(places, each, _PLACES) for each in weights])
        by_count, charted = self.sums[play]
        by_count += both
        charted += both.sum(axis=1) * situation.charted


@dataclass(frozen=True)
class Gains:
    rules: Rules
    chart: Chart
    pool: Pool
    fits: list[Fit]
    seed: int

    def indices(
        self, count: Count, bets: Callable[[int], float] | None = None, risk_averse: bool = False
    ) -> list[Found]:
        """Those worth most come first. `bets` are her units by the count; by default, flat.

        Risk-averse ones give her the best SCORE. Their gains are less the price of their variance.
        """
        player = _Player(*self.counter_and_units(count, bets))
        for dealt in self._dealt():
            player.meet(dealt)
        sums, units = player.sums, player.units
        found = _best(sums, price=0)
        if not risk_averse:
            return found
        mean = (units * self._edges()).mean() + sum(each.gain for each in found)
        if mean <= 0:
            raise Unanswerable("risk_averse", "it needs bets that win, and these lose")
        # At the best SCORE, mean² / variance, this much of the one is worth a unit of the other.
        return _best(sums, price=mean / (2 * _ROUNDS_SQUARE * (units**2).mean()))

    def beside_perfect_play(self, counts: Sequence[Count]) -> tuple[list[list[Found]], float]:
        """Each count's indices, and what perfect play gains in the same hands, all at flat bets."""
        players = [_Player(*self.counter_and_units(count)) for count in counts]
        perfect_gain = 0.0
        for dealt in self._dealt():
            situation, _, odds, gains = dealt
            perfect_gain += float(odds @ (np.maximum(gains, 0) - gains * situation.charted))
            for player in players:
                player.meet(dealt)
        return [_best(player.sums, price=0) for player in players], perfect_gain

    def counter_and_units(
        self, count: Count, bets: Callable[[int], float] | None = None
    ) -> tuple[Counter, Floats]:
        """The units are her bet in each shoe of the pool. With no `bets`, they are flat."""
        counted = count.of_shoe(self.rules.decks, rule_card(self.rules).deck_by_value)
        counter = Counter(counted, self.pool.full)
        counts, places = np.unique(counter.for_bets(self.pool.shoes), return_inverse=True)
        units = np.array([bets(at) if bets else 1 for at in counts.tolist()])
        return counter, units[places]

    def _dealt(self) -> Iterator[_Dealt]:
        """They are always the same."""
        rng = np.random.default_rng([self.seed, 1])
        for fit in in_steps(self.fits):
            shoes, odds = self.pool.deal(fit.situation, rng)
            yield _Dealt(fit.situation, shoes, odds, fit.gains(shoes))

    def _edges(self) -> Floats:
        """The chart's in each shoe, by the effects of removal."""
        full = Composition.of(self.rules)
        usual = value_round(self.rules, full, self.chart).ev
        effects = [
            value_round(self.rules, full.without([value]), self.chart).ev - usual if cards else 0
            for value, cards in zip(VALUES, full.counts, strict=True)
        ]
        left, sizes, _ = self.pool.shoes
        edges: Floats = usual + (full.size - 1) / sizes * ((self.pool.full - left.T) @ effects)
        return edges


def _best(sums: dict[Play | None, _Sums], price: float) -> list[Found]:
    """`price` is what she would pay to be rid of a unit of variance."""
    found = []
    for play, (by_count, charted) in sums.items():
        gains, of_chart = by_count[0] - price * by_count[1], charted[0] - price * charted[1]
        below = np.cumsum(gains)[:-1]
        options = np.stack([gains.sum() - below, below] if play else [gains.sum() - below])
        is_below, at = np.unravel_index(options.argmax(), options.shape)
        index = Index(int(at) - FURTHEST_COUNT, bool(is_below))
        found.append(Found(play, index, float(options.max() - of_chart)))
    return sorted((each for each in found if each.gain >= LEAST_GAIN), key=lambda each: -each.gain)
