"""Means for each round, and differences between players who were dealt the same shoes.

Whole shoes are independent, so a margin comes from what each shoe adds to the mean's error. Two
players' errors are subtracted shoe by shoe, which cancels the luck that they shared.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from upcard.stats.shoe_results import ShoeResult
from upcard_protocol.margins import widened


class Estimate(NamedTuple):
    mean: float
    margin: float


class Score(NamedTuple):
    """Both are in chips for each round."""

    raw: Estimate
    luck_free: Estimate


class _Sample(NamedTuple):
    mean: float
    errors: list[float]  # These are what each shoe adds to the mean's error.

    def less(self, other: "_Sample") -> "_Sample":
        errors = [own - others for own, others in zip(self.errors, other.errors, strict=True)]
        return _Sample(self.mean - other.mean, errors)

    def estimate(self, deviations: float) -> Estimate:
        shoes = len(self.errors)
        variance = sum(error**2 for error in self.errors) * shoes / (shoes - 1)
        return Estimate(self.mean, widened(deviations, shoes) * sqrt(variance))


_NET = attrgetter("net")
_ADJUSTED = attrgetter("adjusted")


def score(shoes: Sequence[ShoeResult], deviations: float) -> Score:
    """It needs two shoes or more."""
    return Score(
        raw=_sample(shoes, _NET).estimate(deviations),
        luck_free=_sample(shoes, _ADJUSTED).estimate(deviations),
    )


def difference(
    first: Sequence[ShoeResult], second: Sequence[ShoeResult], deviations: float
) -> Score:
    """The first player's score less the second's, over the same shoes in the same order."""
    raw = _sample(first, _NET).less(_sample(second, _NET))
    luck_free = _sample(first, _ADJUSTED).less(_sample(second, _ADJUSTED))
    return Score(raw=raw.estimate(deviations), luck_free=luck_free.estimate(deviations))


def _sample(shoes: Sequence[ShoeResult], result: Callable[[ShoeResult], float]) -> _Sample:
    rounds = sum(shoe.rounds for shoe in shoes)
    mean = sum(map(result, shoes)) / rounds
    return _Sample(mean, [(result(shoe) - mean * shoe.rounds) / rounds for shoe in shoes])
