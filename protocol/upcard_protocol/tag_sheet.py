"""A count's tags, from a spreadsheet's CSV."""

from collections.abc import Sequence
from decimal import Decimal

from upcard_protocol.cards import VALUES, value_name
from upcard_protocol.mistake import Mistake
from upcard_protocol.sheets import Row, cards_named, is_number, naming_line, read_sheet, with_point
from upcard_protocol.values import quoted, read_number


def read_tag_sheet(text: str, source: str) -> dict[str, Decimal]:
    """Tags by card, from a row of cards over a row of tags, or from a card and its tag a row."""
    tags: dict[str, Decimal] = {}
    header: list[list[int]] = []
    rows = read_sheet(text, source)
    if any(len(row.filled) == 2 and row.filled[1].lower() in ("card", "rank") for row in rows):
        rows = [row._replace(fields=row.fields[::-1]) for row in rows]
    for row in rows:
        with naming_line(source, row.line):
            if _is_a_header_of_cards(row):
                header = [cards_named(field) for field in row.fields]
                continue
            for cards, written in _tags_in(row, header):
                tag = read_number(with_point(written), -100, 100, places=2)
                for name in map(value_name, cards):
                    if tags.setdefault(name, tag) != tag:
                        raise ValueError(f"{name} has two tags; a file holds one count")
    if not tags:
        raise Mistake(f"{source}: it has no tags; write rows such as A,-1 and 2,+1")
    return tags


def _is_a_header_of_cards(row: Row) -> bool:
    named = [field for field in row.filled if cards_named(field)]
    is_distinct = len(named) == len(set(named))
    has_other_numbers = any(is_number(field) for field in set(row.filled) - set(named))
    return len(named) > 2 and is_distinct and not has_other_numbers


def _tags_in(row: Row, header: Sequence[list[int]]) -> list[tuple[list[int], str]]:
    numbers = [field for field in row.filled if is_number(field)]
    if header:
        if len(numbers) < 2:
            return []
        if any(header[len(row.fields) :]) or any(row.fields[len(header) :]):
            raise ValueError("its tags do not line up with the cards above them")
        return [(cards, tag) for cards, tag in zip(header, row.fields, strict=False) if cards]
    if len(numbers) == len(VALUES):
        ace, ten = (read_number(with_point(numbers[at]), -100, 100) for at in (0, -1))
        if ace > 0 >= ten:
            raise ValueError("these tags may begin with the ace or the two; name the cards above")
        return [([value], tag) for value, tag in zip(VALUES, numbers, strict=True)]
    card, *rest = row.filled
    if not cards_named(card) and not numbers:
        return []
    if not cards_named(card) or not rest or any(map(is_number, rest[1:])):
        raise ValueError(f"{quoted(','.join(row.filled))} is not a card and its tag, as in A,-1")
    return [(cards_named(card), rest[0])]
