"""What a run of the lab kernel comes to. Chunks add up, in order, to the same last digit."""

from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from upcard_protocol.margins import ShoeSums
from upcard_protocol.report import Tally

MOST_PATHS = 400


class AtCount(NamedTuple):
    """Sums over the rounds that began at one count, for a bet of 1 on each of her spots."""

    rounds: float = 0
    net: float = 0
    squares: float = 0
    adjusted: float = 0  # the net, if the luck is left in


class SideAtCount(NamedTuple):
    """The same for a side bet, with a stake of 1 on each of her spots."""

    net: float = 0
    adjusted: float = 0


class Pairs(NamedTuple):
    """Sums of the first two seats' results."""

    rounds: float = 0
    first: float = 0
    second: float = 0
    products: float = 0

    @property
    def covariance(self) -> float:
        return (self.products - self.first * self.second / self.rounds) / max(self.rounds - 1, 1)


@dataclass(frozen=True)
class Findings:
    tally: Tally = field(default_factory=Tally)
    shoes: ShoeSums = field(default_factory=ShoeSums)
    by_count: dict[int, AtCount] = field(default_factory=dict)
    pairs: Pairs = field(default_factory=Pairs)
    lives: int = 0  # bankrolls played for a whole lifetime
    ruined: int = 0
    paths: list[list[float]] = field(default_factory=list)  # the first few: chips at even steps
    side_by_count: dict[int, SideAtCount] = field(default_factory=dict)
    side_shoes: ShoeSums = field(default_factory=ShoeSums)  # It counts stakes in place of rounds.

    @property
    def hands(self) -> int:
        return self.tally.hands

    def __add__(self, other: "Findings") -> "Findings":
        by_count = dict(self.by_count)
        for count, sums in other.by_count.items():
            by_count[count] = AtCount._make(map(add, by_count.get(count, AtCount()), sums))
        side_by_count = dict(self.side_by_count)
        for count, side in other.side_by_count.items():
            before = side_by_count.get(count, SideAtCount())
            side_by_count[count] = SideAtCount._make(map(add, before, side))
        return Findings(
            self.tally + other.tally,
            self.shoes.plus(other.shoes),
            by_count,
            Pairs._make(map(add, self.pairs, other.pairs)),
            self.lives + other.lives,
            self.ruined + other.ruined,
            (self.paths + other.paths)[:MOST_PATHS],
            side_by_count,
            self.side_shoes.plus(other.side_shoes),
        )
