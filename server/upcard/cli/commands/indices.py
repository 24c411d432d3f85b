"""`upcard indices`"""

from itertools import accumulate
from typing import Annotated

from rich.console import Console

from upcard.cli.display.tables import new_table
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.files.settings import with_files_read
from upcard.stderr import StderrMonitor
from upcard.studies.indices import USUAL_OUTPUT, IndicesSettings, derive
from upcard_protocol.reports.report import write_json


def indices(*, json: Json = False, flags: Annotated[Flags, IndicesSettings]) -> None:
    """Derive a count's index plays, and write a file for simulate --count."""
    chosen = IndicesSettings.read(with_files_read(flags))
    if not (json or chosen.output):
        chosen = chosen.changed(output=USUAL_OUTPUT)
    found = derive(chosen, StderrMonitor(loading=loading))
    if json:
        print(write_json(found._asdict()), end="")
        return
    table = new_table("Play", "Index", "Units in 100 rounds", "Share of all, so far")
    gains = found.gains
    for (key, gain), so_far in zip(gains.items(), accumulate(gains.values()), strict=True):
        share = f"{so_far / found.whole_gain:.0%}"
        table.add_row(key, str(found.indices[key]), f"{100 * gain:.4f}", share)
    console = Console(markup=False, highlight=False)
    console.print(f"What each play gains over basic strategy, with the bets {found.ramp}:")
    console.print(table, f"Written to {chosen.output}.")
