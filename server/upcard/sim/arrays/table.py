"""All that the compiled round plays by, joined into its `Table`."""

from upcard.game.settings import TableSettings
from upcard.sim.arrays.count import count_arrays
from upcard.sim.arrays.game import GameArrays
from upcard.sim.arrays.steps import step_arrays
from upcard.sim.kernels.shoes import Dealing
from upcard.sim.kernels.strategy import Strategy
from upcard.sim.kernels.table import Table
from upcard_protocol.counting.shoe_count import ShoeCount


def table_of(
    settings: TableSettings,
    arrays: GameArrays,
    strategy: Strategy,
    dealing: Dealing,
    count: ShoeCount | None = None,
) -> Table:
    counting = count_arrays(arrays, settings, count, dealing.depth)
    steps = step_arrays(arrays, strategy, counting.tags)
    return Table(arrays.game, strategy, counting, dealing, steps, arrays.endings.of)
