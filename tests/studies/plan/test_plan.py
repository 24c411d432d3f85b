"""A counter's whole job: from the command line, over HTTP and in a notebook."""

import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from tests.support.data import ROOT
from tests.support.server import upcard
from upcard import lab
from upcard_protocol import SettingError
from upcard_protocol.counting.counts import Ramp

HER_GAME = {"count": "hi-lo", "rules": "s17 ls", "min_bet": 25, "indices": "illustrious-18"}


def flags(settings):
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


@pytest.mark.long
@pytest.mark.parametrize(
    "more",
    [
        {"bankroll": 30_000},
        {"bankroll": 10_000, "min_bet": 15, "enter_at": 2, "leave_below": 0},
        {"bankroll": 40_000, "max_bet": 300, "two_spots_from": 2, "seats": 2},
        {"bankroll": 100_000, "game": "switch", "rules": "s17", "max_splits": 1, "indices": "none"},
    ],
    ids=["every round", "back-counting", "two spots", "switch"],
)
def test_played_by_simulate_a_plan_gives_its_figures(more):
    """Other cards are dealt, so the two wins agree within their margins together."""
    settings = HER_GAME | more
    plan = lab.plan(**settings, risk="5%", rounds_per_hour=80, hands=3e6)
    played = lab.simulate(**settings, ramp=plan["ramp"], luck_free=True, hands=4e6, seed=1)
    margin = plan["win_margin"] + 80 * played["adjusted_margin"]
    assert 80 * played["adjusted"] == pytest.approx(plan["win_per_hour"], abs=margin)
    assert plan["deviation_per_hour"] == pytest.approx(80**0.5 * played["deviation"], rel=0.02)
    assert plan["average_bet"] == pytest.approx(played["average_bet"], rel=0.02)
    assert plan["risk_of_ruin"] <= 0.05
    share = margin / plan["win_per_hour"] + 0.04
    assert plan["risk_of_ruin"] ** (1 + share) < played["risk_of_ruin"]
    assert played["risk_of_ruin"] < plan["risk_of_ruin"] ** (1 - share)
    planned = {row["count"]: row["bet"] for row in plan["by_count"]}
    bets = {row["count"]: row["bet"] for row in played["by_count"] if row["count"] in planned}
    assert {count: bet for count, bet in bets.items() if count >= 2} == {
        count: planned[count] for count in bets if count >= 2
    }


@pytest.mark.long
@pytest.mark.parametrize(
    "more",
    [
        {"ramp": "1:2,2:4,3:8,4:12"},
        {"ramp": "-60:0,1:2,3:40", "max_bet": 250, "decks": 2},
        {"ramp": "2:3,3:6", "enter_at": 2, "leave_below": 0},
        {"ramp": "flat"},
    ],
    ids=lambda more: more["ramp"],
)
def test_her_own_ramp_is_priced_as_the_simulator_plays_it(more):
    """The trip's risk is within a point, besides the simulator's own margin."""
    settings = HER_GAME | more
    plan = lab.plan(**settings, bankroll=30_000, trip_bankroll=1500, hours=8, hands=2e6)
    played = lab.simulate(
        **settings, bankroll=1500, lifetime=800, luck_free=True, hands=1e7, seed=1
    )
    assert [each["own_ramp"] for each in plan["plans"]] == [True, False, False]
    assert (plan["own_ramp"], plan["ramp"]) == (True, played["ramp"])
    margin = plan["win_margin"] + 100 * played["adjusted_margin"]
    assert plan["win_per_hour"] == pytest.approx(played["win_rate"], abs=margin)
    assert plan["played"] == pytest.approx(played["played"], abs=0.01)
    margin = 0.01 + played["ruin_margin"]
    assert plan["trip_risk"] == pytest.approx(played["ruin_measured"], abs=margin)
    assert plan["verdict"].startswith(f"Your ramp {'loses' if more['ramp'] == 'flat' else 'wins'}")


@pytest.mark.long
def test_where_her_limit_binds_games_are_ranked_by_the_best_bets_for_score():
    asked = HER_GAME | {"bankroll": 1e6, "hands": 3e6}
    plans = lab.plan(**asked, spread=12, compare="penetration=80% rules=ns")["plans"]
    assert plans[:2] == lab.plan(**asked, max_bet=300)["plans"]
    assert plans[0]["score"] > plans[2]["score"] and plans[1]["score"] > plans[3]["score"]
    for plan in plans:
        assert max(row["bet"] for row in plan["by_count"]) == 300
        assert plan["score"] > 1.15e6 / plan["n0"]
    played = lab.simulate(
        **HER_GAME, ramp=plans[0]["score_ramp"], luck_free=True, hands=1e7, seed=1
    )
    assert played["score"] == pytest.approx(plans[0]["score"], rel=0.12)


@pytest.mark.long
def test_a_small_bankroll_is_told_what_would_do_and_a_large_one_bets_more():
    asked = {"min_bet": 25, "risk": "5%", "hands": 2e6}
    small = lab.plan(bankroll="$10,000", **asked)
    assert (small["meets_risk"], small["ramp"], small["least_risk"] > 0.05) == (False, None, True)
    assert f"A bankroll of {small['bankroll_needed']:,} would do" in small["verdict"]
    assert "With the 10,000 that you have, sitting out until the true count" in small["verdict"]

    enough = lab.plan(bankroll=small["bankroll_needed"], **asked)
    assert not lab.plan(bankroll=0.9 * small["bankroll_needed"] - 1000, **asked)["meets_risk"]
    large = lab.plan(bankroll=200_000, **asked)
    assert 0 < enough["win_per_hour"] < large["win_per_hour"]
    assert Ramp.read(enough["ramp"]).units(4) < Ramp.read(large["ramp"]).units(4)
    assert 0.045 < large["risk_of_ruin"] <= 0.05
    assert all(row["bet"] % 25 == 0 for row in large["by_count"])


@pytest.mark.long
@pytest.mark.parametrize(
    "game",
    [
        {"count": "omega-2", "decks": 1, "rules": "6:5"},
        {"count": "ko", "decks": 2, "penetration": "55%"},
    ],
    ids=lambda game: game["count"],
)
def test_another_seed_gives_much_the_same_plan(game):
    first, second = (lab.plan(bankroll=20_000, min_bet=25, seed=seed, **game) for seed in (0, 1))
    for one, other in zip(first["plans"], second["plans"], strict=True):
        for key in ("bankroll_needed", "win_per_hour"):
            assert (one[key] or 0) == pytest.approx(other[key] or 0, rel=0.15)
        assert one["enter_at"] == pytest.approx(other["enter_at"], abs=1)


@pytest.mark.long
def test_only_a_slight_win_is_played_for_longer():
    slight, clear = lab.plan(bankroll=1e7, min_bet=25, rules="6:5")["plans"]
    assert slight["rounds"] > clear["rounds"] >= 1e7
    assert lab.plan(bankroll=1e7, rules="6:5", hands=1e6)["rounds"] == 1e6


@pytest.mark.long
def test_the_card_names_its_count_and_says_how_a_bare_risk_was_read():
    done = upcard("plan", "--bankroll=20000", "--hands=1e6", "--count=ko", "--risk=1")
    assert "Count: ko, as a running count, from -20 at the shuffle" in done.stdout
    assert re.search("Running count +Bet", done.stdout)
    assert "Kelly fraction, with a risk of ruin of 14%; write 1%" in done.stderr
    plans = lab.plan(bankroll=20_000, hands=1e6, compare="count=red-7")["plans"]
    assert {(plan["count"], plan["true_count"], plan["starting_count"]) for plan in plans} == {
        ("hi-lo", True, 0),
        ("red-7", False, -12),
    }


@pytest.mark.long
def test_a_game_that_cannot_be_beaten_says_so():
    plan = lab.plan(bankroll=1e6, min_bet=25, max_bet=50, rules="6:5", hands=1e6)
    assert (plan["meets_risk"], plan["bankroll_needed"]) == (False, None)
    assert plan["verdict"].startswith("Playing every round loses")


@pytest.mark.long
def test_the_card_shows_games_side_by_side_and_its_command_runs():
    asked = flags(HER_GAME | {"bankroll": 30_000, "hands": "1e6"})
    compared = ["--compare", "penetration=87%", "--compare=decks=2 rules=h17 ns"]
    card = upcard("plan", *asked, *compared).stdout
    games = [each.removeprefix("--compare=") for each in compared[1:]]
    answer = lab.plan(**HER_GAME, bankroll=30_000, hands=1e6, compare=games)
    assert [(plan["game"], plan["way"]) for plan in answer["plans"]] == [
        (game, way) for game in ("", *games) for way in ("every round", "back-counting")
    ]
    scores = [plan["score"] for plan in answer["plans"]]
    assert scores[0] < scores[1] and scores[0] < scores[2]
    for plan in answer["plans"]:
        assert f"{plan['win_per_hour']:,.2f}" in card
    top = answer["by_count"][-1]["bet"]
    assert re.search(rf"\+\d+ or more +{top:,} ", card)

    command = shlex.split(card.splitlines()[-1])
    report = json.loads(upcard(*command[1:], "--hands=1e5", "--json").stdout)
    assert list(report)[:2] == ["summary", "win_rate"] and "result" in report
    assert (report["ramp"], report["rules"]) == (answer["ramp"], answer["rules"])


@pytest.mark.long
def test_over_http_it_is_the_same_plan(server):
    asked = HER_GAME | {"bankroll": 30_000, "risk": "half kelly", "hands": 1e6}
    assert server.http("/plan", body=asked).json == lab.plan(**asked)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"min_bet": 25}, "bankroll"),
        ({"bankroll": 1e4, "risk": "5"}, "risk"),
        ({"bankroll": 1e4, "decks": 0}, "decks"),
        ({"bankroll": 1e4, "ramp": "2-4"}, "ramp"),
        ({"bankroll": 1e4, "goal": 0}, "goal"),
        ({"bankroll": 1e4, "count": "/etc/hostname"}, "count"),
        ({"bankroll": 1e4, "hands": 1e9}, "hands"),
        ({"bankroll": 1e4, "compare": ";".join(f"decks={n}" for n in range(1, 8))}, "compare"),
        ({"bankroll": 1e4, "compare": "dekcs=2"}, "dekcs"),
        ({"bankroll": 1e4, "compare": "penetration=65%, penetration=85%"}, "compare"),
        ({"bankroll": 1e4, "compare": "n_decks=2 rules=s17 8decks"}, "compare"),
        ({"bankroll": 1e4, "compare": "compare=decks=2"}, "compare"),
        ({"bankroll": 1e4, "indices": "fab-4", "compare": "game=spanish-21"}, "indices"),
        ({"bankroll": 1e4, "min_bet": 50, "max_bet": 25}, "minimum_bet"),
    ],
)
def test_what_cannot_be_planned_is_refused(server, query, field):
    answer = server.http("/plan", query)
    assert (answer.status, answer.json["field"]) == (422, field)


@pytest.mark.parametrize("game", ["decks=x", "game=spanish-21"])
def test_a_refusal_names_the_compared_game_at_fault(server, game):
    query = {"bankroll": 1e4, "indices": "fab-4", "compare": f"decks=2; {game}"}
    assert server.http("/plan", query).json["detail"].startswith(f'compare "{game}": ')


@pytest.mark.long
def test_the_long_run_agrees_with_a_trip_of_the_same_hours():
    asked = {"bankroll": 50_000, "min_bet": 25, "hands": 1e6, "enter_at": 2}
    by_hours = lab.plan(**asked)["by_hours"]
    middle = by_hours[len(by_hours) // 2]
    trip = lab.plan(**asked, trip_hours=middle["hours"])
    for key in ("low", "median", "high"):
        assert middle[key] == pytest.approx(trip[f"trip_{key}"])
    assert by_hours[-1]["hours"] >= 2 * trip["n0"] / trip["rounds_per_hour"]


@pytest.mark.long
def test_a_notebooks_results_go_straight_into_data_frames():
    """A notebook may run a cell on any thread."""
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(lab.simulate, count="hi-lo", hands=200_000, seed=1).result()
    nets = pd.DataFrame(report["distribution"])
    assert (nets.net * nets.frequency).sum() == pytest.approx(report["mean"])
    assert pd.DataFrame(report["by_count"]).set_index("count").bet[4] == 8
    plans = pd.DataFrame(lab.plan(bankroll=1000, hands=1e6)["plans"])
    assert list(plans.way) == ["every round", "back-counting"]
    with pytest.raises(SettingError, match="nearest is bankroll"):
        lab.simulate(bankrol=1)


@pytest.mark.long
def test_json_has_the_keys_that_the_docs_list():
    answer = json.loads(upcard("plan", "--bankroll=20000", "--hands=1e6", "--json").stdout)
    page = (ROOT / "docs/counters/plan.md").read_text().partition("| Key |")[2]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", page, re.MULTILINE)))
    assert len(listed) > 15 and [key for key in listed if answer[key] is None] == [
        "enter_at",
        "leave_below",
    ]
