"""Index plays and a count's tags, from a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

from upcard_protocol.cards import ACE, VALUES, read_value, value_name
from upcard_protocol.chart_cells import move_named
from upcard_protocol.index_plays import IndexPlays
from upcard_protocol.mistake import Mistake
from upcard_protocol.values import quoted, read_number

# What a column of index plays holds, and words that its name may have. The first to match wins.
_COLUMNS = {
    "side": r"when|direction|comparison|operator|condition|sign",
    "index": r"index|indices|tc|count|threshold",
    "upcard": r"up ?card|up|dealer|vs",
    "hand": r"hand|player|total|situation",
    "move": r"move|action|play|decision|deviation",
}
_NUMBER = re.compile(r"[<>=≤≥ ]*[-+\u2212\u2013]?\d*[.,]?\d+\+?")
_CARD_WORDS = {"ace": "A", "ten": "T", "jack": "J", "queen": "Q", "king": "K"}


class _Row(NamedTuple):
    line: int
    fields: list[str]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]


def _rows(text: str, source: str) -> list[_Row]:
    lines = text.splitlines()
    # Commas come last, as they may also be in a hand or a number.
    delimiter = max("\t;,", key=lambda each: sum(each in line for line in lines))
    rows = []
    for number, line in enumerate(lines, 1):
        with _naming(source, number):
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        row = _Row(number, [" ".join(field.split()) for field in fields])
        is_comment = line.lstrip().startswith("#") and row.fields[0] != "#"
        if row.filled and not is_comment:
            rows.append(row)
    return rows


@contextmanager
def _naming(source: str, line: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, csv.Error) as error:
        raise Mistake(f"{source}:{line}: {error}") from None


def _with_point(number: str) -> str:
    """No tag or index is in the thousands, so a comma in one is a decimal comma."""
    return number.replace(",", ".")


def read_index_sheet(text: str, source: str) -> IndexPlays:
    """A play on each row: its hand, upcard, move and index, unless a header orders them anew."""
    plays = IndexPlays({})
    header: list[str] = []
    for row in _rows(text, source):
        if _is_a_play(row):
            with _naming(source, row.line):
                plays = plays.plus(*_key_and_index(row, header))
        elif "index" in (names := [*map(_column, row.fields)]) and len({*names} - {""}) > 1:
            header = names
    if plays == IndexPlays({}):
        raise Mistake(f"{source}: it has no index plays; write rows such as 16,10,Stand,0")
    return plays


def _column(name: str) -> str:
    found = (key for key, words in _COLUMNS.items() if re.search(rf"\b({words})\b", name.lower()))
    return next(found, "")


def _is_a_play(row: _Row) -> bool:
    """Titles and notes are passed over, but nothing that might be a play with a fault in it."""
    numbers = sum(bool(_NUMBER.fullmatch(field)) for field in row.filled)
    words = " ".join(row.filled).lower().split()
    has_move = any(move_named(word) or word.startswith("insur") for word in words)
    if len(row.filled) > 2:
        return numbers > 0 or (has_move and any(map(_cards, row.filled)))
    starts_as_one = words[0][0].isdecimal() or words[0].startswith("insur")
    return has_move and (numbers > 0 or (starts_as_one and bool(_NUMBER.fullmatch(words[-1]))))


def _key_and_index(row: _Row, header: Sequence[str]) -> tuple[str, str]:
    if not header:
        *key, index = row.filled
        return " ".join(key), _with_point(index)
    fields = row.fields
    if len(fields) == len(header) + 1 and "hand" in header:
        at = header.index("hand")
        # With no quotes around it, a hand such as A,7 takes up two fields.
        if all(map(_cards, fields[at : at + 2])) and (fields[-1] or not header[-1]):
            fields = [*fields[:at], ",".join(fields[at : at + 2]), *fields[at + 2 :]]
    if any(fields[len(header) :]):
        raise ValueError("it has more fields than the header; put quotes around any with a comma")
    named: dict[str, str] = {}
    for name, field in zip(header, fields, strict=False):
        named.setdefault(name, field)
    key = [named.get(name, "") for name in ("hand", "upcard", "move")]
    index = named.get("side", "") + named.get("index", "")
    return " ".join(filter(None, key)), _with_point(index)


def read_tag_sheet(text: str, source: str) -> dict[str, Decimal]:
    """Tags by card, from a row of cards over a row of tags, or from a card and its tag a row."""
    tags: dict[str, Decimal] = {}
    header: list[list[int]] = []
    rows = _rows(text, source)
    if any(len(row.filled) == 2 and row.filled[1].lower() in ("card", "rank") for row in rows):
        rows = [row._replace(fields=row.fields[::-1]) for row in rows]
    for row in rows:
        with _naming(source, row.line):
            if _is_a_header_of_cards(row):
                header = [_cards(field) for field in row.fields]
                continue
            for cards, written in _tags_in(row, header):
                tag = read_number(_with_point(written), -100, 100, places=2)
                for name in map(value_name, cards):
                    if tags.setdefault(name, tag) != tag:
                        raise ValueError(f"{name} has two tags; a file holds one count")
    if not tags:
        raise Mistake(f"{source}: it has no tags; write rows such as A,-1 and 2,+1")
    return tags


def _is_a_header_of_cards(row: _Row) -> bool:
    named = [field for field in row.filled if _cards(field)]
    is_distinct = len(named) == len(set(named))
    has_other_numbers = any(_NUMBER.fullmatch(field) for field in set(row.filled) - set(named))
    return len(named) > 2 and is_distinct and not has_other_numbers


def _tags_in(row: _Row, header: Sequence[list[int]]) -> list[tuple[list[int], str]]:
    numbers = [field for field in row.filled if _NUMBER.fullmatch(field)]
    if header:
        if len(numbers) < 2:
            return []
        if any(header[len(row.fields) :]) or any(row.fields[len(header) :]):
            raise ValueError("its tags do not line up with the cards above them")
        return [(cards, tag) for cards, tag in zip(header, row.fields, strict=False) if cards]
    if len(numbers) == len(VALUES):
        ace, ten = (read_number(_with_point(numbers[at]), -100, 100) for at in (0, -1))
        if ace > 0 >= ten:
            raise ValueError("these tags may begin with the ace or the two; name the cards above")
        return [([value], tag) for value, tag in zip(VALUES, numbers, strict=True)]
    card, *rest = row.filled
    if not _cards(card) and not numbers:
        return []
    if not _cards(card) or not rest or any(map(_NUMBER.fullmatch, rest[1:])):
        raise ValueError(f"{quoted(','.join(row.filled))} is not a card and its tag, as in A,-1")
    return [(_cards(card), rest[0])]


def _cards(field: str) -> list[int]:
    """The values that the like of `K`, `Aces`, `2-6` or `10/J/Q/K` names. Other text names none."""
    values: list[int] = []
    for part in re.split("[,/ ]+", re.sub(" ?[-\u2013] ?| to ", "-", field.lower())):
        names = [name.removesuffix("s") for name in part.split("-")]
        try:
            ends = [read_value(_CARD_WORDS.get(name, name)) for name in names]
        except ValueError:
            return []
        if len(ends) == 2 and ends[1] == ACE:
            values += [*range(ends[0], VALUES.stop), ACE]
        else:
            values += range(min(ends), max(ends) + 1)
    return values
