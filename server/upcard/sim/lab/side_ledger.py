"""The side bets' part of a `Ledger`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.arrays.side_bet import Staked
from upcard.sim.kernels.game import Counts, Floats, Record, Records
from upcard.sim.kernels.table import Table
from upcard.sim.lab.findings import ByBothCounts, Findings, SideAtCount, SideFindings
from upcard.sim.lab.kernels.betting import ROWS, WAITING
from upcard.sim.lab.kernels.shoe_sums import SHOE_SUMS
from upcard.sim.lab.kernels.side_bets import Left, Side
from upcard.sim.lab.kernels.side_judging import IN_SHOE, SIDE_AT_COUNT, Judging, SideSums
from upcard_protocol.money import CHIP, Money
from upcard_protocol.reports.margins import ShoeSums


class SideLedger:
    def __init__(
        self, staked: Sequence[Staked], side: Side, table: Table, rows: Records, luck_free: bool
    ) -> None:
        bets, counts = len(side.bets), len(WHOLE_COUNTS)
        self._staked = staked
        self._side = side
        self._rows = rows
        self._sums = SideSums(
            by_counts=np.zeros((bets, ROWS, counts), dtype=SIDE_AT_COUNT),
            paid=np.zeros((bets, counts, side.first_undecided), dtype=np.int64),
            shoes=np.zeros(bets + 1, dtype=SHOE_SUMS),
            rounds_staked=np.zeros(1, dtype=np.int64),
        )
        self.judging = Judging(
            side=side,
            dealing=table.dealing,
            takes_hole_card=table.game.takes_hole_card,
            sums=self._sums,
            left=Left(*np.zeros((2, len(side.stock) * luck_free))),
            in_shoe=np.zeros(bets, dtype=IN_SHOE),
        )

    def net(self) -> Money:
        total = 0
        for staked, cells in zip(self._staked, self._sums.by_counts, strict=True):
            nets = cells["net"][self._rows["bet"] > 0].sum(axis=0).tolist()
            stakes = zip(staked.chips.values(), nets, strict=True)
            total += sum(chips * round(CHIP * net) for chips, net in stakes)
        return total

    def added_to(self, found: Findings) -> Findings:
        sums = self._sums
        sides = [
            SideFindings(
                is_in=_by_both_counts(sums.by_counts[bet, :WAITING]),
                waiting=_by_both_counts(sums.by_counts[bet, WAITING:]),
                paid=_nets_paid(sums.paid[bet], self._side.worth),
                shoes=shoe_sums(sums.shoes[bet]),
            )
            for bet in range(len(self._side.bets))
        ]
        rounds = int(sums.rounds_staked[0])
        return replace(found, sides=sides, side_shoes=shoe_sums(sums.shoes[-1]), side_rounds=rounds)


def shoe_sums(sums: Record) -> ShoeSums:
    shoes = ShoeSums(*(float(sums[name]) for name in ShoeSums._fields))  # type: ignore[arg-type]
    return shoes._replace(shoes=int(shoes.shoes), n=int(shoes.n))


def _by_both_counts(cells: Records) -> ByBothCounts:
    """Of one bet, and one half of its rows."""
    found: ByBothCounts = {}
    met = cells["rounds"] > 0
    for (main, own), sums in zip(np.argwhere(met).tolist(), cells[met].tolist(), strict=True):
        found.setdefault(WHOLE_COUNTS[main], {})[WHOLE_COUNTS[own]] = SideAtCount(*sums)
    return found


def _nets_paid(paid: Counts, worth: Floats) -> dict[int, dict[Money, int]]:
    """Of one bet. Several of its states may pay alike."""
    found: dict[int, dict[Money, int]] = {}
    for at, state in np.argwhere(paid).tolist():
        nets = found.setdefault(WHOLE_COUNTS[at], {})
        net = round(CHIP * worth[state])
        nets[net] = nets.get(net, 0) + int(paid[at, state])
    return found
