"""The real dealer, in this process, for a Python bot or the terminal table."""

import asyncio
from collections import deque

from upcard.game.settings import TableSettings
from upcard.host.session import Session
from upcard_clients.bot import Bot
from upcard_clients.connection import Connection
from upcard_clients.players import BotPlayer
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m

ROUNDS_BETWEEN_YIELDS = 100


class LocalDealer:
    """A connection with no socket: the same bytes, and never a wait."""

    def __init__(self, settings: TableSettings) -> None:
        self.session = Session.alone(
            TableSettings.read([], settings).model_copy(update={"verbose": True})
        )
        self.table = self.session.place.table
        self.seat = self.session.place.seat
        self._lines: deque[str] = deque()

    def send(self, line: str) -> None:
        self._take(self.session.reply(line.encode() + b"\n"))

    def receive(self) -> m.Message:
        while not self._lines:
            self._take(self.session.reply())
        return m.decode(self._lines.popleft())

    def has_moved_on(self) -> bool:
        return False  # A practice table has no deadline.

    def _take(self, reply: bytes) -> None:
        self._lines += reply.decode().splitlines()


class LocalConnection(Connection):
    """A `LocalDealer`'s session, for whatever plays over a `Connection`."""

    def __init__(self, dealer: LocalDealer) -> None:
        super().__init__()
        self._session = dealer.session
        self._said = b""

    async def _write(self, line: str) -> None:
        self._said += self._session.reply(line.encode() + b"\n")

    async def _read(self) -> str:
        while not self._said and self._session.busy:
            self._said = self._session.reply()
        if self._session.place.seat.tally.hands % ROUNDS_BETWEEN_YIELDS == 0:
            await asyncio.sleep(0)  # The event loop hears Ctrl-C only when it gets a turn.
        said = self._said
        self._said = b""
        return said.decode()

    async def close(self) -> None:
        self._session.end()


def play_bot(bot: Bot, dealer: LocalDealer, sitting: Sitting) -> None:
    player = BotPlayer(bot)
    while not isinstance(message := dealer.receive(), m.Bye):
        sitting.hear(message)
        player.hear(message)
        if isinstance(message, m.Prompt):
            sitting.note(answer := player.answer_now(message, sitting))
            dealer.send(answer)
