"""Takes errands to the store, off the event loop.

One thread runs them, so they finish in the order given: a login reads every round sent before it.
Rounds that end while a commit is under way share the next one.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from upcard.game.table import MOST_SEATS
from upcard.host.analyst import Queue
from upcard.host.clock import Clock
from upcard.store.entries import StoreDown
from upcard.store.ledger import Ledger
from upcard.store.settlement import MOST_ENTRIES, Entries

T = TypeVar("T")

PATIENCE_SECONDS = 10.0
READS_WAITING = 64

log = logging.getLogger(__name__)


class Clerk:
    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self.ledger, self._clock = ledger, clock
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="clerk")
        self._reader = Queue(1, READS_WAITING)  # for HTTP, so that no page holds up a round
        self._waiting: list[tuple[Entries, Callable[[bool], None]]] = []
        self.committing = False
        self.commits = self.failures = 0
        self.down = False

    def run(self, errand: Callable[[], T], done: Callable[[T | StoreDown], None]) -> None:
        future = self._loop.run_in_executor(self._writer, errand)
        timer = self._clock.call_at(self._clock.time() + PATIENCE_SECONDS, future.cancel)

        def finish(_: object) -> None:
            timer.cancel()
            failure = self._silence() if future.cancelled() else future.exception()
            done(self._failed(failure) if failure else future.result())

        future.add_done_callback(finish)

    async def read(self, errand: Callable[[], T]) -> T:
        try:
            return await asyncio.wait_for(self._reader.work_out(errand), PATIENCE_SECONDS)
        except (StoreDown, TimeoutError) as failure:
            raise self._failed(failure if str(failure) else self._silence()) from None

    def settle(self, entries: Entries, done: Callable[[bool], None]) -> None:
        """`done` hears whether they are durable."""
        self._waiting.append((entries, done))
        if not self.committing:
            self.committing = True
            self._loop.call_soon(self._commit)

    def close(self) -> None:
        for pool in (self._writer, self._reader.pool):
            pool.shutdown(wait=False, cancel_futures=True)

    def _commit(self) -> None:
        most = MOST_ENTRIES // MOST_SEATS
        group, self._waiting = self._waiting[:most], self._waiting[most:]

        def finish(failure: StoreDown | None) -> None:
            self.committing = bool(self._waiting)
            if self.committing:
                self._commit()
            if not failure:
                self.commits += 1
                if self.down:
                    self.down = False
                    log.warning("the store works again")
            for _, done in group:
                try:
                    done(failure is None)
                except Exception:  # Our own bug, which must stop no other table.
                    log.exception("a table failed")

        self.run(partial(self.ledger.settle, [e for entries, _ in group for e in entries]), finish)

    def _silence(self) -> StoreDown:
        return StoreDown(f"{self.ledger.database}: no answer in {PATIENCE_SECONDS:g} seconds")

    def _failed(self, failure: BaseException) -> StoreDown:
        self.failures += 1
        if not isinstance(failure, StoreDown):
            log.error("an errand to the store failed", exc_info=failure)
        elif not self.down:
            log.error("account play has stopped: %s", failure)
        self.down = True
        return StoreDown(str(failure))
