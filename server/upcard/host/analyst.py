"""Bounded queues of questions, answered off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from upcard.host.questions import RoundQuestion, StrategyQuestion

T = TypeVar("T")


class QueueFull(Exception):
    """Too many questions are waiting."""


def _warm_up() -> None:
    """Compiles or loads the kernels, and grows the dealer's trees."""
    StrategyQuestion().answer()
    RoundQuestion(h17=False).answer()


class Analyst:
    """Players' `ev` has a queue of its own, so that no slow HTTP query keeps a hand waiting."""

    def __init__(self, workers: int, queue: int) -> None:
        self.queries, self.advice = Queue(workers, queue), Queue(workers, queue)
        self._warm = self.queries.pool.submit(_warm_up)

    @property
    def ready(self) -> bool:
        return self._warm.done() and not self._warm.exception()

    def close(self) -> None:
        for queue in (self.queries, self.advice):
            queue.pool.shutdown(wait=False, cancel_futures=True)


class Queue:
    def __init__(self, workers: int, length: int) -> None:
        self.pool = ThreadPoolExecutor(workers, thread_name_prefix="analyst")
        self._most, self.length = workers + length, 0

    async def work_out(self, job: Callable[[], T]) -> T:
        """The job's result, once its turn has come. Raises `QueueFull` at once."""
        if self.length >= self._most:
            raise QueueFull
        self.length += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, job)
        finally:
            self.length -= 1
