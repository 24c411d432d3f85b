"""The words after `set`."""

import re

from upcard.game.settings import TableSettings
from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.rules import WORDS
from upcard_protocol.settings import Given, SettingError, plain_name

_LISTS = ("rules", "cards", "removed_cards")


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
    said: list[tuple[str, list[str]]] = []
    for word in re.sub(r" ?=(?: (?![^ =]+ ?=))?", "=", text).split():
        name, equals, value = word.partition("=")
        last, values = said[-1] if said else ("", [""])
        listing = known.get(plain_name(last), "")
        # `das` is a setting, but in a list of rules it is one more rule.
        is_name = plain_name(word) in known and not (listing == "rules" and word.lower() in WORDS)
        if not equals and not is_name and (listing in _LISTS or not values):
            values.append(word)
        else:
            said.append((name, [value] if equals else []))
    return [Given(name, " ".join(values) if values else "true") for name, values in said]
