"""Numba's cache on disk, made safe to damage.

Numba trusts its files: a broken one raises at every start, and one with a wrong byte in its machine
code is run. So each file that it writes is sealed with its own SHA-256, which pickle passes over.
If any of a kernel's files fails the check, all are removed, and Numba compiles the kernel afresh.
"""

import logging
from collections.abc import Callable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.registry import CPUDispatcher

_SEAL_BYTES = sha256().digest_size

log = logging.getLogger(__name__)


class Kernel(CPUDispatcher):
    """Only a call from Python is kept on disk: its code holds the kernels that it calls."""

    def __init__(self, function: Callable[..., Any], version: str, options: dict[str, Any]) -> None:
        function.__qualname__ += f"_{version}"  # Numba names its files and its symbols after this.
        options = options | {"nopython": True, "no_cfunc_wrapper": True}
        super().__init__(function, targetoptions=options)

    @cached_property
    def _numba_type_(self) -> Any:
        """What another kernel calls. To unpack Python's arguments is a third of the compiling."""
        options = {**self.targetoptions, "no_cpython_wrapper": True}
        self._inner = CPUDispatcher(self.py_func, targetoptions=options)  # Its type's link is weak.
        return self._inner._numba_type_

    def compile(self, sig: Any) -> Any:
        try:
            self.enable_caching()
        except RuntimeError:  # No folder can hold the cache, as in a locked-down container.
            return super().compile(sig)
        return _compile_safely(self, super().compile, sig)


def _compile_safely(kernel: Any, load_or_compile: Callable[[Any], Any], signature: Any) -> Any:
    if signature in kernel.signatures:
        return load_or_compile(signature)
    try:
        if not all(map(_is_sealed, _files(kernel))):
            _remove_files(kernel)
        load_or_compile(signature)
        if signature not in kernel.signatures:  # Two writers gave one file's name to two types.
            _remove_files(kernel)
        elif kernel.stats.cache_misses:
            _seal_files(kernel)
    except OSError as error:
        log.info("a compiled kernel could not be kept in %s: %s", kernel.stats.cache_path, error)
    return load_or_compile(signature)  # What was compiled is in memory, even if it was not kept.


def _files(kernel: Any) -> list[Path]:
    module = Path(kernel.py_func.__code__.co_filename).stem
    return list(Path(kernel.stats.cache_path).glob(f"{module}.{kernel.__qualname__}-*.nb[ic]"))


def _is_sealed(path: Path) -> bool:
    try:
        content = path.read_bytes()
    except OSError:
        return False
    return sha256(content[:-_SEAL_BYTES]).digest() == content[-_SEAL_BYTES:]


def _seal_files(kernel: Any) -> None:
    for path in _files(kernel):
        if not _is_sealed(path):
            with path.open("r+b") as file:
                file.write(sha256(file.read()).digest())


def _remove_files(kernel: Any) -> None:
    for path in _files(kernel):
        path.unlink(missing_ok=True)
