"""Ways to time, to compare on a noisy machine, and to say what was found."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
CORES = sorted(os.sched_getaffinity(0))
Measure = Callable[[], float]


@contextmanager
def pinned(*cores: int) -> Iterator[None]:
    """A process that is started meanwhile stays on these cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def timed(*command: str | Path, **variables: str) -> float:
    """In an empty folder, where no configuration file or chart lies about."""
    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | variables,
        )
        took = time.perf_counter() - began
    assert not done.returncode, f"{command} failed: {done.stderr.decode()}"
    return took


class Turns:
    """Figures taken by turns, so that a slow spell falls on all. Any two can then be compared."""

    def __init__(self, measures: Mapping[str, Measure], turns: int) -> None:
        self._turns = [{name: take() for name, take in measures.items()} for _ in range(turns)]

    def __contains__(self, name: str) -> bool:
        return name in self._turns[0]

    def __getitem__(self, name: str) -> float:
        return median(turn[name] for turn in self._turns)

    def ratio(self, name: str, other: str) -> float:
        return median(turn[name] / turn[other] for turn in self._turns)

    def say(self, what: str, name: str, other: str, unit: str, size: float = 1) -> None:
        """Says the one over the other, if both were taken. `size` is that of the unit."""
        if name in self and other in self:
            detail = f"{number(self[name] / size)} against {number(self[other] / size)} {unit}"
            say(what, f"{number(self.ratio(name, other))} times", detail)
        elif name in self:
            say(what, "skipped", f"{number(self[name] / size)} {unit}")
        else:
            say(what, "skipped")


def number(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def say(what: str, figure: str, detail: str = "") -> None:
    print(f"{what:<70}{figure:>12}   {detail}".rstrip(), flush=True)
