"""How the players answer: by a chart, or by the count where an index play decides."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.game import Choice, Floats
from upcard.sim.kernels.integers import unsigned

# A *code* below this is a `Choice`. Any other is this plus a row of `ByCount`.
BY_COUNT = len(Choice)
NEVER = 1e18  # No count reaches this.


class Player(IntEnum):
    STUDIED = 0  # Hers are the results that are wanted.
    OTHER = 1  # Plays the other seats, and the rounds that she sits out.
    ERRING = 2  # She, in a lapse. The arrays have this player only if she makes playing mistakes.


class ByCount(NamedTuple):
    choices: NDArray[np.uint8]  # A row begins with that of the lowest counts.
    turning_points: Floats  # A row holds the counts at which the next choice takes over.


class Strategy(NamedTuple):
    # Codes, by player, column, the hand's state, and whether the splits are used up.
    moves: NDArray[np.uint16]
    insurance: NDArray[np.uint16]  # Codes, by player.
    switch_values: NDArray[np.int32]  # By player, column and the hand's state.
    by_count: ByCount


@lean_kernel
def choice_by_count(by_count: ByCount, code: int, count: float) -> int:
    row = unsigned(code - BY_COUNT)
    passed = 0
    for point in range(by_count.turning_points.shape[1]):
        passed += count >= by_count.turning_points[row, point]
    return int(by_count.choices[row, unsigned(passed)])
