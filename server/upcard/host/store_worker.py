"""Runs the store's jobs off the event loop, and knows whether the store is up.

- One thread runs the players' jobs, in order, so a login reads every round sent before it.
- Each of those jobs first renews the server's lease on the database.
- Rounds that end while a commit is under way share the next one, as do the seeds drawn meanwhile.
- HTTP reads have a thread of their own, so that no page holds up a round.
- Only a failure on the players' thread counts as an outage. It lasts until a write succeeds, and
  one is tried every second.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from upcard.game.settings import MOST_SEATS
from upcard.host.clock import Clock, Timer
from upcard.store.entries import DatabaseTaken, OutcomeUnknown, ShoeSeed, StoreDown, StoreSlow
from upcard.store.lease import Lease
from upcard.store.settlement import MOST_ENTRIES, Entries

T = TypeVar("T")
Settled = Callable[[StoreDown | None], None]

TIMEOUT_SECONDS = 10.0
CHECK_SECONDS = 1.0
IDLE_WRITE_SECONDS = 30.0
MOST_READS = 256

log = logging.getLogger(__name__)


class StoreBusy(Exception):
    """A read found too many others waiting, or took too long."""


class _EndedRound(NamedTuple):
    entries: Entries
    done: Settled


def _attempt(job: Callable[[], T]) -> T | StoreDown:
    try:
        return job()
    except StoreDown as failure:
        return failure
    except Exception as bug:
        log.exception("a job of the store's failed")
        return OutcomeUnknown(str(bug))


class StoreWorker:
    def __init__(self, lease: Lease, clock: Clock) -> None:
        self.lease = lease
        self.ledger = lease.ledger
        self._clock = clock
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="store-writer")
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="store-reader")
        self._reads = 0
        self._waiting: list[_EndedRound] = []
        self.unstored_seeds: dict[str, ShoeSeed] = {}
        self._taken: DatabaseTaken | None = None
        self._next_check: Timer | None = None
        self._checking = False
        self._closed = False
        self.released = False
        self.committing = False
        self.commits = 0
        self.failures = 0
        self.up = True
        # It changes whenever `up` does. What was read in another epoch may be out of date.
        self.epoch = 0

    def run(self, job: Callable[[], T], done: Callable[[T | StoreDown], None]) -> None:
        """Runs the job on the players' thread, and then `done` on the event loop."""

        def finish(result: T | StoreDown) -> None:
            if isinstance(result, StoreDown):
                self.failures += 1
                self._mark_down(result)
            done(result)

        self._submit(job, finish)

    def keep_seed(self, seed: ShoeSeed) -> None:
        """It is among the `unstored_seeds` until a commit succeeds. It starts none itself."""
        self.unstored_seeds[seed.seed] = seed

    def write(self, done: Settled) -> None:
        """Joins the next commit, which stores the seeds, or else tries a write."""
        self.settle([], done)

    def settle(self, entries: Entries, done: Settled) -> None:
        """`done` is given None once they are durable, or else the failure."""
        self._waiting.append(_EndedRound(entries, done))
        if not self.committing:
            self.committing = True
            self._loop.call_soon(self._commit)

    async def read(self, job: Callable[[], T]) -> T:
        """Runs the job on the HTTP thread. Raises `StoreBusy` or `StoreDown`."""
        if not self.lease.begun:  # The database may be another server's.
            raise StoreDown(f"{self.ledger.database}: it has not been opened yet")
        if self._closed:  # An export may still be on its way as the server stops.
            raise StoreDown(f"{self.ledger.database}: it has been closed")
        if self._reads >= MOST_READS:
            raise StoreBusy
        self._reads += 1
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._loop.run_in_executor(self._reader, job)
        except (TimeoutError, StoreSlow):
            raise StoreBusy from None
        except StoreDown as failure:
            self.failures += 1
            if self.up:
                log.warning("a read failed: %s", failure)
                self.check()
            raise
        finally:
            self._reads -= 1

    def check(self) -> None:
        """Finds out whether a round could be stored."""

        def finish(failure: StoreDown | None) -> None:
            self._checking = False
            if failure:
                self._mark_down(failure)
            else:
                self._mark_up()

        self._cancel_check()
        if not self._checking and not self._closed:
            self._checking = True
            self._submit(self.ledger.check_writable, finish)

    async def watch(self) -> DatabaseTaken:
        """Finds outages while nobody plays. It returns only if the database is another server's."""
        written = self._loop.time()
        while not self._taken:
            if self.committing or not self.up:
                written = self._loop.time()
            elif self._loop.time() - written >= IDLE_WRITE_SECONDS:
                written = self._loop.time()
                self.check()
            else:
                self.run(self.lease.renew, lambda failure: None)
            await asyncio.sleep(CHECK_SECONDS)
        return self._taken

    def close(self) -> None:
        """The lease is `released` once the jobs in hand are done."""
        if self._closed:
            return
        self._closed = True
        self._writer.submit(self._release)
        self._writer.shutdown(wait=False)
        self._reader.shutdown(wait=False, cancel_futures=True)

    def _release(self) -> None:
        _attempt(self.lease.release)
        self.released = True

    def _commit(self) -> None:
        most = MOST_ENTRIES // MOST_SEATS
        group = self._waiting[:most]
        del self._waiting[:most]
        entries = [entry for ended in group for entry in ended.entries]
        seeds = list(islice(self.unstored_seeds.values(), MOST_ENTRIES))

        def finish(failure: StoreDown | None) -> None:
            if not failure:
                for stored in seeds:
                    del self.unstored_seeds[stored.seed]
            self.committing = bool(self._waiting) and not self._closed
            if self.committing:
                self._commit()
            if not failure:
                self.commits += bool(entries)
                self._mark_up()
            for ended in group:
                try:
                    ended.done(failure)
                except Exception:  # Our own bug must stop no other table.
                    log.exception("a table failed")

        self.run(partial(self._store, entries, seeds), finish)

    def _store(self, entries: Entries, seeds: list[ShoeSeed]) -> None:
        """If it returns, the store is up. Seeds alone are too small a write to end an outage."""
        if not entries and not (seeds and self.up):
            self.ledger.check_writable()
        if entries or seeds:
            self.ledger.settle(entries, seeds)

    def _submit(self, job: Callable[[], T], done: Callable[[T | StoreDown], None]) -> None:
        def under_lease() -> T:
            self.lease.renew()
            return job()

        if self._closed:  # Every session has ended, so nobody waits for it.
            return
        work = self._writer.submit(_attempt, under_lease)
        awaited = asyncio.wrap_future(work, loop=self._loop)
        timer = self._clock.call_at(self._clock.time() + TIMEOUT_SECONDS, awaited.cancel)

        def finish(_: object) -> None:
            timer.cancel()
            done(self._outcome(work))

        awaited.add_done_callback(finish)

    def _outcome(self, work: Future[T | StoreDown]) -> T | StoreDown:
        if work.cancel() or not work.done():
            # A job that has begun cannot be stopped, and may yet commit.
            kind = StoreDown if work.cancelled() else OutcomeUnknown
            return kind(f"{self.ledger.database}: no answer in {TIMEOUT_SECONDS:g} seconds")
        return work.result()

    def _mark_down(self, failure: StoreDown) -> None:
        if isinstance(failure, DatabaseTaken):
            self._taken = failure
        if self.up:
            self.up = False
            self.epoch += 1
            log.error("account play has stopped: %s", failure)
        if not self._next_check:
            self._next_check = self._clock.call_at(self._clock.time() + CHECK_SECONDS, self.check)

    def _mark_up(self) -> None:
        if not self.up:
            self.up = True
            self.epoch += 1
            self._cancel_check()
            log.warning("the store works again")

    def _cancel_check(self) -> None:
        if self._next_check:
            self._next_check.cancel()
            self._next_check = None
