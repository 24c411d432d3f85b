"""Tables and charts, for a terminal."""

from collections.abc import Collection, Mapping

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from upcard.pages.charts import COLOURS, COLUMNS, LEGEND, SECTIONS, later_sections
from upcard_protocol.chart import UPCARDS, Chart


def new_table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD)
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def show_chart(console: Console, chart: Chart, marked: Collection[tuple[str, int]] = ()) -> None:
    """`marked` cells, by row and upcard, get a question mark."""

    def section(name: str, labels: Mapping[str, str]) -> Text:
        width = max(5, len(name), *(len(label) + 1 for label in labels.values()))
        lines = [Text(name.ljust(width) + "".join(f" {column:2}" for column in COLUMNS), "bold")]
        for row, label in labels.items():
            lines.append(Text.assemble((label.ljust(width), "bold")))
            for upcard, cell in zip(UPCARDS, chart.rows[row], strict=True):
                text = f"{cell + '?':>3}" if (row, upcard) in marked else f" {cell:2}"
                lines[-1].append(text, f"black on {COLOURS[cell[0]]}")
        return Text("\n").join(lines)

    sections = [section(name, {row: row for row in rows}) for name, rows in SECTIONS.items()]
    console.print(Columns(sections, padding=(1, 3)))
    for later in later_sections(chart.rows):
        console.print()
        console.print(section(later.name, later.labels), later.note, sep="\n")
    used = {cell for cells in chart.rows.values() for cell in cells}
    console.print("; ".join(f"[bold]{cell}[/] {LEGEND[cell]}" for cell in LEGEND if cell in used))
