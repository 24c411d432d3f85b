"""`upcard count`"""

from collections.abc import Callable, Mapping
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.table import Table

from upcard.cli.display.tables import new_table
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.files.settings import with_files_read
from upcard.stderr import StderrMonitor
from upcard.studies.count.answers import BestTags, Judged, Judgement
from upcard.studies.count.settings import JudgingSettings
from upcard.studies.count.study import judge_counts


@loading()
def count(
    *counts: Annotated[str, Parameter(allow_leading_hyphen=True)],
    json: Json = False,
    flags: Annotated[Flags, JudgingSettings],
) -> None:
    """Judge counts for a game or a side bet, or find its best tags.

    Parameters
    ----------
    counts
        Each is a count's name, its tags or its file. With none and no --level, it is hi-lo.
    """
    settings = JudgingSettings.of(counts, with_files_read(flags))
    found = judge_counts(settings, StderrMonitor(settings.progress))
    if json:
        print(found.model_dump_json(indent=2))
        return
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{found.bet or 'The main bet'}, in {found.rules}")
    console.print(f"Her edge from a full shoe is {found.edge:+.2%}.")
    if found.best:
        _show_best(console, found.best)
    _show_counts(console, found)
    if settings.output:
        console.print(f"The best tags are written to {settings.output}.")
    elif found.best:
        console.print("Add --output FILE to write the best tags as a count file.")


def _show_best(console: Console, best: BestTags) -> None:
    console.print(f"\nThe best tags of level {best.level} correlate at {best.correlation:.3f}.")
    console.print(_tags_table(best.tags))
    if best.by == "value":
        return
    if best.tags_by_value:
        console.print(f"The best ten by value correlate at {best.correlation_by_value:.3f}.")
        console.print(_tags_table(best.tags_by_value))
    else:
        console.print("No tags by value can follow this bet.")


def _tags_table(tags: Mapping[str, int]) -> Table:
    """A row for each suit, if they go by suits."""
    rows: dict[str, dict[str, int]] = {}
    for name, tag in tags.items():
        rows.setdefault(name[1:] or "Tag", {})[name[0]] = tag
    table = new_table("", *next(iter(rows.values())))
    for suit, row in rows.items():
        table.add_row(suit, *(f"{tag:+}" if tag else "0" for tag in row.values()))
    return table


def _show_counts(console: Console, found: Judgement) -> None:
    columns: dict[str, Callable[[Judged], str]] = {
        "Betting\ncorrelation": lambda each: f"{each.betting_correlation:.3f}"
    }
    if found.bet:
        columns["Edge for\na point"] = lambda each: f"{each.edge_per_point:+.2%}"
    if found.playing_efficiency is not None:
        columns["Playing\nefficiency"] = lambda each: f"{each.playing_efficiency:.2f}"
    if found.insurance_correlation is not None:
        columns["Insurance\ncorrelation"] = lambda each: f"{each.insurance_correlation:.3f}"
    if found.score is not None:
        columns["SCORE"] = lambda each: f"{each.score:.1f} ± {each.score_margin:.1f}"
    table = new_table("Count", *columns)
    table.collapse_padding = True
    table.columns[0].overflow = "fold"
    for each in found.counts:
        table.add_row(each.count, *(cell(each) for cell in columns.values()))
    console.print(table)
    if found.bet:
        console.print("A point is one of the true count: the running count for each deck unseen.")
        console.print("upcard plan --side BET --side-count COUNT says when to stake it.")
        return
    for name, reason in found.reasons.items():
        console.print(f"No {name.replace('_', ' ')}: {reason}.")
    console.print(
        f"Each SCORE is with the count's best bets from 1 to {found.spread} units and its best "
        f"index plays, with {found.penetration:.0%} of the shoe dealt."
    )
    for each in found.counts:
        if not each.true_count:
            console.print(
                f"As a true count, {each.count} would have a playing efficiency of "
                f"{each.true_count_efficiency:.2f}."
            )
    if own := [each.count for each in found.counts if each.plays == "own"]:
        console.print(f"These played by their own indices instead: {', '.join(own)}.")
