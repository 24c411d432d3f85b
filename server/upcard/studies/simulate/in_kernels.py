"""A run of the compiled simulator: its engine, its workers, its checkpoint and its report."""

import time
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from upcard.basic_chart import basic_chart
from upcard.cores import cores
from upcard.files.charts import whole_chart
from upcard.files.reading import path_of
from upcard.files.saving import writable
from upcard.game.settings import TableSettings
from upcard.sim.lab.findings import Findings
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.simulate.result import Simulation, report_of
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.mistake import Mistake
from upcard_protocol.reports.report import Report, Tally
from upcard_protocol.settings.model import SettingError

if TYPE_CHECKING:
    from upcard.sim.workers.chunks import Playable


def needs_the_lab(settings: SimulateSettings) -> bool:
    lab = settings.lab
    asks_more = lab.luck_free or lab.distribution or settings.plot or "lifetime" in lab.given()
    return bool(asks_more or settings.counting.count or lab.seating.seats > 1 or lab.side_play.side)


def play_in_kernels(
    settings: SimulateSettings, chart: Chart | None, monitor: Monitor
) -> Simulation:
    """`chart` is given if it has been read already."""
    if count := settings.counting.system():
        settings.counting.require_a_fitting_ramp(count)
    picture = _picture(settings.plot)
    if settings.scheduler:
        require_extra("distributed", "cluster", "--scheduler")
    run = _Run(settings, count, monitor)
    failure: BaseException | None = None
    try:
        with suppress(KeyboardInterrupt):
            run.play(chart)
        if picture and isinstance(run.total, Findings):
            from upcard.sim.lab.plot import draw

            draw(picture, run.total, run.engine)
    except BaseException as error:
        if not run.total.hands:
            raise
        failure = error
    return Simulation(run.report(), run.rate, failure)


class _Run:
    """What it has found so far outlasts a Ctrl-C."""

    engine: Any

    def __init__(self, settings: SimulateSettings, count: Count | None, monitor: Monitor) -> None:
        self._settings = settings
        self._count = count
        self._monitor = monitor
        self.total: Tally | Findings = Tally()
        self.rate = 0.0

    def play(self, chart: Chart | None) -> None:
        settings, count, monitor = self._settings, self._count, self._monitor
        rules = settings.table.rules
        with monitor.loading():
            from upcard.sim.workers import chunks
            from upcard.studies.checkpoints.begun_indices import as_begun
            from upcard.studies.checkpoints.checkpoint import Checkpoint
            from upcard.studies.checkpoints.experiment import experiment_of

            chart = chart or whole_chart(settings.playing.strategy_file, rules, monitor.warn)
            if count and settings.checkpoint:
                count = as_begun(count, rules, path_of(settings.checkpoint), monitor.warn)
            engine = self.engine = _engine(settings, chart, count)
        with ExitStack() as stack:
            start = chunks.first_mark(engine)
            checkpoint = None
            if settings.checkpoint:
                experiment = experiment_of(settings, needs_the_lab(settings), chart, count)
                checkpoint = Checkpoint(path_of(settings.checkpoint), engine, experiment)
                stack.callback(checkpoint.save)
                start = checkpoint.mark
            if settings.scheduler:
                with monitor.loading():
                    from upcard.sim.workers.cluster import cluster

                workers = stack.enter_context(cluster(engine, settings.scheduler))
            else:
                with monitor.loading():
                    engine.play(0, 0, True)  # Loading the kernel is no part of the rate.
                threads = settings.run.workers or cores()
                workers = stack.enter_context(chunks.threads(engine, threads))
            self.total = start.total
            began = time.perf_counter()
            stack.enter_context(monitor.watching(settings.table.session.hands, self._look))
            for mark in chunks.play_from(engine, start, workers):
                self.total = mark.total
                self.rate = (mark.total.hands - start.total.hands) / (time.perf_counter() - began)
                if checkpoint:
                    checkpoint.reach(mark)

    def report(self) -> Report:
        settings = self._settings
        report = report_of(self._tally(), settings.table, settings.reporting.report_verbosity)
        if isinstance(self.total, Findings):
            from upcard.sim.lab.headline import headline
            from upcard.sim.lab.summary import summary

            report |= summary(self.total, self.engine, self._count, settings.spread)
            if self._count and self.total.hands:
                report = headline(report) | report
        return report

    def _tally(self) -> Tally:
        return self.total.tally if isinstance(self.total, Findings) else self.total

    def _look(self) -> Progress:
        deviations = self._settings.table.session.error_standard_deviations
        return Progress.of_rounds(self._tally(), deviations)


def _engine(settings: SimulateSettings, chart: Chart, count: Count | None) -> "Playable[Any]":
    table = TableSettings.read([], settings.table)
    if not needs_the_lab(settings):
        from upcard.sim.flat import FlatRun

        return FlatRun(table, chart)
    from upcard.sim.lab.run import Lab

    return Lab(table, settings.lab, chart, basic_chart(table.rules), count)


def require_extra(module: str, extra: str, flag: str) -> None:
    if not find_spec(module):
        raise Mistake(f"{flag} needs an extra: in Upcard's folder, run pip install '.[{extra}]'")


def _picture(path: str) -> Path | None:
    if not path:
        return None
    require_extra("matplotlib", "plot", "--plot")
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SettingError("plot", f"{path}: its name must end in .png, .svg or .pdf")
    return writable("plot", path)
