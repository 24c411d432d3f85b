"""The log of a batch of shoes, which are played side by side and then added up in turn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.counting import Conversions
from upcard.sim.kernels.game import Counts, Record, Records
from upcard.sim.kernels.lane_lists import LaneList

ENTRY = np.dtype([("row", np.uint16), ("ending", np.uint16)])


class Log(NamedTuple):
    lengths: NDArray[np.uint32]  # By lane.
    # By the round's number in its shoe, and by lane.
    entries: Records  # `ENTRY`.
    side_counts: NDArray[np.uint8]  # And by side bet: the whole count that it went by.
    kept_at: NDArray[np.uint32]  # In `rounds`, if it is kept there.

    # A whole `ROUND` is kept if it has no ending, or if the run `keeps_all`.
    rounds: Records
    rounds_kept: NDArray[np.uint64]  # Its one entry is their number.
    keeps_all: bool

    # By lane, for the round in play.
    rows: NDArray[np.uint8]
    aces_seen: Counts
    side_running: Counts  # And by side bet.

    # Room to work in.
    alike: LaneList
    conversions: Conversions


@lean_kernel
def enter(log: Log, lane: int, ending: int) -> None:
    entry = log.entries[log.lengths[lane], lane]
    entry.row = log.rows[lane]
    entry.ending = ending
    log.lengths[lane] += 1


@lean_kernel
def logged_round(log: Log, number: int, lane: int) -> Record:
    return log.rounds[log.kept_at[number, lane]]


@lean_kernel
def cut_short(log: Log, shoes: int, most: int) -> tuple[int, int]:
    """Leaves `most` rounds, if there are more. It gives the shoes and the rounds that are left."""
    rounds = 0
    for lane in range(shoes):
        if rounds + log.lengths[lane] >= most:
            log.lengths[lane] = most - rounds
            return lane + 1, most
        rounds += log.lengths[lane]
    return shoes, rounds
