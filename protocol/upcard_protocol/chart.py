"""Strategy charts: LibreBlackjack's `bs.txt`, as typed or as a spreadsheet saves it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from upcard_protocol.cards import ACE, read_value, value_name
from upcard_protocol.mistake import Mistake
from upcard_protocol.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Move
from upcard_protocol.values import quoted

UPCARDS = (*range(2, 11), ACE)
HARD_ROWS = tuple(f"h{total}" for total in range(20, 3, -1))
SOFT_ROWS = tuple(f"s{total}" for total in range(20, 11, -1))
PAIR_ROWS = tuple(f"p{value_name(value)}" for value in reversed(UPCARDS))
ROWS = (*HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS)

# What each cell asks for, best first. A pair that is not split is played by its total.
TOTAL_CELLS: Mapping[str, tuple[Move, ...]] = {
    "h": (HIT,),
    "s": (STAND,),
    "d": (DOUBLE, HIT),
    "ds": (DOUBLE, STAND),
    "rh": (SURRENDER, HIT),
    "rs": (SURRENDER, STAND),
}
PAIR_CELLS: Mapping[str, tuple[Move, ...]] = {"y": (SPLIT,), "n": (), "ry": (SURRENDER, SPLIT)}

_ROW_SPELLINGS = {row.lower(): row for row in ROWS} | {"p10": "pT", "p1": "pA", "p11": "pA"}
_LABEL = re.compile(r"[hsp](\d+|[at])")
_CELLS = {*TOTAL_CELLS, *PAIR_CELLS}
_HEADINGS = ("hard", "soft", "pair", "pairs")
_HEADER = "#    " + "  ".join(map(value_name, UPCARDS))


class ChartError(Mistake):
    """A chart cannot be read. The message names the line and the cause."""


def total_row(total: int) -> str:
    return f"s{-total}" if total < 0 else f"h{total}"


def pair_row(value: int) -> str:
    return f"p{value_name(value)}"


@dataclass(frozen=True)
class Chart:
    """`rows["h16"]` holds ten cells, against a two first and an ace last."""

    rows: Mapping[str, Sequence[str]]

    @classmethod
    def parse(cls, text: str, source: str = "chart") -> "Chart":
        rows: dict[str, Sequence[str]] = {}
        columns: Sequence[int] = UPCARDS
        for number, line in enumerate(text.splitlines(), 1):
            # LibreBlackjack's other comment, unless it is a spreadsheet's empty first cell.
            if line.lstrip().startswith(";") and line.count(";") < len(UPCARDS):
                continue
            try:
                if header := _read_header(line):
                    columns = header
                elif row := _read_row(_words(line.partition("#")[0]), columns, begun=bool(rows)):
                    name, cells = row
                    if rows.setdefault(name, cells) != cells:
                        raise ValueError(f"row {name} is given twice, with different cells")
            except ValueError as error:
                raise ChartError(f"{source}:{number}: {error}") from None
        if not rows and _words(re.sub("#.*", "", text)):
            raise ChartError(f"{source}:1: this is not a chart; its rows start like h16, s18 or p8")
        return cls(rows)

    @property
    def missing(self) -> list[str]:
        return [row for row in ROWS if row not in self.rows]

    def over(self, other: "Chart") -> "Chart":
        """This chart, with the rows that it lacks taken from `other`."""
        return Chart({**other.rows, **self.rows})

    def cell(self, row: str, upcard: int) -> str:
        return self.rows[row][UPCARDS.index(upcard)]

    def move(self, total: int, pair: int | None, upcard: int, legal: Collection[Move]) -> Move:
        """The chart's move for a hand. `pair` and `upcard` are card values."""
        wishes = self._wishes(total, pair, upcard)
        return next((move for move in wishes if move in legal), STAND)

    def _wishes(self, total: int, pair: int | None, upcard: int) -> Iterator[Move]:
        if pair:
            yield from PAIR_CELLS[self.cell(pair_row(pair), upcard)]
        if abs(total) < 21:
            yield from TOTAL_CELLS[self.cell(total_row(total), upcard)]

    def __str__(self) -> str:
        lines = []
        for rows in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS):
            lines.append(_HEADER)
            for row in filter(self.rows.__contains__, rows):
                lines.append(f"{row:5}" + "".join(f"{cell:3}" for cell in self.rows[row]).rstrip())
        return "\n".join(lines) + "\n"


def _words(line: str) -> list[str]:
    return re.findall(r"""[^\s,;"'\ufeff]+""", line.lower())


def _read_header(line: str) -> list[int] | None:
    """The upcards that a line names, in its own order, if it ends with all ten."""
    try:
        columns = [read_value(word) for word in _words(line.replace("#", " "))[-10:]]
    except ValueError:
        return None
    return columns if sorted(columns) == sorted(UPCARDS) else None


def _read_row(
    words: list[str], columns: Sequence[int], begun: bool
) -> tuple[str, tuple[str, ...]] | None:
    if not words:
        return None
    label, *cells = words
    looks_like_a_row = _LABEL.fullmatch(label) or _CELLS.issuperset(cells or [""])
    if not looks_like_a_row and (not begun or label in _HEADINGS):
        return None  # a title, a heading, or Excel's `sep=;`
    if (name := _ROW_SPELLINGS.get(label)) is None:
        raise ValueError(
            f"{quoted(label)} is not a row; rows are h4 to h20, s12 to s20, p2 to pT and pA, "
            "and a comment starts with #"
        )
    if len(cells) != len(UPCARDS):
        raise ValueError(f"row {name} has {len(cells)} cells; it needs ten, for 2 to ace")
    known = PAIR_CELLS if name in PAIR_ROWS else TOTAL_CELLS
    for cell in cells:
        if cell not in known:
            raise ValueError(f"{quoted(cell)} is not a cell of row {name}; use {', '.join(known)}")
    return name, tuple(cells[columns.index(upcard)] for upcard in UPCARDS)
