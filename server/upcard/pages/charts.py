"""Basic strategy as text, CSV and HTML."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import NamedTuple

from upcard.queries.answers import Departure, StrategyAnswer
from upcard_protocol.cards import value_name
from upcard_protocol.chart import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPCARDS, Chart
from upcard_protocol.chart_rows import RowKey, later_rows_in_order

COLUMNS = [value_name(upcard) for upcard in UPCARDS]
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
}
_DOUBLED = {1: "doubled", 2: "doubled twice"}
_MORE_CARDS_NOTE = "Use the last row that fits the hand. With none, play it by its total."
_FREE_NOTE = (
    "A free hand has none of your own money on it. Split it as the pairs' table says. "
    "With no row here, play it as any other hand."
)
_DOUBLED_NOTE = (
    "Use the last row that fits the hand. With none, stand. Here a double doubles the whole "
    "stake again, and a surrender loses half of the whole stake."
)


class LaterSection(NamedTuple):
    """Rows for more cards, for free hands, or for after a double."""

    name: str
    note: str
    labels: dict[str, str]  # These are by row.


def later_sections(rows: Iterable[str]) -> list[LaterSection]:
    """Only those that have any of these rows."""
    more_cards = LaterSection("More cards", _MORE_CARDS_NOTE, {})
    free = LaterSection("Free hands", _FREE_NOTE, {})
    doubled = LaterSection("After a double", _DOUBLED_NOTE, {})
    for key in filter(None, map(RowKey.read, later_rows_in_order(rows))):
        section = free if key.free else more_cards
        if key.doubles:
            section = doubled
        section.labels[key.row] = _label(key)
    return [section for section in (more_cards, free, doubled) if section.labels]


def _label(key: RowKey) -> str:
    parts = [f"Soft {-key.total}" if key.total < 0 else str(key.total)]
    if key.cards > 2:
        parts.append(f"{key.cards}+ cards")
    if key.doubles:
        parts.append(_DOUBLED.get(key.doubles, f"doubled {key.doubles} times"))
    if key.free and key.doubles:
        parts.append("free")
    return ", ".join(parts)


def chart_of(answer: StrategyAnswer) -> Chart:
    return Chart({row: tuple(cells.values()) for row, cells in answer.chart.items()})


def headline(answer: StrategyAnswer) -> str:
    return f"Basic strategy for {answer.rules}: {answer.ev:+.4%} a round"


def describe(exception: Departure) -> str:
    return (
        f"{exception.hand} against {exception.upcard}: {exception.best}, not {exception.chart} "
        f"({exception.gain:+.4f})"
    )


def as_text(answer: StrategyAnswer) -> str:
    exceptions = "".join(f"# Exception: {describe(each)}\n" for each in answer.exceptions)
    return f"# {headline(answer)}\n{chart_of(answer)}{exceptions}"


def as_csv(answer: StrategyAnswer) -> str:
    rows = [["hand", *COLUMNS], *([row, *cells.values()] for row, cells in answer.chart.items())]
    return "".join(",".join(row) + "\r\n" for row in rows)


def as_html(answer: StrategyAnswer) -> str:
    def cell(row: str, upcard: str) -> str:
        values = answer.values[row].get(upcard, {})
        title = ", ".join(f"{move} {value:+.4f}" for move, value in values.items())
        play = answer.chart[row][upcard]
        return f'<td class="{play[0]}" title="{title}">{play}'

    def table(name: str, labels: Mapping[str, str]) -> str:
        head = "".join(f"<th>{text}" for text in (name, *COLUMNS))
        rows = (
            f"<tr><th>{label}{''.join(cell(row, up) for up in COLUMNS)}"
            for row, label in labels.items()
        )
        return "\n".join([f"<table><tr>{head}", *rows, "</table>"])

    tables = [table(name, {row: row for row in rows}) for name, rows in SECTIONS.items()]
    later = [
        f"<section>{table(section.name, section.labels)}<p>{section.note}</section>"
        for section in later_sections(answer.chart)
    ]
    title = escape(headline(answer))
    colours = " ".join(f".{letter} {{background: {colour}}}" for letter, colour in COLOURS.items())
    legend = "; ".join(f"<b>{name}</b> {meaning}" for name, meaning in LEGEND.items())
    exceptions = "".join(f"<li>{describe(each)}" for each in answer.exceptions) or "<li>None"
    return f"""\
<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{font: 15px system-ui, sans-serif; margin: 1.5em}} h1, h2 {{font-size: 1.2em}}
table {{display: inline-table; vertical-align: top; margin: 0 1.5em 1em 0}}
td, th {{min-width: 1.7em; padding: .15em; text-align: center}} {colours}
section {{display: inline-block; vertical-align: top; max-width: 34em; margin-right: 1.5em}}
section table, section p {{margin: 0 0 .5em}} section th:first-child {{text-align: left}}
@media (width < 500px) {{body {{margin: .5em}} table {{font-size: 11px}} section {{margin: 0}}}}
</style>
<h1>{title}</h1>
{"".join(tables)}
<p>{legend}. Point at a cell for its values.</p>
{"".join(later)}
<h2>Two-card exceptions</h2><ul>{exceptions}</ul>
"""


class Format(NamedTuple):
    media_type: str
    write: Callable[[StrategyAnswer], str]


FORMATS = {
    "txt": Format("text/plain", as_text),
    "csv": Format("text/csv", as_csv),
    "html": Format("text/html", as_html),
}
