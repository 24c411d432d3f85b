"""A strategy chart: a move for each hand against each upcard. It prints as a `bs.txt`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from upcard_protocol.cards import value_name
from upcard_protocol.chart_cells import PAIR_CELLS, TOTAL_CELLS, wishes_of
from upcard_protocol.chart_reader import ChartError, read_rows
from upcard_protocol.chart_rows import (
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    RowKey,
    later_rows_in_order,
    pair_row,
    total_row,
)
from upcard_protocol.moves import SPLIT, STAND, SURRENDER, Move
from upcard_protocol.rule_card import Position, RuleCard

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
    "Decision",
    "pair_row",
    "total_row",
]

LATER_ROWS_LEGEND = "c4 is four cards or more, d1 one double or more, and f a free hand."


class Decision(NamedTuple):
    """All that a chart looks at, in the order that `Chart.move` takes it."""

    total: int
    pair: int | None
    upcard: int
    legal: Collection[Move]
    das: bool
    cards: int
    doubles: int
    free: bool

    @classmethod
    def at(cls, position: Position, card: RuleCard) -> "Decision":
        hand = position.hand
        legal = card.legal_moves(position)
        das = card.rules.das
        return cls(
            hand.total,
            hand.pair,
            position.upcard,
            legal,
            das,
            hand.cards,
            hand.doubles,
            hand.is_free,
        )


@dataclass(frozen=True)
class Chart:
    """`rows["h16"]` holds ten cells, against a two first and an ace last.

    A later row, such as `h16c4`, `h16d1` or `h16f`, is for a hand with more cards, after a double,
    or free. With no such row, a doubled hand stands, and any other is played by its total's row.
    """

    rows: Mapping[str, Sequence[str]]

    @classmethod
    def parse(cls, text: str, source: str = "chart") -> "Chart":
        return cls(read_rows(text, source))

    @property
    def missing(self) -> list[str]:
        return [row for row in ROWS if row not in self.rows]

    @cached_property
    def most_cards(self) -> int:
        """The most cards that any row names, or 0 if none does."""
        return max((key.cards for key in self._later_keys if key.cards > 2), default=0)

    @cached_property
    def _later_keys(self) -> list[RowKey]:
        """Of two that fit a hand, the earlier holds."""
        keys = filter(None, map(RowKey.read, later_rows_in_order(self.rows)))
        return sorted(keys, key=RowKey.precedence, reverse=True)

    @cached_property
    def _later_keys_by_total(self) -> dict[int, list[RowKey]]:
        by_total: dict[int, list[RowKey]] = {}
        for key in self._later_keys:
            by_total.setdefault(key.total, []).append(key)
        return by_total

    def over(self, other: "Chart") -> "Chart":
        """This chart, with the hands that it says nothing of played as `other` says."""
        overruled = {
            key.row
            for key in other._later_keys
            if total_row(key.total) in self.rows or self.later_row(*key)
        }
        theirs = {row: cells for row, cells in other.rows.items() if row not in overruled}
        # Their h16d2 would beat our h16c5d1 where both fit, so ours is repeated as h16c5d2.
        repeated = {}
        for key in other._later_keys:
            for own in self._later_keys_by_total.get(key.total, ()):
                both = key._replace(cards=max(key.cards, own.cards), free=key.free or own.free)
                if key.row in theirs and own.fits(both) and (row := self.later_row(*both)):
                    repeated[both.row] = self.rows[row]
        return Chart({**theirs, **repeated, **self.rows})

    def later_row(self, total: int, cards: int, doubles: int, free: bool = False) -> str | None:
        """The later row that holds for this hand, if any does."""
        for key in self._later_keys_by_total.get(total, ()):
            if key.fits(RowKey(total, cards, doubles, free)):
                return key.row
        return None

    def cell(self, row: str, upcard: int) -> str:
        return self.rows[row][UPCARDS.index(upcard)]

    def move(
        self,
        total: int,
        pair: int | None,
        upcard: int,
        legal: Collection[Move],
        das: bool = True,
        cards: int = 2,
        doubles: int = 0,
        free: bool = False,
    ) -> Move:
        """The chart's move for a hand. `pair` and `upcard` are card values.

        `das` is the rule of that name, on which cells such as `ph` depend.
        """
        if row := self.later_row(total, cards, doubles, free):
            if SPLIT in legal and SPLIT in self.pair_wishes(pair, upcard, das):
                return SPLIT
            wishes = TOTAL_CELLS[self.cell(row, upcard)]
        elif doubles:
            return STAND
        else:
            wishes = self.pair_wishes(pair, upcard, das) + self.play_wishes(
                total, pair, upcard, das
            )
        return next((move for move in wishes if move in legal), STAND)

    def move_at(self, position: Position, card: RuleCard) -> Move:
        """The same, for a hand as the rules know it."""
        return self.move(*Decision.at(position, card))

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
            lines += self._lines(rows, label_width=5)
        if later := later_rows_in_order(self.rows):
            lines += [f"# {LATER_ROWS_LEGEND}", *self._lines(later, label_width=9)]
        return "\n".join(lines) + "\n"

    def _lines(self, rows: Sequence[str], label_width: int) -> list[str]:
        table = [("#", [value_name(upcard) for upcard in UPCARDS])]
        table += [(row, list(self.rows[row])) for row in rows if row in self.rows]
        return [
            (label.ljust(label_width) + "".join(f"{cell:3}" for cell in cells)).rstrip()
            for label, cells in table
        ]
