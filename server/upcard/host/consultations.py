"""Players who are waiting for the analyser: for advice, or for a stand-in's chart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from upcard.game.turn import BET
from upcard.host.limits import client_at
from upcard.host.listings import Listing
from upcard.host.player import Player
from upcard.queries.advice import Job
from upcard.queries.analyst import Analyst, StandInCharts
from upcard.queries.fair_queue import QueueFull
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.refusals import Code

T = TypeVar("T")

log = logging.getLogger(__name__)


class Consultations:
    """A player has at most one, as her later commands wait for it."""

    def __init__(self, analyst: Analyst, listings: Iterable[Listing]) -> None:
        self._advice = analyst.advice
        self._charts = StandInCharts(listing.settings.rules for listing in listings)
        self._tasks: dict[Player, asyncio.Task[None]] = {}
        self.passing: set[Player] = set()  # Their passes wait only for a stand-in's chart.

    def advise(self, player: Player, job: Job, then: Callable[[m.Message], None]) -> None:
        one_hand = player.place.seat.turn is not BET
        ask = partial(self._advice.work_out, client_at(player.host), job, one_hand=one_hand)
        self._start(player, ask, then)

    def find_chart(self, player: Player, then: Callable[[Chart], None]) -> None:
        rules = player.place.listing.settings.rules
        if rules in self._charts.kept:
            then(self._charts.kept[rules])
        else:
            self.passing.add(player)
            self._start(player, partial(self._charts.work_out, client_at(player.host), rules), then)

    def drop(self, player: Player) -> None:
        """She has gone, so whatever she asked for is not worked out."""
        self.passing.discard(player)
        if task := self._tasks.pop(player, None):
            task.cancel()

    def _start(
        self, player: Player, ask: Callable[[], Awaitable[T]], then: Callable[[T], None]
    ) -> None:
        def finish(answer: T | m.Error) -> None:
            del self._tasks[player]
            self.passing.discard(player)
            if isinstance(answer, m.Error):
                player.say(answer)
            else:
                then(answer)

        self._tasks[player] = asyncio.create_task(_consult(ask, player.wait_for(finish)))


async def _consult(ask: Callable[[], Awaitable[T]], done: Callable[[T | m.Error], None]) -> None:
    answer: T | m.Error
    try:
        answer = await ask()
    except QueueFull:
        answer = m.Error(Code.ANALYSER_BUSY, "too many questions are waiting; ask again soon")
    except Exception:  # Our own bug, for which she must not wait for ever.
        log.exception("the analyser failed")
        answer = m.Error(Code.NO_EXACT_VALUE, "the analyser failed")
    done(answer)
