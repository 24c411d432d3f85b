"""Her count between rounds, and the bet and the seats that go with it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.sim.kernels.counting import COUNTS_IN_REACH
from upcard.sim.kernels.game import Counts, Records

# A *row* is how a round began: its whole count, plus `WAITING` if a back-counter was not in.
WAITING = COUNTS_IN_REACH
ROWS = 2 * COUNTS_IN_REACH
ROW = np.dtype(
    [
        ("bet", np.float64),  # In chips, on each spot. It is 0 if she sits out.
        ("count", np.uint8),
        ("spots", np.uint8),  # Those that she has, or would have.
        ("seats", np.uint8),
        # The results of this seat and those after it are wanted. If she sits out, the player before
        # her, or a stand-in, shows what the round was worth.
        ("first_seat", np.uint8),
        ("first_studied", np.uint8),  # This and the last two make a `Lineup`.
        ("player", np.uint8),  # The `Player` whose results are wanted.
        ("lineup", np.uint8),  # Its place in `Betting.lineups`.
    ],
    align=True,
)


class Betting(NamedTuple):
    rows: Records  # `ROW`.
    lineups: NDArray[np.uint8]  # Each row is a `Lineup`.
    next_row: NDArray[np.uint8]  # By the last round's row, and the whole count.
    # For her bet alone, the count is corrected by one of these, by the cards seen, and by
    # `ace_seen` for each ace. That is 0 if she keeps no side count of aces.
    ace_corrections: Counts
    ace_seen: int
