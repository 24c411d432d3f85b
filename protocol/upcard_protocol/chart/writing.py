"""Writes a chart as text and as CSV. `reading/grammar.py` reads both back."""

from collections.abc import Iterable, Mapping, Sequence

from upcard_protocol.chart.cells import ZAP_MARK
from upcard_protocol.chart.rows import (
    BONUS_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    SWITCH_ROWS,
    later_rows_in_order,
)
from upcard_protocol.chart.tables import Part

LATER_ROWS_LEGEND = "c4 is four cards or more, d1 one double or more, and f a free hand."
BONUS_ROWS_LEGEND = "b67 is a 6 and a 7, which may draw to a bonus. The last row that fits holds."
ZAP_LEGEND = "A cell that starts with z zaps. The rest of it is for a hand that may not."
SWITCH_TITLE = "Switch values"
SWITCH_NOTE = (
    "Add up your two hands' values, in hundredths of a bet, as dealt and as switched. "
    "Switch if that makes the sum higher."
)
MORE_CARDS_NOTE = "Use the last row that fits the hand. With none, play it by its total."
FREE_NOTE = (
    "A free hand has none of your own money on it. Split it as the pairs' table says. "
    "With no row here, play it as any other hand."
)
BONUS_NOTE = (
    "These two cards could draw to a bonus. Use the last row that fits, before any other table."
)
_AFTER_A_DOUBLE = {
    "d": "a double doubles the whole stake again",
    "r": "a surrender loses half of the whole stake",
}


def doubled_note(cells: Iterable[str]) -> str:
    """It explains only the moves that these cells of doubled hands make."""
    made = {cell[0] for cell in cells}
    moves = ", and ".join(words for letter, words in _AFTER_A_DOUBLE.items() if letter in made)
    note = "Use the last row that fits the hand. With none, stand."
    return f"{note} Here {moves}." if moves else note


# A chart that is copied from a page has these in it, or a part of one.
NOTES = (SWITCH_NOTE, MORE_CARDS_NOTE, FREE_NOTE, BONUS_NOTE, *map(doubled_note, ("dr", "r")))


def write_text(parts: Iterable[Part]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _lines(part)) for part in parts)


def _lines(part: Part) -> list[str]:
    names = [column.name for column in part.columns]
    used = {cell for cells in part.rows.values() for cell in cells}
    width = 1 + max([2, *map(len, used)])

    def moves(rows: Iterable[str], label_width: int) -> list[str]:
        return [
            (label.ljust(label_width) + "".join(f"{cell:{width}}" for cell in cells)).rstrip()
            for label, cells in {"#": names, **_only(rows, part.rows)}.items()
        ]

    lines = [f"# {part.title}"] if part.title else []
    if any(cell.startswith(ZAP_MARK) for cell in used):
        lines.append(f"# {ZAP_LEGEND}")
    for rows in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS):
        lines += moves(rows, label_width=5)
    if later := later_rows_in_order(part.rows):
        lines += [f"# {LATER_ROWS_LEGEND}", *moves(later, label_width=9)]
    if _only(BONUS_ROWS, part.rows):
        lines += [f"# {BONUS_ROWS_LEGEND}", *moves(BONUS_ROWS, label_width=11)]
    if part.switch_values:
        lines += [f"# {SWITCH_TITLE}", f"# {SWITCH_NOTE}"]
        for label, values in {"#": names, **_only(SWITCH_ROWS, part.switch_values)}.items():
            lines.append(label.ljust(7) + "".join(f" {value:>4}" for value in values))
    return lines


def write_csv(parts: Iterable[Part]) -> str:
    """A table's title is the first field of its header, so that every line is of one length."""
    lines: list[Sequence[object]] = []
    for part in parts:
        names = [column.name for column in part.columns]
        rows = _only((*ROWS, *later_rows_in_order(part.rows), *BONUS_ROWS), part.rows)
        lines += [[part.title or "hand", *names], *([row, *rows[row]] for row in rows)]
        if values := _only(SWITCH_ROWS, part.switch_values):
            lines += [[SWITCH_TITLE, *names], *([row, *values[row]] for row in values)]
    return "".join(",".join(map(str, line)) + "\r\n" for line in lines)


def _only(
    rows: Iterable[str], cells: Mapping[str, Sequence[object]]
) -> dict[str, Sequence[object]]:
    return {row: cells[row] for row in rows if row in cells}
