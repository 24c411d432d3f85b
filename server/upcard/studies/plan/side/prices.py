"""What a side bet adds to a round's mean and variance, for any stake and any count to stake from.

The plan's run judges the bet in every round, and keeps its sums by both of her counts. Its luck is
taken out by the exact value of each shoe, so even a rare count's edge needs no smoothing, and
choosing a count from the run that prices it gains far less than the margin.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from upcard.sim.lab.findings import Findings, cells_of
from upcard.sim.lab.risk import SideNets, excess_square
from upcard.studies.plan.run import margin_over
from upcard.studies.plan.search import Beside
from upcard.studies.plan.steps import RAREST_STEP
from upcard_protocol.counting.index_plays import FURTHEST_COUNT
from upcard_protocol.steps import in_steps, in_turn


class StakeFrom(NamedTuple):
    stake: int
    from_count: int


class _Sums(NamedTuple):
    """For a stake of 1 on each spot, and for each round dealt."""

    rounds: float
    stakes: float
    mean: float
    square: float
    products: Mapping[int, float]  # with the net of a main bet of 1, by the main count


class SidePrices:
    def __init__(
        self, batches: Sequence[Findings], found: Findings, spots: Mapping[int, int]
    ) -> None:
        """`found` is the sum of the batches. `spots` has each main count at which she bets."""
        self._batches = batches
        self._spots = spots
        self._rounds = found.hands
        self._side = found.sides[0]
        self._cells = [cell for cell in cells_of(found.sides[0].is_in) if cell[0] in spots]
        self.counts = sorted({own for _, own, _ in self._cells})
        self._from: dict[int, _Sums] = {}

    def at(self, counts: Collection[int]) -> _Sums:
        rounds = stakes = mean = square = 0.0
        products: dict[int, float] = {}
        for main, own, sums in self._cells:
            if own in counts:
                rounds += sums.rounds
                stakes += sums.rounds * self._spots[main]
                mean += sums.adjusted
                square += sums.squares
                products[main] = products.get(main, 0) + sums.products / self._rounds
        return _Sums(
            rounds / self._rounds,
            stakes / self._rounds,
            mean / self._rounds,
            square / self._rounds,
            products,
        )

    def upwards(self, first: int) -> _Sums:
        if first not in self._from:
            self._from[first] = self.at(self._counts_from(first))
        return self._from[first]

    def margin(self, counts: Collection[int]) -> float:
        """Of the mean that `at` gives."""

        def won(batch: Findings) -> float:
            cells = cells_of(batch.sides[0].is_in)
            return sum(s.adjusted for at, own, s in cells if own in counts and at in self._spots)

        return margin_over(self._batches, in_turn(won, self._batches))

    def margin_of(self, staking: StakeFrom) -> float:
        return staking.stake * self.margin(self._counts_from(staking.from_count))

    def triggers(self) -> list[int]:
        """The counts to stake from that win, and come often enough to be judged, lowest first."""
        named = (at for at in in_steps(self.counts) if abs(at) <= FURTHEST_COUNT)
        common = [at for at in named if self.upwards(at).rounds >= RAREST_STEP]
        best = max(common, key=lambda at: self.upwards(at).mean, default=None)
        if best is None or self.upwards(best).mean <= self.margin(self._counts_from(best)):
            return []
        return [at for at in common if at >= best and self.upwards(at).mean > 0]

    def wins_at_low_counts(self) -> bool:
        """The opposite tags would then serve."""
        below = [{own for own in self.counts if own <= at} for at in self.counts]
        common = [counts for counts in in_steps(below) if self.at(counts).rounds >= RAREST_STEP]
        best = max(common, key=lambda counts: self.at(counts).mean, default=set())
        return self.at(best).mean > self.margin(best)

    def nets(self, staking: StakeFrom) -> SideNets:
        shares = self._side.shares_paid(self._counts_from(staking.from_count))
        sums = self.upwards(staking.from_count)
        return SideNets.of(shares, sums.mean / (sums.stakes or 1), staking.stake, sums.stakes)

    def beside(self, staking: StakeFrom, steepness: float = 0) -> Beside:
        """With a `steepness`, its square is what it counts for in a risk that falls so steeply."""
        stake, sums = staking.stake, self.upwards(staking.from_count)
        nets, luck = self.nets(staking)
        square = stake**2 * sums.square - luck
        if steepness:
            square += excess_square(nets, steepness)
        products = {main: stake * each for main, each in sums.products.items()}
        return Beside(stake * sums.mean, max(square, 0), products)

    def _counts_from(self, first: int) -> set[int]:
        return {at for at in self.counts if at >= first}
