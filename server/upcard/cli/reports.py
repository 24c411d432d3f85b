"""Where a report goes."""

import sys
from contextlib import suppress
from pathlib import Path

from upcard.cli.files import path_of
from upcard.cli.local import ReportSettings
from upcard.cli.mistakes import cause_of
from upcard.game.settings import TableSettings
from upcard_protocol.money import read_money
from upcard_protocol.report import Report, Tally, write_json, write_yaml
from upcard_protocol.settings import SettingError


def report_of(tally: Tally, table: TableSettings, level: int) -> Report:
    return tally.report(
        str(table), read_money(table.bankroll), table.error_standard_deviations, level
    )


def writable(name: str, path: str) -> Path:
    """Checked before a run, so that a bad path does not cost the run. What it holds is kept."""
    found = path_of(path)
    try:
        if not found.exists():
            found.touch()
            found.resolve().unlink()
        elif not found.is_fifo():  # A pipe's reader would take this for the end of its input.
            found.open("a").close()
    except OSError as error:
        raise SettingError(name, f"{path}: {cause_of(error)}") from None
    return found


class Reporter:
    def __init__(self, settings: ReportSettings, json: bool = False) -> None:
        self.level = settings.report_verbosity
        self._json = json
        streams = {
            "stdout": sys.stdout,
            "stderr": sys.stderr,
            "": sys.stdout if json else sys.stderr,
        }
        self._to = streams.get(settings.report.lower()) or writable("report", settings.report)

    def write(self, report: Report, rounds_per_second: float = 0) -> None:
        rate: Report = {"rounds_per_second": rounds_per_second}
        text = write_json(report | rate) if self._json else write_yaml(report)
        try:
            if isinstance(self._to, Path):
                self._to.write_text(text, encoding="utf-8")
            else:
                print(text, end="", file=self._to, flush=True)
        except OSError as error:
            print(text, end="", file=sys.stderr)
            if isinstance(self._to, Path):
                raise SettingError("report", f"{self._to}: {cause_of(error)}") from None
            with suppress(OSError):  # The player has gone, and taken standard output with her.
                self._to.close()
