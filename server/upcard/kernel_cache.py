"""Numba's cache on disk, made safe to damage.

Numba trusts its files: a broken one raises at every start, and one with a wrong byte in its machine
code is run. Here each file ends with its own SHA-256, which pickle passes over. A file that fails
the check counts as missing, so the kernel is compiled afresh and the file is written again.

Numba has no public way to do this, so these classes override its private methods.
"""

# mypy: allow-subclassing-any, allow-untyped-calls

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

_DIGEST_BYTES = sha256().digest_size

log = logging.getLogger(__name__)


def _is_whole(path: str) -> bool:
    try:
        content = Path(path).read_bytes()
    except OSError:
        return False
    return sha256(content[:-_DIGEST_BYTES]).digest() == content[-_DIGEST_BYTES:]


class _CheckedFiles(IndexDataCacheFile):
    def save(self, key: object, data: object) -> None:
        super().save(key, {"key": key, "data": data})

    def load(self, key: object) -> object:
        # The index is written first. If the data's write then failed, the index may name a whole
        # file that was compiled for other argument types.
        saved = super().load(key)
        return saved["data"] if saved and saved["key"] == key else None

    def _load_index(self) -> Any:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        buffer = BytesIO()
        yield buffer
        content = buffer.getvalue()
        with super()._open_for_write(filepath) as file:
            file.write(content + sha256(content).digest())


class KernelCache(FunctionCache):
    """Raises `RuntimeError` if no folder can hold it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        source_stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, source_stamp)

    def save_overload(self, sig: object, data: object) -> None:
        try:
            super().save_overload(sig, data)
        except OSError as error:
            log.info("a compiled kernel could not be kept in %s: %s", self.cache_path, error)
