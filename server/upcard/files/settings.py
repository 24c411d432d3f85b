"""Where settings come from on this machine: flags, variables and files."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from upcard.files.counts import with_side_count_files
from upcard.files.reading import LARGEST_CARD_LIST, path_of, read_text
from upcard.files.side_bets import with_bet_files, with_own_names
from upcard.game.card_lists import read_card_file
from upcard.game.settings import TableSettings
from upcard.game.toml_settings import givens_in, is_a_section, read_game
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.rules import RULE_NAMES
from upcard_protocol.settings.model import Given, Settings, Shorthand, plain_name
from upcard_protocol.settings.values import nearest, quoted

VARIABLE_PREFIX = "UPCARD_"
# In a TOML file, these paths start from the file's own folder.
_PATHS = ("cards_file", "database", "tls_certificate", "tls_key")
_QUOTED_VALUE = re.compile(
    r"""(?P<name>[^=#;]+)=\s*(?P<quote>["'])(?P<value>((?!(?P=quote)).)*+)(?P=quote)\s*([#;].*)?"""
)


def _read_cards_file(path: object) -> dict[str, object]:
    return {"cards": read_card_file(read_text(str(path), LARGEST_CARD_LIST), str(path))}


class LocalTableSettings(TableSettings):
    """A table's settings, with the one that names a file. `set` knows only the rest."""

    title = "The shoe"
    shorthands: ClassVar[Mapping[str, Shorthand]] = {
        "cards_file": Shorthand("A file that holds the cards to deal first.", _read_cards_file),
    }


def with_files_read(givens: Iterable[Given]) -> list[Given]:
    """The same, with what each game's, side bet's or side count's file holds for its path."""
    return with_own_names([with_side_count_files(with_file_read(each)) for each in givens])


def with_file_read(given: Given, folder: Path = Path()) -> Given:
    """If it sets `game` to a file, the same with that file's rules. No game's name has a dot."""
    if is_a_section(given.value):
        members = given.value.items()
        return given._replace(value={name: with_file_read(each, folder) for name, each in members})
    if plain_name(given.name) != "game" or not re.search("[./]", str(given.value)):
        return with_bet_files(given, folder)
    path = folder / path_of(str(given.value))
    givens = [with_bet_files(each, path.parent) for each in givens_in(read_text(path), path)]
    return given._replace(value=read_game(givens, path).named(path.stem))


def from_environment(
    model: type[Settings], but: Iterable[str], warn: Callable[[str], None]
) -> list[Given]:
    """Other programs set such variables too, so one that is not a setting only gets a warning."""
    givens = []
    for variable, value in sorted(os.environ.items()):
        if not variable.startswith(VARIABLE_PREFIX) or variable in but or not value:
            continue
        name = variable.removeprefix(VARIABLE_PREFIX)
        if plain_name(name) not in model.spellings():
            hint = nearest(plain_name(name), model.spellings())
            warn(f"{variable} is ignored, as there is no such setting{hint}")
        elif name.endswith("_PORT") and value.startswith("tcp://"):
            # Kubernetes sets UPCARD_HTTP_PORT so, for a service named upcard-http.
            warn(f"{variable} is ignored, as it holds an address and not a port's number")
        else:
            givens.append(with_file_read(Given(name, value, variable)))
    return givens


def from_toml(path: str | Path) -> list[Given]:
    folder = Path(path).parent
    givens = givens_in(read_text(path), Path(path))
    return [with_file_read(_from_folder(given, folder), folder) for given in givens]


def _from_folder(given: Given, folder: Path) -> Given:
    if is_a_section(given.value):
        members = given.value.items()
        return given._replace(value={name: _from_folder(each, folder) for name, each in members})
    if plain_name(given.name) in _PATHS and given.value and "://" not in str(given.value):
        return given._replace(value=folder / path_of(str(given.value)))
    return given


def from_conf(path: str) -> list[Given]:
    """LibreBlackjack's `name = value` lines."""
    givens = []
    for number, line in enumerate(read_text(path, LARGEST_CARD_LIST).splitlines(), 1):
        where = f"{path}:{number}"
        if in_quotes := _QUOTED_VALUE.fullmatch(line):
            givens.append(Given(in_quotes["name"].strip(), in_quotes["value"], where))
        elif text := re.split("[#;]", line)[0].strip():
            name, equals, value = text.partition("=")
            if not equals and len(text.split()) > 1:
                raise Mistake(f"{where}: {quoted(text)} has no =; write name = value")
            givens.append(Given(name.strip(), value.strip() if equals else "true", where))
    return givens


def for_the_dealer(chosen: TableSettings, but: Iterable[str] = ()) -> dict[str, object]:
    """The table settings that were given, as values for a server's `set`."""
    flat = chosen.flat()
    names = chosen.given()
    if "game" in names:  # The server cannot read a game's file, so it is given every rule.
        names |= RULE_NAMES | chosen.implied_by(flat).keys()
    names &= TableSettings.fields().keys() - {"game", "verbose", *but}
    values = {name: flat[name] for name in sorted(names)}
    for name in names & {"cards", "removed_cards"}:
        values[name] = [entry.word for entry in values[name]] or "none"
    return values
