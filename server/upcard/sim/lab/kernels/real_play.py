"""Her miscounts and her cover, as `upcard_protocol/counting/real_play.py` states them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import number_at
from upcard.sim.kernels.counting import Mistakes
from upcard.sim.kernels.game import Floats
from upcard.sim.kernels.integers import signed, unsigned

_LEAST_WIN = 0.0005  # Money is in thousandths of a chip, so anything less is rounding.
SIGNS = (-1, 0, 1)  # Of a round's net: lost, pushed and won.


class Slips(NamedTuple):
    """What her mistakes are drawn by."""

    state: int
    shoe_stride: int
    each_way: int  # A word below this is a miscount upwards, and so many more are one downwards.
    point: int  # So much of the running count is one point.


class Cover(NamedTuple):
    """Without cover, its arrays are empty."""

    bets: Floats  # Every size of bet that it can lead to, in chips. The first is 0.
    next_size: NDArray[np.uint16]  # By the last round's size and sign, and the row.


@lean_kernel
def sign_of(chips: float) -> int:
    """Its place in `SIGNS`."""
    return 1 + (chips > _LEAST_WIN) - (chips < -_LEAST_WIN)


@shared_kernel
def make_mistakes(slips: Slips, mistakes: Mistakes, first: int, lanes: int) -> None:
    """For so many lanes, which hold the shoes from number `first` on."""
    states, miscounts = mistakes.states, mistakes.miscounts
    for lane in range(lanes):
        states[lane] = slips.state + unsigned(first + lane + 1) * slips.shoe_stride
    for seen in range(1, len(miscounts)):
        for lane in range(lanes):
            word = signed(number_at(states[lane], seen) >> unsigned(32))
            slip = 2 * (word < slips.each_way) - (word < 2 * slips.each_way)
            miscounts[seen, lane] = miscounts[seen - 1, lane] + slip * slips.point
