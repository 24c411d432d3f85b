"""Basic charts, kept on disk between runs. Whatever goes wrong here only costs their derivation.

A file is named after the rules and all of the code, and is sealed together with its name.
"""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import upcard_protocol
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.hole_card import Size
from upcard_protocol.rules.rules import Rules
from upcard_protocol.steps import in_steps

MOST_CHARTS = 200
_PACKAGES = Path(__file__).parent, Path(upcard_protocol.__file__).parent


def find(rules: Rules) -> Chart | None:
    with suppress(OSError, RuntimeError):
        path = _path(rules)
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(path, body):
            return _chart(*json.loads(body))
    return None


def keep(rules: Rules, chart: Chart) -> None:
    if type(chart) is not Chart:  # Another family's would not be read back as it was.
        return
    with suppress(OSError, RuntimeError):
        if any(source.stat().st_ctime > upcard_protocol.LOADED_AT for source in _sources()):
            return  # The chart may be the work of the code that was there before.
        path, body = _path(rules), json.dumps(_plain(chart)).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.chart")
        draft.write_bytes(_seal(path, body) + b"\n" + body)
        draft.replace(path)
        for old in sorted(path.parent.glob("*.chart"), key=os.path.getmtime)[:-MOST_CHARTS]:
            old.unlink()


def _path(rules: Rules) -> Path:
    """A place chosen for the kernels is for charts too. With no home, it raises RuntimeError."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folder = Path(chosen, "upcard") if chosen else user_cache_path("upcard").expanduser()
    return folder / "charts" / f"{sha256(_code() + repr(rules).encode()).hexdigest()}.chart"


def _sources() -> list[Path]:
    """All of them, since a list of those that bear on a chart could fall behind."""
    return [
        Path(folder, name)
        for package in _PACKAGES
        for folder, _, names in sorted(os.walk(package))
        for name in sorted(names)
        if name.endswith((".py", ".toml"))
    ]


@cache
def _code() -> bytes:
    return sha256(b"".join(map(Path.read_bytes, in_steps(_sources())))).digest()


def _seal(path: Path, body: bytes) -> bytes:
    return sha256(path.name.encode() + body).hexdigest().encode()


def _plain(chart: Chart) -> list[Any]:
    by_hole = [(told, _plain(table)) for told, table in chart.by_hole.items()]
    return [chart.rows, by_hole, chart.switch_values]


def _chart(rows: dict[str, Any], by_hole: list[Any], switch_values: dict[str, Any]) -> Chart:
    return Chart(
        {row: tuple(cells) for row, cells in rows.items()},
        {Size(told) if isinstance(told, str) else told: _chart(*table) for told, table in by_hole},
        {row: tuple(values) for row, values in switch_values.items()},
    )
