"""A chart's sections, with their labels and notes, as a page or a terminal shows them."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from upcard_protocol.chart.cells import ZAP_MARK, without_zap
from upcard_protocol.chart.rows import (
    BONUS_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    RowKey,
    later_rows_in_order,
)
from upcard_protocol.chart.writing import BONUS_NOTE, FREE_NOTE, MORE_CARDS_NOTE, doubled_note

SECTIONS = {"Hard": HARD_ROWS, "Soft": SOFT_ROWS, "Pairs": PAIR_ROWS}
LEGEND = {
    "h": "hit",
    "s": "stand",
    "d": "double, else hit",
    "ds": "double, else stand",
    "y": "split",
    "n": "do not split",
    "rh": "surrender, else hit",
    "rs": "surrender, else stand",
    "ry": "surrender, else split",
}
# Pale enough for black text, by the cell's first letter.
COLOURS = {
    "h": "#f4f1e8",
    "s": "#ffe08a",
    "d": "#9ed8a4",
    "y": "#a9cbf5",
    "n": "#f4f1e8",
    "r": "#f5b0a9",
    "z": "#d9bdf2",
}
_DOUBLED = {1: "doubled", 2: "doubled twice"}
_SUITS = {"": "any suits", "suited": "suited", "spades": "spades"}


class LaterSection(NamedTuple):
    """Rows for more cards, for bonus draws, for free hands, or for after a double."""

    name: str
    note: str
    labels: dict[str, str]  # By row.


def legend_of(cells: Collection[str]) -> dict[str, str]:
    """The usual cells, and any of these that zap."""
    otherwise = LEGEND | {"n": "play it by its total"}
    zaps = sorted({cell for cell in cells if cell.startswith(ZAP_MARK)})
    return LEGEND | {cell: f"zap, else {otherwise[without_zap(cell)]}" for cell in zaps}


def later_sections(rows: Mapping[str, Iterable[str]]) -> list[LaterSection]:
    """Only those that have any of these rows."""
    more_cards = LaterSection("More cards", MORE_CARDS_NOTE, {})
    free = LaterSection("Free hands", FREE_NOTE, {})
    doubled = LaterSection("After a double", "", {})
    for key in filter(None, map(RowKey.read, later_rows_in_order(rows))):
        section = free if key.free else more_cards
        if key.doubles:
            section = doubled
        section.labels[key.row] = _label(key)
    note = doubled_note(cell for row in doubled.labels for cell in rows[row])
    doubled = doubled._replace(note=note)
    draws = LaterSection("Bonus draws", BONUS_NOTE, {})
    for row, (low, high) in BONUS_ROWS.items():
        if row in rows:
            draws.labels[row] = f"{low},{high} {_SUITS[row.removeprefix(f'b{low}{high}')]}"
    return [section for section in (more_cards, draws, free, doubled) if section.labels]


def _label(key: RowKey) -> str:
    parts = [f"Soft {-key.total}" if key.total < 0 else str(key.total)]
    if key.cards > 2:
        parts.append(f"{key.cards}+ cards")
    if key.doubles:
        parts.append(_DOUBLED.get(key.doubles, f"doubled {key.doubles} times"))
    if key.free and key.doubles:
        parts.append("free")
    return ", ".join(parts)


def switch_label(row: str) -> str:
    return {"natural": "Natural", "s21": "Switched 21"}.get(row, row)
