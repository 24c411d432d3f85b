"""What a game is worth to a bankroll. `mean` and `variance` are for one round, in chips."""

from collections.abc import Mapping
from itertools import accumulate
from math import exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from upcard.sim.findings import AtCount
from upcard_protocol.counts import Ramp

_ENOUGH_TO_JUDGE = 1000  # rounds at a count, before its edge may raise the bet
_SCALES_TRIED = [10 * 1.05**step for step in range(330)]  # units bet for an edge of 1


class Game(NamedTuple):
    mean: float
    variance: float

    @classmethod
    def of(cls, by_count: Mapping[int, AtCount], bets: Mapping[int, float]) -> "Game":
        rounds = sum(sums.rounds for sums in by_count.values())
        mean = sum(bets[at] * sums.adjusted for at, sums in by_count.items()) / rounds
        squares = sum(bets[at] ** 2 * sums.squares for at, sums in by_count.items()) / rounds
        return cls(mean, max(squares - mean**2, 0))

    @property
    def wins(self) -> bool:
        return self.mean > 0 < self.variance

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win is one standard deviation."""
        return self.variance / self.mean**2 if self.wins else None

    @property
    def score(self) -> float:
        return 1e6 / self.n0 if self.n0 else 0.0

    def ruin(self, bankroll: float) -> float:
        """Ever, with these stakes."""
        return exp(-2 * self.mean * bankroll / self.variance) if self.wins else float(self.mean < 0)

    def ruin_within(self, bankroll: float, rounds: int) -> float:
        """The odds that a Brownian motion with this drift touches 0 in that time."""
        drift, spread = self.mean * rounds, sqrt(self.variance * rounds)
        if not spread:
            return float(bankroll + drift <= 0)
        ends_below, reflected = (NormalDist().cdf((d - bankroll) / spread) for d in (-drift, drift))
        weight = -2 * self.mean * bankroll / self.variance
        return min(ends_below + (exp(min(weight + log(reflected), 0)) if reflected else 0), 1)


def kelly_ramp(by_count: Mapping[int, AtCount], spread: int, plays_from: int | None) -> Ramp:
    """Whole units from 1 to `spread`, in proportion to edge over variance, at the best scale.

    Past the commonest count a bet never falls, so that a rare count's noise cannot dent the ramp.
    """
    commonest = max(by_count, key=lambda at: by_count[at].rounds)
    rising = [
        at for at in sorted(by_count) if at >= commonest and by_count[at].rounds >= _ENOUGH_TO_JUDGE
    ]
    shares = list(
        accumulate((by_count[at].adjusted / (by_count[at].squares or 1) for at in rising), max)
    )

    def ramp(scale: float) -> Ramp:
        units = [min(max(round(scale * share), 1), spread) for share in shares]
        rises = zip(rising, units, [1, *units], strict=False)
        return Ramp(tuple((at, now) for at, now, before in rises if now != before))

    def worth(candidate: Ramp) -> float:
        game = Game.of(by_count, bets_by(candidate, by_count, plays_from))
        return game.mean / sqrt(game.variance or 1)

    return max(dict.fromkeys(map(ramp, _SCALES_TRIED)), key=worth)


def bets_by(ramp: Ramp, counts: Mapping[int, AtCount], plays_from: int | None) -> dict[int, float]:
    return {at: ramp.units(at) * (plays_from is None or at >= plays_from) for at in counts}
