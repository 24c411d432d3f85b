"""Basic strategy for Siete y medio, as text, CSV and HTML."""

from html import escape

from upcard.pages.chart_sections import COLOURS
from upcard.pages.charts import Format, headline
from upcard.queries.answers import Departure, StrategyAnswer
from upcard_protocol.siete.chart import HEADING, SieteChart

_EXCEPTIONS_NOTE = "T is any court card."


def _chart_of(answer: StrategyAnswer) -> SieteChart:
    return SieteChart({row: tuple(cells.values()) for row, cells in answer.chart.items()})


def _describe(each: Departure) -> str:
    return f"{each.hand}: {each.best}, not {each.chart} ({each.gain:+.4f})"


def as_text(answer: StrategyAnswer) -> str:
    exceptions = "".join(f"# Exception: {_describe(each)}\n" for each in answer.exceptions)
    legend = f"h is hit, and s is stand. {_EXCEPTIONS_NOTE}"
    return f"# {headline(answer)}\n# {legend}\n{_chart_of(answer)}{exceptions}"


def as_csv(answer: StrategyAnswer) -> str:
    rows = [HEADING, *((row, *cells.values()) for row, cells in answer.chart.items())]
    return "".join(",".join(row) + "\r\n" for row in rows)


def html_tables(answer: StrategyAnswer) -> str:
    def line(row: str) -> str:
        ((column, cell),) = answer.chart[row].items()
        values = answer.values.get(row, {}).get(column, {})
        figures = "".join(f"<td>{value:+.4f}" for value in values.values())
        return f'<tr><th>{row}<td class="{cell}">{cell}{figures}'

    head = "<tr><th>Total<th>Move<th>Standing is worth<th>Hitting is worth"
    return "\n".join([f"<table>{head}", *map(line, answer.chart), "</table>"])


def as_html(answer: StrategyAnswer) -> str:
    title = escape(headline(answer))
    exceptions = "".join(f"<li>{_describe(each)}" for each in answer.exceptions) or "<li>None"
    return f"""\
<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{font: 15px system-ui, sans-serif; margin: 1.5em}} h1, h2 {{font-size: 1.2em}}
td, th {{padding: .15em .6em; text-align: center}}
.h {{background: {COLOURS["h"]}}} .s {{background: {COLOURS["s"]}}}
</style>
<h1>{title}</h1>
{html_tables(answer)}
<p><b>h</b> hit; <b>s</b> stand.</p>
<h2>Exceptions</h2><p>{_EXCEPTIONS_NOTE}</p><ul>{exceptions}</ul>
"""


FORMATS = {
    "txt": Format("text/plain", as_text),
    "csv": Format("text/csv", as_csv),
    "html": Format("text/html", as_html),
}
