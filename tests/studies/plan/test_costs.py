"""A plan for a counter who makes mistakes, or keeps cover."""

import json
from math import log
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

from tests.support.server import upcard
from upcard import lab
from upcard_protocol import SettingError

HER_GAME = {"count": "hi-lo", "decks": 2, "rules": "s17", "min_bet": 10, "bankroll": 8000}
MISTAKES = {"counting_mistakes": "5%", "playing_mistakes": "2%"}
REAL = MISTAKES | {"cover": "usual"}


@pytest.mark.long
@pytest.mark.parametrize(
    "more", [{}, {"enter_at": 1, "leave_below": -1, "two_spots_from": 3}], ids=str
)
def test_each_row_is_what_the_simulator_finds_on_other_cards(more):
    settings = HER_GAME | more | {"ramp": "1:2,2:4,3:8"}
    plan = lab.plan(**settings, **REAL, hands=1e6)
    rows = plan["costs"]
    assert [row["play"] for row in rows] == ["clean", "with mistakes", "with mistakes and cover"]
    assert rows[0]["win_per_hour"] == lab.plan(**settings, hands=1e6)["win_per_hour"]
    for row, real in zip(rows, [{}, MISTAKES, REAL], strict=True):
        played = lab.simulate(**settings, **real, luck_free=True, hands=2e6, seed=1)
        margin = plan["win_margin"] + 100 * played["adjusted_margin"]
        assert row["win_per_hour"] == pytest.approx(played["win_rate"], abs=margin)
    assert 0 < rows[1]["cost_margin"] < rows[1]["cost_per_hour"] < rows[2]["cost_per_hour"]
    for key in ("win_per_hour", "score", "risk_of_ruin"):
        assert plan[key] == rows[-1][key]
    assert plan["deviation_per_hour"] == pytest.approx(10 * played["deviation"], rel=0.02)
    assert plan["average_bet"] == pytest.approx(played["average_bet"], rel=0.02)
    assert plan["played"] == pytest.approx(played["played"], rel=0.02)


@pytest.mark.long
def test_the_bets_keep_to_her_risk_under_cover():
    settings = HER_GAME | {"bankroll": 20_000, "hands": 1e6}
    clean = lab.plan(**settings)
    covered = lab.plan(**settings, cover="lower-after-loss", ramp=clean["ramp"])
    cleans_bets, best = covered["plans"][:2]
    assert not cleans_bets["meets_risk"]
    assert best["meets_risk"] and log(0.05) >= log(best["risk_of_ruin"]) > 1.3 * log(0.05)
    assert cleans_bets["average_bet"] > best["average_bet"]


@pytest.mark.long
def test_mistakes_that_leave_no_win_are_named_as_the_cause():
    flags = [f"--{name}={value}" for name, value in HER_GAME.items()]
    flags.append("--penetration=40%")  # Or she could still win by waiting for the highest counts.
    shown = upcard("plan", *flags, "--playing-mistakes=60%", "--hands=1e6").stdout
    assert "with mistakes. Played cleanly, the safest bets would win" in " ".join(shown.split())
    assert "The safest bets" in shown and "Cost/hour" in shown


@pytest.mark.long
def test_over_http(server):
    settings = HER_GAME | REAL | {"hands": 1e6}
    with urlopen(f"http://127.0.0.1:{server.http_port}/plan?{urlencode(settings)}") as reply:
        assert json.load(reply)["costs"] == lab.plan(**settings)["costs"] != []


def test_cover_is_not_planned_with_a_side_bet():
    with pytest.raises(SettingError, match=r"cover: .*side bet"):
        lab.plan(**HER_GAME, cover="usual", side="lucky-ladies")
