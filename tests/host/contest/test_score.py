"""Who has a rank in a contest, and what her rounds count for."""

import random

import pytest

from tests.support.contest import FINAL, board, one_round, terms_of, to_the_shuffle
from tests.support.room import CardRoom
from upcard.game.settings import TableSettings
from upcard.host.contest.ranking import Ranking
from upcard.host.records import lookups
from upcard.host.records.lookups import LeaderboardLookup
from upcard.host.tables.listings import Listing, Terms
from upcard.store.entries import KeptShoe, NamedStanding, Played, Standing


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
