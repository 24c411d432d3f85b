"""A table's terms for a contest, and the ways round them that students would try."""

import random
import time
from datetime import UTC, datetime

import pytest

from tests.support.room import CardRoom, cards_in, codes
from tests.support.talk import starting
from upcard.cli.room_file import read_room
from upcard.game.settings import TableSettings
from upcard.host.contest.ranking import Ranking
from upcard.host.records import lookups
from upcard.host.records.lookups import (
    ExportLookup,
    LeaderboardLookup,
    PlayerLookup,
    RoundsHidden,
    RoundsLookup,
    TablesLookup,
)
from upcard.host.tables.listings import Listing, Terms
from upcard.net.http.routes import LOOKUPS
from upcard.store.entries import KeptShoe, NamedStanding, Played, Standing
from upcard_clients.verify import verify
from upcard_protocol.settings.model import SettingError

FINAL = "[tables.final]\nranked = true\nrounds_to_rank = 2\nseed = 1\n"
# The test room's clock begins at noon UTC on that day.
HOURS = 'opens = "2030-03-01 12:01 UTC"\ncloses = "2030-03-01 12:02 UTC"\n'
NINETEEN_BEATS_SEVENTEEN = 'cards = "TS 7D 9H TC"\n'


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


def ranked(results, hands=0, **terms):
    """Each result is a round in a shoe of its own: chips won without luck, or None for a pass."""
    listing = Listing("final", TableSettings(hands=hands), Terms(rounds_to_rank=4, **terms))
    ranking = Ranking(listing)
    for account, (name, rounds) in enumerate(results.items()):
        standing = Standing(account, "final")
        for shoe, chips in enumerate(rounds):
            bet = 0 if chips is None else 1000
            played = Played(account, shoe, "final", 0, bet, 0, 0, *[""] * 4, 1000 * (chips or 0))
            standing = standing.after(played, shoe, KeptShoe())
        ranking.update([NamedStanding(name, standing)])
    return {each.name: each for each in ranking.contenders(range(len(ranking)))}


# ---- The score


def test_only_rounds_with_a_bet_earn_a_rank():
    players = ranked({"idle": [None] * 50, "three": [1, 1, 1] + [None] * 9, "loser": [-1] * 4})
    assert [(name, each.rank) for name, each in players.items()] == [
        *(("loser", 1), ("three", None), ("idle", None))
    ]


async def test_the_board_says_why_a_player_has_no_rank(tmp_path):
    room = CardRoom(tmp_path, FINAL)
    for name, rounds in {"few": 1, "brief": 2, "gone": 2}.items():
        await (await room.member(name, "final")).play(rounds, random.Random(1))
    await to_the_shuffle(whole := await room.member("whole", "final"))
    await one_round(whole)
    players = await board(CardRoom(tmp_path, FINAL + 'entrants = ["few", "brief", "whole"]'))
    assert {name: each.unranked for name, each in players.items()} == {
        "whole": None,
        "brief": "one_shoe",
        "gone": "not_an_entrant",
        "few": "too_few_bets",
    }


async def test_any_page_of_the_board_counts_everyone_and_finds_one_player(tmp_path):
    room = CardRoom(tmp_path, FINAL + "shuffle_every_hand = true")
    for number in range(7):
        await (await room.member(f"P{number}", "final")).play(1 + number % 2, random.Random(1))
    everyone = list((await board(room)).values())
    assert {each.unranked for each in everyone} == {None, "too_few_bets"}
    for row, each in enumerate([*everyone, None], start=1):
        lookup = LeaderboardLookup(start=row, limit=3, player=each.name.lower() if each else "x")
        (page,) = (await lookups.leaderboard(lookup, room.room)).tables
        assert (page.total, page.players, page.found) == (7, everyone[row - 1 : row + 2], each)


async def test_a_rank_never_needs_more_rounds_than_she_may_play(tmp_path):
    room = CardRoom(tmp_path, "[tables.final]\nranked = true\nhands = 3\nshuffle_every_hand = true")
    await (await room.member("ann", "final")).play(3, random.Random(1))
    assert (await board(room))["ann"].rank == 1


@pytest.mark.parametrize(
    ("hands", "shoe", "has_rank"),
    [
        (20, "decks = 6", False),
        (20, "decks = 1", True),
        (20, "decks = 0", True),
        (20, "penetration = 0.2", True),
        (20, "shuffle_every_hand = true", True),
        (60, "decks = 6", True),
    ],
)
async def test_the_host_is_told_of_a_contest_too_short_for_a_rank(
    tmp_path, capsys, hands, shoe, has_rank
):
    room = CardRoom(tmp_path, f"{FINAL}hands = {hands}\n{shoe}")
    assert ("may all come from one shoe" not in capsys.readouterr().err) == has_rank
    await (await room.member("ann", "final")).play(hands, random.Random(1))
    assert (await board(room))["ann"].rank == (1 if has_rank else None)


def test_a_win_is_for_each_round_dealt_and_a_back_counter_who_wins_comes_first():
    players = ranked({"flat": [-0.01] * 100, "back": [1] * 5 + [None] * 95})
    assert list(players) == ["back", "flat"]
    assert (players["back"].score, players["back"].adjusted) == pytest.approx((0.05, 0.05))


@pytest.mark.parametrize("passes", [1, 16, 996])
def test_passing_hides_no_loss(passes):
    players = ranked({"passer": [-2] * 4 + [None] * passes, "honest": [-2] * 4})
    assert list(players) == ["honest", "passer"]
    # She has proved no better than (-8 - 2 * 4) / 4 for a round.
    assert players["passer"].score == pytest.approx((-8 - 4 * passes) / (4 + passes))


def test_a_config_that_set_a_share_of_passes_still_loads(tmp_path):
    assert terms_of(tmp_path, "ranked = true\nmax_pass_share = 0") == Terms(ranked=True)


def test_a_config_that_asks_more_rounds_than_there_are_loads_and_says_so(tmp_path, capsys):
    terms_of(tmp_path, "ranked = true\nhands = 600\nrounds_to_rank = 601")
    assert "nobody can play so many, so a rank needs all 600" in capsys.readouterr().err


def test_the_rounds_that_she_leaves_unplayed_count_for_what_she_has_proved():
    results = {"sure": [1] * 16, "lucky": [5, -1] * 2, "whole": [-1] * 100, "behind": [-1] * 4}
    lucky = (8 + 96 * (8 - 2 * 52**0.5) / 4) / 100
    for hands, sure in {100: 16 / 100, 0: (16 + 84 * 0.5) / 100}.items():
        scores = {name: each.score for name, each in ranked(results, hands).items()}
        assert list(scores) == ["sure", "whole", "lucky", "behind"]
        assert list(scores.values()) == pytest.approx([sure, -1, lucky, (-4 - 96 * 2) / 100])


def test_only_the_bets_of_a_ranked_player_lengthen_a_contest():
    results = {"ann": [5, -1] * 2, "passer": [-1] * 4 + [None] * 99, "stranger": [-1] * 99}
    assert ranked(results, entrants=["ann", "passer"])["ann"].score == 2


def test_a_player_is_clearly_ahead_by_her_own_margin_alone():
    rng = random.Random(1)
    results = {
        f"p{number}": [rng.gauss(number / 4, rng.choice([0.1, 1])) for _ in range(40)]
        for number in range(30)
    }
    players = ranked(results | {"new": [99]})
    assert (players.pop("new").best_rank, len(players)) == (None, 30)

    def clearly_ahead(one, other):
        return one.score - other.score > one.score_margin

    for one in players.values():
        assert one.best_rank == 1 + sum(clearly_ahead(other, one) for other in players.values())
        assert one.worst_rank == 30 - sum(clearly_ahead(one, other) for other in players.values())
        assert one.score_margin == pytest.approx(one.adjusted_margin)
    assert len({each.worst_rank - each.best_rank for each in players.values()}) > 1


# ---- Watching, and leaving, at a shared table


async def test_rounds_watched_or_missed_at_a_shared_table_count_as_dealt(tmp_path):
    room = CardRoom(tmp_path, FINAL + "seats = 3\ndecks = 1")
    ann = await room.member("ann", "final")
    bob = await room.member("bob")
    await bob.say("watch final")
    watched = await to_the_shuffle(ann) + await to_the_shuffle(ann)
    await bob.say("join final")
    await one_round(ann, bob)
    assert (await board(room))["bob"].watched == watched
    await bob.vanish()
    for _ in range(9):
        await one_round(ann)
    await one_round(ann, await room.return_of(bob, "final"))
    players = await board(room)
    bob = players["bob"]
    assert (bob.rounds, bob.bets, bob.watched, bob.forfeits) == (2, 2, watched + 9, 0)
    total = sum(each.adjusted for each in room.stored("bob")) / 1000
    assert bob.adjusted == pytest.approx(total / players["ann"].rounds)
    assert players["ann"].watched == 0


async def test_a_newcomer_is_counted_from_the_shuffle(tmp_path):
    room = CardRoom(tmp_path, FINAL + "seats = 2\npassing = false")
    ann = await room.member("ann", "final")
    await to_the_shuffle(ann)
    for _ in range(3):
        await one_round(ann)
    await one_round(ann, await room.member("bob", "final"))
    bob = (await board(room))["bob"]
    assert (bob.watched, bob.forfeits) == (3, 0)


async def test_leaving_a_shoe_costs_a_forfeit_where_passing_is_forbidden(tmp_path):
    room = CardRoom(tmp_path, FINAL + "seats = 2\ndecks = 2\npassing = false")
    ann = await room.member("ann", "final")
    bob = await room.member("bob", "final")
    await one_round(ann, bob)
    await bob.say("join practice")
    rest_of_his_shoe = await to_the_shuffle(ann)
    whole_shoe = await to_the_shuffle(ann)
    for _ in range(2):
        await one_round(ann)
    await bob.say("join final")
    await one_round(ann, bob)
    await to_the_shuffle(ann, bob)
    players = await board(room)
    bob = players["bob"]
    assert bob.watched == rest_of_his_shoe + whole_shoe + 2
    assert (bob.forfeits, players["ann"].forfeits) == ((rest_of_his_shoe + 2) / 2, 0)
    assert bob.score < bob.adjusted
    assert bob.net == sum(each.net for each in room.stored("bob")) / 1000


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


def terms_of(tmp_path, lines):
    (tmp_path / "room.toml").write_text(f"[tables.final]\n{lines}")
    return read_room(tmp_path / "room.toml", {}).listings[-1].terms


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
