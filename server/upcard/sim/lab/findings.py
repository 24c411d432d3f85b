"""What a run of the lab kernel comes to. Chunks add up, in order, to the same last digit."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import add
from typing import NamedTuple, TypeVar

from upcard_protocol.money import CHIP, Money
from upcard_protocol.reports.margins import ShoeSums
from upcard_protocol.reports.report import Tally

MOST_PATHS = 400


class AtCount(NamedTuple):
    """Sums over the rounds that began at one count, for a bet of 1 on each of her spots."""

    rounds: float = 0
    net: float = 0
    squares: float = 0
    adjusted: float = 0  # the net, if the luck is left in


class SideAtCount(NamedTuple):
    """The same for a side bet, with a stake of 1 on each of her spots."""

    rounds: float = 0
    net: float = 0
    adjusted: float = 0
    squares: float = 0
    products: float = 0  # of its net and the main bet's


# By her main count, and then by the count that the bet goes by, which may be the same one.
ByBothCounts = dict[int, dict[int, SideAtCount]]


def cells_of(by_counts: ByBothCounts) -> Iterator[tuple[int, int, SideAtCount]]:
    return ((main, own, sums) for main, row in by_counts.items() for own, sums in row.items())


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
class SideFindings:
    """One side bet's."""

    is_in: ByBothCounts = field(default_factory=dict)
    waiting: ByBothCounts = field(default_factory=dict)  # before a back-counter came in
    # By its count: how often each net came, on her spots in the rounds that she bet in.
    paid: dict[int, dict[Money, int]] = field(default_factory=dict)
    shoes: ShoeSums = field(default_factory=ShoeSums)  # It counts stakes in place of rounds.

    def shares_paid(self, counts: Container[int]) -> dict[float, float]:
        """Of the stakes of 1 at these counts, the share that came to each net."""
        nets: Counter[Money] = Counter()
        for at, each in self.paid.items():
            nets.update(each if at in counts else {})
        stakes = nets.total()
        return {net / CHIP: times / stakes for net, times in sorted(nets.items())}

    def __add__(self, other: "SideFindings") -> "SideFindings":
        paid = {
            at: dict(Counter(self.paid.get(at, {})) + Counter(nets))
            for at, nets in other.paid.items()
        }
        return SideFindings(
            _added_by_row(self.is_in, other.is_in),
            _added_by_row(self.waiting, other.waiting),
            self.paid | paid,
            self.shoes.plus(other.shoes),
        )


@dataclass(frozen=True)
class Covered:
    """Her bets under cover, which the count alone does not tell. Without cover, it is empty."""

    by_bet: dict[int, AtCount] = field(default_factory=dict)  # by the chips on each spot
    chips: dict[int, int] = field(default_factory=dict)  # By count: the sum of her bets on a spot.

    def __add__(self, other: "Covered") -> "Covered":
        chips = Counter(self.chips) + Counter(other.chips)
        return Covered(_added(self.by_bet, other.by_bet), dict(chips))


@dataclass(frozen=True)
class Findings:
    tally: Tally = field(default_factory=Tally)
    shoes: ShoeSums = field(default_factory=ShoeSums)
    by_count: dict[int, AtCount] = field(default_factory=dict)
    pairs: Pairs = field(default_factory=Pairs)
    lives: int = 0  # bankrolls played for a whole lifetime
    ruined: int = 0
    paths: list[list[float]] = field(default_factory=list)  # the first few: chips at even steps
    sides: list[SideFindings] = field(default_factory=list)
    # Of all the side bets, in the largest unit that divides their stakes.
    side_shoes: ShoeSums = field(default_factory=ShoeSums)
    # The part of `by_count` in which a back-counter waited for a higher count.
    waiting: dict[int, AtCount] = field(default_factory=dict)
    nets: dict[Money, int] = field(default_factory=dict)  # If wanted, these count rounds by net.
    covered: Covered = field(default_factory=Covered)
    side_rounds: int = 0  # In so many she staked a side bet.

    @property
    def hands(self) -> int:
        return self.tally.hands

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(
            self.tally + other.tally,
            self.shoes.plus(other.shoes),
            _added(self.by_count, other.by_count),
            Pairs._make(map(add, self.pairs, other.pairs)),
            self.lives + other.lives,
            self.ruined + other.ruined,
            (self.paths + other.paths)[:MOST_PATHS],
            [a + b for a, b in zip_longest(self.sides, other.sides, fillvalue=SideFindings())],
            self.side_shoes.plus(other.side_shoes),
            _added(self.waiting, other.waiting),
            dict(Counter(self.nets) + Counter(other.nets)),
            self.covered + other.covered,
            self.side_rounds + other.side_rounds,
        )


_Sums = TypeVar("_Sums", AtCount, SideAtCount)


def _added(first: dict[int, _Sums], second: dict[int, _Sums]) -> dict[int, _Sums]:
    total = dict(first)
    for count, sums in second.items():
        total[count] = type(sums)(*map(add, total[count], sums)) if count in total else sums
    return total


def _added_by_row(first: ByBothCounts, second: ByBothCounts) -> ByBothCounts:
    return first | {main: _added(first.get(main, {}), row) for main, row in second.items()}
