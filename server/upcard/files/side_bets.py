"""Side bets' files. A path becomes the bet's text here, so that no setting ever opens one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from upcard.files.reading import path_of, read_text
from upcard.game.settings import GameSettings
from upcard.game.toml_settings import OFFERED
from upcard_protocol.settings.model import Given, SettingError, plain_name
from upcard_protocol.side_bets.reading import read_bet
from upcard_protocol.side_bets.settings import (
    listed_bets,
    listing,
    names_a_file,
    read_side_bets,
    reference_to,
    with_own_bets,
)

_CHOSEN = ("side", "bet")


def with_bet_files(given: Given, folder: Path = Path()) -> Given:
    """If it lists side bets, the same with each file's bet in place of its path."""
    if not _lists_bets(given):
        return given
    entries = list(_entries(given.value, folder))
    paths = [isinstance(entry, str) and names_a_file(entry) for entry in entries]
    if not any(paths):
        return given
    read = [
        _from_file(folder / path_of(str(entry))) if is_path else entry
        for entry, is_path in zip(entries, paths, strict=True)
    ]
    return listing(given, read)


def _entries(value: object, folder: Path) -> Iterator[object]:
    """Spaces and commas part a list's entries, unless they are in the path of a file."""
    if isinstance(value, list | tuple):
        for each in value:
            yield from _entries(each, folder)
    elif isinstance(value, str | Path) and "=" not in str(value):
        for piece in [str(value)] if _is_a_file(str(value), folder) else str(value).split(","):
            yield from [piece.strip()] if _is_a_file(piece, folder) else listed_bets(piece)
    else:
        yield from listed_bets(value)


def _is_a_file(written: str, folder: Path) -> bool:
    with suppress(OSError):  # A long list is too long for a file's name.
        return names_a_file(written) and (folder / path_of(written.strip())).is_file()
    return False


def _from_file(path: Path) -> str:
    return reference_to(read_bet(read_text(path), str(path)))


def with_own_names(givens: Sequence[Given]) -> list[Given]:
    """A bet that the game or `side_bets` has brought may be chosen by its name."""
    games = [given.value for given in givens if isinstance(given.value, GameSettings)]
    references = [reference for game in games for reference in game.side_betting.side_bets]
    for given in givens:
        if plain_name(given.name) == OFFERED:
            try:
                references += read_side_bets(with_own_bets(given, references).value)
            except ValueError as error:
                raise SettingError(OFFERED, str(error), given.where) from None
    return [with_own_bets(given, references) if _lists_bets(given) else given for given in givens]


def _lists_bets(given: Given) -> bool:
    return plain_name(given.name) in (OFFERED, *_CHOSEN)
