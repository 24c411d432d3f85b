"""`upcard strategy`"""

from typing import Annotated

from rich.console import Console

from upcard.cli.display.tables import show_chart
from upcard.cli.flags import Flags, Json
from upcard.cli.loading import loading
from upcard.families import parts_of
from upcard.files.saving import save, writable
from upcard.files.settings import with_files_read
from upcard.pages import charts
from upcard.pages.strategy import FormattedStrategyQuestion
from upcard.queries.answering import answer_strategy
from upcard.queries.answers import StrategyAnswer
from upcard.stderr import StderrMonitor
from upcard.studies.experiment import ExperimentSettings, experiment
from upcard_protocol.families import family_of
from upcard_protocol.reports.report import write_json
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import choice


class StrategySettings(Settings):
    title = "The chart"

    method: Annotated[str, choice("exact", "simulate")] = setting(
        "exact", "exact, or simulate to derive it by experiment."
    )
    question: FormattedStrategyQuestion = part()
    experiment: ExperimentSettings = part()


def strategy(*, json: Json = False, flags: Annotated[Flags, StrategySettings]) -> None:
    """Basic strategy for any rules.

    A terminal gets the chart in colour. Elsewhere it is a chart file: `upcard strategy > bs.txt`.
    """
    chosen = StrategySettings.read(with_files_read(flags))
    question = chosen.question
    console = Console(highlight=False)
    if chosen.method == "simulate":
        if question.shoe:
            raise SettingError("shoe", "the simulate method takes --decks and --removed-cards")
        _by_experiment(chosen.experiment, json, console)
    elif chosen.experiment.removed_cards:
        raise SettingError("removed_cards", "the exact method takes a --shoe of ten counts")
    else:
        answer = answer_strategy(question)
        form = question.format if json or "format" in question.given() else ""
        if form == "json":
            print(answer.model_dump_json())
        elif not form and console.is_terminal and family_of(question.rules).follows_rule_card:
            _show(answer, console)
        else:
            print(parts_of(question.rules).chart_formats[form or "txt"].write(answer), end="")


def _show(answer: StrategyAnswer, console: Console) -> None:
    console.print(charts.headline(answer) + "\n", style="bold")
    show_chart(console, charts.chart_of(answer))
    if answer.exceptions:
        console.print("\n[bold]Two-card exceptions[/]", *charts.exceptions_of(answer), sep="\n")


def _by_experiment(settings: ExperimentSettings, json: bool, console: Console) -> None:
    chart_file = writable("output", settings.output)
    table_file = writable("table", settings.table)
    found = experiment(settings, StderrMonitor(loading=loading))
    save("output", chart_file, found.as_chart_file())
    save("table", table_file, found.as_markdown())
    if json:
        print(write_json(found.as_json()), end="")
    elif console.is_terminal:
        undecided = {(finding.row, finding.upcard) for finding in found.undecided.values()}
        show_chart(console, found.chart, undecided)
        console.print(f"? undecided after {settings.hands:,} rounds")
        console.print(f"Wrote {settings.output} and {settings.table}.", markup=False)
    else:
        print(found.as_chart_file(), end="")
