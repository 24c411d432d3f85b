"""A ranked table's standings, kept in order in memory.

They are read from the store when they are first asked for. After that, each stored round is noted
before its result is sent, and the next request moves only the accounts that have played. They are
read again after an outage, in which a round may have been stored without our knowing.
"""

import asyncio
from functools import partial

from upcard.host.contest.ranking import Ranking
from upcard.host.records.records import Board
from upcard.host.store_worker import StoreWorker
from upcard.host.tables.listings import Listing
from upcard.store.entries import NamedStanding, Standing

BATCH = 500  # This many accounts are read, moved or listed before other work has a turn.


class Leaderboard:
    def __init__(self, listing: Listing, store: StoreWorker) -> None:
        self._listing = listing
        self._store = store
        self._ranking = Ranking(listing)
        self._changed: dict[int, NamedStanding] = {}
        self._epoch: int | None = None  # It is the store's epoch when the rows were read.
        self._loading: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()  # It is held while the rows are moved or listed.

    def note(self, name: str, standing: Standing) -> None:
        """Her round has been stored."""
        if self._loading:  # Until the first request, there is nothing to bring up to date.
            self._changed[standing.account] = NamedStanding(name, standing)

    async def top(self, limit: int | None, skip: int = 0, find: str = "") -> Board:
        """With no limit, everyone. The player to `find` is given too, wherever she stands."""
        if self._epoch != self._store.epoch:
            if not self._loading or self._loading.done():
                self._loading = asyncio.create_task(self._load())
            # Requests share one reading, which goes on if one of them hangs up.
            await asyncio.shield(self._loading)
        async with self._lock:
            await self._move_changed()
            places = range(skip, len(self._ranking))[:limit]
            players = []
            for start in range(0, len(places), BATCH):
                players += self._ranking.contenders(places[start : start + BATCH])
                await asyncio.sleep(0)  # Play goes on between the answers to a burst of requests.
            return self._ranking.board(players, self._ranking.find(find))

    async def _load(self) -> None:
        async with self._lock:
            epoch = self._store.epoch
            self._changed.clear()
            ranking = Ranking(self._listing)
            last = 0
            read = partial(self._store.ledger.standings_at, self._listing.name, limit=BATCH)
            while batch := await self._store.read(partial(read, after=last)):
                ranking.update(batch)
                last = batch[-1].standing.account
            self._ranking = ranking
            self._epoch = epoch

    async def _move_changed(self) -> None:
        accounts = list(self._changed)
        for start in range(0, len(accounts), BATCH):
            self._ranking.update(map(self._changed.pop, accounts[start : start + BATCH]))
            await asyncio.sleep(0)
