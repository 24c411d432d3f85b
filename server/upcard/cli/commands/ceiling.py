"""`upcard ceiling`"""

from typing import TYPE_CHECKING, Annotated

from rich.console import Console

from upcard.cli.display.tables import new_table
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.files.settings import with_files_read
from upcard.stderr import StderrMonitor
from upcard.studies.ceiling.settings import CeilingSettings

if TYPE_CHECKING:
    from upcard.studies.ceiling.answer import Ceiling


def ceiling(*, json: Json = False, flags: Annotated[Flags, CeilingSettings]) -> None:
    """What a perfect player wins through a shoe, and how much of that a count gets.

    The count is hi-lo unless you name one. If it has no index plays, they are derived.
    Ctrl-C reports on the shoes valued so far.
    """
    settings = CeilingSettings.read(with_files_read(flags))
    with loading():
        from upcard.studies.ceiling import study

    found = study.ceiling(settings, StderrMonitor(settings.progress, loading))
    if json:
        print(found.model_dump_json(indent=2))
    else:
        _show(found)


def _show(found: "Ceiling") -> None:
    def figure(name: str, form: str, sign: str = "") -> str:
        value, margin = getattr(found, name), getattr(found, f"{name}_margin")
        return "unknown" if value is None else f"{value:{sign}{form}} ± {margin:{form}}"

    def edge(name: str) -> str:
        return figure(name, ".3%", "+")

    table = new_table("Player", "Edge, flat bets", f"SCORE, 1 to {found.spread}")
    table.add_row("Perfect", edge("flat_edge"), figure("score", ".1f"))
    table.add_row("Perfect, never insuring", edge("uninsured_flat_edge"))
    counter = f"{found.count}, {found.index_plays} index plays"
    table.add_row(counter, edge("count_flat_edge"), figure("count_score", ".1f"))
    table.add_row("Basic strategy", edge("basic_flat_edge"), end_section=True)
    table.add_row("The count's share", figure("gain_share", ".0%"), figure("score_share", ".0%"))
    notes = [
        "With flat bets, the share is of what perfect play gains over basic strategy.",
        f"Margins are three standard errors. {found.shoes:,} shoes were valued exactly.",
    ]
    if found.fewer_splits:
        notes.append(
            f"In {found.fewer_splits:.1%} of rounds the cards might run out, so the perfect "
            "player splits fewer times than she may."
        )
    console = Console(markup=False, highlight=False)
    console.print(f"{found.rules}, one seat, dealt to {found.penetration:.0%}")
    console.print(table, *notes, sep="\n")
