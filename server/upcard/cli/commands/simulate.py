"""`upcard simulate`."""

from typing import Annotated

from upcard.cli.flags import Flags, Json
from upcard.cli.simulating import run
from upcard.files.settings import with_files_read
from upcard.stderr import note
from upcard.studies.simulate.settings import SimulateSettings


def simulate(*, json: Json = False, flags: Annotated[Flags, SimulateSettings]) -> None:
    """Play basic strategy, a chart, a count or a Python bot for many rounds, and report.

    Ctrl-C reports on the rounds played so far.
    """
    chosen = SimulateSettings.read(with_files_read(flags))
    offered = chosen.table.side_betting.offered
    if offered and not chosen.lab.side_play.side and ":" not in chosen.run.player:
        note(f"No side bet is staked without --side {next(iter(offered))}")
    run(chosen, json)
