"""Work for a build that stays loaded, in `resident.py`."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from bench.builds import Build
from bench.tools import CORES, HERE, pinned

MILLIONS = "million rounds a second", 1e6
FEWEST_ROUNDS = 1_000_000


class Resident(Protocol):
    def __call__(self, function: str, **arguments: object) -> Any: ...


@contextmanager
def resident(build: Build, cores: Sequence[int] = CORES[-1:]) -> Iterator[Resident]:
    def call(function: str, **arguments: object) -> Any:
        assert process.stdout
        print(json.dumps([function, arguments]), file=process.stdin, flush=True)
        answer = process.stdout.readline()
        assert answer, f"{build.name} failed at {function} of {arguments}"
        return json.loads(answer)

    with TemporaryDirectory() as folder:
        with pinned(*cores):
            process = subprocess.Popen(
                [build.programs / "python", "-P", HERE / "resident.py"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=folder,
                env=os.environ | build.variables,
            )
        with process:
            try:
                yield call
            finally:
                process.kill()


class Simulation:
    """A call plays for about so many seconds, going by the run before, and gives the rate."""

    def __init__(self, loaded: Resident, seconds: float, **settings: object) -> None:
        self._loaded = loaded
        self._seconds = seconds
        self._settings = {"workers": 1, "distribution": False} | settings
        self._play(FEWEST_ROUNDS)

    def __call__(self) -> float:
        self._play(max(FEWEST_ROUNDS, round(self._seconds * self.report["rounds_per_second"])))
        return self.report["rounds_per_second"]

    def rounds_to(self, margin: float, key: str) -> float:
        """So many rounds would bring that figure of the report down to this margin."""
        return self.report["hands"] * (self.report[key] / margin) ** 2

    def _play(self, rounds: int) -> None:
        self.report: dict[str, float] = self._loaded("simulate", hands=rounds, **self._settings)
