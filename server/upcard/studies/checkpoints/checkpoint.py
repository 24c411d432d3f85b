"""A run's place, in a file, so that it can be resumed or made longer.

The file is JSON: `format`, the `experiment` that it belongs to, the `mark`, and a `checksum` of
those. It holds only whole chunks, so going on from it gives what an unbroken run would.
"""

import json
import os
import time
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic

from pydantic import BaseModel, NonNegativeInt, TypeAdapter, ValidationError

from upcard.files import saving
from upcard.files.reading import MEGABYTE, read_bytes
from upcard.sim.workers.chunks import Mark, Playable, T, first_mark
from upcard.studies.checkpoints import insuring, side_sums
from upcard_protocol.counting.index_plays import INSURANCE
from upcard_protocol.mistake import Mistake, cause_of
from upcard_protocol.settings.model import SettingError

FORMAT = 1
SAVE_SECONDS = 5.0
LARGEST = 16 * MEGABYTE  # The lab's, with all its bankrolls' paths, take about one.
_NO_CHECKPOINT = "it is not a checkpoint, or is cut short"


def _checksum(contents: Mapping[str, object]) -> str:
    return sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


class _SavedMark(BaseModel):
    origin: NonNegativeInt
    chunks: NonNegativeInt
    total: dict[str, Any]


class _Saved(BaseModel):
    experiment: dict[str, str]
    mark: _SavedMark


class Checkpoint(Generic[T]):
    def __init__(self, path: Path, engine: Playable[T], experiment: Mapping[str, str]) -> None:
        """`experiment` is each setting that bears on the results, if it is off its default."""
        self._path = path
        self._engine = engine
        self._experiment = dict(experiment)
        self._totals = TypeAdapter(type(engine.nothing))
        self._due = time.monotonic() + SAVE_SECONDS
        # Path.exists would raise for a name that is too long, which `save` explains.
        self.mark = self._load() if os.path.exists(path) else first_mark(engine)  # noqa: PTH110
        self.save()  # A folder that takes no file is then found out before the run.

    def reach(self, mark: Mark[T]) -> None:
        if mark.whole:
            self.mark = mark
        if time.monotonic() > self._due:
            self.save()

    def save(self) -> None:
        mark = self.mark
        total = self._totals.dump_python(mark.total, mode="json")
        saved = {"origin": str(mark.origin), "chunks": mark.chunks, "total": total}
        contents = {"format": FORMAT, "experiment": self._experiment, "mark": saved}
        try:
            saving.replace(self._path, json.dumps(contents | {"checksum": _checksum(contents)}))
        except OSError as error:
            raise _refusal(self._path, cause_of(error)) from None
        self._due = time.monotonic() + SAVE_SECONDS

    def _load(self) -> Mark[T]:
        try:
            saved = _saved_in(self._path)
            self._require_same_run(insuring.upgraded(saved.experiment))
            total = self._totals.validate_python(side_sums.upgraded(saved.mark.total))
        except ValidationError:
            raise _refusal(self._path, _NO_CHECKPOINT) from None
        if 0 < self._engine.settings.session.hands < total.hands:
            raise _refusal(
                self._path, f"it has {total.hands} rounds already; ask for as many, or more"
            )
        return Mark(saved.mark.origin, saved.mark.chunks, total)

    def _require_same_run(self, was: dict[str, str]) -> None:
        # The chart comes last, as it changes with the rules.
        for name in sorted(was | self._experiment, key=lambda name: (name == "chart", name)):
            then, now = (each.get(name, "the default") for each in (was, self._experiment))
            if then != now and name == INSURANCE and name not in was:
                raise _refusal(self._path, insuring.NEVER_INSURED)
            if then != now:
                change = f"was {then}, and is {now}" if len(then + now) < 120 else "has changed"
                raise _refusal(self._path, f"it is of another run: {name} {change}")


def experiment_in(path: Path) -> dict[str, str]:
    """It is empty if there is no such file yet."""
    return _saved_in(path).experiment if os.path.exists(path) else {}  # noqa: PTH110


def _saved_in(path: Path) -> _Saved:
    try:
        return _Saved.model_validate(_read(path))
    except ValidationError:
        raise _refusal(path, _NO_CHECKPOINT) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        written = read_bytes(path, LARGEST)
    except Mistake as error:
        raise SettingError("checkpoint", str(error)) from None
    try:
        contents: dict[str, Any] = json.loads(written)
        checksum = contents.pop("checksum")
        version = int(contents["format"])
        is_intact = checksum == _checksum(contents)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise _refusal(path, _NO_CHECKPOINT) from None
    if version > FORMAT:
        raise _refusal(path, "a newer Upcard made it")
    if not is_intact:
        raise _refusal(path, "it has been changed or damaged since it was saved")
    return contents


def _refusal(path: Path, cause: str) -> SettingError:
    return SettingError("checkpoint", f"{path}: {cause}")
