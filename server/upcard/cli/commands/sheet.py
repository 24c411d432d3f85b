"""`upcard sheet`"""

import sys
from typing import Annotated

from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.pages.sheet.page import as_html, as_json
from upcard.stderr import StderrMonitor, note
from upcard.studies.sheet.local import LocalSheetSettings, read_with_files, sheet_locally
from upcard_protocol.settings.model import Given


@loading()
def sheet(*, json: Json = False, flags: Annotated[Flags, LocalSheetSettings]) -> None:
    """A game's rules and mathematics, on one page that prints well.

    With no --output, the page goes to standard output, or from a terminal to sheet.html.
    """
    usual = [Given("output", "sheet.html")] if sys.stdout.isatty() and not json else []
    settings = read_with_files([*usual, *flags])
    found = sheet_locally(settings, StderrMonitor(settings.progress))
    if settings.output:
        note(f"Wrote {settings.output}")
    if json or not settings.output:
        print(as_json(found) if json else as_html(found), end="")
