"""Reads a count's tags from rows of cells: a card and its tag a row, or cards over their tags."""

import re
from collections.abc import Sequence
from decimal import Decimal

from upcard_protocol.chart.reading.sheets import Row, cards_named, is_number, naming, with_point
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.cards import RANKS, TEN, VALUES, value_name
from upcard_protocol.settings.values import quoted, read_number

_CARDS = re.compile(r"(card|rank)s?( (rank|name|group))?", re.I)
# These columns describe a count, and are no part of it.
_ABOUT = re.compile(
    r"notes?|comments?|remarks?|description|level|balanced\??|type|sum|total|bc|pe|ic|#"
    r"|betting correlation|playing efficiency|insurance correlation",
    re.I,
)
_CHANGES_A_TAG = re.compile(
    r"(?<![\w)])[-+] ?[\d.½]|\b(red|black|suits?|spades?|hearts?|clubs?|diamonds?|minus|plus"
    r"|counts? (as|for)|worth|halved?|doubled|revers\w+|opposite"
    r"|times|multipl\w+|divide\w* by \d)\b"
    r"|\b(aces?|tens?|faces?|\ds?)\W+((is|are|counts?)\W+)?\d\b(?![- ]?(deck|to|\d))",
    re.I,
)
_ONE_TEN = re.compile(r"(10|t|ten|j|jack|q|queen|k|king)('?s)?", re.I)
Tags = list[tuple[list[str], str]]  # each tag as it is written, and its ranks


def read_tags(rows: Sequence[Row], source: str) -> dict[str, Decimal]:
    tags: dict[str, Decimal] = {}
    header: list[str] = []
    waiting: Row | None = None  # a header of cards that has no tags yet
    for row in rows:
        if row.is_comment or not row.line:
            header = header if row.line else []
            continue
        cells = _cells_of(row)
        with naming(row):
            if _is_a_header(cells) and not (
                header and _has_cards(cells) and not _has_cards(header)
            ):
                if waiting:
                    raise ValueError("it may be cards or tags, and the cards above it have none")
                header = cells
                waiting = row if _has_cards(cells) else None
                continue
            for ranks, written in _tags_in(cells, header, is_first=not tags):
                waiting = None
                tag = read_number(with_point(written), -100, 100, places=2)
                for name in ranks:
                    if tags.setdefault(name, tag) != tag:
                        raise ValueError(f"{name} has two tags; a file holds one count")
    if waiting or not tags:
        place = waiting.place if waiting else source
        raise Mistake(f"{place}: it has no tags; write rows such as A,-1 and 2,+1")
    return tags


def _ranks_named(cell: str) -> list[str]:
    """A lone ten or picture is its own rank. Any other name for tens is all four."""
    if _ONE_TEN.fullmatch(cell):
        return [cell[0].upper().replace("1", "T")]
    values = cards_named(cell)
    return [*map(value_name, values), *(RANKS[TEN:] if TEN in values else ())]


def _cells_of(row: Row) -> list[str]:
    """In a typed table, spaces part them."""
    words = re.split(r"[ :=]+", row.filled[0])
    is_typed = len(row.filled) == 1 and all(is_number(w) or cards_named(w) for w in words[1:])
    return words if is_typed and (cards_named(words[0]) or len(words) > 2) else row.cells


def _has_cards(cells: Sequence[str]) -> bool:
    named = [cell for cell in cells if cards_named(cell)]
    has_other_numbers = any(map(is_number, set(cells) - set(named)))
    return len(named) == len(set(named)) > 2 and not has_other_numbers


def _is_a_header(cells: Sequence[str]) -> bool:
    names_columns = sum(map(bool, cells)) > 1 and any(map(_CARDS.fullmatch, cells))
    return _has_cards(cells) or (names_columns and not any(map(is_number, cells)))


def _tags_in(cells: list[str], header: Sequence[str], is_first: bool) -> Tags:
    filled = [cell for cell in cells if cell]
    numbers = [cell for cell in filled if is_number(cell)]
    if not numbers and not any(map(cards_named, filled)) and (is_first or len(filled) == 1):
        _require_plain(filled)
        return []
    if _has_cards(header):
        return _under_cards(cells, header)
    if header:
        return _under_names(cells, header)
    if len(numbers) == len(VALUES) >= len(filled) - 1:
        ace, ten = (read_number(with_point(numbers[at]), -100, 100) for at in (0, -1))
        if ace > 0 or ten > 0 or ace == ten == 0:
            raise ValueError("these tags may begin with the ace or the two; name the cards above")
        return [([value_name(value)], tag) for value, tag in zip(VALUES, numbers, strict=True)]
    return _card_and_tag(filled)


def _card_and_tag(cells: Sequence[str]) -> Tags:
    card, *rest = cells
    if not cards_named(card) or not rest or any(is_number(c) or cards_named(c) for c in rest[1:]):
        raise ValueError(f"{quoted(','.join(cells))} is not a card and its tag, as in A,-1")
    _require_plain(rest[1:])
    return [(_ranks_named(card), rest[0])]


def _under_names(cells: Sequence[str], header: Sequence[str]) -> Tags:
    names = [name for name in header if name and not _ABOUT.fullmatch(name)]
    if len(names) > 2:
        others = [quoted(name) for name in names if not _CARDS.fullmatch(name)]
        raise ValueError(f"the columns {' and '.join(others)} may each hold the tags; keep one")
    by_name = dict(zip(header, cells, strict=False))
    _require_plain([cell for name, cell in by_name.items() if name not in names])
    names.sort(key=lambda name: not _CARDS.fullmatch(name))
    unnamed = [cell for name, cell in zip(header, cells, strict=False) if not name][1:]
    rest = filter(None, [*unnamed, *cells[len(header) :]])
    return _card_and_tag([*(by_name.get(name, "") for name in names), *rest])


def _under_cards(cells: Sequence[str], header: Sequence[str]) -> Tags:
    if any(map(cards_named, header[len(cells) :])) or any(cells[len(header) :]):
        raise ValueError("its tags do not line up with the cards above them")
    tags = []
    for name, cell in zip(header, cells, strict=False):
        if ranks := _ranks_named(name):
            tags.append((ranks, cell))
        elif cell and not _ABOUT.fullmatch(name) and (tags or is_number(cell)):
            raise ValueError(f"the column {quoted(name)} names no card; write A, 2 to 9, or T")
    return tags


def _require_plain(notes: Sequence[str]) -> None:
    for note in notes:
        if not is_number(note) and _CHANGES_A_TAG.search(note):
            raise ValueError(
                f"{quoted(note)} may change a tag; write it as a row such as A,-1, "
                "or make it a comment with #"
            )
