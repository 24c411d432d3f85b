"""Her mistakes and her cover, as `upcard_protocol/counting/real_play.py` states them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import LOW, STRIDE, mixed
from upcard.sim.kernels.round import Counts, Floats, Record

_U = np.uint64
_LEAST_WIN = 0.0005  # Money is in thousandths of a chip, so anything less is rounding.
SIGNS = (-1, 0, 1)  # Of a round's net: lost, pushed and won.

# What she has come to so far, with the few numbers that say how she goes on.
HISTORY = np.dtype(
    [
        ("state", np.uint64),  # This and the next two are as in `Mistakes`.
        ("miscounts_each_way", np.uint64),
        ("misplays", np.uint64),
        ("shoe_stride", np.uint64),
        ("point", np.int64),  # One point of her count, as a correction.
        ("last_size", np.uint64),  # Her last bet's place in `RealPlay.bets`.
        ("last_sign", np.uint64),  # That of its net, in `SIGNS`.
    ]
)


class RealPlay(NamedTuple):
    """Each of these is empty if she has no use for it."""

    bets: Floats  # Every size of bet that her cover can lead to, in chips. The first is 0.
    next_size: NDArray[np.uint16]  # By the last round's size and sign, and the whole count.
    corrections: Counts  # By the cards seen, for one who counts them right.


@lean_kernel
def _number(history: Record, seen: int) -> np.uint64:
    return mixed(history.state + _U(seen) * _U(STRIDE))


@lean_kernel
def begin_shoe(history: Record, real: RealPlay, corrections: Counts) -> None:
    """Its counting mistakes go into the `corrections` that she counts by."""
    history.state += history.shoe_stride
    if len(real.corrections):
        _miscount(history, real.corrections, corrections)


@shared_kernel
def _miscount(history: Record, right: Counts, corrections: Counts) -> None:
    each_way = history.miscounts_each_way
    off = 0
    for seen in range(1, len(right)):
        word = _number(history, seen) >> _U(32)
        off += 2 * (word < each_way) - (word < each_way + each_way)
        corrections[seen] = right[seen] + off * history.point


@lean_kernel
def has_lapse(history: Record, seen: int) -> bool:
    return bool(_number(history, seen) & _U(LOW) < history.misplays)


@lean_kernel
def covered_size(real: RealPlay, history: Record, count: int) -> int:
    return int(real.next_size[history.last_size, history.last_sign, _U(count)])


@lean_kernel
def remember(history: Record, size: int, chips: float) -> None:
    history.last_size = size
    history.last_sign = 1 + (chips > _LEAST_WIN) - (chips < -_LEAST_WIN)
