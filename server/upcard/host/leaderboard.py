"""A ranked table's standings, kept in order in memory.

They are read from the store when they are first asked for. After that, each stored round is noted
before its result is sent, and the next request moves only the accounts that have played. They are
read again after an outage, in which a round may have been stored without our knowing.
"""

import asyncio
from bisect import bisect_left, insort
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from upcard.host.listings import Listing
from upcard.host.records import Board, Contender
from upcard.host.store_worker import StoreWorker
from upcard.store.entries import NamedStanding, Standing
from upcard_protocol.money import CHIP

BATCH = 500  # This many accounts are read or moved before other work has a turn.


class _Order(NamedTuple):
    """The lowest comes first."""

    unranked: bool
    negated_merit: float  # The merit of a ranked player is her score, and of any other her rounds.
    name: str


class _Row(NamedTuple):
    order: _Order
    player: NamedStanding


_BY_ORDER = attrgetter("order")


class Leaderboard:
    def __init__(self, listing: Listing, store: StoreWorker) -> None:
        self._table = listing.name
        self._rounds_to_rank = listing.terms.rounds_to_rank
        self._deviations = listing.settings.error_standard_deviations
        self._store = store
        self._rows: list[_Row] = []
        self._row_of: dict[int, _Row] = {}
        self._changed: dict[int, NamedStanding] = {}
        self._epoch: int | None = None  # It is the store's epoch when the rows were read.
        self._loading: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()  # It is held while the rows are moved or listed.

    def note(self, name: str, standing: Standing) -> None:
        """Her round has been stored."""
        if self._loading:  # Until the first request, there is nothing to bring up to date.
            self._changed[standing.account] = NamedStanding(name, standing)

    async def top(self, limit: int) -> Board:
        if self._epoch != self._store.epoch:
            if not self._loading or self._loading.done():
                self._loading = asyncio.create_task(self._load())
            # Requests share one reading, which goes on if one of them hangs up.
            await asyncio.shield(self._loading)
        async with self._lock:
            await self._move_changed()
            rows = self._rows[:limit]
            players = [self._contender(row, position) for position, row in enumerate(rows, 1)]
            await asyncio.sleep(0)  # Play goes on between the answers to a burst of requests.
        return Board(name=self._table, rounds_to_rank=self._rounds_to_rank, players=players)

    async def _load(self) -> None:
        async with self._lock:
            epoch = self._store.epoch
            self._changed.clear()
            row_of: dict[int, _Row] = {}
            last = 0
            read = partial(self._store.ledger.standings_at, self._table, limit=BATCH)
            while batch := await self._store.read(partial(read, after=last)):
                row_of |= {player.standing.account: self._row(player) for player in batch}
                last = batch[-1].standing.account
            self._row_of = row_of
            self._rows = sorted(row_of.values(), key=_BY_ORDER)
            self._epoch = epoch

    async def _move_changed(self) -> None:
        for moved, account in enumerate(list(self._changed), 1):
            if old := self._row_of.get(account):
                del self._rows[bisect_left(self._rows, old.order, key=_BY_ORDER)]
            row = self._row(self._changed.pop(account))
            self._row_of[account] = row
            insort(self._rows, row, key=_BY_ORDER)
            if moved % BATCH == 0:
                await asyncio.sleep(0)

    def _row(self, player: NamedStanding) -> _Row:
        """Her score is her luck-free mean less its margin, so that a short run cannot rank high."""
        luck_free = player.standing.luck_free
        margin = luck_free.margin(self._deviations)
        if margin is None or player.standing.rounds < self._rounds_to_rank:
            order = _Order(unranked=True, negated_merit=-player.standing.rounds, name=player.name)
        else:
            score = luck_free.mean / CHIP - margin / CHIP
            order = _Order(unranked=False, negated_merit=-score, name=player.name)
        return _Row(order, player)

    def _contender(self, row: _Row, position: int) -> Contender:
        rank = None if row.order.unranked else position
        return Contender.of(row.player.standing, self._deviations, name=row.player.name, rank=rank)
