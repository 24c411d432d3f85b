"""Her cover, tabulated for the lab's kernels."""

from collections.abc import Collection
from itertools import product

import numpy as np

from upcard.sim.kernels.game import Floats
from upcard.sim.lab.kernels import real_play as kernel
from upcard.sim.lab.kernels.real_play import SIGNS
from upcard_protocol.counting.real_play import Cover
from upcard_protocol.steps import in_steps


def covered_bets(cover: Cover, wanted: Collection[int]) -> list[int]:
    """Every bet that she can come to, from 0 upwards. With no cover, there is no list."""
    bets = [0] if cover else []
    for last in in_steps(bets):  # It grows as it is read.
        bets += {cover.bet(each, last, sign) for each, sign in product(wanted, SIGNS)} - {*bets}
    return sorted(bets)


def cover_arrays(cover: Cover, wanted: Floats) -> kernel.Cover:
    """`wanted` are her ramp's bets, by row."""
    steps, step_of = np.unique(wanted.astype(np.int64), return_inverse=True)
    bets = covered_bets(cover, steps.tolist())
    next_bets = np.zeros((len(bets), len(SIGNS), len(steps)), dtype=np.int64)
    for size, last in in_steps(enumerate(bets)):
        next_bets[size] = [[cover.bet(each, last, sign) for each in steps] for sign in SIGNS]
    return kernel.Cover(
        bets=np.array(bets, dtype=np.float64),
        next_size=np.searchsorted(bets, next_bets.take(step_of, axis=2)).astype(np.uint16),
    )
