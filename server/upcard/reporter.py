"""Where a report goes."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.files.saving import save, writable
from upcard.studies.settings import ReportSettings
from upcard.studies.simulate.result import report_of
from upcard_protocol.reports.report import Report, write_json, write_yaml

if TYPE_CHECKING:
    from upcard.game.table import Table


class Reporter:
    """It is made before a run, so that a bad path is found out first."""

    def __init__(self, settings: ReportSettings, json: bool = False) -> None:
        self.level = settings.report_verbosity
        self._json = json
        streams = {
            "stdout": sys.stdout,
            "stderr": sys.stderr,
            "": sys.stdout if json else sys.stderr,
        }
        self._to = streams.get(settings.report.lower()) or writable("report", settings.report)

    def write_table(self, table: "Table") -> None:
        """The report of the one seat at a practice table."""
        self.write(report_of(table.seats[0].tally, table.settings, self.level))

    def write(self, report: Report, rounds_per_second: float = 0) -> None:
        rate: Report = {"rounds_per_second": rounds_per_second}
        text = write_json(report | rate) if self._json else write_yaml(report)
        if isinstance(self._to, Path):
            save("report", self._to, text)
            return
        try:
            print(text, end="", file=self._to, flush=True)
        except OSError as error:
            print(text, end="", file=sys.stderr)
            if not isinstance(error, BrokenPipeError):
                raise
            with suppress(OSError):  # The player has gone, and taken standard output with her.
                self._to.close()
