"""Where a report goes."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from upcard.cli.local import ReportSettings
from upcard.game.settings import TableSettings
from upcard_protocol.money import read_money
from upcard_protocol.report import Report, Tally, write_json, write_yaml
from upcard_protocol.settings import SettingError


def report_of(tally: Tally, table: TableSettings, level: int) -> Report:
    return tally.report(
        str(table), read_money(table.bankroll), table.error_standard_deviations, level
    )


class Reporter:
    """It is made before a run, so that a bad path does not cost the run."""

    def __init__(self, settings: ReportSettings, json: bool = False) -> None:
        self.level, self._json = settings.report_verbosity, json
        streams = {"stdout": sys.stdout, "stderr": sys.stderr, "": sys.stderr}
        try:
            path = Path(settings.report).expanduser()
            self._stream: TextIO = streams.get(settings.report.lower()) or path.open(
                "w", encoding="utf-8"
            )
        except OSError as error:
            raise SettingError("report", f"{settings.report}: {error.strerror}".lower()) from None

    def write(self, report: Report, rounds_per_second: float = 0) -> None:
        rate: Report = {"rounds_per_second": rounds_per_second}
        text = write_json(report | rate) if self._json else write_yaml(report)
        try:
            print(text, end="", file=self._stream, flush=True)
        except BrokenPipeError:  # The player has gone, and taken standard output with her.
            with suppress(BrokenPipeError):
                self._stream.close()
            print(text, end="", file=sys.stderr)
