"""Sorts rounds by their *shape*: how many cards were drawn, and whether he peeked.

Rounds of one shape take the same branches in `luck.py`. In a row, they are seldom mispredicted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import shared_kernel
from upcard.sim.kernels.game import Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.lane_lists import LaneList

_LENGTHS = 4  # A hand that draws more is rare.
SHAPES = 2 * _LENGTHS * _LENGTHS


class Sorter(NamedTuple):
    shapes: NDArray[np.uint32]  # By the place in the list.
    ends: NDArray[np.uint32]  # By shape.
    lanes: LaneList


@shared_kernel
def sort_by_shape(sorter: Sorter, columns: Records, rounds: Records, playing: LaneList) -> None:
    """Into `sorter.lanes`, by a counting sort."""
    ends = sorter.ends
    for shape in range(SHAPES):
        ends[shape] = 0
    for at in range(len(playing)):
        round = rounds[playing[at]]
        hers = min(round.dealer_draws - round.her_draws, unsigned(_LENGTHS - 1))
        his = min(round.settled - round.dealer_draws, unsigned(_LENGTHS - 1))
        has_peeked = unsigned(columns[round.column].hole_narrowed)
        sorter.shapes[at] = (has_peeked * unsigned(_LENGTHS) + hers) * unsigned(_LENGTHS) + his
        ends[sorter.shapes[at]] += 1
    for shape in range(1, SHAPES):
        ends[shape] += ends[shape - 1]
    for at in range(len(playing)):
        ends[sorter.shapes[at]] -= 1
        sorter.lanes[ends[sorter.shapes[at]]] = playing[at]
