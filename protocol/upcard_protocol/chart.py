"""A strategy chart: a move for each hand against each upcard. It prints as a `bs.txt`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from upcard_protocol.cards import value_name
from upcard_protocol.chart_cells import PAIR_CELLS, TOTAL_CELLS, wishes_of
from upcard_protocol.chart_reader import ChartError, read_rows
from upcard_protocol.chart_rows import (
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    pair_row,
    total_row,
)
from upcard_protocol.moves import SPLIT, STAND, SURRENDER, Move

__all__ = [
    "HARD_ROWS",
    "PAIR_CELLS",
    "PAIR_ROWS",
    "ROWS",
    "SOFT_ROWS",
    "TOTAL_CELLS",
    "UPCARDS",
    "Chart",
    "ChartError",
    "pair_row",
    "total_row",
]

_HEADER = "#    " + "  ".join(map(value_name, UPCARDS))


@dataclass(frozen=True)
class Chart:
    """`rows["h16"]` holds ten cells, against a two first and an ace last."""

    rows: Mapping[str, Sequence[str]]

    @classmethod
    def parse(cls, text: str, source: str = "chart") -> "Chart":
        return cls(read_rows(text, source))

    @property
    def missing(self) -> list[str]:
        return [row for row in ROWS if row not in self.rows]

    def over(self, other: "Chart") -> "Chart":
        """This chart, with the rows that it lacks taken from `other`."""
        return Chart({**other.rows, **self.rows})

    def cell(self, row: str, upcard: int) -> str:
        return self.rows[row][UPCARDS.index(upcard)]

    def move(
        self, total: int, pair: int | None, upcard: int, legal: Collection[Move], das: bool = True
    ) -> Move:
        """The chart's move for a hand. `pair` and `upcard` are card values.

        `das` is the rule of that name, on which cells such as `ph` depend.
        """
        wishes = (*self.pair_wishes(pair, upcard, das), *self.play_wishes(total, pair, upcard, das))
        return next((move for move in wishes if move in legal), STAND)

    def pair_wishes(self, pair: int | None, upcard: int, das: bool) -> tuple[Move, ...]:
        """What a pair's own cell asks for, best first. Any other hand has none."""
        return wishes_of(self.cell(pair_row(pair), upcard), das) if pair else ()

    def play_wishes(self, total: int, pair: int | None, upcard: int, das: bool) -> tuple[Move, ...]:
        """How to play a hand that is not split: as its pair's cell says, or else by its total."""
        as_pair = self.pair_wishes(pair, upcard, das)
        if written := tuple(move for move in as_pair if move not in (SURRENDER, SPLIT)):
            return written
        return TOTAL_CELLS[self.cell(total_row(total), upcard)] if abs(total) < 21 else ()

    def __str__(self) -> str:
        lines = []
        for rows in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS):
            lines.append(_HEADER)
            for row in filter(self.rows.__contains__, rows):
                lines.append(f"{row:5}" + "".join(f"{cell:3}" for cell in self.rows[row]).rstrip())
        return "\n".join(lines) + "\n"
