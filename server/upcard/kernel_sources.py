"""The source files that a kernel is compiled from.

Numba's cache notices a change to a kernel's own file alone, so each kernel has a version too.
"""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGES = Path(__file__).parents[1]
# To parse every kernel would take longer than to load it.
_IMPORT_OF_KERNELS = re.compile(rb"\n *(?:from|import) (upcard\.[\w.]+\.kernels\b[\w.]*)")


@cache
def version_of(folder: Path, *compiler: Path) -> str:
    sources = [*map(Path.read_bytes, compiler), *sources_of(folder).values()]
    return sha256(b"".join(sources)).hexdigest()[:8]


def sources_of(folder: Path) -> dict[Path, bytes]:
    """The folder's files, and those of each folder of kernels that its imports lead to."""
    sources: dict[Path, bytes] = {}
    folders = [folder]
    for each in folders:
        for path in sorted(each.glob("*.py")):
            sources[path] = path.read_bytes()
            for imported in _imported_folders(sources[path]):
                if imported not in folders:
                    folders.append(imported)
    return sources


def _imported_folders(source: bytes) -> Iterator[Path]:
    for module in _IMPORT_OF_KERNELS.findall(b"\n" + source):
        path = _PACKAGES.joinpath(*module.decode().split("."))
        if path.is_dir():  # The names that follow may be packages too.
            yield from sorted(init.parent for init in path.rglob("__init__.py"))
        else:
            yield path.parent
