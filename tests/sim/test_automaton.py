"""Off its automaton the simulator is several times slower, and nothing else would show it."""

import pytest

from tests.support.talk import table_settings
from upcard.exact import basic_strategy
from upcard.sim import automaton
from upcard.sim.lab import Lab
from upcard.sim.plan import Plan
from upcard.sim.study import Study
from upcard_protocol.counts import COUNTS, Count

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
COUNTER = Count(**COUNTS["hi-lo"], indices="illustrious-18", sit_out_below=-2)


@pytest.mark.parametrize("rules", USUAL_GAMES)
def test_a_usual_game_has_an_automaton_with_room_to_spare(rules):
    settings = table_settings(rules=rules, always_insure="ls" in rules)
    chart = basic_strategy(settings.rules).chart
    for run in Plan(settings, chart), Lab(settings, Study(), chart, chart, COUNTER):
        assert run.derived.exists
        assert len(run.derived.automaton.rounds) < 0.8 * automaton.MOST_STATES


def test_one_that_would_be_too_large_is_left_out_and_the_result_is_the_same(monkeypatch):
    settings = table_settings(rules="ls")
    chart = basic_strategy(settings.rules).chart
    tabulated = Plan(settings, chart)
    monkeypatch.setattr(automaton, "MOST_STATES", 100)
    card_by_card = Plan(settings, chart)
    assert not card_by_card.derived.exists
    assert card_by_card.play(20_000, state=1) == tabulated.play(20_000, state=1)
