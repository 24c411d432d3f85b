import asyncio
import random
import threading

import pytest
from sqlalchemy import event

from tests.support.room import CardRoom
from upcard.host import store_worker
from upcard.host.contest import leaderboard
from upcard.host.contest.ranking import Ranking
from upcard.host.records import lookups
from upcard.host.records.lookups import LeaderboardLookup
from upcard.host.store_worker import StoreBusy
from upcard.store.entries import StoreDown

ARENA = "[tables.arena]\nrounds_to_rank = 3\nshuffle_every_hand = true"


async def players(room, limit=1000):
    (board,) = (await lookups.leaderboard(LeaderboardLookup(limit=limit), room.room)).tables
    return board.players


def from_the_store(room):
    """The board, worked out afresh from every account."""
    ranking = Ranking(room.room.listings["arena"])
    ranking.update(room.ledger.standings_at("arena"))
    everyone = ranking.contenders(range(len(ranking)))
    ranked = [each for each in everyone if each.bets >= 3]
    rest = [each for each in everyone if each not in ranked]
    ranked.sort(key=lambda each: (-each.score, each.name))
    assert [each.rank for each in ranked] == list(range(1, len(ranked) + 1))
    return ranked + sorted(rest, key=lambda each: (-each.bets, each.name))


async def test_it_shows_every_round_whose_result_was_sent(tmp_path, monkeypatch):
    monkeypatch.setattr(leaderboard, "BATCH", 2)
    room, rng = CardRoom(tmp_path, ARENA), random.Random(1)
    members = [await room.member(f"p{number}", "arena") for number in range(7)]
    for member in members[:5]:
        await member.play(1, rng)
    for _ in range(25):
        expected = from_the_store(room)
        assert await players(room) == expected
        assert await players(room, limit=2) == expected[:2]
        for member in rng.sample(members, rng.randint(1, 3)):
            await member.play(1, rng)
    assert expected[0].rank == 1
    assert await players(CardRoom(tmp_path, ARENA)) == from_the_store(room)


async def test_many_requests_share_one_reading_and_later_ones_read_nothing(tmp_path):
    room, rng = CardRoom(tmp_path, ARENA), random.Random(1)
    ann = await room.member("ann", "arena")
    await ann.play(1, rng)
    statements = []
    engine = room.ledger.database.engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    answers = await asyncio.gather(*(players(room) for _ in range(500)))
    assert [answer[0].rounds for answer in answers] == [1] * 500
    await ann.play(1, rng)
    assert (await players(room))[0].rounds == 2
    # The lease makes reads of its own, whenever its term is up.
    readings = [each for each in statements if each.startswith("SELECT") and "standings" in each]
    assert len(readings) == 2  # a batch, and an empty one


async def test_a_round_that_ends_during_the_first_reading_is_not_missed(tmp_path):
    room, rng = CardRoom(tmp_path, ARENA), random.Random(1)
    ann = await room.member("ann", "arena")
    await ann.play(1, rng)
    read, has_read, released = room.ledger.standings_at, threading.Event(), threading.Event()

    def slow_read(*arguments, **keywords):
        batch = read(*arguments, **keywords)
        has_read.set()
        released.wait(30)
        return batch

    room.ledger.standings_at = slow_read
    hung_up = asyncio.create_task(players(room))
    await asyncio.to_thread(has_read.wait, 30)
    await ann.play(1, rng)
    asking = asyncio.create_task(players(room))
    hung_up.cancel()
    released.set()
    assert (await asking)[0].rounds == 2


async def test_a_busy_slow_or_failed_read_is_no_outage(tmp_path, monkeypatch, caplog):
    room, released = CardRoom(tmp_path), threading.Event()
    await room.member("ann")
    store = room.room.store
    with monkeypatch.context() as patch:
        patch.setattr(store_worker, "TIMEOUT_SECONDS", 0.05)
        reads = [store.read(lambda: released.wait(30)) for _ in range(store_worker.MOST_READS + 1)]
        failures = await asyncio.gather(*reads, return_exceptions=True)
    released.set()
    assert {type(failure) for failure in failures} == {StoreBusy}

    def cut_off():
        raise StoreDown("one connection was lost")

    with pytest.raises(StoreDown):
        await store.read(cut_off)
    await room.member("bob")  # She waits behind the check that the failure set off.
    assert store.up and "account play has stopped" not in caplog.text
