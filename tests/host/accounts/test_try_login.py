"""A login that takes the account from nobody."""

import pytest

from tests.support.room import CardRoom, codes

FINAL = '[tables.final]\nranked = true\ncards = "TS 7D 9H TC"'


async def in_a_hand(room, first_words=""):
    """Her visitor, and her `try_login`."""
    member = await room.member("ann")
    player = await room.enter()
    await player.say(f"{first_words} {member.login} join final 5")
    return player, f"try_{member.login}"


@pytest.mark.parametrize(("hers", "theirs"), [("", ""), ("", "client b"), ("client a", "client b")])
async def test_it_leaves_a_player_and_her_waiting_hand_alone(tmp_path, hers, theirs):
    room = CardRoom(tmp_path, FINAL)
    player, try_login = await in_a_hand(room, hers)
    other = await room.enter()
    assert codes(await other.say(f"{theirs} {try_login}")) == ["account_in_use"]
    assert codes(await other.say("try_login ann guess")) == ["bad_login"]
    assert player.prompt == "play? 19 7"
    await player.vanish()
    assert codes(await other.say(try_login)) == ["account_in_use"]
    await room.wait(30)
    assert "logged_in ann 5" in await other.say(try_login)


async def test_the_same_client_takes_her_own_hand_back(tmp_path):
    room = CardRoom(tmp_path, FINAL)
    old, try_login = await in_a_hand(room, "client tab")
    new = await room.enter()
    assert codes(await new.say("client")) == ["bad_client"]
    await new.say(f"client tab {try_login}")
    assert (codes(old.lines), new.prompt) == (["taken_over"], "play? 19 7")
