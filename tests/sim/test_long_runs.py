"""Each check allows four standard errors, which chance exceeds once in 16,000 times."""

import random
from math import hypot

import pytest

from tests.support.simulating.compiled_games import COMPILED_GAMES
from tests.support.simulating.long_runs import total_of_run
from tests.support.talk import (
    FIXED_STRATEGIES,
    dealt,
    random_chart,
    random_game_chart,
    random_game_rules,
    random_rules,
    table_settings,
)
from upcard.exact import basic_strategy, hand_ev, round_ev
from upcard.sim.flat import FlatRun
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.workers.chunks import CHUNK
from upcard_protocol import Rules
from upcard_protocol.reports.report import Tally
from upcard_protocol.rules.rule_card import rule_card

MANUAL = FIXED_STRATEGIES["manual"][0]


def simulated(chart, workers=2, **values):
    plan = FlatRun(table_settings(**{"seed": 1} | values), chart)
    return total_of_run(plan, workers)


def near(tally, truth, slack=0.0):
    return tally.mean == pytest.approx(truth, abs=tally.error(4) + slack)


@pytest.mark.parametrize("name", FIXED_STRATEGIES)
@pytest.mark.parametrize(("column", "decks"), [(1, 1), (2, 6), (3, 0)])
@pytest.mark.long
def test_a_fixed_strategy_earns_its_exact_value(name, column, decks):
    row = FIXED_STRATEGIES[name]
    assert near(simulated(row[0], decks=decks, shuffle=True, hands=2e7), row[column])


@pytest.mark.parametrize(("rules", "truth"), [("s17", -0.00427), ("h17", -0.00641)])
@pytest.mark.long
def test_the_cut_card_costs_what_it_is_known_to(rules, truth):
    chart = basic_strategy(Rules.parse(rules)).chart
    assert near(simulated(chart, rules=rules, hands=4e8), truth, slack=1e-5)


def test_the_variance_is_the_published_one():
    chart = basic_strategy(Rules.parse("s17 ls rsa")).chart
    assert simulated(chart, rules="s17 ls rsa", hands=5e7).variance == pytest.approx(
        1.303, abs=0.002
    )


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.long
def test_any_chart_under_any_rules_earns_its_exact_value(seed):
    rng = random.Random(seed)
    table, chart = random_rules(rng) | {"decks": rng.choice([0, 1, 2, 8])}, random_chart(rng)
    truth = round_ev(table_settings(**table).rules, strategy=chart).ev
    assert near(simulated(chart, **table, shuffle=True, hands=1e7), truth)


def test_insurance_costs_its_exact_value():
    exact = round_ev(Rules(decks=1), strategy=MANUAL)
    tally = simulated(MANUAL, decks=1, shuffle=True, always_insure=True, hands=2e7)
    assert near(tally, exact.ev + exact.insurance / 13)


@pytest.mark.parametrize(("cards", "move"), [("6 5 5", "double"), ("9 6 9", "split")])
def test_arranged_cards_come_out_of_the_shoe(cards, move):
    first, upcard, second = map(int, cards.split())
    chart = basic_strategy(Rules(decks=1)).chart
    truth = hand_ev([first, second], upcard, Rules(decks=1)).moves[move]
    # A split hand is played by the chart, and so a little worse than is possible.
    assert near(simulated(chart, decks=1, cards=cards, hands=4e6), truth, 0.001 * (move == "split"))


def test_removed_cards_are_out_of_every_shoe():
    truth = round_ev(Rules(), [4, 4, 4, 4, 0, 4, 4, 4, 4, 16], MANUAL).ev
    assert near(simulated(MANUAL, decks=1, removed_cards="5 5 5 5", shuffle=True, hands=1e7), truth)


@pytest.mark.parametrize(
    "shoe",
    [
        {"penetration": 1},
        {"penetration": 0.9, "burnt_cards": 3},
        {"penetration": 0.4, "penetration_sigma": 0.3},
    ],
)
@pytest.mark.long
def test_a_tiny_shoe_is_cut_and_emptied_as_the_dealers_is(shoe):
    """With thirteen cards, how the shoe ends moves the result by whole percents."""
    kept = {1, 4, 5, 6, 10, 11, 12, 13, 18, 19, 23, 24, 25}
    table = shoe | {"decks": 1, "removed_cards": [n for n in range(1, 53) if n not in kept]}
    ours, theirs = simulated(MANUAL, **table, hands=2e6), dealt(MANUAL, **table, hands=2e4, seed=1)
    assert ours.mean == pytest.approx(theirs.mean, abs=hypot(ours.error(4), theirs.error(4)))


def test_a_seed_gives_the_same_tally_with_any_number_of_workers():
    game = {"hands": 3 * CHUNK + 5, "cards": "8 6 8", "new_hand_reset_cards": False}
    tallies = [simulated(MANUAL, workers, **game) for workers in (1, 2, 5)]
    assert tallies[0] == tallies[1] == tallies[2] != simulated(MANUAL, **game, seed=2)
    assert tallies[0].hands == game["hands"]


def test_counters_hold_a_trillion_rounds_of_the_highest_bet():
    chunk, total = simulated(MANUAL, hands=1e6, minimum_bet=1e9), Tally()
    for _ in range(20):
        chunk += chunk
        total += chunk
    one = simulated(MANUAL, hands=1e6)
    assert total.hands > 10**12
    assert (total.mean, total.variance) == pytest.approx(
        (one.mean * 1e9, one.variance * 1e18), rel=1e-5
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long
def test_so_it_does_under_any_mix_of_the_games_rules(seed):
    rng = random.Random(seed)
    table = random_game_rules(rng) | {"decks": rng.choice([0, 2, 8])}
    chart = random_game_chart(rng)
    rules = table_settings(**table).rules
    truth = rule_card(rules).hands_dealt * round_ev(rules, strategy=chart).ev
    assert near(simulated(chart, **table, shuffle=True, hands=1e7), truth)


# These are the Wizard of Odds' and Wikipedia's, for each unit staked, but blackjack's is from
# hhoppe/blackjack. Where they give a range, this is its middle.
PUBLISHED_EDGES = {
    ("blackjack", "h17"): -0.00641,
    ("spanish-21", "h17"): -0.0077,
    ("spanish-21", "s17"): -0.00385,
    ("spanish-21", "redouble"): -0.0042,
    ("free-bet", "h17"): -0.0104,
    ("switch", "h17"): -0.0058,
    ("super-fun-21", "h17"): -0.0094,
    ("super-fun-21", "s17"): -0.0075,
}


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "words"), sorted({*PUBLISHED_EDGES, *((game, "h17") for game in COMPILED_GAMES)})
)
def test_a_games_chart_earns_its_published_edge_or_else_that_of_best_play(game, words):
    """0.08% covers the chart and the cut card. The run's own error is a twentieth of that."""
    one_deck = Rules(game=game).decks == 1  # Its cut card costs more, so it is dealt off the top.
    settings = table_settings(game=game, rules=words, seed=1, hands=6e6, shuffle=one_deck)
    chart = basic_strategy(settings.rules).chart
    lab = Lab(settings, LabOptions(luck_free=True), chart, chart, None)
    shoes = total_of_run(lab, 2).shoes
    expected = PUBLISHED_EDGES.get((game, words)) or round_ev(settings.rules).ev
    assert shoes.margin(1) / lab.hands_dealt(0) < 0.00004
    assert shoes.mean / lab.hands_dealt(0) == pytest.approx(expected, abs=0.0008)
