"""How people write a setting's value: counts, switches, lists, chips and choices.

Each reader takes text, or what TOML and JSON make of it, and says what it wanted when it refuses.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal

from pydantic import BeforeValidator
from pydantic_core import PydanticUndefined

SWITCHES = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
_PLAIN_NUMBER = re.compile(r"[0-9]{1,9}")
# The bounds keep `1e999999999` from ever being worked out.
_NUMBER = re.compile(r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[+-]?\d{1,2})?", re.I | re.ASCII)
# Only whole groups of three, so that a decimal comma, as in `0,75`, is never dropped.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_ \xa0\u202f])\d{3}(\1\d{3})*(\.\d*)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d\d?")
_FROM_ONE = re.compile(r"1 ?(?:[-:]|-?to-?) ?(?P<top>[1-9][\d,]*)", re.I)
_BETWEEN_TABLES = re.compile(r"[^{]+|\{")
_IN_A_TABLE = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?|[^{}"']+|[{}]""", re.DOTALL)
_CURRENCIES = "$€£"
_AROUND_AN_AMOUNT = _CURRENCIES + " \xa0"
_FAR = 1e9  # A bound this far out is only a guard, and is not told until it is passed.
_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")


def quoted(value: object) -> str:
    """A user's value, short enough to repeat in a refusal."""
    text = str(value)
    return repr(text if len(text) <= 30 else text[:27] + "...")


def listed(words: Iterable[str], joint: str = "or") -> str:
    """As a sentence has them: `a, b or c`."""
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def nearest(word: str, valid: Collection[str]) -> str:
    """The end of a refusal, which offers the name that was probably meant. It may be empty."""
    word = word[:40]
    near = [
        # Two letters swapped are much of a short name.
        *(name for name in valid if sorted(name) == sorted(word)),
        *get_close_matches(word, valid, n=1, cutoff=0.65),
        *(name for name in valid if len(word) > 2 and name.startswith(word)),
    ]
    return f"; the nearest is {near[0]}" if near else ""


def usual_spelling(name: str, known: Collection[str]) -> str:
    """A known name as we write it, such as `hi-opt-2` for `HiOpt II`. Any other is left alone."""
    squeezed = {each.replace("-", ""): each for each in known}
    word = re.sub(r"[-_ ]", "", name.lower())
    with_a_digit = re.sub(r"i{1,3}$", lambda numeral: str(len(numeral[0])), word)
    return squeezed.get(word) or squeezed.get(with_a_digit, name)


def read_list(value: object) -> list[str]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return re.findall(r"""[^\s,"'\[\]]+""", text)


def split_around_tables(text: str) -> list[str]:
    """Each TOML inline table, `{...}`, is one piece, and so is the text between two of them."""
    pieces = [""]
    depth = 0
    at = 0
    while token := (_IN_A_TABLE if depth else _BETWEEN_TABLES).match(text, at):
        if token[0] == "{" and not depth:
            pieces.append("")
        pieces[-1] += token[0]
        depth += {"{": 1, "}": -1 if depth else 0}.get(token[0], 0)
        if token[0] == "}" and not depth:
            pieces.append("")
        at = token.end()
    return [piece for piece in pieces if piece]


def read_switch(value: object) -> bool:
    try:
        return SWITCHES[str(value).strip().lower()]
    except KeyError:
        raise ValueError(f"{quoted(value)} is neither true nor false") from None


def read_number(value: object, least: float, most: float, places: int | None = None) -> Decimal:
    """A number within bounds, with at most `places` decimals."""
    text = str(value).strip()
    if _PLAIN_NUMBER.fullmatch(text) and least <= int(text) <= most:  # Most need no more reading.
        return Decimal(text)
    text = text.translate(_MINUS_SIGNS).strip(_AROUND_AN_AMOUNT)
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if _NUMBER.fullmatch(text):
        number = Decimal(text)
        if Decimal(str(least)) <= number <= Decimal(str(most)):  # No float is exactly 0.1.
            if places is None or _has_places(number, places):
                return number
            if places:
                raise ValueError(f"{quoted(value)} may have at most {places} decimals")
        elif number > most >= _FAR:
            raise ValueError(f"{quoted(value)} is too large; the most is {_bound(most)}")
        elif number < least <= -_FAR:
            raise ValueError(f"{quoted(value)} is too far below 0; the least is {_bound(least)}")
    kind = "a whole number" if places == 0 else "a number"
    hint = "; write decimals with a point" if places != 0 and _DECIMAL_COMMA.fullmatch(text) else ""
    raise ValueError(f"{quoted(value)} is not {kind}{_range(least, most)}{hint}")


def read_share(value: object, least: float = 0) -> float:
    """A part of a whole: `0.75`, `75%` or `4.5/6`."""
    text = str(value).strip()
    part, slash, whole = (text[:-1] + "/100" if text.endswith("%") else text).partition("/")
    with suppress(ValueError, ZeroDivisionError):
        share = Fraction(read_number(part, 0, 1e9))
        if slash:
            share /= Fraction(read_number(whole, 0, 1e9))
        if least <= float(share) and share <= 1:
            return float(share)
    raise ValueError(
        f"{quoted(value)} is not a number from {_bound(least)} to 1, such as 0.75, 75% or 4.5/6"
    )


def refuse_money(units: object) -> None:
    """For a number of units, where `$50` would pass for fifty minimum bets."""
    if any(sign in str(units) for sign in _CURRENCIES):
        raise ValueError(f"{quoted(units)} is money; give it in units, where the minimum bet is 1")


def read_spread(value: object, least: int, most: int) -> int:
    """The highest bet in units: `12`, `1-12`, `1:12` or `1 to 12`."""
    refuse_money(value)
    from_one = _FROM_ONE.fullmatch(str(value).strip().translate(_MINUS_SIGNS))
    try:
        return int(read_number(from_one["top"] if from_one else value, least, most, places=0))
    except ValueError:
        raise ValueError(
            f"{quoted(value)} is not a whole number{_range(least, most)}, such as 12 or 1-12"
        ) from None


def simplest(number: Decimal) -> int | Decimal:
    """So that `2.0` prints as `2`, and `1.50` as `1.5`."""
    return int(number) if number == int(number) else number.normalize()


def _has_places(number: Decimal, places: int) -> bool:
    return pow(10, places, number.as_integer_ratio()[1]) == 0


def _range(least: float, most: float) -> str:
    if most < _FAR:
        return f" from {_bound(least)} to {_bound(most)}"
    return f" of {_bound(least)} or more" if least > -_FAR else ""


def _bound(bound: float) -> str:
    return f"{Decimal(str(bound)).normalize():,f}"


def read_choice(value: object, choices: Collection[str]) -> str:
    word = str(value).strip().lower()
    if word not in choices:
        raise ValueError(
            f"{quoted(value)} is not one of {', '.join(choices)}{nearest(word, choices)}"
        )
    return word


def count(least: float, most: float) -> Any:
    return BeforeValidator(lambda value: int(read_number(value, least, most, places=0)))


def number(least: float, most: float) -> Any:
    return BeforeValidator(lambda value: float(read_number(value, least, most)))


def share(least: float = 0) -> Any:
    return BeforeValidator(lambda value: read_share(value, least))


def bet_spread(least: int, most: int) -> Any:
    return BeforeValidator(lambda value: read_spread(value, least, most))


def choice(*choices: str) -> Any:
    schema: Any = Literal[choices]  # for OpenAPI
    return BeforeValidator(lambda value: read_choice(value, choices), json_schema_input_type=schema)


def optional(reader: Any, *words: str) -> Any:
    """Lets `none`, or any of `words`, stand for no value."""
    blanks = {"none", *words}

    def read(value: object) -> object:
        return None if str(value).strip().lower() in blanks else reader.func(value)

    if reader.json_schema_input_type in (Any, PydanticUndefined):
        return BeforeValidator(read)
    return BeforeValidator(read, json_schema_input_type=reader.json_schema_input_type | None)


switch = BeforeValidator(read_switch)
