"""A set of totals or of card values, as people write it: `9-11`, `A-9`, `9,10,11` or `2-4/8`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from upcard_protocol.settings.values import SWITCHES, quoted, read_list

_DASH = re.compile(r"\s*[-\u2013]\s*| to ")


def read_ranges(written: object, read_one: Callable[[str], int]) -> tuple[int, ...]:
    """Every number that is named, in order."""
    text = _DASH.sub("-", " ".join(read_list(written)).replace("/", " ").lower())
    if text == "none" or SWITCHES.get(text) is False:
        return ()
    numbers: set[int] = set()
    for word in text.split():
        first, dash, last = word.partition("-")
        if dash and not (first and last):
            raise ValueError(f"{quoted(word)} is not a range, which has two ends, as in 9-11")
        low = read_one(first)
        high = read_one(last) if dash else low
        if low > high:
            raise ValueError(f"{quoted(word)} runs backwards; an ace is the lowest card here")
        numbers.update(range(low, high + 1))
    return tuple(sorted(numbers))


def write_ranges(numbers: Iterable[int]) -> str:
    """It has no commas, so that it can be one word of a `rules` line."""
    return "/".join(f"{low}-{high}" if high > low else str(low) for low, high in runs_of(numbers))


def runs_of(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The lowest and the highest of each run of neighbours."""
    for _, places in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in places]
        yield run[0], run[-1]
