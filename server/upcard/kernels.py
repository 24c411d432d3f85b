"""How a hot loop is compiled.

A kernel calls only kernels in its own file, and takes every table as an argument: Numba's cache
notices a change to that file alone.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# `contract` allows fused multiply-adds. No flag here reorders a sum or assumes away a NaN.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}


def kernel(function: F, **options: Any) -> F:
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS, **options)(function))
    except RuntimeError:  # No folder can hold the cache, as in a locked-down container.
        return cast(F, numba.njit(**_OPTIONS, **options)(function))


def lean_kernel(function: F) -> F:
    """One that makes no arrays, and so need not count references to each on every call."""
    return kernel(function, _nrt=False, forceinline=True)
