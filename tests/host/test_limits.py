import pytest

from tests.support.room import CardRoom, codes


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
async def test_an_address_has_so_many_connections(tmp_path, first, same, other):
    room = CardRoom(tmp_path, connections_per_address="1")
    holder = await room.enter(host=first)
    assert codes((await room.enter(host=same)).lines) == ["too_many_connections"]
    for host in (other, "127.0.0.1", "127.0.0.1", "::1"):
        assert (await room.enter(host=host)).prompt == "bet?"
    await holder.vanish()
    assert (await room.enter(host=same)).prompt == "bet?"


async def test_only_commands_keep_a_session_alive(tmp_path):
    room = CardRoom(tmp_path, idle_seconds="100", max_missed_turns="1000")
    idler, trickler, talker, onlooker = [await room.enter() for _ in range(4)]
    await talker.say("join vegas")
    await onlooker.say("watch vegas")
    for _ in range(11):
        assert not idler.session.over
        trickler.take(b" \n ")
        await talker.say("hands")
        await room.wait(10)
    assert [codes(each.lines) for each in room.visitors] == [["idle"], ["idle"], [], []]


async def test_registrations_are_rationed_and_can_be_closed(tmp_path):
    room = CardRoom(tmp_path, registrations_per_hour="2", idle_seconds="0")
    far = await room.enter(host="192.0.2.1")
    said = await far.say("register a register A register b register c")
    assert codes(said) == ["name_taken", "too_many_registrations"]
    assert not codes(await (await room.enter()).say("register c register d register e"))
    await room.wait(3600)
    assert not codes(await far.say("register f"))
    closed = await CardRoom(tmp_path, registration="off").enter()
    assert codes(await closed.say("register g")) == ["registration_closed"]


async def test_advice_is_rationed(tmp_path):
    room = CardRoom(tmp_path, queries_per_minute="2", cards="TS 6D 8H")
    far = await room.enter(host="192.0.2.1")
    said = await far.say("1 ev ev ev")
    assert codes(said) == ["too_many_queries"] and said.count("play? 18 6") == 4
    await room.wait(60)
    assert not codes(await far.say("ev"))
