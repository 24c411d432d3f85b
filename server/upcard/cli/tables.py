"""Tables and charts, for a terminal."""

from collections.abc import Collection

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from upcard.pages.charts import COLOURS, COLUMNS, LEGEND, SECTIONS
from upcard_protocol.chart import UPCARDS, Chart


def new_table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD)
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def show_chart(console: Console, chart: Chart, marked: Collection[tuple[str, int]] = ()) -> None:
    """`marked` cells, by row and upcard, get a question mark."""
    sections = []
    for name, rows in SECTIONS.items():
        lines = [Text(f"{name:5}" + "".join(f" {column:2}" for column in COLUMNS), "bold")]
        for row in rows:
            lines.append(Text.assemble((f"{row:5}", "bold")))
            for upcard, cell in zip(UPCARDS, chart.rows[row], strict=True):
                text = f"{cell + '?':>3}" if (row, upcard) in marked else f" {cell:2}"
                lines[-1].append(text, f"black on {COLOURS[cell[0]]}")
        sections.append(Text("\n").join(lines))
    console.print(Columns(sections, padding=(1, 3)))
    used = {cell for cells in chart.rows.values() for cell in cells}
    console.print("; ".join(f"[bold]{cell}[/] {LEGEND[cell]}" for cell in LEGEND if cell in used))
