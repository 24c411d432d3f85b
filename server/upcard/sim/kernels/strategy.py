"""How the players answer: by a chart, or by the count where an index play decides."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.round import Choice, Floats, Game, Phase, Record, Records

# A *code* below this is a `Choice`. Any other is this plus a row of `Strategy.by_count`.
BY_COUNT = len(Choice)
NEVER = 1e18  # No count reaches this.


class Player(IntEnum):
    STUDIED = 0  # Hers are the results that are wanted.
    OTHER = 1  # Plays the other seats, and the rounds that she sits out.
    ERRING = 2  # She, in a lapse. The arrays have this player only if she makes playing mistakes.


class Strategy(NamedTuple):
    # Codes, by player, column, the hand's state, and whether the splits are used up.
    moves: NDArray[np.uint16]
    insurance: NDArray[np.uint16]  # Codes, by player.
    switch_values: NDArray[np.int32]  # By player, column and the hand's state.
    by_count: NDArray[np.uint8]  # A row holds choices, with that of the lowest counts first.
    turning_points: Floats  # A row holds the counts at which the next choice takes over.


@lean_kernel
def code_for(
    round: Record, hands: Records, game: Game, phase: int, strategy: Strategy, player: int
) -> int:
    if phase == Phase.INSURANCE:
        return int(strategy.insurance[player])
    if phase == Phase.SWITCH:
        values = strategy.switch_values[player, round.column]
        gains = gains_by_switching(values, hands[round.playing], hands[round.playing + 1], game)
        return Choice.SWITCH.value if gains else Choice.STAND.value
    no_more_splits = np.uint8(round.splits >= game.max_splits)
    return int(strategy.moves[player, round.column, hands[round.playing].state, no_more_splits])


@lean_kernel
def gains_by_switching(values: NDArray[np.int32], one: Record, other: Record, game: Game) -> bool:
    made = values[game.switched[one.first, other.second]]
    other_made = values[game.switched[other.first, one.second]]
    return bool(made + other_made > values[one.state] + values[other.state])


@lean_kernel
def choice_by_count(strategy: Strategy, code: int, count: float) -> int:
    row = np.uint64(code - BY_COUNT)
    passed = 0
    for point in range(strategy.turning_points.shape[1]):
        passed += count >= strategy.turning_points[row, point]
    return int(strategy.by_count[row, np.uint64(passed)])
