"""A bounded queue of questions, answered off the event loop."""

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
    def __init__(self, workers: int, queue: int) -> None:
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="analyst")
        self._room = workers + queue
        self.warm = asyncio.get_running_loop().run_in_executor(self._pool, _warm_up)

    @property
    def ready(self) -> bool:
        return self.warm.done() and not self.warm.cancelled() and not self.warm.exception()

    async def work_out(self, job: Callable[[], T]) -> T:
        """The job's result, once its turn has come. Raises `QueueFull` at once."""
        if not self._room:
            raise QueueFull
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._room += 1

    def close(self) -> None:
        self.warm.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)
