"""The margin of a mean for each round, when the rounds of one shoe rise and fall together.

Whole shoes are independent, so the mean is a ratio of two sums over shoes, and its variance is that
of each shoe's result less the mean times its rounds.
"""

from math import expm1, sqrt
from operator import add
from typing import NamedTuple

from upcard_protocol.report import Report

ROUNDING = 1e-12  # No margin claims more than doubles can keep.


def widened(deviations: float, shoes: int) -> float:
    """Student's t for the same odds, since a few shoes show their spread poorly. After Wallace."""
    freedom = shoes - 1
    z = deviations * (8 * freedom + 3) / (8 * freedom + 1)
    return sqrt(freedom * expm1(min(z * z / freedom, 100)))


class ShoeSums(NamedTuple):
    """Over shoes of n rounds that came to y."""

    shoes: int = 0
    n: int = 0
    y: float = 0
    nn: float = 0
    ny: float = 0
    yy: float = 0

    @classmethod
    def of(cls, n: int, y: float) -> "ShoeSums":
        return cls(1, n, y, n * n, n * y, y * y)

    def plus(self, other: "ShoeSums") -> "ShoeSums":
        return ShoeSums._make(map(add, self, other))

    @property
    def mean(self) -> float:
        return self.y / self.n if self.n else 0.0

    def report(self, deviations: float) -> Report:
        return {"adjusted": self.mean, "adjusted_margin": self.margin(deviations)}

    def margin(self, deviations: float) -> float | None:
        """None until there are two shoes."""
        if self.shoes < 2:
            return None
        mean = self.mean
        spread = max(self.yy - 2 * mean * self.ny + mean * mean * self.nn, 0)
        return widened(deviations, self.shoes) * max(
            sqrt(spread * self.shoes / (self.shoes - 1)) / self.n, ROUNDING
        )
