"""TOML text, read within the limits that docs/reference/settings.md states."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from upcard_protocol.mistake import Mistake

DEEPEST_NESTING = 20
MOST_DIGITS = 100

Keys = tuple[str | int, ...]  # The way to a value, through tables and lists.

_TOO_DEEP = f"it is nested more than {DEEPEST_NESTING} deep"
_TOO_LONG = f"it has a number of more than {MOST_DIGITS} digits"
# tomllib's time and memory grow with the square of a dotted key's parts.
_ENDLESS_KEY = re.compile(r"(?:\.[^.=,\n]++){200}")
# A bracket or a line's end, or else a string or a comment, in which those mean nothing.
_TOKEN = re.compile(
    r"""[][\n]|#[^\n]*|"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'""",
    re.DOTALL,
)
_LONGEST_ADVISED = 500  # On unclosed strings, _TOKEN's time grows with the square of the length.
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# What to say of a faulty line that has one of these outside its strings and its comment.
_ADVICE = {
    "[\u2018\u2019\u201c-\u201e\u00ab\u00bb]": 'type plain quotes, as in "h17", not curly ones',
    r"[^\S \t\r]|[\u200b-\u200f\u2060\ufeff]": "the line has an unseen character, so type it again",
    r"^[^=]*=\s*[^\s\"'[{]": 'a value needs quotes, as in "3:2", unless it is a plain number',
}


def parse_toml(text: str, where: object = "") -> dict[str, object]:
    if _ENDLESS_KEY.search(text):
        raise _refusal(where, _TOO_DEEP)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _refusal(where, f"this is not valid TOML: {_with_advice(error, text)}") from None
    except RecursionError:
        raise _refusal(where, _TOO_DEEP) from None
    except ValueError:  # Python refuses to read an integer of thousands of digits.
        raise _refusal(where, _TOO_LONG) from None
    require_within_limits(values, where)
    return values


def _with_advice(error: tomllib.TOMLDecodeError, text: str) -> str:
    """A word processor's quotes and spaces look right, and tomllib does not name them."""
    place = _PLACE.search(str(error))
    cause = _PLACE.sub("", str(error))
    if not place or cause.startswith(("Cannot", "Duplicate")):  # Those lines are well written.
        return str(error)
    line = text.split("\n")[int(place[1]) - 1] if place[1] else text.rstrip().rpartition("\n")[2]
    bare = _TOKEN.sub('"', line[:_LONGEST_ADVISED])
    advice = next((words for sign, words in _ADVICE.items() if re.search(sign, bare)), None)
    return f"{cause}; {advice}{place[0]}" if advice else str(error)


def require_within_limits(value: object, where: object = "", depth: int = 0) -> None:
    """Past these, Python may refuse even to repeat the value in a message."""
    if depth > DEEPEST_NESTING:
        raise _refusal(where, _TOO_DEEP)
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        raise _refusal(where, _TOO_LONG)
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            require_within_limits(member, where, depth + 1)


def _refusal(where: object, cause: str) -> Mistake:
    return Mistake(f"{where}: {cause}" if where else cause)


class KeyLines:
    """The line on which each key first stands.

    tomllib gives no line numbers, so this reads each statement of a valid text by itself.
    """

    def __init__(self, text: str) -> None:
        self._numbers: dict[Keys, int] = {(): 1}
        heading: Keys = ()
        last_in_list: dict[Keys, int] = {}  # For each [[list]] of tables.
        for number, statement in _statements(f"{text}\n"):
            value: Any = tomllib.loads(statement)
            if not statement.lstrip().startswith("["):
                self._add(heading, value, number)
                continue
            heading = ()
            while value and isinstance(value, dict):
                key, value = value.popitem()
                heading += (key,)
                self._numbers.setdefault(heading, number)
                if isinstance(value, list):
                    last_in_list[heading] = last_in_list.get(heading, -1) + 1
                if heading in last_in_list:
                    heading += (last_in_list[heading],)
                    self._numbers.setdefault(heading, number)

    def __getitem__(self, keys: Keys) -> int:
        """What is in a list that has no headings stands where that list begins."""
        return self._numbers.get(keys) or self[keys[:-1]]

    def _add(self, keys: Keys, value: object, number: int) -> None:
        self._numbers.setdefault(keys, number)
        for key, member in value.items() if isinstance(value, dict) else ():
            self._add((*keys, key), member, number)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading, or key with its value, and the number of its first line."""
    number = 1
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if token[0] == "\n" and not depth:
            statement = text[start : token.end()]
            if statement.strip():
                yield number, statement
            number += statement.count("\n")
            start = token.end()
