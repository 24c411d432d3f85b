"""A long run, as chunks on a pool of threads.

A chunk's cards depend only on the seed and its number, and tallies add up exactly. So a seed gives
the same report with any number of workers.
"""

import os
import secrets
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from itertools import islice

from upcard.sim.kernel import STRIDE
from upcard.sim.plan import Plan
from upcard_protocol.report import Tally

CHUNK = 1 << 21  # rounds: a few hundredths of a second, since a kernel cannot be interrupted
# Each chunk has this many of the generator's 2**64 numbers to itself: 2,048 for each round.
DRAWS_IN_A_CHUNK = 1 << 32


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def origin(seed: int | None) -> int:
    """Where in the generator's one cycle a run begins."""
    return (
        secrets.randbits(64) if seed is None else int.from_bytes(sha256(b"%d" % seed).digest()[:8])
    )


def chunk_state(origin: int, number: int) -> int:
    return (origin + number * DRAWS_IN_A_CHUNK * STRIDE) % (1 << 64)


def _sizes(plan: Plan) -> Iterator[int]:
    """The first chunk is long enough to use up any arranged cards."""
    left, size = plan.settings.hands, max(CHUNK, len(plan.settings.arranged))
    while not plan.settings.hands or left > 0:
        yield min(size, left) if plan.settings.hands else size
        left, size = left - size, CHUNK


def simulate(plan: Plan, workers: int) -> Iterator[Tally]:
    """The tally so far, after each chunk. Only a few are ever in hand, so memory stays flat."""
    start, total = origin(plan.settings.rng_seed), Tally()
    chunks = enumerate(_sizes(plan))
    pending: deque[tuple[int, Future[Tally]]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        while True:
            for number, size in islice(chunks, 2 * workers - len(pending)):
                state = chunk_state(start, number)
                pending.append((size, pool.submit(plan.play, size, state, first=not number)))
            if not pending:
                return
            size, future = pending.popleft()
            total += (tally := future.result())
            yield total
            if tally.hands < size:  # The arranged cards ran out.
                return
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
