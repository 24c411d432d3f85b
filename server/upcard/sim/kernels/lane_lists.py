"""Lists of lanes, made with no branch on a card. Such a branch would often be mispredicted."""

# Numba's classes have no annotations.
# mypy: allow-untyped-calls

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, llvm_kernel
from upcard.sim.kernels.integers import uint16, unsigned

LaneList = NDArray[np.uint32]
IN_A_MASK = 64  # lanes


@lean_kernel
def enlist(lanes: LaneList, length: int, lane: int, is_wanted: bool) -> int:
    """Gives the list's new length."""
    lanes[length] = lane
    return length + unsigned(is_wanted)


@lean_kernel
def list_between(steps: NDArray[np.uint16], low: int, end: int, usual: int, lanes: LaneList) -> int:
    """Lists those whose step is in this range, and gives their number. `steps` fill whole masks.

    Few masks hold more than the `usual` number. So many are written, even past the list's end.
    """
    length = unsigned(0)
    for first in range(0, len(steps), IN_A_MASK):
        mask = _mask_between(steps, first, uint16(low), uint16(end - low))
        written, length = length, length + _bits_in(mask)
        while True:
            for at in range(usual):
                lanes[written + unsigned(at)] = first + _lowest_bit(mask)
                mask &= mask - unsigned(1)
            written += unsigned(usual)
            if not mask:
                break
    return length


@llvm_kernel
def _bits_in(typing: Any, mask: Any) -> Any:
    return types.uint64(types.uint64), lambda _, builder, __, given: builder.ctpop(given[0])


@llvm_kernel
def _lowest_bit(typing: Any, mask: Any) -> Any:
    """Its place. With none, that is 64."""
    needs_one = ir.IntType(1)(0)
    return types.int64(types.uint64), lambda _, builder, __, given: builder.cttz(*given, needs_one)


@llvm_kernel
def _mask_between(typing: Any, steps: Any, first: Any, low: Any, span: Any) -> Any:
    """A bit for each lane from `first` on. Numba would compare them one at a time."""
    vector = ir.VectorType(ir.IntType(16), IN_A_MASK)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def in_every_lane(number: Any) -> Any:
            alone = builder.insert_element(vector(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), IN_A_MASK)(0))

        array, first, low, span = arguments
        start = builder.gep(context.make_array(steps)(context, builder, array).data, [first])
        loaded = builder.load(builder.bitcast(start, vector.as_pointer()), align=2)
        above = builder.sub(loaded, in_every_lane(low))  # One that is lower wraps round.
        is_between = builder.icmp_unsigned("<", above, in_every_lane(span))
        return builder.bitcast(is_between, ir.IntType(IN_A_MASK))

    return types.uint64(types.uint16[::1], types.int64, types.uint16, types.uint16), generate
