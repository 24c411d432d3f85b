"""Basic strategy by experiment, with the values and margins behind each cell."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from upcard.cores import cores
from upcard.game.settings import Cards, Deviations, Seed, TableSettings
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.settings import Text, Workers
from upcard_protocol.chart.chart import ROWS, UPCARDS, Chart
from upcard_protocol.families import family_of
from upcard_protocol.rules.cards import value_name
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import count

if TYPE_CHECKING:
    from upcard.sim.derive import Finding


class ExperimentSettings(Settings):
    title = "With --method simulate"

    output: Text = setting("bs.txt", "The file for the chart.")
    table: Text = setting("table.md", "The file for the table of values and margins.")
    hands: Annotated[int, count(1000, 1e9)] = setting(
        20_000_000, "The most rounds for one move in one cell.", "hands", "n_hands", "max_hands"
    )
    error_standard_deviations: Deviations = setting(3.0, "Standard errors in a margin.")
    rng_seed: Seed = setting(None, "The same seed gives the same result.", "rng_seed", "seed")
    removed_cards: Cards = setting((), "Cards left out of the shoe.")
    workers: Workers = setting(0, "Threads; 0 is one a core.")
    rules: Rules = part()


@dataclass(frozen=True)
class Experiment:
    rules: Rules
    deviations: float
    chart: Chart
    cells: dict[str, "Finding"]  # by a name such as h16-T

    @property
    def undecided(self) -> dict[str, "Finding"]:
        return {name: finding for name, finding in self.cells.items() if not finding.decided}

    def as_chart_file(self) -> str:
        notes = "".join(f"# Undecided: {name}\n" for name in self.undecided)
        return f"# Basic strategy for {self.rules}, by experiment\n{self.chart}{notes}"

    def as_json(self) -> dict[str, object]:
        cells = {}
        for name, finding in self.cells.items():
            moves = {
                move: {"mean": each.mean, "error": each.error(self.deviations), "hands": each.hands}
                for move, each in finding.tallies.items()
            }
            cells[name] = {"cell": finding.cell, "decided": finding.decided, "moves": moves}
        return {"rules": str(self.rules), "cells": cells}

    def as_markdown(self) -> str:
        moves = list(dict.fromkeys(move for each in self.cells.values() for move in each.tallies))
        rows = [
            ["Hand", "Rounds", *(f"{move} [%]" for move in moves), "Play"],
            ["---"] * (len(moves) + 3),
        ]
        for name, finding in self.cells.items():
            values = {
                move: f"{100 * tally.mean:+.2f} ± {100 * tally.error(self.deviations):.2f}"
                for move, tally in finding.tallies.items()
            }
            rounds = max(tally.hands for tally in finding.tallies.values())
            play = finding.cell if finding.decided else f"{finding.cell} (undecided)"
            rows.append([name, f"{rounds:,}", *(values.get(move, "") for move in moves), play])
        return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def experiment(settings: ExperimentSettings, monitor: Monitor) -> Experiment:
    if not (family := family_of(settings.rules)).has_kernels:
        raise SettingError("method", f"{family.title} has only the exact method")
    with monitor.loading():
        from upcard.sim.derive import chart_of, derive

    table = TableSettings.read([], settings)
    found: list[Finding] = []
    total = len(ROWS) * len(UPCARDS)
    with monitor.watching(total, lambda: Progress(len(found), f"{len(found)} of {total} cells")):
        for finding in derive(table, settings.hands, settings.workers or cores()):
            found.append(finding)
    found.sort(key=lambda finding: ROWS.index(finding.row))
    cells = {f"{finding.row}-{value_name(finding.upcard)}": finding for finding in found}
    return Experiment(settings.rules, settings.error_standard_deviations, chart_of(found), cells)
