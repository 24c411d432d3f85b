"""The kernels' sums of side bets: made empty, and then read as findings."""

import numpy as np

from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.kernels import lab_sums
from upcard.sim.kernels.lab_side import Side
from upcard.sim.kernels.round import Counts, Floats, Records
from upcard.sim.lab.findings import ByBothCounts, SideAtCount
from upcard_protocol.money import CHIP, Money


def empty_side_sums(side: Side) -> lab_sums.SideSums:
    bets, counts = len(side.bets), len(WHOLE_COUNTS)
    return lab_sums.SideSums(
        by_counts=np.zeros((bets, 2 * counts, counts), dtype=lab_sums.SIDE_AT_COUNT),
        paid=np.zeros((bets, counts, side.first_undecided), dtype=np.int64),
        now=np.zeros(bets, dtype=lab_sums.SIDE_NOW),
        shoes=np.zeros(bets + 1, dtype=lab_sums.SHOE_SUMS),
        squares=np.zeros(1),
        rounds_staked=np.zeros(1, dtype=np.int64),
    )


def by_both_counts(cells: Records) -> ByBothCounts:
    """Of one bet, and one half of its rows."""
    found: ByBothCounts = {}
    met = cells["rounds"] > 0
    for (main, own), sums in zip(np.argwhere(met).tolist(), cells[met].tolist(), strict=True):
        found.setdefault(WHOLE_COUNTS[main], {})[WHOLE_COUNTS[own]] = SideAtCount(*sums)
    return found


def nets_paid(paid: Counts, worth: Floats) -> dict[int, dict[Money, int]]:
    """Of one bet. Several of its states may pay alike."""
    found: dict[int, dict[Money, int]] = {}
    for at, state in np.argwhere(paid).tolist():
        nets = found.setdefault(WHOLE_COUNTS[at], {})
        net = round(CHIP * worth[state])
        nets[net] = nets.get(net, 0) + int(paid[at, state])
    return found
