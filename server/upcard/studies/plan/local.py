"""A plan that is made on the user's own machine, from her files and on all her cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from upcard.cores import cores
from upcard.files.charts import whole_chart
from upcard.files.counts import CountSettings
from upcard.files.settings import with_files_read
from upcard.sim.lab.findings import Findings
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.plan.answers import PlanAnswer
from upcard.studies.plan.compared_games import games_in
from upcard.studies.plan.settings import PlanSettings
from upcard.studies.settings import ChartSettings, Workers
from upcard_protocol.settings.model import part, setting

if TYPE_CHECKING:
    from upcard.studies.plan.run import Runner


class LocalPlanSettings(PlanSettings):
    counting: CountSettings = part()
    playing: ChartSettings = part()
    workers: Workers = setting(0, "The simulator's threads; 0 is one a core.")


def plan_locally(settings: LocalPlanSettings, monitor: Monitor) -> PlanAnswer:
    with monitor.loading():
        from upcard.studies.plan.study import plan

    return plan(
        games_in(settings.compare, settings, with_files_read),
        lambda game: whole_chart(game.playing.strategy_file, game.rules, monitor.warn),
        on_threads(settings.workers, monitor, "simulating"),
    )


def on_threads(workers: int, monitor: Monitor, words: str) -> "Runner":
    def run(play: Callable[[int], Findings], batches: Iterable[int]) -> Iterator[Findings]:
        numbers = list(batches)
        done: list[Findings] = []
        pool = ThreadPoolExecutor(workers or cores())
        try:
            with monitor.watching(len(numbers), lambda: Progress(len(done), words)):
                done += pool.map(play, numbers)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return iter(done)

    return run
