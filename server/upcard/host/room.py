"""Everyone who is connected, on any transport."""

import asyncio
import logging
from collections.abc import Callable

from upcard.game.settings import TableSettings
from upcard.host.advice import Job
from upcard.host.analyst import Analyst, QueueFull
from upcard.host.session import Session
from upcard_protocol import messages as m
from upcard_protocol.refusals import Code

log = logging.getLogger(__name__)


class Room:
    def __init__(self, practice: TableSettings, capacity: int, analyst: Analyst) -> None:
        self._analyst = analyst
        self._consultations: set[asyncio.Task[None]] = set()
        self._practice = practice
        self._capacity = capacity
        self._present: dict[Session, Callable[[], None]] = {}
        self._closing = False
        self.web_address = "this server's HTTP port"

    def __len__(self) -> int:
        return len(self._present)

    def admit(self, wake: Callable[[], None]) -> Session:
        """A new player's session. `wake` is called if it has something to say unasked."""
        session = Session(self._practice, self.web_address, self._consult)
        if self._closing:
            _send_home(session)
        elif len(self._present) >= self._capacity:
            session.end(Code.SERVER_FULL, f"all {self._capacity} places are taken; try later")
        else:
            self._present[session] = wake
        return session

    def leave(self, session: Session) -> None:
        self._present.pop(session, None)

    def close(self) -> None:
        self._closing = True
        for session, wake in list(self._present.items()):
            _send_home(session)
            wake()

    def _consult(self, session: Session, job: Job) -> None:
        task = asyncio.create_task(self._advise(session, job))
        self._consultations.add(task)  # The loop keeps only a weak reference.
        task.add_done_callback(self._consultations.discard)

    async def _advise(self, session: Session, job: Job) -> None:
        try:
            answer = await self._analyst.advice.work_out(job)
        except QueueFull:
            answer = m.Error(Code.ANALYSER_BUSY, "too many questions are waiting; ask again soon")
        except Exception:  # Our own bug, for which she must not wait for ever.
            log.exception("advice failed")
            answer = m.Error(Code.NO_EXACT_VALUE, "the analyser failed")
        session.advise(answer)
        if wake := self._present.get(session):
            wake()


def _send_home(session: Session) -> None:
    session.end(Code.SHUTTING_DOWN, "the server is stopping")
