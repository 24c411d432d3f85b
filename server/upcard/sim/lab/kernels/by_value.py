"""A number for each of the ten values, as one thing that a kernel keeps in vector registers.

Two of them may be added, subtracted or multiplied. Numba vectorises only long loops, so this is
written for LLVM, which fits it to any processor.
"""

# Numba's classes have no annotations.
# mypy: allow-untyped-calls, allow-untyped-decorators

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable

from upcard.kernels import llvm_kernel

ByValue = Any

_ROW = types.float64[::1]
_DOUBLE = ir.DoubleType()
_INDEX = ir.IntType(32)
# By the first value in each. LLVM would take one vector of ten apart.
_PARTS = {1: ir.VectorType(_DOUBLE, 8), 9: ir.VectorType(_DOUBLE, 2)}
_WHOLE = ir.LiteralStructType(_PARTS.values())
_FUSED = ["contract"]


class _ByValueType(types.Type):
    pass


_BY_VALUE = _ByValueType("ByValue")
register_model(_ByValueType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _WHOLE))


def _join(builder: Any, parts: Iterable[Any]) -> Any:
    whole = _WHOLE(None)
    for at, part in enumerate(parts):
        whole = builder.insert_value(whole, part, at)
    return whole


def _parts(builder: Any, whole: Any) -> list[Any]:
    return [builder.extract_value(whole, at) for at in range(len(_PARTS))]


def _starts(context: Any, builder: Any, row: Any) -> list[Any]:
    data = context.make_array(_ROW)(context, builder, row).data
    return [
        builder.bitcast(builder.gep(data, [_INDEX(first)]), part.as_pointer())
        for first, part in _PARTS.items()
    ]


@llvm_kernel
def by_value(typing: Any, row: Any) -> Any:
    """From a contiguous row, whose first place is unused."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        starts = _starts(context, builder, given[0])
        return _join(builder, (builder.load(start, align=8) for start in starts))

    return _BY_VALUE(_ROW), generate


@llvm_kernel
def keep_in(typing: Any, row: Any, numbers: Any) -> Any:
    """For `by_value` to take again."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        starts = _starts(context, builder, given[0])
        for part, start in zip(_parts(builder, given[1]), starts, strict=True):
            builder.store(part, start, align=8)
        return context.get_dummy_value()

    return types.none(_ROW, _BY_VALUE), generate


@llvm_kernel
def same(typing: Any, number: Any) -> Any:
    """This number for every value."""

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        def filled(part: Any) -> Any:
            first = builder.insert_element(part(None), given[0], _INDEX(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, part.count)(0))

        return _join(builder, map(filled, _PARTS.values()))

    return _BY_VALUE(types.float64), generate


@llvm_kernel
def total(typing: Any, numbers: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        so_far = _DOUBLE(-0.0)
        for part in _parts(builder, given[0]):
            kind = ir.FunctionType(_DOUBLE, [_DOUBLE, part.type])
            name = f"llvm.vector.reduce.fadd.v{part.type.count}f64"
            add_up = get_or_insert_function(builder.module, kind, name)
            so_far = builder.call(add_up, [so_far, part], fastmath=["reassoc"])
        return so_far

    return types.float64(_BY_VALUE), generate


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @type_callable(operation)
    def typing(context: Any) -> Any:
        return lambda one, other: _BY_VALUE if one == other == _BY_VALUE else None

    @lower_builtin(operation, _BY_VALUE, _BY_VALUE)
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        pairs = zip(*(_parts(builder, each) for each in given), strict=True)
        return _join(builder, (getattr(builder, instruction)(*two, flags=_FUSED) for two in pairs))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
