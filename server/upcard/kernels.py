"""How a hot loop is declared. An edit here, or to the compiler, compiles every kernel again.

A kernel may use the kernels and constants of its own folder, and of any other folder in or under a
`kernels/` that its folder imports. It takes every other table as an argument, since the cache would
not notice a change to one.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba.extending import intrinsic

from upcard import inner_kernels, kernel_cache
from upcard.kernel_sources import version_of

F = TypeVar("F", bound=Callable[..., Any])

# `contract` allows fused multiply-adds. No flag here reorders a sum or assumes away a NaN.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_COMPILER = Path(__file__), Path(kernel_cache.__file__), Path(inner_kernels.__file__)


def kernel(function: F, **options: Any) -> F:
    version = version_of(Path(function.__code__.co_filename).parent, *_COMPILER)
    return cast(F, kernel_cache.Kernel(function, version, _OPTIONS | options))


def lean_kernel(function: F) -> F:
    """One that makes no arrays, and so need not count references to each on every call."""
    return kernel(function, _nrt=False, forceinline=True)


def shared_kernel(function: F) -> F:
    """A lean one that its callers do not copy, so that its loop has the registers to itself."""
    return kernel(function, _nrt=False)


def llvm_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """For what Numba cannot say. It gives a signature and the code, as an `intrinsic` does."""
    return cast(Callable[..., Any], intrinsic(function))
