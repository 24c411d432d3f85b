"""The room that the lab's kernels work in, as they make no arrays. Each chunk has its own."""

import numpy as np

from upcard.sim.arrays.lanes import empty_lanes
from upcard.sim.kernels.counting import Conversions
from upcard.sim.kernels.game import CARD_COLUMNS
from upcard.sim.kernels.integers import uint16
from upcard.sim.kernels.shoes import Dealing
from upcard.sim.kernels.table import MOST_FIRST_HANDS, ROUND, TAKER, Lanes, Table, Takers
from upcard.sim.lab.kernels.log import ENTRY, Log
from upcard.sim.lab.kernels.luck import LUCK, Meter, Worth
from upcard.sim.lab.kernels.shapes import SHAPES, Sorter
from upcard_protocol.counting.real_play import Mistakes

# With rows so much longer, one lane's entries do not all fall in one set of the cache.
_SPARE_LANES = 16


def lanes_with(mistakes: Mistakes, dealing: Dealing, wanted: int) -> Lanes:
    lanes = empty_lanes(dealing, wanted)
    places = dealing.depth if mistakes.miscounts_each_way else 0
    miscounts = np.zeros((places, len(lanes.rounds)), dtype=np.int64)
    made = lanes.mistakes._replace(misplays=mistakes.misplays, miscounts=miscounts)
    return lanes._replace(mistakes=made)


def empty_log(lanes: int, most_rounds: int, side_bets: int, keeps_all: bool) -> Log:
    """A shoe has `most_rounds` at most."""
    shape = most_rounds, lanes + _SPARE_LANES
    return Log(
        lengths=np.empty(lanes, dtype=np.uint32),
        entries=np.empty(shape, dtype=ENTRY),
        side_counts=np.empty((*shape, side_bets), dtype=np.uint8),
        kept_at=np.empty(shape, dtype=np.uint32),
        rounds=np.empty(most_rounds * lanes + 1, dtype=ROUND),
        rounds_kept=np.zeros(1, dtype=np.uint64),
        keeps_all=keeps_all,
        rows=np.empty(lanes, dtype=np.uint8),
        aces_seen=np.empty(lanes, dtype=np.int64),
        side_running=np.empty((lanes, side_bets), dtype=np.int64),
        alike=np.empty(lanes, dtype=np.uint32),
        conversions=Conversions(np.empty(lanes), np.empty(lanes), np.empty(lanes, dtype=np.uint32)),
    )


def luck_meter(table: Table, worth: Worth, lanes: Lanes, log: Log) -> tuple[Takers, Meter]:
    lane_count = len(lanes.rounds)
    takers = Takers(table.steps.state, np.empty((table.dealing.depth, lane_count), dtype=TAKER))
    return takers, Meter(
        game=table.game,
        worth=worth,
        burnt=table.dealing.burnt,
        runs_out=uint16(table.dealing.runs_out),
        cards=lanes.shoes.cards,
        split_hands=lanes.split_hands,
        takers=takers.noted,
        unseen=np.empty((lane_count, CARD_COLUMNS)),
        lucks=np.empty(log.entries.shape, dtype=LUCK),
        deals=np.empty(MOST_FIRST_HANDS, dtype=np.uint64),
        sorter=Sorter(
            *(np.empty(size, dtype=np.uint32) for size in (lane_count, SHAPES, lane_count))
        ),
    )
