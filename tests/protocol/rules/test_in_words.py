"""The rules in words. A new rule is held to these once it is declared."""

from contextlib import suppress

import pytest

from upcard.families import parts_of
from upcard_protocol import Rules, SettingError
from upcard_protocol.families import family_of
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import RULE_NAMES, WORDS

# For rules that take a value. Each is given those that it can read.
VALUES = ("2", "3", "4", "15", "9-11", "7-10", "5:2", "do8-11", "dany8-11", "678@2:1", "678@3:1")


def words(rules):
    by_heading = parts_of(rules).rules_in_words(rules)
    return "\n".join(sentence for each in by_heading.values() for sentence in each)


def variants(rules, name):
    worded = [value for setting, value in WORDS.values() if setting == name]
    found = {rules}
    for value in (*worded, *VALUES):
        with suppress(SettingError):
            found.add(rules.changed(**{name: value}))
    return [each for each in found if family_of(each) is family_of(rules)]


@pytest.mark.parametrize("name", sorted(RULE_NAMES - {"siete"}))
def test_each_value_of_each_rule_has_words_of_its_own(name):
    """In the first game that lets the rule be changed."""
    every = next(found for game in GAMES if len(found := variants(Rules(game=game), name)) > 1)
    assert len({words(each) for each in every}) == len(every)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Double: double the bet, and take just one more card. Allowed on a first hand or a "
         "split hand, with 2 cards. Not on a split ace or a doubled hand."),
        ("", "Surrender: not allowed."),
        ("", "Insurance, offered against an ace before the peek: half a bet, at 2:1"),
        ("", "pays 3:2. Against his natural it pushes."),
        ("0decks", "The shoe is infinite"),
        ("do10 ndas", "Allowed on a first hand, with 2 cards, on hard 10 to 11. Not on a split"),
        ("dany hsa", "Allowed on a first hand, a split hand or a split ace. Not on a doubled"),
        ("1rsp", "Allowed on a first hand, with 2 cards of equal value. Not on a split hand"),
        ("0rsp", "Split: not allowed."),
        ("es10", "Not against an ace."),
        ("rescue", "for half its stake back. Allowed on a doubled hand. Not on a first hand"),
        ("s17", "He stands on soft 17"),
        ("tieslose", "A tie loses."),
        ("winbj 6:5", "pays 6:5. Against his natural it wins."),
        ("enhc", "His natural takes what you staked to double or split, too."),
        ("enhc obo", "His natural takes only your first bet."),
        ("holeshown", "There is no insurance."),
    ],
)  # fmt: skip
def test_what_the_words_say(line, said):
    assert said in words(Rules.parse(line))


def test_a_game_with_no_upcard_speaks_of_none():
    said = words(Rules(game="pontoon"))
    assert "two cards, both face down" in said and "Under an ace" not in said
    assert "He stops at five cards" in said and "An ace and a ten are then a natural" in said


def test_a_rule_that_another_overrules_goes_unsaid():
    said = words(Rules.parse("dany double3cards"))
    assert "two to 3 cards" in said and "any number" not in said
