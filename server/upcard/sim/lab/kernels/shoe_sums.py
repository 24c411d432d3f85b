"""The sums by shoe that a margin is worked out from, as in `ShoeSums`."""

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.kernels.game import Record


def floats(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.float64) for name in names])


SHOE_SUMS = floats("shoes", "n", "y", "nn", "ny", "yy")


@lean_kernel
def add_shoe(shoes: Record, rounds: float, chips: float) -> None:
    shoes.shoes += 1
    shoes.n += rounds
    shoes.y += chips
    shoes.nn += rounds * rounds
    shoes.ny += rounds * chips
    shoes.yy += chips * chips
