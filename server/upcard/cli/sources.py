"""Where settings come from on this machine: flags, variables and files."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from upcard.game.card_lists import read_card_file
from upcard.game.settings import TableSettings
from upcard_protocol.settings import Given, Shorthand

VARIABLE_PREFIX = "UPCARD_"


class FileError(ValueError):
    """A user's file cannot be read. The message names it, and the cause."""


def read_text(path: str | Path) -> str:
    try:
        return Path(path).expanduser().read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FileError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except UnicodeDecodeError:
        raise FileError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None


class LocalTableSettings(TableSettings):
    """A table's settings, with the one that names a file. `set` knows only the rest."""

    shorthands: ClassVar[Mapping[str, Shorthand]] = {
        **TableSettings.shorthands,
        "cards_file": Shorthand(
            "A file that holds the cards to deal first.",
            lambda path: {"cards": read_card_file(read_text(str(path)), str(path))},
        ),
    }


def from_flags(flags: Mapping[str, str]) -> list[Given]:
    return [Given(name, value, "the command line") for name, value in flags.items()]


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
        raise FileError(f"{path}: this is not valid TOML: {error}") from None
    # tomllib keeps no places. A key's line is the first that starts with it.
    keys = [line.partition("=")[0].strip(" \t[]\"'") for line in text.splitlines()]
    return [
        Given(name, value, f"{path}:{keys.index(name) + 1}" if name in keys else str(path))
        for name, value in values.items()
    ]
