"""Her mistakes and her cover, tabulated for the lab's kernels."""

from collections.abc import Collection, Mapping
from itertools import product

import numpy as np

from upcard.sim.arrays.game import record
from upcard.sim.kernels import lab_real_play as kernel
from upcard.sim.kernels.lab_real_play import SIGNS
from upcard.sim.kernels.round import Counts, Record
from upcard_protocol.counting.real_play import SHOE_STRIDE, Cover, Mistakes, RealPlay
from upcard_protocol.counting.shoe_count import ShoeCount
from upcard_protocol.steps import in_steps


def covered_bets(cover: Cover, wanted: Collection[int]) -> list[int]:
    """Every bet that she can come to, from 0 upwards. With no cover, there is no list."""
    bets = [0] if cover else []
    for last in in_steps(bets):  # It grows as it is read.
        bets += {cover.bet(each, last, sign) for each, sign in product(wanted, SIGNS)} - {*bets}
    return sorted(bets)


def real_play_arrays(
    play: RealPlay, wanted: Mapping[int, int], corrections: Counts
) -> kernel.RealPlay:
    """`wanted` are her ramp's bets, by whole count."""
    steps, step_of = np.unique(list(wanted.values()), return_inverse=True)
    bets = covered_bets(play.cover, steps.tolist())
    next_bets = np.zeros((len(bets), len(SIGNS), len(steps)), dtype=np.int64)
    for size, last in in_steps(enumerate(bets)):
        next_bets[size] = [[play.cover.bet(each, last, sign) for each in steps] for sign in SIGNS]
    return kernel.RealPlay(
        bets=np.array(bets, dtype=np.float64),
        next_size=np.searchsorted(bets, next_bets.take(step_of, axis=2)).astype(np.uint16),
        corrections=corrections if play.counting_mistakes else corrections[:0],
    )


def new_history(play: RealPlay, seed: int, counted: ShoeCount | None) -> Record:
    """Before her first round."""
    mistakes = Mistakes(play, seed)
    history = record(kernel.HISTORY)
    history["state"] = mistakes.state
    history["miscounts_each_way"] = mistakes.miscounts_each_way
    history["misplays"] = mistakes.misplays
    history["shoe_stride"] = SHOE_STRIDE
    history["point"] = counted.deck_size * counted.point if counted else 0
    return history
