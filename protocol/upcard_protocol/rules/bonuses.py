"""The bonuses that a game may pay on a 21, and how a list of them is written: `678-spades@3:1`."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from upcard_protocol.rules.cards import ACE, SUIT_NAMES, SUITS, TEN
from upcard_protocol.rules.rule_values import read_payout, says_none, write_payout
from upcard_protocol.settings.model import Given, SettingError
from upcard_protocol.settings.values import quoted, read_choice, read_list

SPADES = "S"
_NUMBER_WORDS = ("three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS, 3)}


class BonusLine(NamedTuple):
    """What a 21 must be made of."""

    description: str
    fewest_cards: int = 3
    values: tuple[int, ...] = ()  # If there are any, its cards are just these, in any order.
    suits: tuple[str, ...] = ()  # If there are any, all of its cards are of one of these.
    natural: bool = False  # A natural earns only these lines, and no other 21 does.

    @property
    def suited_values(self) -> tuple[int, ...]:
        """The values of the cards whose suits it asks for."""
        return () if not self.suits else (ACE, TEN) if self.natural else self.values


def _in_any_suits(name: str, values: tuple[int, ...]) -> dict[str, BonusLine]:
    cards = "-".join(name)
    return {
        name: BonusLine(cards, values=values),
        f"{name}-suited": BonusLine(f"{cards} in one suit", values=values, suits=tuple(SUITS)),
        f"{name}-spades": BonusLine(f"{cards} in spades", values=values, suits=(SPADES,)),
    }


def _natural_in(where: str, suits: str) -> BonusLine:
    return BonusLine(f"a natural in {where}", 2, suits=tuple(suits), natural=True)


BONUS_LINES = {
    **{f"{n}-card-21": BonusLine(f"21 of {n} cards or more", n) for n in range(3, 10)},
    **_in_any_suits("678", (6, 7, 8)),
    **_in_any_suits("777", (7, 7, 7)),
    "natural-suited": _natural_in("one suit", SUITS),
    **{f"natural-{name}": _natural_in(name, suit) for name, suit in SUIT_NAMES.items()},
}


class Bonus(NamedTuple):
    name: str
    pays: Fraction

    @property
    def line(self) -> BonusLine:
        return BONUS_LINES[self.name]

    def __str__(self) -> str:
        return f"{self.name}@{write_payout(self.pays)}"


def read_bonuses(written: object, usual: Iterable[Bonus] = ()) -> tuple[Bonus, ...]:
    """A bonus of `usual` that is not named is kept. `none` takes one away, or all of them."""
    if isinstance(written, tuple) and all(isinstance(each, Bonus) for each in written):
        return written
    if says_none(written):
        return ()
    pays: dict[str, Fraction | None] = {}
    for entry in _entries(written):
        try:
            name = _read_name(entry)
            if name in pays:
                raise ValueError(f"{name} is given twice")
            pays[name] = _read_pays(name, entry.value)
        except ValueError as error:
            raise SettingError("bonuses", str(error), entry.where) from None
    pays = {**dict(usual), **pays}
    return tuple(Bonus(name, odds) for name in BONUS_LINES if (odds := pays.get(name)))


def _entries(written: object) -> list[Given]:
    if isinstance(written, Mapping):
        return [
            odds if isinstance(odds, Given) else Given(name, odds) for name, odds in written.items()
        ]
    entries = []
    for word in read_list(written):
        name, at, odds = word.partition("@")
        if not at:
            raise SettingError(
                "bonuses", f"{quoted(word)} is not a bonus and its pay, as in 678@3:2"
            )
        entries.append(Given(name, odds))
    return entries


def _read_name(entry: Given) -> str:
    """`6-7-8 Spades`, `five card 21` and `suited blackjack` will do."""
    name = re.sub("[ _]", "-", entry.name.strip().lower())
    name = re.sub(r"^(\d)-(\d)-(\d)", r"\1\2\3", name)
    name = re.sub(r"^(.+)-natural$", r"natural-\1", name.replace("blackjack", "natural"))
    first, dash, rest = name.partition("-")
    name = _NUMBERS.get(first, first) + dash + rest
    if isinstance(entry.value, Mapping):
        raise ValueError(f"{quoted(entry.name)} needs a payout, and not a table of them")
    if entry.where and not re.match(r"\d|natural-(?!pays)", name):
        raise ValueError(
            f"{quoted(entry.name)} is not a bonus; a setting must come before [bonuses]"
        )
    return read_choice(name, BONUS_LINES)


def _read_pays(name: str, written: object) -> Fraction | None:
    if says_none(written):
        return None
    pays = read_payout(written)
    if pays < 1:
        raise ValueError(f"{name} would pay less than a plain win, which is 1:1")
    return pays
