"""The setting `compare`: other games to plan, each written as what it changes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from upcard_protocol.settings.assignments import read_assignments
from upcard_protocol.settings.model import Given, SettingError, Settings

S = TypeVar("S", bound=Settings)
MOST_COMPARED = 5


def read_compared(written: object) -> tuple[str, ...]:
    entries = written if isinstance(written, list | tuple) else [written]
    parts = (part for entry in entries for part in str(entry).split(";"))
    compared = tuple(" ".join(part.split()) for part in parts if part.strip())
    if len(compared) > MOST_COMPARED:
        raise ValueError(f"it lists {len(compared)} games, and the most is {MOST_COMPARED}")
    return compared


def games_in(
    compare: Iterable[str], hers: S, read_files: Callable[[list[Given]], list[Given]] = list
) -> dict[str, S]:
    """Her own game, with no name, and then each of the others."""
    games = {"": hers}
    for game in compare:
        with blaming(game):
            games[game] = hers.read(read_files(_changes_in(game, type(hers))), base=hers)
    return games


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """A refusal names the entry of `compare`, so that it is not taken for one of her own game."""
    try:
        yield
    except SettingError as error:
        places = game and f'compare "{game}"', error.where
        raise SettingError(error.name, error.cause, ": ".join(filter(None, places))) from None


def _changes_in(game: str, model: type[Settings]) -> list[Given]:
    """Its plan is labelled with all of them, so none may be overruled by a later one."""
    givens = [
        Given(name, str(value).removesuffix(","))
        for name, value, _ in read_assignments(game, model)
    ]
    values: dict[str, object] = {}
    for given in givens:
        for name, each in model.resolve(given):
            if name == "compare":
                raise SettingError("compare", "put ; between the games, and not compare=")
            if values.setdefault(name, each.value) != each.value:
                cause = f"it gives {name} two values; put ; between two games"
                raise SettingError("compare", cause)
    return givens
