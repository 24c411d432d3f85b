"""Everyone who is connected, on any transport."""

from collections.abc import Callable

from upcard.game.settings import TableSettings
from upcard.host.session import Session
from upcard_protocol.refusals import Code


class Room:
    def __init__(self, practice: TableSettings, capacity: int) -> None:
        self._practice = practice
        self._capacity = capacity
        self._present: dict[Session, Callable[[], None]] = {}
        self._closing = False
        self.web_address = "this server's HTTP port"

    def __len__(self) -> int:
        return len(self._present)

    def admit(self, wake: Callable[[], None]) -> Session:
        """A new player's session. `wake` is called if it has something to say unasked."""
        session = Session(self._practice, self.web_address)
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


def _send_home(session: Session) -> None:
    session.end(Code.SHUTTING_DOWN, "the server is stopping")
