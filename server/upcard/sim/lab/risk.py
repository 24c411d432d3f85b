"""What a game is worth to a bankroll. `mean` and `variance` are for one round, in chips."""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from math import exp, expm1, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from upcard.sim.lab.findings import AtCount

_ENOUGH_TO_JUDGE = 1000  # A count needs so many rounds before its edge may raise the bet.
_SCALES_TRIED = [10 * 1.05**step for step in range(330)]  # Each is the bet for an edge of 1.
_STEEPNESSES = (1e-15, 10.0)  # For each chip of a bankroll, its risk falls by e to such a power.
_BISECTIONS = 50
_HIGHEST_POWER = 50  # A loss that comes to more is ruin anyway.

Nets = Mapping[float, float]  # How often each net comes, in chips, for each round dealt.


class SideNets(NamedTuple):
    """Those of side bets, as they would have come with no luck."""

    nets: Nets
    luck: float  # So much of the run's own mean square was luck.

    @classmethod
    def of(cls, shares: Nets, edge: float, stake: float, stakes: float) -> "SideNets":
        """`shares` are of what a stake of 1 came to, and `edge` is its luck-free mean.

        A run meets few jackpots. The shares are tilted until they have that mean, which mostly
        puts the jackpots' number right. She makes so many `stakes` for each round dealt.
        """
        mean = sum(net * share for net, share in shares.items())
        variance = sum((net - mean) ** 2 * share for net, share in shares.items())
        tilt = (edge - mean) / variance if variance else 0
        fair = {net: max(share * (1 + tilt * (net - mean)), 0) for net, share in shares.items()}
        luck = sum((stake * net) ** 2 * (shares[net] - fair[net]) for net in shares)
        return cls({stake * net: stakes * share for net, share in fair.items()}, stakes * luck)

    def plus(self, other: "SideNets") -> "SideNets":
        return SideNets(Counter(self.nets) + Counter(other.nets), self.luck + other.luck)


def excess_square(nets: Nets, steepness: float) -> float:
    """How much more these nets count for in a risk of ruin than their squares. Mostly it is less.

    That risk is exp(-steepness * bankroll), where exp(-steepness * net) has a mean of 1. The usual
    formula takes the exponential only to its second power, which will do for a main bet. But it
    takes a side bet's jackpot, whose square is huge, for a danger. This puts the rest back.
    """
    excess = 0.0
    for net, frequency in nets.items():
        power = min(-steepness * net, _HIGHEST_POWER)
        excess += frequency * (2 * (expm1(power) - power) / steepness**2 - net**2)
    return excess


class Winnings(NamedTuple):
    mean: float
    variance: float

    @classmethod
    def of(
        cls, by_count: Mapping[int, AtCount], bets: Mapping[int, float], rounds: float = 0
    ) -> "Winnings":
        """`rounds` is how many were dealt, if `by_count` leaves some out."""
        rounds = rounds or sum(sums.rounds for sums in by_count.values())
        mean = sum(bets[at] * sums.adjusted for at, sums in by_count.items()) / rounds
        squares = sum(bets[at] ** 2 * sums.squares for at, sums in by_count.items()) / rounds
        return cls(mean, max(squares - mean**2, 0))

    @property
    def wins(self) -> bool:
        return self.mean > 0 and self.variance > 0

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win is one standard deviation."""
        return self.variance / self.mean**2 if self.wins else None

    @property
    def score(self) -> float:
        return 1e6 / self.n0 if self.n0 else 0.0

    def for_risk(self, side_nets: Nets) -> "Winnings":
        """With the variance that gives the right risk, if those side bets are part of these."""
        if not (side_nets and self.wins):
            return self
        low, high = _STEEPNESSES
        for _ in range(_BISECTIONS):
            steepness = sqrt(low * high)
            variance = self.variance + excess_square(side_nets, steepness)
            is_too_low = steepness * variance < 2 * self.mean
            low, high = (steepness, high) if is_too_low else (low, steepness)
        return Winnings(self.mean, 2 * self.mean / low)

    def ruin(self, bankroll: float) -> float:
        """Ever, with these stakes."""
        return exp(-2 * self.mean * bankroll / self.variance) if self.wins else float(self.mean < 0)

    def ruin_within(self, bankroll: float, rounds: float) -> float:
        """The odds that a Brownian motion with this drift touches 0 in that time."""
        whole = Winnings(self.mean * rounds, self.variance * rounds)
        return whole.ruined_or_below(bankroll, -bankroll)

    def ruined_or_below(self, bankroll: float, win: float) -> float:
        """The same for one unit of time, with the odds of ending below that win."""
        if not (spread := sqrt(self.variance)):
            return float(self.mean <= win)
        ends_below = NormalDist().cdf((win - self.mean) / spread)
        reflected = NormalDist().cdf((self.mean - win - 2 * bankroll) / spread)
        weight = -2 * self.mean * bankroll / self.variance
        return min(ends_below + (exp(min(weight + log(reflected), 0)) if reflected else 0), 1)


def kelly_bets(
    by_count: Mapping[int, AtCount], spread: int, plays: Mapping[int, object]
) -> dict[int, int]:
    """Whole units from 1 to `spread`, in proportion to edge over variance, at the best scale.

    She sits out where `plays` is false. From the commonest count, a bet never falls as the count
    rises, nor rises as it falls, so that a rare count's noise cannot dent the ramp.
    """
    commonest = max(by_count, key=lambda at: by_count[at].rounds)

    def share(at: int) -> float:
        sums = by_count.get(at, AtCount())
        return sums.adjusted / (sums.squares or 1) if sums.rounds >= _ENOUGH_TO_JUDGE else 0

    upwards = [at for at in plays if plays[at] and at >= commonest]
    downwards = [commonest, *(at for at in reversed([*plays]) if plays[at] and at < commonest)]
    shares = dict.fromkeys(plays, 0.0)
    shares.update(zip(downwards, accumulate(map(share, downwards), min), strict=True))
    shares.update(zip(upwards, accumulate(map(share, upwards), max), strict=True))

    def bets(scale: float) -> dict[int, int]:
        units = {at: min(max(round(scale * shares[at]), 1), spread) for at in shares}
        return {at: units[at] if plays[at] else 0 for at in units}

    def worth(candidate: Mapping[int, int]) -> float:
        winnings = Winnings.of(by_count, candidate)
        return winnings.mean / sqrt(winnings.variance or 1)

    return max(map(bets, _SCALES_TRIED), key=worth)
