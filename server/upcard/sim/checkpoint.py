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

from pydantic import TypeAdapter

from upcard.sim.run import Mark, Playable, T, outset
from upcard_protocol.settings import SettingError

FORMAT = 1
SAVE_SECONDS = 5.0


def _checksum(contents: Mapping[str, object]) -> str:
    return sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


class Checkpoint(Generic[T]):
    def __init__(self, path: Path, plan: Playable[T], experiment: Mapping[str, str]) -> None:
        """`experiment` is each setting that bears on the results, if it is off its default."""
        self._path, self._plan, self._experiment = path, plan, dict(experiment)
        self._totals = TypeAdapter(type(plan.nothing))
        self._due = time.monotonic() + SAVE_SECONDS
        self.mark = self._load() if path.exists() else outset(plan)
        self.save()  # so that a folder that takes no file costs no run

    def reach(self, mark: Mark[T]) -> None:
        if mark.whole:
            self.mark = mark
        if time.monotonic() > self._due:
            self.save()

    def save(self) -> None:
        """A crash leaves the old file or the new, and never part of one."""
        mark = self.mark
        total = self._totals.dump_python(mark.total, mode="json")
        saved = {"origin": str(mark.origin), "chunks": mark.chunks, "total": total}
        contents = {"format": FORMAT, "experiment": self._experiment, "mark": saved}
        draft = self._path.with_name(self._path.name + ".part")
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump(contents | {"checksum": _checksum(contents)}, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            raise self._refusal(str(error.strerror).lower()) from None
        self._due = time.monotonic() + SAVE_SECONDS

    def _load(self) -> Mark[T]:
        contents = self._read()
        was = contents["experiment"]
        # The chart comes last, as it changes with the rules.
        for name in sorted(was | self._experiment, key=lambda name: (name == "chart", name)):
            then, now = (each.get(name, "the default") for each in (was, self._experiment))
            if then != now:
                change = f"was {then}, and is {now}" if len(then + now) < 120 else "has changed"
                raise self._refusal(f"it is of another run: {name} {change}")
        saved = contents["mark"]
        total = self._totals.validate_python(saved["total"])
        if 0 < self._plan.settings.hands < total.hands:
            raise self._refusal(f"it has {total.hands} rounds already; ask for as many, or more")
        return Mark(int(saved["origin"]), saved["chunks"], total)

    def _read(self) -> dict[str, Any]:
        try:
            contents: dict[str, Any] = json.loads(self._path.read_bytes())
            checksum, version = contents.pop("checksum"), int(contents["format"])
        except OSError as error:
            raise self._refusal(str(error.strerror).lower()) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise self._refusal("it is not a checkpoint, or is cut short") from None
        if version > FORMAT:
            raise self._refusal("a newer Upcard made it")
        if checksum != _checksum(contents):
            raise self._refusal("it has been changed or damaged since it was saved")
        return contents

    def _refusal(self, cause: str) -> SettingError:
        return SettingError("checkpoint", f"{self._path}: {cause}")
