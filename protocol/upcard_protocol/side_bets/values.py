"""How a side bet's file writes numbers, odds and kinds of card. Each prints as it can be read."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category

from upcard_protocol.rules.cards import ACE, DECK, RANKS, SUIT_NAMES, TEN, Card
from upcard_protocol.settings.ranges import runs_of
from upcard_protocol.settings.values import listed, nearest, quoted, read_number, simplest

Odds = int | Decimal  # A line pays this much to 1.
HIGHEST_ODDS = 100_000
_PLACES = 3  # With three decimals, a stake of whole chips is paid with no rounding.
_LONGEST = 200
_NO_END = 99  # `8+` runs to here.

COLOURS = {"red": "DH", "black": "CS"}
_RANK_NAMES = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "ten": "T", "10": "T"}
_SUIT_SIGNS = str.maketrans("♣♦♥♠\u2013", "cdhs-")


def read_odds(written: object) -> Odds:
    """`25`, `25:1`, `5 to 2`, `26 for 1` or `push`."""
    text = str(written).strip().lower()
    if any(category(sign) == "Sc" for sign in text):
        cause = "is a sum of money, and a line pays odds on her stake; write the like of 100:1"
        raise ValueError(f"{quoted(written)} {cause}")
    ratio = re.fullmatch(r"(.{1,40}?) ?(:|to|for) ?(\d{1,4})", "0:1" if text == "push" else text)
    if not ratio:
        return simplest(read_number(text, 0, HIGHEST_ODDS, _PLACES))
    if not int(ratio[3]):
        raise ValueError(f"{quoted(written)} pays on a stake of 0")
    odds = read_number(ratio[1], 0, 1e9) / int(ratio[3]) - (ratio[2] == "for")
    if not 0 <= odds <= HIGHEST_ODDS or odds != round(odds, _PLACES):
        cause = f"is not from 0 to {HIGHEST_ODDS} to 1, with at most {_PLACES} decimals"
        raise ValueError(f"{quoted(written)} {cause}")
    return simplest(odds)


def _words(written: object) -> list[str]:
    """Of a string, a number or a list of them."""
    items = written if isinstance(written, list) else [written]
    if any(isinstance(item, bool) or not isinstance(item, str | int) for item in items):
        raise ValueError(f"{quoted(written)} is not a whole number, a string or a list of them")
    if len(text := " ".join(map(str, items))) > _LONGEST:
        raise ValueError(f"it may hold at most {_LONGEST} characters")
    text = text.lower().translate(_SUIT_SIGNS)
    words = re.sub(r" ?([-/]) ?", r"\1", " ".join(text.replace(",", " ").split())).split()
    if not words:
        raise ValueError("it is empty")
    return words


class Numbers(frozenset[int]):
    """`21`, `[19, 20]`, `"3-4"` or `"8+"`."""

    @classmethod
    def read(cls, written: object) -> "Numbers":
        numbers: set[int] = set()
        for word in _words(written):
            run = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2})|(\+))?", word)
            if not run or int(run[1]) > int(run[2] or _NO_END):
                raise ValueError(f'{quoted(word)} is not a number or a range, as in "3-4" or "8+"')
            numbers.update(range(int(run[1]), int(_NO_END if run[3] else run[2] or run[1]) + 1))
        return cls(numbers)

    def hold(self, number: int) -> bool:
        return min(number, _NO_END) in self

    def _runs(self, to: str, upwards: str) -> list[str]:
        runs = []
        for low, high in runs_of(self):
            end = upwards if high == _NO_END else f"{to}{high}" if high > low else ""
            runs.append(f"{low}{end}")
        return runs

    def __str__(self) -> str:
        return " ".join(self._runs("-", "+"))

    @property
    def words(self) -> str:
        return listed(self._runs(" to ", " or more"))


class Kind(NamedTuple):
    """Some cards of the deck, and the names that they were given."""

    names: tuple[str, ...]
    cards: frozenset[Card]

    def __str__(self) -> str:
        return " ".join(self.names)

    @property
    def words(self) -> str:
        return listed(self.names)


def _kind(name: str, fits: Callable[[Card], object]) -> Kind:
    return Kind((name,), frozenset(filter(fits, DECK)))


def _any_of(kinds: Iterable[Kind]) -> Kind:
    kinds = list(kinds)
    names = dict.fromkeys(name for kind in kinds for name in kind.names)
    return Kind(tuple(names), frozenset().union(*(kind.cards for kind in kinds)))


@lru_cache(maxsize=256)
def _ranks(word: str) -> Kind:
    """One rank, or a run of them, in which an ace may stand at either end."""
    ends = [_RANK_NAMES.get(end.removesuffix("s"), end).upper() for end in word.split("-")]
    if len(ends) <= 2 and all(len(end) == 1 and end in RANKS for end in ends):
        order = RANKS + "A" if len(set(ends)) == 2 else RANKS
        if run := order[order.index(ends[0]) : order.rindex(ends[-1]) + 1]:
            return _kind("-".join(ends).replace("T", "10"), lambda card: card.rank in run)
    raise ValueError(f'{quoted(word)} is not a rank, as in "A", "10" or "2-6"')


def read_ranks(written: object) -> Kind:
    return _any_of(_ranks(part) for word in _words(written) for part in word.split("/"))


def read_values(written: object) -> Kind:
    """An ace has both of its values."""
    spelt = {"a": ACE, "t": TEN}
    values = Numbers.read([spelt.get(word, word) for word in _words(written)])
    if not ACE <= min(values) <= 11 or (max(values) > 11 and _NO_END not in values):
        raise ValueError(f"{quoted(written)} is not a card's value, from 1 to 11")
    cards = (card for card in DECK if card.value in values or (card.value == ACE and 11 in values))
    return Kind(tuple(str(values).split()), frozenset(cards))


def _suits(word: str, known: dict[str, str]) -> Kind:
    for name, suits in known.items():
        if word in (name, name.removesuffix("s"), suits.lower()):
            return Kind((name,), frozenset(card for card in DECK if card.suit in suits))
    raise ValueError(f"{quoted(word)} is not one of {', '.join(known)}{nearest(word, known)}")


def read_suits(written: object) -> Kind:
    return _any_of(_suits(word, SUIT_NAMES) for word in _words(written))


def read_colours(written: object) -> Kind:
    return _any_of(_suits(word, COLOURS) for word in _words(written))


_NAMED_KINDS = {
    kind.names[0]: kind
    for kind in (
        _kind("any", lambda card: True),
        _kind("ten-value", lambda card: card.value == TEN),
        _kind("ten-rank", lambda card: card.rank == "T"),
        _kind("picture", lambda card: card.rank in "JQK"),
        *(_suits(name, SUIT_NAMES | COLOURS) for name in SUIT_NAMES | COLOURS),
    )
}


@lru_cache(maxsize=256)
def _one_card(word: str) -> Kind:
    if word in _NAMED_KINDS:
        return _NAMED_KINDS[word]
    if (name := word.upper().replace("10", "T")) in DECK:
        return _kind(name, name.__eq__)
    try:
        kind = _ranks(word)
    except ValueError:
        hint = nearest(word, _NAMED_KINDS)
        cause = f"is not a card, as in QH, Q, 2-6, J/Q/K, red or ten-value{hint}"
        raise ValueError(f"{quoted(word)} {cause}") from None
    if len(kind.cards) == len(DECK):
        raise ValueError(f'{quoted(word)} is a range of every rank; write "A K" for both, or any')
    if kind.names[0].endswith("10"):
        cause = "may or may not take in the pictures; write ten-value, or ten-rank for a 10 alone"
        raise ValueError(f"{quoted(word)} {cause}")
    return kind


class Holding(tuple[Kind, ...]):
    """Some cards, one of each kind: `"QH QH"`, `"A J/Q/K"`."""

    LONGEST = 10
    MOST_KINDS = 5  # To fit cards to kinds takes work that doubles with each.

    @classmethod
    def read(cls, written: object) -> "Holding":
        if len(words := _words(written)) > cls.LONGEST:
            raise ValueError(f"it may list at most {cls.LONGEST} cards")
        holding = cls(_any_of(map(_one_card, word.split("/"))) for word in words)
        for suit, rank in pairwise(holding):
            if str(suit) in SUIT_NAMES | COLOURS and str(rank) in {*RANKS}:
                cards = "/".join(sorted(suit.cards & rank.cards))
                cause = f'write {cards} for one card, or "{rank} {suit}" for two'
                raise ValueError(f"'{suit} {rank}' could mean two things; {cause}")
        if len(set(holding)) > cls.MOST_KINDS:
            raise ValueError(f"it may list at most {cls.MOST_KINDS} different cards")
        return holding

    def __str__(self) -> str:
        return " ".join("/".join(kind.names) for kind in self)

    @property
    def words(self) -> str:
        return str(self).replace(" ", ", ")
