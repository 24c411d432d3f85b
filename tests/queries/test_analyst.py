"""Play against a busy or slow analyser, and the warm-up."""

import threading

import pytest
from aiohttp.test_utils import make_mocked_request

from tests.support.room import CardRoom, codes, until
from tests.support.talk import FIXED_STRATEGIES, starting
from upcard.net.http import api
from upcard.queries import advice, analyst
from upcard_protocol import messages as m
from upcard_protocol.steps import before_step

CHART = FIXED_STRATEGIES["manual"][0]


@pytest.fixture
def slow(monkeypatch):
    """Until it is set, no advice is found, nor any chart but that for six decks."""
    release = threading.Event()

    def wait():
        while not release.wait(0.001):
            before_step.get()()

    def answer(seen):
        wait()
        return m.Advice({"round": 0.0})

    def chart(rules):
        if rules.decks != 6:
            wait()
        return CHART

    monkeypatch.setattr(advice, "_answer", answer)
    monkeypatch.setattr(analyst, "basic_chart", chart)
    yield release
    release.set()


async def hear(visitor, line):
    """Her reply, while others still wait for theirs."""
    visitor.news()
    visitor.take(line.encode() + b"\n")

    def is_answered():
        """A wait for the chart may be followed by one for the store."""
        visitor.take(b"")
        return not (visitor.session.channel.waiting or visitor.session.place.settling)

    await until(is_answered)
    return visitor.news()


async def test_a_pass_waits_for_nobodys_advice_or_chart(tmp_path, slow):
    room = CardRoom(tmp_path)
    member = await room.member("ann", "arena")
    guests = [await room.enter() for _ in range(80)]
    for guest in guests[:70]:
        guest.take(b"ev\n")
    for decks, guest in enumerate(guests[70:], 10):
        guest.take(f"set decks={decks}\n".encode())
        guest.take(b"pass\n")
    await until(lambda: not guests[69].session.channel.waiting)
    guests[69].take(b"")
    assert codes(guests[69].lines) == ["analyser_busy"]

    said = await hear(member, "pass")
    assert starting("seat_result", said) and not codes(said)


async def test_a_pass_needs_none_of_the_query_allowance(tmp_path, slow):
    slow.set()
    far = await CardRoom(tmp_path, queries_per_minute="1").enter(host="192.0.2.1")
    assert codes(await far.say("ev ev")) == ["too_many_queries"]
    for commands in ("pass", "set decks=2\npass"):
        said = await far.say(commands)
        assert starting("seat_result", said) and not codes(said)


async def test_no_deadline_is_missed_while_the_stand_in_gets_ready(tmp_path, slow):
    room = CardRoom(tmp_path, "[tables.arena]\ndecks = 2")
    member = await room.member("ann", "arena")
    member.take(b"pass\n")
    room.clock.advance(200)
    slow.set()
    await room.settle()
    assert len(starting("seat_result", member.lines)) == 1
    assert not starting("timed_out", member.lines)
    await room.wait(20)
    assert starting("timed_out", member.lines) == ["timed_out pass"]


async def test_advice_is_dropped_when_its_player_goes(tmp_path, slow):
    room = CardRoom(tmp_path)
    guest = await room.enter()
    guest.take(b"ev\n")
    await until(lambda: room.room.analyst.advice.length == 1)
    await guest.vanish()
    await until(lambda: room.room.analyst.advice.length == 0)


async def test_a_failed_warm_up_is_logged_reported_and_tried_again(tmp_path, monkeypatch, caplog):
    mended = threading.Event()

    def answer(question):
        if not mended.is_set():
            raise OSError("the disk is on fire")

    for name in ("answer_strategy", "answer_round"):
        monkeypatch.setattr(analyst, name, answer)
    monkeypatch.setattr(analyst, "RETRY_SECONDS", 0.001)
    room = CardRoom(tmp_path).room
    health = next(route for route in api.routes(room, room.settings) if route.path == "/healthz")
    request = make_mocked_request("GET", "/healthz")
    assert b"still warming up" in (await health.handler(request)).body

    room.analyst.start_warming_up()
    await until(lambda: room.analyst.failed)
    response = await health.handler(request)
    assert response.status == 503 and b"failed to start" in response.body
    mended.set()
    await until(lambda: room.analyst.ready)
    assert (await health.handler(request)).status == 200
    assert caplog.text.count("OSError: the disk is on fire") == 1
