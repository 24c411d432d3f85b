"""A table's terms for a contest, and the ways round them that students would try."""

import time
from datetime import UTC, datetime

import pytest

from tests.support.contest import FINAL, board, one_round, terms_of
from tests.support.room import CardRoom, cards_in, codes
from tests.support.talk import starting
from upcard.host.records import lookups
from upcard.host.records.lookups import (
    ExportLookup,
    PlayerLookup,
    RoundsHidden,
    RoundsLookup,
    TablesLookup,
)
from upcard.net.http.routes import LOOKUPS
from upcard_clients.verify import verify
from upcard_protocol.settings.model import SettingError

# The test room's clock begins at noon UTC on that day.
HOURS = 'opens = "2030-03-01 12:01 UTC"\ncloses = "2030-03-01 12:02 UTC"\n'
NINETEEN_BEATS_SEVENTEEN = 'cards = "TS 7D 9H TC"\n'


# ---- No passing


@pytest.mark.parametrize("kind", ["ranked = true", "seats = 2", "decks = 2"])
async def test_a_pass_is_refused(tmp_path, kind):
    room = CardRoom(tmp_path, f"[tables.final]\npassing = false\n{kind}")
    ann = await room.member("ann", "final")
    lines = await ann.say("pass")
    assert (codes(lines), lines[-1], starting("card_", lines)) == (["no_passing"], "bet?", [])
    assert "sit out" not in str(await ann.say("help"))
    assert "sit out" in str(await ann.say("join practice help"))


async def test_a_missed_bet_is_made_for_her_at_a_shared_table(tmp_path):
    room = CardRoom(tmp_path, FINAL + "seats = 2\npassing = false\nminimum_bet = 5")
    ann = await room.member("ann", "final")
    await room.wait(20)
    assert "timed_out 5" in ann.lines
    while not room.stored("ann"):
        await room.wait(30)
    assert room.stored("ann")[0].bet == 5000
    room.room.stop_dealing()
    await room.settle()
    assert verify(ann.transcript).cards >= 4


async def test_one_who_cannot_afford_the_missed_bet_holds_nobody_up(tmp_path):
    room = CardRoom(tmp_path, FINAL + "seats = 2\npassing = false\ncredit = 0")
    ann = await room.member("ann", "final")
    for _ in range(3):
        await room.wait(20)
    assert (codes(ann.lines), room.stored("ann")) == (["seat_lost"], [])


async def test_no_card_moves_for_a_missed_bet_or_a_visit_at_a_private_table(tmp_path):
    room = CardRoom(tmp_path, FINAL + "passing = false")
    ann = await room.member("ann", "final")
    await one_round(ann)
    left = starting("shoe", await ann.say("shoe"))
    await room.wait(20)
    await ann.vanish()
    ann = await room.return_of(ann, "final")
    assert left and starting("shoe", await ann.say("shoe")) == left
    assert len(room.stored("ann")) == 1


# ---- Entrants


async def test_only_entrants_play_and_only_entrants_rank(tmp_path):
    room = CardRoom(tmp_path, FINAL + NINETEEN_BEATS_SEVENTEEN + 'entrants = ["ANN", "bob"]')
    for name in ("Ann", "bob"):
        await (await room.member(name, "final")).say("1 stand 1 stand")
    assert codes(await (await room.member("ann2")).say("join final")) == ["not_an_entrant"]
    players = await board(CardRoom(tmp_path, FINAL + NINETEEN_BEATS_SEVENTEEN + 'entrants = "bob"'))
    assert {name: each.rank for name, each in players.items()} == {"bob": 1, "Ann": None}


# ---- Opening and closing


@pytest.mark.parametrize("seats", [1, 2])
async def test_a_round_in_play_at_the_close_counts_and_no_other_begins(tmp_path, seats):
    terms = f"seats = {seats}\nbet_seconds = 999\nturn_seconds = 999"
    room = CardRoom(tmp_path, FINAL + HOURS + NINETEEN_BEATS_SEVENTEEN + terms)
    ann = await room.member("ann")
    early = "error table_not_open final opens at 2030-03-01 12:01:00+00:00, which is in 0:01:00"
    assert early in await ann.say("join final")
    await room.wait(60)
    assert "deadline 60" in await ann.say("join final")
    await ann.say("7")
    await room.wait(100)
    lines = await ann.say("stand 7 stand")
    assert lines[-2:] == ["error table_closed final closed at 2030-03-01 12:02:00+00:00", "bye"]
    assert [each.net for each in room.stored("ann")] == [7000]
    assert codes((await room.return_of(ann, "final")).lines) == ["table_closed"]


@pytest.mark.parametrize("passing", ["true", "false"])
async def test_the_close_ends_the_betting_and_reveals_the_seed(tmp_path, passing):
    terms = f"seats = 3\nbet_seconds = 999\nmax_missed_turns = 1\npassing = {passing}"
    room = CardRoom(tmp_path, FINAL + HOURS + terms)
    await room.wait(60)
    ann = await room.member("ann", "final")
    bob = await room.member("bob", "final")
    watcher = await room.enter()
    await watcher.say("watch final")
    await ann.say("1")
    await room.wait(60)
    while ann.prompt:
        await ann.say("stand" if ann.prompt.startswith("play?") else "no")
    assert [room.stored(name)[0].bet for name in ("ann", "bob")] == [1000, 0]
    for each in (ann, bob, watcher):
        assert codes(each.lines) == ["table_closed"]
        assert verify(each.transcript).cards == len(cards_in(each.lines))


async def test_one_who_is_slow_to_bet_at_a_private_table_is_dealt_nothing_after_the_close(tmp_path):
    room = CardRoom(tmp_path, FINAL + HOURS)
    await room.wait(110)
    ann = await room.member("ann", "final")
    await room.wait(10)
    assert (codes(ann.lines), ann.lines[-1], room.stored("ann")) == (["table_closed"], "bye", [])


@pytest.mark.parametrize("registration", ["true", "false"])
async def test_a_guest_is_told_to_log_in_or_register_only_if_that_would_help(
    tmp_path, registration
):
    room = CardRoom(tmp_path, f"registration = {registration}\n{FINAL}{HOURS}")
    for code in ("table_not_open", "login_needed", "table_closed"):
        at_its_port = await room.enter("final")
        await at_its_port.say("1")
        lines = at_its_port.lines + await (await room.enter()).say("join final")
        assert codes(lines) == [code] * 3
        assert ("register" in str(lines)) == (code == "login_needed" and registration == "true")
        await room.wait(60)


@pytest.fixture
def in_madrid(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/Madrid")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "typed",
    [
        *("2030-07-01T07:00:00Z", "2030-07-01 09:00:00+02:00", "2030-07-01T09:00:00"),
        *('"2030-07-01 9:00"', '"2030-07-01 03:00 america/new_york"', '"2030-07-01 07:00 UTC"'),
        *('"2030-07-01T09:00+0200"', '" 2030-07-01 09:00 UTC+02:00 "', '"2030-07-01 02:00 -05"'),
    ],
)
def test_a_time_is_read_as_people_type_it(tmp_path, in_madrid, typed):
    closes = terms_of(tmp_path, f"ranked = true\ncloses = {typed}").closes
    assert closes == datetime(2030, 7, 1, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("closes = 2030-07-01", "room.toml:3: closes: .* write a date and a time"),
        ("closes = 17:00:00", "write a date and a time"),
        ('closes = "01/07/2030 17:00"', "write a date and a time"),
        ('closes = "2030-02-30 17:00"', "no real time"),
        ('closes = "0001-01-01 00:00"', "the year must be"),
        ('closes = "2030-07-01 17:00 EST"', "no time zone"),
        ('closes = "2030-07-01 5:00 pm"', "24-hour clock"),
        ('closes = "2030-07-01 17:00 Europe/Madird"', "the nearest is Europe/Madrid"),
        ('closes = "2030-10-27 02:30"', "twice or never"),
        ('closes = "2030-03-10 02:30 America/New_York"', "twice or never"),
        ('opens = "2030-07-01 17:00"\ncloses = "2030-07-01 14:00 Z"', "it must be after opens"),
        ("seats = 2\nhide_decisions = true", "see each other's play"),
        ("entrants = []", "it names nobody"),
        ('entrants = ["ann@school"]', "is not 1 to 24 letters"),
    ],
)
def test_terms_that_cannot_be_kept_are_refused(tmp_path, in_madrid, lines, cause):
    with pytest.raises(SettingError, match=cause):
        terms_of(tmp_path, f"ranked = true\n{lines}")


def test_a_practice_table_has_no_hours(tmp_path):
    with pytest.raises(SettingError, match="one that needs a login"):
        terms_of(tmp_path, "closes_at = 2030-07-01T07:00:00Z")


# ---- Hidden decisions


async def test_no_answer_shows_a_hidden_round_until_the_close(tmp_path):
    other = '\n[tables.other]\nlogin = true\ncards = "TS 7D TH TC"'
    room = CardRoom(
        tmp_path, FINAL + HOURS + NINETEEN_BEATS_SEVENTEEN + "hide_decisions = true" + other
    )
    await room.wait(60)
    await (await room.member("ann")).say("join other 1 stand join final 3 stand")
    assert codes(await (await room.enter()).say("watch final")) == ["not_shared"]

    async def answers():
        texts = []
        for form in ("json", "csv"):
            page = RoundsLookup(format=form)
            texts.append(
                LOOKUPS["/players/{name}/rounds"].written(
                    page, await lookups.rounds(page, room.room, "ann")
                )[1]
            )
            download = await lookups.export(ExportLookup(player="ann", format=form), room.room)
            texts.append("".join(download.pieces))
        return texts

    assert all("TH" in text and "9H" not in text for text in await answers())
    assert (await lookups.rounds(RoundsLookup(), room.room, "ann")).hidden == 1
    assert (await lookups.player(PlayerLookup(), room.room, "ann")).hidden == 1
    assert (await lookups.tables(TablesLookup(), room.room)).tables[1].decisions_hidden
    for player in ("", "ann"):
        with pytest.raises(RoundsHidden):
            await lookups.export(ExportLookup(table="FINAL", player=player), room.room)
    await room.wait(60)
    assert all("TH" in text and "9H" in text for text in await answers())
