"""The server's analyser: its warm-up, and a queue for each kind of work."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from upcard.basic_chart import basic_chart
from upcard.queries.answering import answer_round, answer_strategy
from upcard.queries.fair_queue import FairQueue
from upcard.queries.questions import RoundQuestion, StrategyQuestion
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.rules import Rules

T = TypeVar("T")

RETRY_SECONDS = 30.0

log = logging.getLogger(__name__)


class Queues:
    """A question about one hand takes milliseconds, so it never queues with those about rounds."""

    def __init__(self, workers: int, most_waiting: int, warm_up_over: Event) -> None:
        self._warm_up_over = warm_up_over
        self._hands = FairQueue(workers, most_waiting)
        self._rounds = FairQueue(workers, most_waiting)

    @property
    def length(self) -> int:
        return self._hands.length + self._rounds.length

    async def work_out(self, client: str, work: Callable[[], T], *, one_hand: bool) -> T:
        def after_warm_up() -> T:
            # Once any question has been answered, /healthz must not say that it is warming up.
            self._warm_up_over.wait()
            return work()

        return await (self._hands if one_hand else self._rounds).work_out(client, after_warm_up)


class StandInCharts:
    """Play needs these, so they share no queue with questions, and none is ever refused.

    The charts of the host's own tables are kept, and never wait for rules that a player has set.
    """

    def __init__(self, host_rules: Iterable[Rules]) -> None:
        self._host_rules = set(host_rules)
        self._for_host = FairQueue(1)
        self._for_players = FairQueue(1)
        self.kept: dict[Rules, Chart] = {}

    async def work_out(self, client: str, rules: Rules) -> Chart:
        work = partial(basic_chart, rules)
        if rules not in self._host_rules:
            return await self._for_players.work_out(client, work)
        # Jobs for the same rules run in order, so all but the first find the chart cached.
        self.kept[rules] = await self._for_host.work_out(str(rules), work)
        return self.kept[rules]


class Analyst:
    """HTTP queries and players' `ev` have queues of their own."""

    def __init__(
        self, workers: int, most_waiting: int, once_warm: Callable[[], None] = lambda: None
    ) -> None:
        self._once_warm = once_warm
        self._warm_up_over = Event()
        self._warm_up_over.set()
        self.queries = Queues(workers, most_waiting, self._warm_up_over)
        self.wordings = FairQueue(1, most_waiting)  # These need no warm-up.
        self.advice = Queues(workers, most_waiting, self._warm_up_over)
        self.ready = False
        self.failed = False  # The last warm-up did, and it will be tried again.
        self._closed = Event()

    def start_warming_up(self) -> None:
        self._warm_up_over.clear()
        Thread(target=self._warm_up, name="warm-up", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._warm_up_over.set()

    def _warm_up(self) -> None:
        """Compiles or loads the kernels, and lists the dealer's draws."""
        while not self._closed.is_set():
            try:
                answer_strategy(StrategyQuestion())
                answer_round(RoundQuestion(rules=Rules(h17=False)))
            except Exception:
                if not self.failed:
                    log.exception("the analyser failed to warm up, and will keep trying")
                self.failed = True
                self._warm_up_over.set()
                self._closed.wait(RETRY_SECONDS)
            else:
                if self.failed:
                    log.warning("the analyser works now")
                self._once_warm()
                self.ready = True
                self.failed = False
                self._warm_up_over.set()
                return
