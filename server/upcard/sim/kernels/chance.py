"""SplitMix64, whose state is a counter.

A chunk has its own stretch of the numbers, and each of those is the *key* of one shoe. The key
begins that shoe's own stretch, so its cards owe nothing to how any shoe is played.
"""

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.kernels.integers import signed, unsigned

STRIDE = 0x9E3779B97F4A7C15
LOW = 0xFFFFFFFF


@lean_kernel
def number_at(state: int, steps: int) -> int:
    """The random number that comes so many steps after the state."""
    state += unsigned(steps) * unsigned(STRIDE)
    state = (state ^ (state >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> unsigned(27))) * unsigned(0x94D049BB133111EB)
    return state ^ (state >> unsigned(31))


@lean_kernel
def below(number: int, bound: int) -> int:
    """Makes of a random number one under the bound, with no bias: Lemire's method."""
    while True:
        scaled = signed(number & unsigned(LOW)) * bound
        if scaled & LOW >= (1 << 32) % bound:
            return int(scaled >> 32)
        number = number_at(number, signed(1))


@lean_kernel
def normal(number: int) -> float:
    """Makes of a random number a standard normal one, by Box and Muller's method."""
    radius = np.sqrt(-2 * np.log(((number >> unsigned(32)) + 0.5) / 2**32))
    return float(radius * np.cos(np.pi * (number & unsigned(LOW)) / 2**31))
