"""The settings of side bets: which ones, and what they pay.

A setting holds a bet as a *reference*, which is a built-in bet's name or any other bet's `text`.
That is plain text, so it can be sent, stored and compared as any other setting's value is.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, create_model

from upcard_protocol.settings.model import Given, SettingError, Settings, plain_name
from upcard_protocol.settings.values import (
    nearest,
    quoted,
    read_choice,
    read_list,
    split_around_tables,
)
from upcard_protocol.side_bets.bet import SideBet
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import bet_from, read_bet, with_hyphens
from upcard_protocol.side_bets.values import HIGHEST_ODDS, Odds, read_odds

MOST_BETS = 16
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")


def bet_named(word: object, bets: Iterable[SideBet]) -> SideBet | None:
    def spelt(name: object) -> str:
        return with_hyphens(name).replace("+", "-")  # In a web address, a plus arrives as a space.

    bets = list(bets)
    names = {spelt(name): bet for bet in bets for name in bet.also_called}
    return (names | {bet.name: bet for bet in bets}).get(spelt(word))


@lru_cache(maxsize=64)
def bet_of(reference: str) -> SideBet:
    return SIDE_BETS.get(reference) or read_bet(reference)


def name_of(reference: str) -> str:
    return bet_of(reference).name


def reference_to(bet: SideBet) -> str:
    return bet.name if SIDE_BETS.get(bet.name) == bet else bet.text


def built_in_named(word: object) -> SideBet:
    if bet := bet_named(word, SIDE_BETS.values()):
        return bet
    hint = nearest(with_hyphens(word), SIDE_BETS)
    raise ValueError(f"{quoted(word)} is not one of {', '.join(SIDE_BETS)}{hint}")


def read_side_bet(written: object) -> str:
    """A name, a bet's text, or the table that TOML or JSON made of one."""
    if isinstance(written, list | tuple):
        raise ValueError("it takes one side bet")
    if isinstance(written, Mapping):
        return reference_to(bet_from(written))
    if "=" in str(written):
        return reference_to(bet_of(str(written)))
    if names_a_file(str(written)):
        raise ValueError(f"{quoted(written)} cannot be opened from here; give the file's text")
    return built_in_named(written).name


def names_a_file(word: str) -> bool:
    return "=" not in word and bool(re.search(r"[./\\]", word))


def listed_bets(written: object) -> list[object]:
    """Each entry of a list of bets, as it was written."""
    if isinstance(written, list | tuple):
        return [entry for each in written for entry in listed_bets(each)]
    if isinstance(written, Mapping):
        return [written]
    text = str(written)
    if "=" in text.partition("{")[0] or text.lstrip().startswith("#"):  # It is a file's text.
        return [text]
    pieces = split_around_tables(text)
    return [word for each in pieces for word in ([each] if each[0] == "{" else read_list(each))]


def with_own_bets(given: Given, references: Iterable[str]) -> Given:
    """A list of bets, with the text of each of `references` in place of its name."""
    own = [bet for each in references if (bet := bet_of(each)).name != each]
    if not own:
        return given
    named = [(entry, bet_named(entry, own)) for entry in listed_bets(given.value)]
    return listing(given, [bet.text if bet else entry for entry, bet in named])


def listing(given: Given, entries: list[object]) -> Given:
    return given._replace(value=entries[0] if len(entries) == 1 else entries)


def read_side_bets(written: object) -> tuple[str, ...]:
    entries = listed_bets(written)
    if len(entries) == 1 and str(entries[0]).lower() == "none":
        return ()
    too_many = ValueError(f"there may be at most {MOST_BETS} side bets")
    if len(entries) > 2 * MOST_BETS:  # She may list again each one that a table offers.
        raise too_many
    by_name: dict[str, str] = {}
    for reference in map(read_side_bet, entries):
        if by_name.setdefault(name := name_of(reference), reference) != reference:
            raise ValueError(f"two different bets are called {name}; change the name of one")
    if len(by_name) > MOST_BETS:
        raise too_many
    return tuple(by_name.values())


@dataclass(frozen=True)
class PayTable:
    """What a setting makes the lines of a built-in bet pay."""

    name: str  # The bet's.
    odds: tuple[Odds | None, ...]  # There is one for each of its lines. None is not paid.

    @classmethod
    def usual(cls, bet: SideBet) -> "PayTable":
        return cls(bet.name, tuple(bet.pays.values()))

    @cached_property
    def bet(self) -> SideBet:
        usual = SIDE_BETS[self.name]
        return usual.with_pays(dict(zip(usual.pays, self.odds, strict=True)))

    def __str__(self) -> str:
        lines = SIDE_BETS[self.name].pays
        return " ".join(f"{line}:{self.bet.pays.get(line, 'none')}" for line in lines)


def _entries(bet: SideBet, written: object) -> list[Given]:
    """Each line that is named, with its odds as they were written."""
    if isinstance(written, Mapping):
        return [
            odds if isinstance(odds, Given) else Given(line, odds) for line, odds in written.items()
        ]
    if isinstance(written, str):
        written = re.sub(r" ?[:=] ?", ":", _THOUSANDS_COMMA.sub("", written))
    entries = []
    for word in read_list(written):
        line, colon, odds = word.partition(":")
        if not colon:
            raise ValueError(f"{quoted(word)} is not LINE:ODDS, as in {PayTable.usual(bet)}")
        entries.append(Given(line, odds))
    return entries


def _read_pays(line: str, written: object) -> Odds | None:
    try:
        return None if str(written).strip().lower() == "none" else read_odds(written)
    except ValueError as error:
        raise ValueError(f"{line}: {error}") from None


def read_pay_table(bet: SideBet, written: object) -> PayTable:
    """A line that is not named keeps its usual odds."""
    if isinstance(written, PayTable):
        return written
    changed: dict[str, Odds | None] = {}
    for name, odds, where in _entries(bet, written):
        try:
            line = read_choice(with_hyphens(name), bet.pays)
            if line in changed:
                raise ValueError(f"the line {line} is given twice")
            changed[line] = _read_pays(line, odds)
        except ValueError as error:
            raise SettingError(pays_setting(bet.name), str(error), where) from None
    table = PayTable(bet.name, tuple((bet.pays | changed).values()))
    if not table.bet.lines:
        raise ValueError("at least one line must be paid")
    if table.bet.most_paid > HIGHEST_ODDS:  # Its text could not be read back.
        raise ValueError(f"its lines together could pay over {HIGHEST_ODDS} to 1")
    return table


def pays_setting(name: str) -> str:
    return f"pays_{plain_name(name)}"


def _pays_field(bet: SideBet) -> tuple[Any, Any]:
    read = PlainValidator(lambda value: read_pay_table(bet, value), json_schema_input_type=str)
    description = f"What each line of {bet.name} pays to 1, as LINE:ODDS; none is not paid."
    usual = PayTable.usual(bet)
    field = Field(usual, description=description, json_schema_extra={"default": str(usual)})
    return Annotated[PayTable, read, PlainSerializer(str)], field


class _Pays(Settings):
    title = "Side bets"

    def applied_to(self, reference: str) -> SideBet:
        bet = bet_of(reference)
        if bet.name not in SIDE_BETS:
            return bet
        table: PayTable = getattr(self, pays_setting(bet.name))
        if reference == bet.name:
            return table.bet
        if table != PayTable.usual(SIDE_BETS[bet.name]):
            cause = f"it is for the built-in {bet.name}; a bet's own file says what that pays"
            raise SettingError(pays_setting(bet.name), cause)
        return bet


if TYPE_CHECKING:
    PayTables = _Pays
else:
    _FIELDS = {pays_setting(name): _pays_field(bet) for name, bet in SIDE_BETS.items()}
    PayTables = create_model("PayTables", __base__=_Pays, __module__=__name__, **_FIELDS)

SideBetList = Annotated[
    tuple[str, ...], PlainValidator(read_side_bets, json_schema_input_type=list[str])
]
