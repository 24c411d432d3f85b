"""What the parts of one sheet share: its settings, its threads and its progress."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from statistics import NormalDist
from typing import Any, ParamSpec, TypeVar

from upcard.exact.shoe import Composition
from upcard.game.settings import TableSettings
from upcard.queries.sheet_answer import Absent, Figure
from upcard.sim.lab.findings import Findings
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.workers.chunks import chunk_state, origin
from upcard.studies.monitor import Progress
from upcard.studies.sheet.settings import SheetSettings
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.families import family_of
from upcard_protocol.reports.margins import ShoeSums
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.settings.model import Given, SettingError
from upcard_protocol.steps import in_turn

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # It is like `map`.
DEVIATIONS = NormalDist().inv_cdf(0.975)  # Every margin is for 95% confidence.
STEPS_IN_A_STAGE = 100
_FEWEST_BATCHES = 40  # Their spread gives the margin of a figure that is worked out afterwards.
_MOST_ROUNDS_IN_A_BATCH = 250_000


class DoesNotApplyError(Exception):
    """Its argument is the reason, which goes on the sheet."""


def or_absent(make: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | Absent:
    try:
        return make(*args, **kwargs)
    except DoesNotApplyError as error:
        return Absent(reason=str(error))
    except SettingError as error:
        return Absent(reason=f"{error.cause[:1].upper()}{error.cause[1:]}.")


def needed(part: T | Absent) -> T:
    """A part that rests on an absent one is absent for the same reason."""
    if isinstance(part, Absent):
        raise DoesNotApplyError(part.reason)
    return part


def ratio_of(batches: Sequence[tuple[float, float]]) -> Figure:
    """The sum of the firsts over that of the seconds. The batches must be independent."""
    sums = ShoeSums()
    for above, below in batches:
        sums = sums.plus(ShoeSums.of(round(below), above))
    return Figure.simulated(sums.mean, sums.margin(DEVIATIONS) or 0)


class Work:
    def __init__(self, settings: SheetSettings, run: Runner = in_turn) -> None:
        self.settings = settings
        self.rules = settings.played.rules
        self.card = rule_card(self.rules)
        self.shoe = Composition.of(self.rules)
        self.origin = origin(settings.rng_seed)
        self.penetration = f"{100 * settings.penetration:.4g}%"
        self.progress = Progress(0, "")
        self._run = run
        self._stages = 0

    def stage(self, name: str, make: Callable[..., T], *args: object) -> T | Absent:
        """Makes one part of the sheet. `make` is given this work, and then `args`."""
        self.progress = Progress(self._stages * STEPS_IN_A_STAGE, name)
        made = or_absent(make, self, *args)
        self._stages += 1
        self.progress = Progress(self._stages * STEPS_IN_A_STAGE, name)
        return made

    def map(self, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """On any threads, for jobs that are mostly kernels. They count as the whole stage."""
        return self._collect(self._run(job, items), len(items))

    def each(self, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The same on this thread, for jobs that would only wait for each other's GIL."""
        return self._collect(in_turn(job, items), len(items))

    def _collect(self, coming: Iterable[R], total: int) -> list[R]:
        results = []
        for result in coming:
            results.append(result)
            steps = STEPS_IN_A_STAGE * len(results) // total
            self.progress = self.progress._replace(done=self._stages * STEPS_IN_A_STAGE + steps)
        return results

    def simulate(self, chart: Chart, count: Count | None = None, **given: object) -> list[Findings]:
        """One seat's rounds, for a bet of 1, in batches. `given` are settings of `simulate`."""
        if not (family := family_of(self.rules)).has_kernels:
            raise DoesNotApplyError(f"The compiled simulator does not play {family.title}.")
        givens = [Given(*pair) for pair in given.items()]
        of_table = [each for each in givens if each.name in TableSettings.fields()]
        table = TableSettings.read([Given("hands", 0), *of_table], self.settings)
        options = LabOptions.read(each for each in givens if each not in of_table)
        lab = Lab(table, options, chart, chart, count)
        rounds = self.settings.hands
        batches = max(_FEWEST_BATCHES, ceil(rounds / _MOST_ROUNDS_IN_A_BATCH))
        return self.map(
            lambda at: lab.play(ceil(rounds / batches), chunk_state(self.origin, at)),
            range(batches),
        )
