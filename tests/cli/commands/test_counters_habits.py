"""Back-counting, a second spot and the rest, through the commands that take them."""

import json

import pytest

from tests.support.flags import flags
from upcard.cli.commands.bot import bot
from upcard.cli.commands.indices import indices
from upcard.cli.commands.simulate import simulate
from upcard.files.counts import CountSettings
from upcard_protocol.mistake import Mistake

BACK_COUNTER = {"count": "hi-lo", "enter_at": 2, "leave_below": 0, "two_spots_from": 3}
HABITS = {
    "enter_at": 1,
    "two_spots_from": 4,
    "deck_estimate": "half",
    "rounding": "truncate",
    "starting_count": "1/deck",
    "ace_side_count": 1.5,
}


@pytest.fixture
def report_of(capsys):
    def run(**values):
        simulate(json=True, flags=flags(**{"seed": 1, "hands": 100_000, "workers": 1} | values))
        return json.loads(capsys.readouterr().out) | {"rounds_per_second": 0}

    return run


def test_a_back_counters_report_is_of_the_rounds_that_she_bet_in(report_of):
    report = report_of(**BACK_COUNTER, decks=8, penetration=0.5, side="21+3", side_from=1)
    rows = {row["count"]: row for row in report["by_count"]}
    assert (rows[-1]["played"], rows[2]["played"]) == (0, 1)
    assert 0 < rows[0]["played"] < rows[1]["played"] < 1
    assert (rows[2]["spots"], rows[3]["spots"]) == (1, 2)

    def total(each):
        return sum(row["frequency"] * row["played"] * each(row) for row in rows.values())

    # Counts that are too rare to be listed leave a little out.
    assert total(lambda row: 1) == pytest.approx(report["played"], abs=2e-4)
    bets = total(lambda row: row["bet"] * row["spots"])
    assert bets == pytest.approx(report["average_bet"] * report["played"], abs=5e-3)
    stakes = total(lambda row: row["side_stake"] * row["spots"])
    assert stakes == pytest.approx(report["side_waged"] / report["hands"], abs=4e-4)
    assert total(lambda row: row["side_stake"]) == pytest.approx(report["side_played"], abs=2e-4)
    assert report["side_net"] == pytest.approx(report["side_edge"] * report["side_waged"])


def test_her_kelly_ramp_gives_its_score_when_she_plays_it(report_of):
    report = report_of(**BACK_COUNTER, hands=1e6)
    played = report_of(**BACK_COUNTER, hands=1e6, ramp=report["kelly_ramp"])
    assert played["score"] == pytest.approx(report["kelly_score"], rel=1e-4)
    assert played["score"] > 0


def test_one_who_never_comes_in_has_a_report(report_of):
    report = report_of(count="ace-five", enter_at=60, leave_below=-60, hands=1000)
    assert (report["played"], report["mean"], report["score"]) == (0, 0, 0)


def test_a_moved_start_with_moved_numbers_is_the_same_count(report_of):
    usual = report_of(count="ko", ramp="-1:2,3:8", insure_at=3)
    moved = report_of(count="ko", ramp="19:2,23:8", insure_at=23, starting_count=0)
    assert (moved["mean"], moved["variance"]) == (usual["mean"], usual["variance"])


def test_a_moved_start_with_the_usual_ramp_is_refused():
    with pytest.raises(Mistake, match="give --ramp in your own numbers"):
        simulate(flags=flags(count="ko", starting_count=0, hands=100))


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"count": "hi-lo", "indices": "illustrious-18", "minimum_bet": 25},
        {**BACK_COUNTER, "seats": 3, "side": "perfect-pairs", "always_insure": True},
        {"spots": 2, "luck_free": True, "blackjack_pays": 1.2},
        {"count": "red-7", "credit": 1e6, "side": "21+3", "hands": 500},
        {"cards": "AS,9D,KH", "hands": 50},
    ],
)
def test_the_distribution_has_the_reports_mean_and_variance(report_of, values):
    report = report_of(distribution=True, **values)
    nets = {row["net"]: row["frequency"] for row in report["distribution"]}
    rounds = report["hands"]
    assert list(nets) == sorted(nets) and len(nets) == len(report["distribution"])
    assert sum(nets.values()) == pytest.approx(1)
    mean = sum(net * share for net, share in nets.items())
    variance = sum((net - mean) ** 2 * share for net, share in nets.items()) * rounds / (rounds - 1)
    assert (mean, variance) == pytest.approx((report["mean"], report["variance"]), rel=1e-9)


@pytest.mark.parametrize("engine", [{}, {"credit": 1e6}])
def test_a_reports_margin_allows_for_her_spread(report_of, monkeypatch, engine):
    run = {"count": "hi-lo", "ramp": "1:5", "luck_free": True, "hands": 400} | engine
    allowing = report_of(**run)["adjusted_margin"]
    monkeypatch.setattr("upcard_protocol.reports.margins._RICH_SHOE", 0)
    assert allowing - report_of(**run)["adjusted_margin"] == pytest.approx(0.2 * 9 * 4 / 400)


@pytest.mark.parametrize("name", HABITS)
@pytest.mark.long
def test_a_changed_habit_is_another_experiment(report_of, tmp_path, name):
    run = {"count": "zen", "hands": 100, "checkpoint": tmp_path / "run.json"}
    report_of(**run)
    report_of(**run, rounding="floor", deck_estimate="exact")
    with pytest.raises(Mistake, match=f"another run: {name}"):
        report_of(**run, **{name: HABITS[name]})


@pytest.mark.long
def test_a_back_counters_checkpoint_resumes(report_of, tmp_path):
    run = BACK_COUNTER | {"distribution": True, "side": "21+3", "hands": 2.1e6}
    first = report_of(**run, checkpoint=tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["mark"]["chunks"] == 1
    assert report_of(**run, checkpoint=tmp_path / "run.json") == first


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"spots": 2}, "she has 2 spots at every count"),
        ({"seats": 7}, "needs a free seat"),
        ({"credit": 100}, "needs two seats, and a bot has one"),
    ],
)
def test_a_second_spot_that_cannot_be_played_is_refused(report_of, values, cause):
    with pytest.raises(Mistake, match=cause):
        report_of(**BACK_COUNTER, **values)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (BACK_COUNTER, "--spot 1 and --spot 2"),
        (BACK_COUNTER | {"spot": 2}, "for a shared table"),
    ],
)
def test_one_bot_never_plays_one_spot_of_two_in_silence(server, values, cause):
    with pytest.raises(Mistake, match=cause):
        bot(url=server.tcp_url, flags=flags(**values))


def test_a_flags_thresholds_replace_those_of_a_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'tags = "-1 1 1 1 1 1 0 0 0 -1"\nenter_at = 3\nleave_below = 2\nrounding = "round"'
    )
    assert CountSettings(count=file, sit_out_below=0).system().thresholds == (0, 0)
    assert CountSettings(count=file, enter_at=1).system().thresholds == (1, 1)
    assert CountSettings(count=file, leave_below=0).system().thresholds == (3, 0)
    assert CountSettings(count=file, rounding="floor").system().rounding == "floor"


def derived(tmp_path, **values):
    file = tmp_path / "mine.toml"
    indices(flags=flags(**{"decks": 2, "shoes": 50, "seed": 1, "output": file} | values))
    return CountSettings(count=file).system()


@pytest.mark.long
def test_derived_indices_come_with_the_habits_that_they_are_for(tmp_path):
    found = derived(tmp_path, count="zen", **HABITS)
    assert found.written() == CountSettings(count="zen", **HABITS).system().written()


@pytest.mark.long
def test_a_moved_start_moves_every_derived_index_and_the_ramp(tmp_path):
    usual = derived(tmp_path, count="red-7")
    moved = derived(tmp_path, count="red-7", starting_count=6)
    assert (usual.red_sevens, usual.start(2)) == (1, -400)
    assert moved.indices.written() == {key: at + 10 for key, at in usual.indices.written().items()}
    assert str(moved.ramp) == "10:2 12:4 15:8 18:12"
