"""A long run, as chunks on a pool of threads or on a cluster.

A chunk's cards depend only on the seed and its number, and chunks are added in order. So a seed
gives the same report with any workers, and however often the run is stopped and resumed.
"""

import secrets
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from typing import Any, Generic, Protocol, Self, TypeVar

from upcard.game.settings import TableSettings
from upcard.sim.kernels.chance import STRIDE

CHUNK = 1 << 21  # So many rounds take a few hundredths of a second, and cannot be interrupted.
# Each chunk has this many of the generator's 2**64 numbers to itself, and each shoe takes one.
KEYS_IN_A_CHUNK = 1 << 32


class Total(Protocol):
    @property
    def hands(self) -> int: ...

    def __add__(self, other: Self) -> Self: ...


T = TypeVar("T", bound=Total)


class Playable(Protocol[T]):
    """A `FlatRun` or a `Lab`."""

    settings: TableSettings
    chunk: int  # rounds in each
    nothing: T  # the total of no rounds

    @property
    def recipe(self) -> tuple[Any, ...]:
        """The arguments that make another like it."""

    def play(self, rounds: int, state: int, first: bool) -> T: ...


class Pending(Protocol):
    def result(self) -> Any: ...


class Workers(Protocol):
    @property
    def backlog(self) -> int:
        """How many chunks to keep submitted, so that no worker waits."""

    def submit(self, rounds: int, state: int, first: bool) -> Pending: ...


@dataclass(frozen=True)
class Mark(Generic[T]):
    """How far a run has come."""

    origin: int
    chunks: int
    total: T
    whole: bool = True  # Its last chunk was not cut short, so a longer run would pass this way.


def origin(seed: int | None) -> int:
    """Where in the generator's one cycle a run begins."""
    return (
        secrets.randbits(64) if seed is None else int.from_bytes(sha256(b"%d" % seed).digest()[:8])
    )


def chunk_state(origin: int, number: int) -> int:
    return (origin + number * KEYS_IN_A_CHUNK * STRIDE) % (1 << 64)


def first_mark(engine: Playable[T]) -> Mark[T]:
    return Mark(origin(engine.settings.shoe.rng_seed), 0, engine.nothing)


class _Threads:
    def __init__(self, engine: Playable[T], count: int) -> None:
        self.pool = ThreadPoolExecutor(count)
        self.backlog = 2 * count
        self._play = engine.play

    def submit(self, rounds: int, state: int, first: bool) -> Pending:
        return self.pool.submit(self._play, rounds, state, first)


@contextmanager
def threads(engine: Playable[T], count: int) -> Iterator[Workers]:
    workers = _Threads(engine, count)
    try:
        yield workers
    finally:
        workers.pool.shutdown(wait=False, cancel_futures=True)


def _sizes(engine: Playable[T], mark: Mark[T]) -> Iterator[tuple[int, bool]]:
    """Each chunk's rounds, and whether it is whole. The first uses up any arranged cards."""
    wanted = engine.settings.session.hands
    done = mark.total.hands
    while not wanted or done < wanted:
        whole = engine.chunk if done else max(engine.chunk, len(engine.settings.arranged))
        size = min(whole, wanted - done) if wanted else whole
        yield size, size == whole
        done += size


def play_from(engine: Playable[T], mark: Mark[T], workers: Workers) -> Iterator[Mark[T]]:
    """The mark after each chunk. Only a few chunks are ever pending, so memory stays flat."""
    chunks = enumerate(_sizes(engine, mark), mark.chunks)
    pending: deque[tuple[int, bool, Pending]] = deque()
    while True:
        for number, (size, whole) in islice(chunks, max(workers.backlog - len(pending), 0)):
            future = workers.submit(size, chunk_state(mark.origin, number), first=number == 0)
            pending.append((size, whole, future))
        if not pending:
            return
        size, whole, future = pending.popleft()
        found: T = future.result()
        ran_out = found.hands < size  # Only arranged cards can run out.
        mark = Mark(mark.origin, mark.chunks + 1, mark.total + found, whole and not ran_out)
        yield mark
        if ran_out:
            return
