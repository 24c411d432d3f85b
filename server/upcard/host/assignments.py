"""Reads the words after `set`."""

import re
from typing import NamedTuple

from upcard.game.settings import TableSettings
from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.rules import WORDS
from upcard_protocol.settings import Given, SettingError, plain_name
from upcard_protocol.side_settings import PayTables

_LISTS = ("rules", "cards", "removed_cards", "side_bets", *PayTables.model_fields)
# The space after `=` is kept if another assignment follows, since this one's value is then empty.
_SPACED_EQUALS = re.compile(r" ?=(?: (?![^ =]+ ?=))?")


class _Assignment(NamedTuple):
    name: str
    values: list[str]


def apply(text: str, settings: TableSettings) -> TableSettings:
    """The settings with `text` applied: all of it, or none and a `Refusal`."""
    if not text:
        names = " ".join(TableSettings.descriptions())
        raise Refusal(Code.BAD_SETTING, f"write set NAME=VALUE; the names are {names}")
    try:
        return TableSettings.read(_givens(text), base=settings)
    except SettingError as error:
        raise Refusal(Code.BAD_SETTING, str(error)) from None


def _givens(text: str) -> list[Given]:
    """A bare name is true. Other bare words go on a list, or are the value of a bare name."""
    known = TableSettings.spellings()
    said: list[_Assignment] = []
    for word in _SPACED_EQUALS.sub("=", text).split():
        name, equals, value = word.partition("=")
        last = said[-1] if said else None
        last_name = known.get(plain_name(last.name), "") if last else ""
        # `das` is a setting, but in a list of rules it is one more rule.
        is_rule = last_name == "rules" and word.lower() in WORDS
        is_name = plain_name(word) in known and not is_rule
        if last and not equals and not is_name and (last_name in _LISTS or not last.values):
            last.values.append(word)
        else:
            said.append(_Assignment(name, [value] if equals else []))
    return [Given(each.name, " ".join(each.values) if each.values else "true") for each in said]
