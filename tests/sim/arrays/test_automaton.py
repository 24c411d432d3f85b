"""Off its automaton the simulator is several times slower, and nothing else would show it."""

import random

import pytest

from tests.support.simulating.compiled_games import COMPILED_GAMES
from tests.support.talk import fitted, random_game_chart, table_settings
from upcard.exact import basic_strategy
from upcard.sim.arrays import automaton
from upcard.sim.flat import FlatRun
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.counting.index_sets import ILLUSTRIOUS_18

USUAL_GAMES = [
    "h17",
    "s17 ls rsa hsa 6:5",
    "es do9 ndas 1decks",
    "enhc s17 es10",
    "push22 tieslose win21 winbj",
    "rsa push22 freedouble9-11 freesplit1-9",
    "charlie5 dany rescue ls",
    "enhc obo redouble rescue",
    pytest.param("charlie7 dany redouble rescue push22 win21 es", marks=pytest.mark.long),
]
COUNTER = Count(**COUNTS["hi-lo"], indices=ILLUSTRIOUS_18, sit_out_below=-2)
BLIND_COUNTER = Count(**COUNTS["hi-lo"], indices={"10 none double": -3}, sit_out_below=-2)


def runs_of(settings):
    chart = basic_strategy(settings.rules).chart
    count = BLIND_COUNTER if settings.rules.facedown else COUNTER
    return FlatRun(settings, chart), Lab(settings, LabOptions(), chart, chart, count)


def has_automaton(run):
    return bool(len(run.automaton.after))


@pytest.mark.parametrize("rules", USUAL_GAMES)
@pytest.mark.long
def test_usual_rules_have_one(rules):
    assert all(
        map(has_automaton, runs_of(table_settings(rules=rules, always_insure="ls" in rules)))
    )


@pytest.mark.parametrize("game", COMPILED_GAMES)
@pytest.mark.long
def test_so_has_every_game_of_one_hand(game):
    settings = table_settings(game=game)
    for run in runs_of(settings):
        assert has_automaton(run) != settings.rules.switching


def test_one_of_too_many_steps_is_left_out(monkeypatch):
    """No game in these tests has so many, so the limit is lowered."""
    monkeypatch.setattr(automaton, "MOST_STEPS", 1000)
    assert not any(map(has_automaton, runs_of(table_settings())))


TABLES = [
    {},
    {"decks": 1, "penetration": 1, "burnt_cards": 3, "rules": "s17 ls rsa"},
    {"decks": 2, "rules": "charlie5 dany rescue redouble push22", "always_insure": True},
    {"decks": 2, "penetration": 0.6, "penetration_sigma": 0.2, "rules": "es enhc"},
    {"decks": 1, "shuffle": True, "rules": "ls holesize"},
    *(
        pytest.param(table, marks=pytest.mark.long)
        for table in (
            {"decks": 4, "dealer_draws_even_if_player_busted": True},
            *({"game": game} for game in COMPILED_GAMES if game != "switch"),
        )
    ),
]


def both_ways(run, rounds):
    assert has_automaton(run)
    by_card = run.play(rounds, state=1)
    run.automaton = automaton.no_automaton()
    return by_card, run.play(rounds, state=1)


def random_chart_for(settings):
    return fitted(random_game_chart(random.Random(1)), settings.rules)


@pytest.mark.parametrize("table", [*TABLES, {"decks": 0}, {"cards": "8 XX 8"}], ids=str)
def test_it_plays_a_flat_bet_as_the_round_does(table):
    settings = table_settings(**table)
    by_card, by_round = both_ways(FlatRun(settings, random_chart_for(settings)), 100_000)
    assert by_card == by_round


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.long
def test_it_plays_a_counter_as_the_round_does(table):
    settings = table_settings(**table)
    others = basic_strategy(settings.rules).chart
    count = BLIND_COUNTER if settings.rules.facedown else COUNTER
    options = LabOptions(distribution=True, lifetime=1000)
    lab = Lab(settings, options, random_chart_for(settings), others, count)
    by_card, by_round = both_ways(lab, 100_000)
    assert by_card == by_round
