"""A kernel: compiled at its first call, and then kept on disk, where it is safe to damage.

Numba trusts its files: a broken one raises at every start, and one with a wrong byte in its machine
code is run. So each file that it writes is sealed with its own SHA-256, which pickle passes over.
If any of a kernel's files fails the check, all are removed, and Numba compiles the kernel afresh.
"""

# Numba's classes have no annotations.
# mypy: allow-untyped-calls

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.registry import CPUDispatcher
from numba.core.runtime.nrt import rtsys

from upcard import compiling
from upcard.inner_kernels import InnerKernel, OuterCompiler

_SEAL_BYTES = sha256().digest_size
_STARTED = time.time()
_WEEK = 7 * 24 * 3600

log = logging.getLogger(__name__)


class Kernel(CPUDispatcher):
    """Only a call from Python is kept on disk: its code holds the kernels that it calls."""

    def __init__(self, function: Callable[..., Any], version: str, options: dict[str, Any]) -> None:
        function.__qualname__ += f"_{version}"  # Numba names its files and its symbols after this.
        self._version = version
        options = options | {"nopython": True, "no_cfunc_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=OuterCompiler)

    @cached_property
    def _numba_type_(self) -> Any:
        """What another kernel calls. The type's own link to it is weak."""
        self._inner = InnerKernel(self.py_func, dict(self.targetoptions))
        return self._inner._numba_type_

    def compile(self, sig: Any) -> Any:
        with suppress(RuntimeError):  # No folder can hold the cache, as in a locked-down container.
            self._cache = _SealedCache(self.py_func, self._version)
        return super().compile(sig)


class _SealedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any], version: str) -> None:
        super().__init__(function)
        source, folder = Path(function.__code__.co_filename), Path(self.cache_path)
        self._names = f"{source.stem}.{function.__qualname__}-*.nb[ic]"
        _remove_other_versions(folder, version, may_be_shared=folder.parent != source.parent)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first load all that it needs to compile, which takes far longer than this.
        rtsys.initialize(target_context)
        with suppress(OSError):
            files = self._files()
            if all(map(_is_sealed, files)):
                found = self._load_overload(sig, target_context)
                # Two writers may have given one file's name to two types.
                if found is None or found.signature.args == sig:
                    _mark_as_used(files)
                    return found
            for path in files:
                path.unlink(missing_ok=True)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
            for path in self._files():
                _seal(path)
        except OSError as error:
            log.info("a compiled kernel could not be kept in %s: %s", self.cache_path, error)

    def _files(self) -> list[Path]:
        return list(Path(self.cache_path).glob(self._names))


def _is_sealed(path: Path) -> bool:
    try:
        content = path.read_bytes()
    except OSError:
        return False
    return sha256(content[:-_SEAL_BYTES]).digest() == content[-_SEAL_BYTES:]


def _seal(path: Path) -> None:
    if not _is_sealed(path):
        with path.open("r+b") as file:
            file.write(sha256(file.read()).digest())


def _mark_as_used(files: list[Path]) -> None:
    with suppress(OSError):
        for path in files:
            os.utime(path)


@cache
def _remove_other_versions(folder: Path, version: str, may_be_shared: bool) -> None:
    """Numba gives each folder of sources a folder of its own, which it names after their path.

    Two containers can have one path, so unless the folder is beside the sources, a file stays until
    it has had no use for a week. One that was used since this process began is a newer version's.
    """
    oldest_kept = _STARTED - (_WEEK if may_be_shared else 0)
    for path in folder.glob("*.nb[ic]*"):
        with suppress(OSError):
            if f"_{version}-" not in path.name and path.stat().st_mtime < oldest_kept:
                path.unlink()


class _Announcer(event.Listener):
    def on_start(self, event: Any) -> None:
        if isinstance(kernel := event.data["dispatcher"], Kernel):
            compiling.announce(f"{kernel.py_func.__module__}.{kernel.py_func.__name__}")

    def on_end(self, event: Any) -> None:
        """Numba requires it."""


event.register("numba:compile", _Announcer())
