"""Her count, and the mistakes that she makes."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import LOW, number_at
from upcard.sim.kernels.game import Counts, Floats
from upcard.sim.kernels.integers import signed, uint8, unsigned

REACH = 61  # A whole count is clipped to this, and stored plus it.
COUNTS_IN_REACH = 2 * REACH + 1


class Whole(IntEnum):
    """How she makes her count a whole number."""

    FLOOR = 0
    TRUNCATE = 1
    ROUND = 2


class Counting(NamedTuple):
    """As `ShoeCount`."""

    tags: Counts  # By card.
    start: int
    deck_size: int
    # By the cards seen.
    divisors: Floats
    corrections: Counts
    rounding: int  # A `Whole`.


class Mistakes(NamedTuple):
    """As `upcard_protocol/counting/real_play.py` states them."""

    states: NDArray[np.uint64]  # By lane.
    misplays: int
    # What her miscounts add to the running count, by the cards seen and the lane. It is empty if
    # she makes none.
    miscounts: Counts


class Conversions(NamedTuple):
    """Room to work out many counts at once."""

    corrected: Floats
    divisors: Floats
    counts: NDArray[np.uint32]  # Whole ones.


@lean_kernel
def count_of(counting: Counting, running: int, seen: int) -> float:
    corrected = counting.deck_size * running + counting.corrections[unsigned(seen)]
    return rounded(corrected / counting.divisors[unsigned(seen)], counting.rounding)


@shared_kernel
def convert(each: Conversions, length: int, rounding: int) -> None:
    """A division is slow, but in a loop of its own it is vectorised."""
    for at in range(length):
        each.counts[at] = floored(rounded(each.corrected[at] / each.divisors[at], rounding))


@lean_kernel
def rounded(count: float, rounding: int) -> float:
    if rounding == Whole.FLOOR.value:
        return count
    if rounding == Whole.TRUNCATE.value:
        return float(np.trunc(count))
    return float(np.floor(count + 0.5))


@lean_kernel
def floored(count: float) -> int:
    """The count's place in the arrays that run over whole counts."""
    # The narrow type tells the compiler that it is never negative.
    return int(uint8(min(max(np.floor(count), -REACH), REACH) + REACH))


@lean_kernel
def has_lapse(mistakes: Mistakes, lane: int, seen: int) -> bool:
    word = signed(number_at(mistakes.states[lane], seen) & unsigned(LOW))
    return bool(word < mistakes.misplays)
