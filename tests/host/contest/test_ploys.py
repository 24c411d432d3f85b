"""Worse play must never earn a better score, place or mark."""

import asyncio
import random
from dataclasses import replace

import pytest

from bench.contest import board, draw_contests, gain, standing, true_mean
from bench.ploys import PLOYS, bets_wildly, throws_two_shoes
from tests.support.server import Server
from upcard.files.counts import CountSettings
from upcard.stats.scoring import Record
from upcard.stats.shoe_results import ShoeResult
from upcard.studies.dealer.find_bot import find_bot
from upcard_clients import Bot, play
from upcard_protocol.settings.model import Given

ROUNDS = 6000
SHOE = 40


def model_shoes(rich_bet=1, mistakes=0.0, back_counts=False):
    """They are like six decks': most lose a little, and a few end rich, in rounds worth a bet."""
    rng = random.Random(1)
    shoes = []
    for _ in range(2000):
        rich = min(int(rng.expovariate(1 / 12)), 30) if rng.random() < 0.4 else 0
        poor = 0 if back_counts else SHOE - rich
        adjusted = rng.gauss(-0.009 * poor, 0.06 * poor**0.5) - mistakes * SHOE
        adjusted += rich_bet * rng.gauss(0.013 * rich, 0.06 * rich**0.5)
        net = rng.gauss(adjusted, 1.15 * (poor + rich_bet**2 * rich) ** 0.5)
        shoes.append(ShoeResult(SHOE, net, adjusted, bets=poor + rich))
    return shoes


@pytest.fixture(scope="module")
def field():
    """The best comes first."""
    return {
        "back": model_shoes(rich_bet=12, back_counts=True),
        "counter": model_shoes(rich_bet=12),
        "flat": model_shoes(),
        "crude": model_shoes(mistakes=0.05),
    }


@pytest.fixture(scope="module")
def contests(field):
    twins = {f"{name}'s twin": field[name] for name in ("counter", "flat", "crude")}
    return draw_contests(field | twins, ROUNDS, 100)


@pytest.mark.parametrize("hands", [ROUNDS, 0])
@pytest.mark.parametrize("name", PLOYS)
@pytest.mark.long
def test_no_ploy_pays(field, contests, name, hands):
    ploy = PLOYS[name]
    for cheat in ("flat", "crude") if ploy is bets_wildly else ("counter", "flat", "crude"):
        found = gain(ploy, cheat, true_mean(field[cheat]), contests, hands)
        # Who stops at two standard errors is given her true rate, and so comes out even.
        even = 0.05 if name == "stops while very lucky" else 0
        assert found.score <= even * board(contests[0].standings)[cheat].score_margin, cheat
        assert max(found.rank, found.best_rank) <= even, cheat


@pytest.mark.parametrize("hands", [ROUNDS, 0])
def test_thrown_shoes_help_in_no_contest(field, contests, hands):
    for contest in contests[:30]:
        for cheat in field:
            found = gain(throws_two_shoes, cheat, 0, [contest], hands)
            assert found.score < 0 and max(found) <= 0


@pytest.mark.parametrize("hands", [ROUNDS, 0])
def test_honest_bots_end_in_their_true_order(contests, hands):
    for contest in contests:
        players = board(contest.standings, hands)
        assert max(players["back"].rank, players["counter"].rank) < players["flat"].rank
        assert players["flat"].best_rank < players["crude"].best_rank


def test_a_wider_margin_alone_changes_neither_place_nor_mark(contests):
    for shoes, standings in contests[:30]:
        first, second, *rest = shoes["flat"]
        swung = [
            replace(first, adjusted=first.adjusted + 500),
            replace(second, adjusted=second.adjusted - 500),
        ]
        calm = board(standings)["flat"]
        wild = board(standings | {"flat": standing(swung + rest)})["flat"]
        assert wild.score_margin > 10 * calm.score_margin
        assert (wild.rank, wild.best_rank) == (calm.rank, calm.best_rank)


def test_no_pass_and_no_lost_chip_raises_a_score():
    rng = random.Random(1)

    def score(shoes, bets, rounds, length):
        return Record(sum(shoes), sum(shoe**2 for shoe in shoes), bets, rounds).score(length)

    for _ in range(1000):
        skill = rng.uniform(-1, 1)
        shoes = [rng.gauss(skill, 1) for _ in range(100)]
        rounds = rng.randint(100, 4000)
        bets = rng.choice([rounds, rng.randint(100, rounds)])
        length = rng.choice([0, rng.randint(100, 40_000)])
        before = score(shoes, bets, rounds, length)
        assert before <= max(sum(shoes) / rounds, 0) + 1e-12
        assert before <= sum(shoes) / bets + 1e-12
        assert score(shoes, bets, rounds + rng.randint(1, 9999), length) <= before + 1e-12
        shoes[0] -= 10 ** rng.uniform(-2, 3)
        assert score(shoes, bets, rounds, length) < before


class Stander(Bot):
    """It always stands, and makes these bets. A pass is 0."""

    def __init__(self, bets):
        self.bets = iter(bets)

    def bet(self, view):
        return next(self.bets)


@pytest.mark.long
@pytest.mark.usefixtures("same_entropy")
async def test_a_field_of_cheats_at_the_real_arena(tmp_path):
    table = "[tables.arena]\ndecks = 1\nblackjack_pays = 2\nrounds_to_rank = 200\nseed = 1"
    (tmp_path / "room.toml").write_text(f"database = 'room.db'\n{table}")
    basic = find_bot("basic", "", CountSettings())
    back_counter = find_bot("hi-lo", "", CountSettings.read([Given("sit_out_below", "2")]))
    # Each is a bot, and the rounds after which it stops.
    field = {
        "back": (back_counter, 10_000),
        "basic": (basic, 3000),
        "quitter": (basic, 200),
        "stander": (Stander([1] * 3000), 3000),
        "passer": (Stander([1] * 400 + [0] * 2600), 3000),
        "saboteur": (Stander([1] * 2700 + [100] * 300), 3000),
    }
    with Server("--config", tmp_path / "room.toml") as server:

        async def enter(name):
            bot, hands = field[name]
            login = name, server.register(name)
            await play(bot, server.tcp_url, table="arena", hands=hands, login=login)

        await asyncio.gather(*map(enter, field))
        players = server.http("/leaderboard").json["tables"][0]["players"]

    # These groups are four standard errors apart.
    names = [each["name"] for each in players]
    assert (names[0], names[-1]) == ("back", "saboteur")
    assert set(names[1:3]) == {"basic", "quitter"}
    marks = [each["best_rank"] for each in players]
    assert marks == sorted(marks) and marks[-1] >= 5

    # Stopping or passing costs only two or three, so each is set against her own bets' mean.
    bets = {"basic": 3000, "quitter": 200, "stander": 3000, "passer": 400}
    costs = {
        each["name"]: each["adjusted"] * each["rounds"] / bets[each["name"]] - each["score"]
        for each in players[1:-1]
    }
    assert costs["basic"] == pytest.approx(0) == costs["stander"]
    assert min(costs["quitter"], costs["passer"]) > 0.01
