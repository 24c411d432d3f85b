"""Where settings come from on this machine: flags, variables and files."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from upcard.cli.mistakes import cause_of
from upcard.game.card_lists import read_card_file
from upcard.game.settings import TableSettings
from upcard_protocol.mistake import Mistake
from upcard_protocol.settings import Given, Shorthand, plain_name
from upcard_protocol.values import quoted

VARIABLE_PREFIX = "UPCARD_"
_PATHS = ("cards_file", "database", "tls_certificate", "tls_key")  # from a TOML file's folder


def read_text(path: str | Path) -> str:
    try:
        return Path(path).expanduser().read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Mistake(f"{path}: {cause_of(error)}") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path}: this is not UTF-8 text; save it as UTF-8") from None


class LocalTableSettings(TableSettings):
    """A table's settings, with the one that names a file. `set` knows only the rest."""

    shorthands: ClassVar[Mapping[str, Shorthand]] = {
        **TableSettings.shorthands,
        "cards_file": Shorthand(
            "A file that holds the cards to deal first.",
            lambda path: {"cards": read_card_file(read_text(str(path)), str(path))},
        ),
    }


def from_flags(flags: Mapping[str, list[str]]) -> list[Given]:
    return [Given(name, each, "the command line") for name in flags for each in flags[name]]


def from_environment(but: Iterable[str]) -> list[Given]:
    return [
        Given(variable.removeprefix(VARIABLE_PREFIX), value, variable)
        for variable, value in sorted(os.environ.items())
        if variable.startswith(VARIABLE_PREFIX) and variable not in but and value
    ]


def from_toml(path: str | Path) -> list[Given]:
    text = read_text(path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path}: this is not valid TOML: {error}") from None
    return list(_givens_in(values, Path(path), text.splitlines(), 0).values())


def _givens_in(
    values: dict[str, object], path: Path, lines: list[str], start: int
) -> dict[str, Given]:
    """A section's value is its own givens, by name.

    tomllib keeps no places. A key's line is the first, from its section's on, that starts with it.
    """
    givens = {}
    for name, value in values.items():
        key = re.compile(rf"""[\s\[]*([^=#]*\.)?["']?{re.escape(name)}["']?\s*[=.\]]""")
        at = next((at for at in range(start, len(lines)) if key.match(lines[at])), start)
        if isinstance(value, dict):
            value = _givens_in(value, path, lines, at)
        elif plain_name(name) in _PATHS and value and "://" not in str(value):
            value = path.parent / Path(str(value)).expanduser()
        givens[name] = Given(name, value, f"{path}:{at + 1}")
    return givens


def from_conf(path: str) -> list[Given]:
    """LibreBlackjack's `name = value` lines."""
    givens = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if text := re.split("[#;]", line)[0].strip():
            name, equals, value = text.partition("=")
            if not equals and len(text.split()) > 1:
                raise Mistake(f"{path}:{number}: {quoted(text)} has no =; write name = value")
            givens.append(
                Given(name.strip(), value.strip() if equals else "true", f"{path}:{number}")
            )
    return givens


def for_the_dealer(chosen: TableSettings, but: Iterable[str] = ()) -> dict[str, object]:
    """The table settings that were given, as values for a server's `set`."""
    names = chosen.model_fields_set.intersection(TableSettings.model_fields) - {"verbose", *but}
    values = {name: getattr(chosen, name) for name in sorted(names)}
    for name in names & {"cards", "removed_cards"}:
        values[name] = [entry.word for entry in values[name]] or "none"
    return values
