"""How people write a setting's value: counts, switches, lists, chips and choices.

Each reader takes text, or what TOML and JSON make of it, and says what it wanted when it refuses.
"""

import re
from collections.abc import Collection
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import BeforeValidator

SWITCHES = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}
# The bounds keep `1e999999999` from ever being worked out.
_NUMBER = re.compile(r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[+-]?\d{1,2})?", re.I | re.ASCII)


def quoted(value: object) -> str:
    """A user's value, short enough to repeat in a refusal."""
    text = str(value)
    return repr(text if len(text) <= 30 else text[:27] + "...")


def nearest(word: str, valid: Collection[str]) -> str:
    return get_close_matches(word[:40], valid, n=1, cutoff=0)[0]


def read_list(value: object) -> list[str]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return re.findall(r"""[^\s,"'\[\]]+""", text)


def read_switch(value: object) -> bool:
    try:
        return SWITCHES[str(value).strip().lower()]
    except KeyError:
        raise ValueError(f"{quoted(value)} is neither true nor false") from None


def read_number(value: object, least: float, most: float, places: int | None = None) -> Decimal:
    """A number within bounds, with at most `places` decimals."""
    text = str(value).strip()
    if _NUMBER.fullmatch(text):
        number = Decimal(text)
        if least <= number <= most and (places is None or _has_places(number, places)):
            return number
    kind = {None: "a number", 0: "a whole number"}.get(places, f"a number of {places} decimals")
    raise ValueError(f"{quoted(value)} is not {kind} from {_bound(least)} to {_bound(most)}")


def _has_places(number: Decimal, places: int) -> bool:
    return pow(10, places, number.as_integer_ratio()[1]) == 0


def _bound(bound: float) -> str:
    return f"{bound:g}".replace("e+0", "e").replace("e+", "e")


def read_choice(value: object, choices: Collection[str]) -> str:
    word = str(value).strip().lower()
    if word not in choices:
        raise ValueError(
            f"{quoted(value)} is not one of {', '.join(choices)}; "
            f"the nearest is {nearest(word, choices)}"
        )
    return word


def count(least: float, most: float) -> Any:
    return BeforeValidator(lambda value: int(read_number(value, least, most, places=0)))


def number(least: float, most: float) -> Any:
    return BeforeValidator(lambda value: float(read_number(value, least, most)))


def choice(*choices: str) -> Any:
    listed: Any = Literal[choices]  # for OpenAPI
    return BeforeValidator(lambda value: read_choice(value, choices), json_schema_input_type=listed)


def optional(reader: Any, *words: str) -> Any:
    """Lets `none`, or any of `words`, stand for no value."""
    blanks = {"none", *words}
    return BeforeValidator(
        lambda value: None if str(value).strip().lower() in blanks else reader.func(value)
    )


switch = BeforeValidator(read_switch)
