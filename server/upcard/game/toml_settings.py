"""Settings from TOML text, each with its line. No file is opened, so a visitor may send it."""

from collections.abc import Sequence
from typing import TypeGuard

from upcard.game.settings import GameFile, GameSettings
from upcard_protocol.mistake import Mistake
from upcard_protocol.settings.model import Given, SettingError, plain_name
from upcard_protocol.settings.toml import KeyLines, Keys, parse_toml
from upcard_protocol.side_bets.reading import BetError, bet_from
from upcard_protocol.side_bets.settings import reference_to
from upcard_protocol.steps import in_steps

OFFERED = "side_bets"


def givens_in(text: str, source: object) -> list[Given]:
    """A section's value is its own givens, by name. A bet that is written out is read here."""
    values = parse_toml(text, source)
    lines = KeyLines(text)

    def given(keys: Keys, value: object) -> Given:
        name = str(keys[-1])
        if plain_name(name) == OFFERED and keys[:-1] != ("tables",):  # A table may have that name.
            value = with_inline_bets(keys, value)
        elif isinstance(value, dict):
            value = {key: given((*keys, key), member) for key, member in value.items()}
        return Given(name, value, f"{source}:{lines[keys]}")

    def with_inline_bets(keys: Keys, value: object) -> object:
        if isinstance(value, list):
            return [with_inline_bets((*keys, at), each) for at, each in enumerate(value)]
        try:
            return reference_to(bet_from(value)) if isinstance(value, dict) else value
        except BetError as error:
            where = f"{source}:{lines[keys + error.keys]}"
            raise BetError(error.cause, error.keys, where) from None

    return [given((name,), value) for name, value in values.items()]


def is_a_section(value: object) -> TypeGuard[dict[str, Given]]:
    return isinstance(value, dict) and all(isinstance(each, Given) for each in value.values())


def read_game(givens: Sequence[Given], source: object) -> GameFile:
    """From those of a game's file."""
    if not givens:
        raise Mistake(f"{source}: it sets no rules; upcard games NAME prints a file to start from")
    try:
        return GameFile.read(givens)
    except SettingError as error:
        raise SettingError(error.name, error.cause, error.where or _blame(error, givens)) from None


def _blame(error: SettingError, givens: Sequence[Given]) -> str:
    """A refusal may name a rule that the file leaves to its game. This is the line that clashes."""
    for end, given in in_steps(enumerate(givens, 1)):
        try:
            GameSettings.read(givens[:end])
        except SettingError as earlier:
            if earlier.cause == error.cause:
                return given.where
    return ""
