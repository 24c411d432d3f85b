"""The house rules as players are told of them, in the words that their settings are declared in."""

from typing import NamedTuple

from upcard_protocol.cards import value_name
from upcard_protocol.rules import HOUSE_RULES, WORDS, Rules


class DescribedRule(NamedTuple):
    word: str
    off: str  # This word turns it off. Rules that share it exclude each other.
    description: str


def house_rules() -> list[DescribedRule]:
    """Every one that a table may have."""
    descriptions = Rules.descriptions()
    words_by_meaning = {meaning: word for word, meaning in WORDS.items()}
    shorthands = [name for name, shorthand in Rules.shorthands.items() if shorthand.is_switch]
    described = []
    for word in (*HOUSE_RULES, *shorthands):
        name, _ = WORDS[word]
        off = words_by_meaning[name, Rules.model_fields[name].default]
        described.append(DescribedRule(word, off, descriptions[word]))
    return described


def house_rules_in(rules: Rules) -> list[DescribedRule]:
    words = rules.words()
    return [rule for rule in house_rules() if rule.word in words]


def free_stakes_in(rules: Rules) -> list[str]:
    """Sentences that tell a player what is free."""
    sentences = []
    if rules.free_doubles:
        totals = ", ".join(map(str, rules.free_doubles))
        sentences.append(f"A double is free on two cards that make a hard {totals}.")
    if rules.free_splits:
        pairs = ", ".join(map(value_name, rules.free_splits))
        sentences.append(f"A split is free on a pair of {pairs}.")
    if sentences:
        sentences.append("A free stake is paid if the hand wins, and otherwise costs you nothing.")
    return sentences
