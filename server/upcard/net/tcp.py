"""The protocol on a TCP socket."""

import asyncio
import logging
from typing import cast

from upcard.host.channel import READY
from upcard.host.room import Room
from upcard.net.gate import peer_of
from upcard_protocol.commands import END_OF_INPUT, LONGEST_LINE

log = logging.getLogger(__name__)

MOST_UNSENT = 64 * 1024
# Reading a little ahead of a player who waits for the analyser lets us hear if she hangs up.
MOST_READ_AHEAD = 2 * LONGEST_LINE
# Closing on unread input sends a reset, which can wipe out `bye` before the client reads it.
LINGER_SECONDS = 2.0


class TcpDoor:
    """Serves all who are waiting in one pass: first every reply, then every write.

    Against a write after each read, that keeps the dealer's code in the processor's caches, and
    wakes a client that holds many connections once, not once for each.
    """

    def __init__(self, room: Room) -> None:
        self.room = room
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[TcpPlayer, bytes] = {}  # each with what she has sent

    def __call__(self, table: str) -> "TcpPlayer":
        return TcpPlayer(self, table)

    def call_on(self, player: "TcpPlayer", data: bytes = b"") -> None:
        waiting = self._waiting
        if player in waiting:
            waiting[player] += data
            if len(waiting[player]) > LONGEST_LINE:  # The loop may read many times before a pass.
                player.pause(True)
            return
        if not waiting:
            self._loop.call_soon(self._serve)
        waiting[player] = data

    def _serve(self) -> None:
        turns, self._waiting = self._waiting, {}
        for player, data in turns.items():
            try:
                turns[player] = player.reply(data)
            except Exception:  # Our own bug, which must cost only this one player her game.
                log.exception("a session failed")
                player.transport.abort()
        for player, reply in turns.items():
            player.send(reply)


class TcpPlayer(asyncio.Protocol):
    """Reads only while the session keeps up and the client takes what is sent to it."""

    def __init__(self, door: TcpDoor, table: str, host: str | None = None) -> None:
        """`host` is where she connects from, if that is not the socket's other end."""
        self._door, self._table, self._host = door, table, host
        self._behind = False  # the client is not reading
        self._paused = False  # and we are not
        self._input_ended = False
        self._lingering: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(MOST_UNSENT)
        host = self._host or peer_of(transport)
        self.session = self._door.room.admit(host, self._wake, self._table)
        self._door.call_on(self)

    def _wake(self) -> None:
        if not self._behind or self.session.over:
            self._door.call_on(self)
        elif self.session.channel.overflowing:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._lingering is None:
            self._door.call_on(self, data)

    def eof_received(self) -> bool:
        self._input_ended = True
        self.data_received(END_OF_INPUT)
        return self._lingering is None  # stay open to reply

    def pause_writing(self) -> None:
        self._behind = True

    def resume_writing(self) -> None:
        self._behind = False
        self._door.call_on(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._lingering:
            self._lingering.cancel()
        self._door.room.leave(self.session)

    def reply(self, data: bytes) -> bytes:
        return self.session.reply(data)

    def send(self, reply: bytes) -> None:
        if self._lingering or self.transport.is_closing():  # uvloop would raise on the write
            return
        self.transport.write(reply)
        if self.session.channel.state is READY and not self._behind and not self._paused:
            return
        if self.session.over:
            self._hang_up()
        else:
            self._keep_pace()

    def _keep_pace(self) -> None:
        self.pause(self._behind or self._far_ahead)
        if self._busy and not self._behind:
            self._door.call_on(self)

    @property
    def _busy(self) -> bool:
        """There is more to do without more input."""
        return self.session.busy

    @property
    def _far_ahead(self) -> bool:
        return self.session.backlog > MOST_READ_AHEAD

    def pause(self, paused: bool) -> None:
        if paused != self._paused and not self._input_ended and not self.transport.is_closing():
            self._paused = paused
            (self.transport.pause_reading if paused else self.transport.resume_reading)()

    def _hang_up(self) -> None:
        self.pause(False)
        self._linger(self.transport.get_write_buffer_size() + 1)
        if self._input_ended or not self.transport.can_write_eof():  # wss has no half close.
            self.transport.close()
        else:
            self.transport.write_eof()

    def _linger(self, unsent_before: int) -> None:
        """Waits for the client to close, for as long as she is still taking our last words."""
        unsent = self.transport.get_write_buffer_size()
        if unsent < unsent_before:
            loop = asyncio.get_running_loop()
            self._lingering = loop.call_later(LINGER_SECONDS, self._linger, unsent)
        else:
            self.transport.abort()
