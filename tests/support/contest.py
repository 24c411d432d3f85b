"""A ranked table, its board, and rounds played at it."""

from tests.support.talk import starting
from upcard.cli.room_file import read_room
from upcard.host.records import lookups
from upcard.host.records.lookups import LeaderboardLookup

FINAL = "[tables.final]\nranked = true\nrounds_to_rank = 2\nseed = 1\n"


async def board(room):
    (table,) = (await lookups.leaderboard(LeaderboardLookup(), room.room)).tables
    return {each.name: each for each in table.players}


async def one_round(*players):
    """Each bets 1, and then stands."""
    for player in players:
        assert "answered 1" in await player.say("1")
    while asked := [each for each in players if each.prompt not in (None, "bet?")]:
        await asked[0].say("stand" if asked[0].prompt.startswith("play?") else "no")


def shuffles(player):
    return len(starting("shuffling", player.lines))


async def to_the_shuffle(*players):
    """How many rounds that took."""
    before = shuffles(players[0])
    rounds = 0
    while shuffles(players[0]) == before:
        await one_round(*players)
        rounds += 1
    return rounds


def terms_of(tmp_path, lines):
    (tmp_path / "room.toml").write_text(f"[tables.final]\n{lines}")
    return read_room(tmp_path / "room.toml", {}).listings[-1].terms
