"""`upcard count`, against published figures and against play."""

import json
import tomllib

import pytest

from tests.support.server import upcard
from upcard import exact, lab
from upcard.files.counts import CountSettings
from upcard.studies.count import effects
from upcard.studies.count.tags import correlation_of
from upcard_protocol import SettingError
from upcard_protocol.rules.rules import Rules

long = pytest.mark.long
# The betting correlation, the playing efficiency and the insurance correlation, for one deck.
PUBLISHED = {
    "hi-lo": (0.97, 0.51, 0.76),
    "ko": (0.98, 0.55, 0.78),
    "hi-opt-1": (0.88, 0.61, 0.85),
    "hi-opt-2": (0.91, 0.67, 0.91),
}
ONE_DECK = "1decks s17 ndas"
KINGS = '{name="kings",lines={any={pays=5,player.has="K"}}}'
RED = '{name="red",lines={any={pays=3,upcard.suit="H"}}}'


def correlations(name, **habits):
    rules = Rules.parse(ONE_DECK)
    count = CountSettings(count=name, **habits).system()
    betting = effects.tags_of(count, rules, for_bets=True), effects.of_the_main_bet(rules).by_card
    insurance = effects.tags_of(count, rules, for_bets=False), effects.on_insurance(rules)
    return correlation_of(*betting), correlation_of(*insurance)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_correlations_are_the_published_ones(name):
    betting, insurance = correlations(name)
    assert betting == pytest.approx(PUBLISHED[name][0], abs=0.01)
    assert insurance == pytest.approx(PUBLISHED[name][2], abs=0.005)


def test_a_red_seven_is_not_half_a_point_on_every_seven():
    red, halves = correlations("red-7"), correlations("-1 1 1 1 1 1 0.5 0 0 -1")
    shrinks = ((41 - 2**2 / 52) / (42 - 2**2 / 52)) ** 0.5  # by the sums of their squares
    assert red == pytest.approx([shrinks * each for each in halves])


def test_an_ace_side_count_helps_her_bets_and_not_her_insurance():
    betting, insurance = correlations("hi-opt-2", ace_side_count=2)
    assert betting == pytest.approx(correlations("-2 1 1 2 2 1 1 0 0 -2")[0])
    assert insurance == correlations("hi-opt-2")[1]


def test_a_constant_on_every_tag_changes_nothing():
    assert correlations("0 2 2 2 2 2 1 1 1 0") == pytest.approx(correlations("hi-lo"))


def test_a_bet_on_a_rank_gets_tags_by_rank(tmp_path):
    found = lab.count("hi-lo", bet=KINGS, level=1, balanced=False, output=tmp_path / "kings.toml")
    best = found["best"]
    assert (best["by"], best["correlation"]) == ("rank", pytest.approx(1))
    assert {rank: tag for rank, tag in best["tags"].items() if tag} == {"K": -1}
    assert best["correlation_by_value"] == pytest.approx((36 / 48 / 4) ** 0.5)
    assert found["counts"][1]["tags"] == [0] * 9 + [-1]
    assert found["playing_efficiency"] is None and found["reasons"]["playing_efficiency"]
    assert tomllib.loads((tmp_path / "kings.toml").read_text())["tags"] == [0] * 12 + [-1]


def test_a_bet_on_suits_gets_tags_by_suit(tmp_path):
    best = lab.count(bet=RED, level=3, output=tmp_path / "red.toml")["best"]
    assert (best["by"], best["tags"]["5H"], best["tags_by_value"]) == ("card", -3, None)
    tags = tomllib.loads((tmp_path / "red.toml").read_text())["tags"]
    assert tags == {"clubs": 1, "diamonds": 1, "hearts": -3, "spades": 1}


@pytest.mark.parametrize(
    ("bet", "game"), [(KINGS, "spanish-21"), (RED, "spanish-21"), ("royal-match", None)]
)
def test_the_file_reads_back_to_the_same_tags(tmp_path, bet, game):
    found = lab.count(bet=bet, game=game, level=3, output=tmp_path / "best.toml")
    again = lab.count(tmp_path / "best.toml", bet=bet, game=game)
    assert again["tags"] is None and again["named_tags"] == found["named_tags"]
    assert again["betting_correlation"] == pytest.approx(found["best"]["correlation"])
    assert again["true_count"]


@pytest.mark.parametrize("study", [lab.count, lab.indices, lab.ceiling])
def test_a_study_that_sees_only_values_refuses_tags_by_rank(study):
    with pytest.raises(SettingError, match="count: its tags go by rank or suit"):
        study(count="0 1 1 1 0 0 0 0 0 0 -1 -1 -1")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"count": "hi-low"}, "is not one of"),
        ({"decks": 0}, "infinite shoe"),
        ({"game": "siete-y-medio"}, "a count is for blackjack"),
        ({"bet": "buster", "game": "switch"}, "this game deals four"),
        ({"bet": "perfect-pairs"}, "every card has the same effect"),
        ({"bet": "buster", "spread": 8}, "spread: a side bet's"),
        ({"output": "best.toml"}, "add --level"),
        ({"level": 2, "ace_side_count": 2}, "count the aces already"),
        ({"game": "double-exposure", "insure_at": 3}, "offers no insurance"),
    ],
)
def test_what_cannot_be_judged_is_refused(settings, cause):
    with pytest.raises(SettingError, match=cause):
        lab.count(**settings)


def test_the_command_takes_counts_in_every_form():
    counts = "ko", "-1,1,1,1,1,1,0,0,0,-1", "--count", "zen", "--bet", "over-13"
    found = json.loads(upcard("count", *counts, "--json").stdout)
    assert found == lab.count("ko", [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], count="zen", bet="over-13")
    assert [row["count"] for row in found["counts"]] == [*counts[:2], "zen"]


@long
def test_the_playing_efficiencies_are_the_published_ones():
    rows = lab.count(*PUBLISHED, rules=ONE_DECK, hands=1e6)["counts"]
    for row, (_, published, _) in zip(rows, PUBLISHED.values(), strict=True):
        assert row["true_count_efficiency"] == pytest.approx(published, abs=0.05)
        assert (row["playing_efficiency"] < row["true_count_efficiency"]) == (row["count"] == "ko")


@long
def test_the_best_tags_file_wins_its_score_in_the_simulator(tmp_path):
    game, path = {"decks": 2, "rules": "s17"}, tmp_path / "best.toml"
    found = lab.count(level=1, spread=6, hands=2e6, output=path, **game)
    assert tomllib.loads(path.read_text())["ramp"] == found["ramp"]
    assert found["ramp"].endswith(":6") and found["edge"] == exact.round_ev("2decks s17").ev
    report = lab.simulate(count=path, luck_free=True, hands=4e6, seed=7, **game)
    assert report["score"] == pytest.approx(found["score"], abs=1.7 * found["score_margin"])


@long
def test_a_game_without_insurance_says_so_in_80_columns():
    game = "--decks", 1, "--insurance-pays", "none", "--hands", "1e6"
    done = upcard("count", *game, env={"COLUMNS": "80"})
    assert "No insurance correlation: this table offers no insurance" in done.stdout
    assert "SCORE" in done.stdout and max(map(len, done.stdout.splitlines())) <= 80
