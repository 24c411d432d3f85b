"""The rows, cards and numbers in a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from upcard_protocol.cards import ACE, VALUES, read_value
from upcard_protocol.chart_rows import CARD_WORDS
from upcard_protocol.mistake import Mistake

_NUMBER = re.compile(r"[<>=≤≥ ]*[-+\u2212\u2013]?(\d*[.,]?\d+|\d*½)\+?")


class Row(NamedTuple):
    line: int
    fields: list[str]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]


def read_sheet(text: str, source: str) -> list[Row]:
    """Its rows, without those that are empty or comments."""
    lines = text.splitlines()
    # Commas come last, as they may also be in a hand or a number.
    delimiter = max("\t|;,", key=lambda each: sum(each in line for line in lines))
    rows = []
    for number, line in enumerate(lines, 1):
        with naming_line(source, number):
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        row = Row(number, [" ".join(field.split()) for field in fields])
        is_comment = line.lstrip().startswith("#") and row.fields[0] != "#"
        if row.filled and not is_comment:
            rows.append(row)
    return rows


@contextmanager
def naming_line(source: str, line: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, csv.Error) as error:
        raise Mistake(f"{source}:{line}: {error}") from None


def is_number(field: str) -> bool:
    return bool(_NUMBER.fullmatch(field))


def with_point(number: str) -> str:
    """No tag or index is in the thousands, so a comma in one is a decimal comma."""
    return number.replace(",", ".").replace("½", ".5")


def cards_named(field: str) -> list[int]:
    """The values that the like of `K`, `Aces`, `2-6` or `10/J/Q/K` names. Other text names none."""
    values: list[int] = []
    for part in re.split("[,/ ]+", re.sub(" ?[-\u2013] ?| to ", "-", field.lower())):
        names = [name.removesuffix("s") for name in part.split("-")]
        try:
            ends = [CARD_WORDS.get(name) or read_value(name) for name in names]
        except ValueError:
            return []
        if len(ends) == 2 and ends[1] == ACE:
            values += [*range(ends[0], VALUES.stop), ACE]
        else:
            values += range(min(ends), max(ends) + 1)
    return values
