"""The form that `/openapi.json` describes must keep up with the rules."""

import re

import pytest

from upcard.host.offerings import Offerings
from upcard.net.openapi.rules_form import rules_form
from upcard_protocol.rules.house_rules import house_rules
from upcard_protocol.rules.rules import RULE_NAMES, WORDS, Rules

FORM = rules_form(Offerings())


def test_every_rule_has_a_field_or_a_checkbox():
    boxes = {WORDS[rule.word][0] for rule in house_rules()}
    assert {field.name for field in FORM.fields} | boxes == RULE_NAMES


def test_each_option_sets_its_own_field_and_the_first_is_the_default():
    for field in FORM.fields:
        for option in field.options:
            assert set(Rules.shorthands["rules"].expand(option.word)) == {field.name}
        if field.options:
            assert Rules.parse(field.options[0].word) == Rules()


@pytest.mark.parametrize("game", FORM.games, ids=lambda game: game.name)
def test_each_word_of_a_game_has_a_place_in_the_form(game):
    known = {option.word for field in FORM.fields for option in field.options}
    known |= {rule.word for rule in house_rules()}
    patterns = [field.pattern for field in FORM.fields if field.pattern]
    for word in set(game.rules.split()) - known:
        assert sum(bool(re.search(pattern, word)) for pattern in patterns) == 1
