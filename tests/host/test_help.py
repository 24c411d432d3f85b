import pytest

from tests.support.talk import Talk, starting
from upcard_protocol.house_rules import house_rules


def help_at(rules):
    lines = starting("help", Talk(rules=rules).say("help"))
    assert max(map(len, lines)) <= 80
    return " ".join(word for line in lines for word in line.split()[1:])


@pytest.mark.parametrize("rule", house_rules(), ids=lambda rule: rule.word)
def test_help_lists_the_house_rules_in_force_and_no_others(rule):
    text = help_at(rule.word)
    assert [each for each in house_rules() if each.description in text] == [rule]
    assert "just one more card" not in text


def test_an_ordinary_table_says_nothing_of_house_rules():
    text = help_at("s17 ls")
    assert "house rules" not in text
    assert "double the bet, and take just one more card" in text
