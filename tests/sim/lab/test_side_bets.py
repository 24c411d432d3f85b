"""Side bets in the lab, against exact values. `test_against_the_dealer.py` has more."""

import json
from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from tests.support.server import upcard
from tests.support.side_bets.simulated_side_bets import BETS
from tests.support.talk import fixed_chart, table_settings
from tests.support.twins import naive_side_bets as naive
from upcard import lab
from upcard.queries.side_question import SideQuestion, answer_side
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.lab.summary import summary
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol import SettingError
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.bet import Needs
from upcard_protocol.side_bets.built_in import text_of
from upcard_protocol.side_bets.settings import bet_of

MIMIC = fixed_chart(lambda total: -18 < total < 17)
ALWAYS_HITS = fixed_chart(lambda total: True)
HI_LO = Count(**COUNTS["hi-lo"], sit_out_below=-2)
# Every line comes up often from this shoe.
FEW = [card for card in naive.DECK if card[0] in "A239K" and card[1] in "HDS"] * 2 + ["QH"] * 8
SMALL_SHOE = {"decks": 8, "removed_cards": naive.all_but(FEW, 8), **naive.pay_settings()}


def run(rounds, table, chart=MIMIC, count=None, seed=1, **options):
    engine = Lab(table_settings(**table), LabOptions(**options), chart, chart, count)
    found = engine.play(rounds, seed)
    return found, summary(found, engine, count, spread=0)


def by_bet(report):
    return {row["bet"]: row for row in report["by_side_bet"]}


@pytest.mark.parametrize(
    "game",
    [{"decks": 0}, {"decks": 1}, {"enhc": True, "h17": False}, {"game": "spanish-21"}],
    ids=str,
)
@pytest.mark.long
def test_off_the_top_every_bet_has_its_exact_edge(game):
    rounds = 200_000
    table = game | {"shuffle": True, "error_standard_deviations": 4}
    _, report = run(rounds, table, side=list(BETS.values()), luck_free=True)
    for name, found in by_bet(report).items():
        exact = answer_side(SideQuestion(bet=BETS[name], **game))
        raw_margin = 4 * sqrt(exact.variance / rounds)
        assert found["net"] / rounds == pytest.approx(exact.ev, abs=raw_margin), name
        assert found["edge"] == pytest.approx(exact.ev, abs=found["margin"] + 1e-9), name
        # No luck at all is left in a bet on the first cards, nor any in an infinite shoe.
        is_exact = bet_of(BETS[name]).needs < Needs.WHOLE_HAND or game.get("decks") == 0
        assert found["margin"] < (1e-7 if is_exact else raw_margin / 2), name


@pytest.mark.parametrize("bet", naive.PAYS)
@pytest.mark.parametrize(
    ("rules", "seats", "spots"), [("ahc", 1, 1), ("enhc", 1, 1), ("ahc", 3, 2)]
)
@pytest.mark.long
def test_from_a_small_shoe_the_result_has_the_exact_mean_and_variance(bet, rules, seats, spots):
    exact = answer_side(SideQuestion(bet=bet, **SMALL_SHOE))
    table = SMALL_SHOE | {"shuffle": True, "rules": rules}
    # As she always busts, under enhc the dealer would never need his second card.
    _, report = run(400_000, table, ALWAYS_HITS, side=bet, seats=seats, spots=spots)
    assert report["side_waged"] == 400_000 * spots
    assert report["side_edge"] == pytest.approx(float(report["side_net"] / report["side_waged"]))
    margin = 3 * sqrt(exact.variance / (400_000 * spots))
    assert report["side_margin"] == pytest.approx(margin, rel=0.1)
    assert report["side_edge"] == pytest.approx(exact.ev, abs=margin * 4 / 3)


@pytest.mark.parametrize("rules", ["ahc", "enhc"])
@pytest.mark.long
def test_taking_the_luck_out_adds_no_bias_even_as_the_shoe_runs_out(rules):
    table = SMALL_SHOE | {"rules": rules, "penetration": 1, "burnt_cards": 2}
    options = {"side": list(BETS.values()), "side_from": 0, "side_stake": 3, "seats": 2}
    count = Count(tags="1 3 3 0 0 0 0 0 0 -3", true_count=True)  # It is balanced for this shoe.
    raw, _ = run(500_000, table, count=count, **options)
    found, report = run(500_000, table, count=count, luck_free=True, **options)
    assert found.tally == raw.tally and 0.3 < report["side_played"] < 0.8
    assert raw.shoes.y * 1000 == pytest.approx(raw.tally.net)
    assert found.shoes.mean == pytest.approx(raw.tally.mean, abs=raw.shoes.margin(4))
    for name, adjusted, plain in zip(BETS, found.sides, raw.sides, strict=True):
        margin = plain.shoes.margin(4) + 1e-9
        assert adjusted.shoes.mean == pytest.approx(plain.shoes.mean, abs=margin), name


@pytest.mark.parametrize("luck_free", [False, True])
def test_a_count_that_tells_cards_of_one_value_apart_gains_by_it(luck_free):
    """Her count is the black sevens that have gone, less the red ones."""
    bet = 'name = "red-7"\nlines.red = { pays = 20, first.cards = "7H/7D" }'
    count = Count(tags="0 0 0 0 0 0 1 0 0 0", red_sevens=-1, true_count=False, ramp="flat")
    options = {"side": bet, "luck_free": luck_free}
    _, report = run(50_000, {"decks": 1}, count=count, **options)
    edges = {row["count"]: row["side_edge"] for row in report["by_count"]}
    assert edges[-2] == pytest.approx(-1) and edges[2] > 0.1


def test_bets_that_win_together_have_the_variance_of_their_sum():
    """From these cards every main bet is a push."""
    cards = ["TH"] * 8 + ["JH", "QH", "QD", "KS"] * 2
    table = {"decks": 8, "removed_cards": naive.all_but(cards, 8), "shuffle": True}
    table |= naive.pay_settings()
    stakes = {"21-plus-3": 1, "perfect-pairs": 3}
    _, report = run(100_000, table, side=list(stakes), side_stake=stakes, distribution=True)

    def net(bet, deal):
        return stakes[bet] * naive.PAYS[bet].get(naive.LINE_OF[bet](*deal, None), -1)

    nets = Counter(sum(net(bet, deal) for bet in stakes) for deal in permutations(cards, 3))
    found = {row["net"]: row["frequency"] for row in report["distribution"]}
    exact = {net: times / nets.total() for net, times in nets.items()}
    assert found == pytest.approx(exact, abs=4 * sqrt(0.25 / 100_000))


def test_the_side_keys_are_for_all_her_bets_together():
    stakes = {"side_stake": "buster:4,lucky-ladies:6", "side_from": "lucky-ladies:1,buster:-1"}
    _, report = run(20_000, {}, count=HI_LO, side="buster,lucky-ladies", spots=2, **stakes)
    buster, ladies = report["by_side_bet"]
    assert report["side_bet"] == "buster, lucky-ladies"
    assert report["side_played"] == buster["played"] > ladies["played"] > 0
    assert ladies["waged"] == pytest.approx(2 * 6 * 20_000 * ladies["played"])
    assert report["side_waged"] == buster["waged"] + ladies["waged"]
    assert report["side_net"] == buster["net"] + ladies["net"]
    assert report["side_edge"] == pytest.approx(float(report["side_net"] / report["side_waged"]))
    assert ladies["win_rate"] == pytest.approx(100 * ladies["net"] / 20_000)
    at_0 = {row["bet"]: row["stake"] for row in report["side_by_count"] if row["count"] == 0}
    assert at_0 == {"buster": 4, "lucky-ladies": 0}


@pytest.mark.long
def test_a_bet_on_the_dealers_hand_has_its_edge_at_counts_where_it_is_not_staked():
    def edges(side_from):
        options = {"side": "buster", "side_from": side_from, "luck_free": True}
        _, report = run(400_000, {}, ALWAYS_HITS, HI_LO, **options)
        by_count = {row["count"]: row["side_edge"] for row in report["by_count"]}
        return [by_count[at] for at in range(-2, 3)], report

    (staked, _), (watched, report) = edges(-60), edges(60)
    assert report["side_waged"] == 0
    assert watched == pytest.approx(staked, abs=0.004)  # Their standard error is under 0.001.


def test_a_counter_sees_the_edge_at_every_count_and_stakes_it_from_one():
    options = {"side": "lucky-ladies", "side_from": 8, "side_stake": 5, "luck_free": True}
    _, report = run(300_000, {}, count=HI_LO, **options)
    by_count = {row["count"]: row for row in report["by_count"]}
    edges = [by_count[at]["side_edge"] for at in range(-8, 12)]
    assert edges == sorted(edges) and edges[0] < -0.4 and edges[-1] > 0.1
    assert [by_count[at]["side_stake"] for at in (-5, 7, 8, 9)] == [0, 0, 5, 5]
    assert report["side_edge"] > report["side_margin"] > 0
    assert report["side_waged"] == pytest.approx(5 * 300_000 * report["side_played"])


def test_a_bet_that_is_never_staked_has_no_edge():
    _, report = run(200, {}, count=HI_LO, side="21-plus-3", side_from=60)
    assert (report["side_waged"], report["side_edge"], report["side_margin"]) == (0, None, None)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"side": "ladies"}, "'ladies' is not one of"),
        ({"side_stake": 5}, "side_stake: it needs a side bet"),
        ({"side": "21+3", "side_from": 2}, "side_from: it needs a count"),
        ({"side": "21+3", "side_stake": 9, "max_bet": 5}, "stakes from 1 to 5"),
        ({"side": "21+3", "flat_bet": True}, "flat_bet: it never asks"),
    ],
)
def test_settings_that_make_no_sense(values, cause):
    with pytest.raises(SettingError, match=cause):
        SimulateSettings.read(Given(*pair) for pair in values.items())


@pytest.mark.long
def test_a_bet_that_is_too_intricate_is_refused_by_name():
    bet = 'name = "hard"\nlines.two = { pays = 5, player_and_dealer.pairs = 2 }'
    with pytest.raises(SettingError, match="side: hard: it tells too many hands apart"):
        run(100, {}, side=["buster", bet])


@pytest.mark.long
def test_the_command_resumes_from_a_checkpoint_and_refuses_another_bet(tmp_path):
    flags = ["--side", "21-plus-3", "--count", "hi-lo", "--side-from", 1, "--seed", 1, "--json"]

    def report(*more):
        found = json.loads(upcard("simulate", *flags, *more).stdout)
        return found | {"rounds_per_second": 0}

    saved = ["--checkpoint", tmp_path / "run.json"]
    report("--hands", 2_000_000, *saved)
    assert report("--hands", 2_001_000, *saved) == report("--hands", 2_001_000)
    other = upcard("simulate", *flags, *saved, "--pays-21-plus-3", "flush:5")
    assert "it is of another run: pays_21_plus_3" in other.stderr


@pytest.mark.long
def test_bets_from_files_give_one_report_however_the_run_is_cut_up(tmp_path):
    mine = tmp_path / "my bet.toml"
    mine.write_text(text_of("buster").replace('"buster"', '"mine"'))
    values = {"side": [mine, "21+3"], "side_stake": {"mine": 2}, "count": "hi-lo", "seed": 1}

    def report(**more):
        return lab.simulate(**values, **more) | {"rounds_per_second": 0}

    saved = tmp_path / "run.json"
    report(hands=2_000_000, checkpoint=saved)
    whole = report(hands=2_001_000, workers=2)
    assert report(hands=2_001_000, checkpoint=saved, workers=1) == whole
    assert [row["waged"] for row in whole["by_side_bet"]] == [4_002_000, 2_001_000]
    mine.write_text(mine.read_text().replace("250", "200"))
    with pytest.raises(SettingError, match="it is of another run: side has changed"):
        report(hands=2_001_000, checkpoint=saved)


@pytest.mark.long
def test_the_bot_command_and_a_run_at_the_real_dealer_stake_alike(server):
    flags = ["--side", "lucky-ladies", "--side-from", 1, "--count", "hi-lo", "--side-stake", 2]
    flags += ["--side-bets", "lucky-ladies", "--hands", 300, "--seed", 3, "--json"]
    remote = json.loads(upcard("bot", "--url", server.tcp_url, *flags).stdout)
    local = json.loads(upcard("simulate", "--credit", 1e6, *flags).stdout)
    assert 0 < remote["side_waged"] < 600
    for key in ("side_waged", "side_net", "bankroll"):
        assert remote[key] == local[key]
