"""What `upcard simulate` and `blackjack -i` share. Only the first needs the parser of flags."""

from upcard.cli.loading import loading
from upcard.reporter import Reporter
from upcard.stderr import StderrMonitor
from upcard.studies.simulate import study
from upcard.studies.simulate.settings import SimulateSettings


def run(settings: SimulateSettings, json: bool = False) -> None:
    reporter = Reporter(settings.reporting, json)
    result = study.simulate(settings, StderrMonitor(settings.run.progress, loading))
    reporter.write(result.report, result.rounds_per_second)
    if result.failure:
        raise result.failure
