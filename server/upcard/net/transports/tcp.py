"""The protocol on a TCP socket."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import cast
from weakref import WeakValueDictionary

from upcard.host.limits import client_at
from upcard.host.room import Room
from upcard.host.session.channel import READY
from upcard.net.peers import peer_of
from upcard_protocol.wire.commands import END_OF_INPUT, LONGEST_LINE

log = logging.getLogger(__name__)

TURN_SECONDS = 0.002  # An address has this much of each pass.
MOST_UNSENT = 64 * 1024
# Reading a little ahead of a player who waits for the analyser lets us hear if she hangs up.
MOST_READ_AHEAD = 2 * LONGEST_LINE
# Closing on unread input sends a reset, which can wipe out `bye` before the client reads it.
LINGER_SECONDS = 2.0


class Line:
    """One address's connections that have work waiting."""

    def __init__(self) -> None:
        self.waiting: deque[TcpConnection] = deque()
        self.overrun = 0.0  # Its turns have lasted this much too long, so the next are shorter.
        self.due = False  # It has a turn to come.


class Dispatcher:
    """Shares the dealer's time equally between addresses, however many connections each has.

    In one pass each address has a turn, in which its connections have a slice each, in the order
    that they came. Those left over are first in the next pass.

    A pass makes every reply, and then every write. Compared with a write after each read, that
    keeps the dealer's code in the processor's caches. It also wakes a client that holds many
    connections once, and not once for each.
    """

    def __init__(self, room: Room) -> None:
        self.room = room
        self._loop = asyncio.get_running_loop()
        self._lines: WeakValueDictionary[str, Line] = WeakValueDictionary()
        self._due: list[Line] = []

    def line_for(self, host: str) -> Line:
        return self._lines.setdefault(client_at(host), Line())

    def schedule(self, connection: "TcpConnection", data: bytes = b"") -> None:
        if connection.received is not None:
            connection.received += data
            # The loop may read many times before her turn.
            if len(connection.received) > LONGEST_LINE:
                connection.pause(True)
            return
        connection.received = data
        line = connection.line
        line.waiting.append(connection)
        if not line.due:
            self._owe_turn(line)

    def _owe_turn(self, line: Line) -> None:
        if not self._due:
            self._loop.call_soon(self._serve)
        self._due.append(line)
        line.due = True

    def _serve(self) -> None:
        lines = self._due
        self._due = []
        replies = []
        now = monotonic()
        for line in lines:
            waiting = line.waiting
            turn_ends = now + TURN_SECONDS - line.overrun
            for _ in range(len(waiting)):  # One that is woken meanwhile waits for the next pass.
                if now >= turn_ends:
                    break
                connection = waiting.popleft()
                data = connection.received or b""
                connection.received = None
                try:
                    replies.append((connection, connection.reply(data)))
                except Exception:  # This is our own bug, and it must cost only one player her game.
                    log.exception("a session failed")
                    connection.transport.abort()
                now = monotonic()
            line.overrun = now - turn_ends if now > turn_ends else 0.0
            line.due = False
            if waiting:
                self._owe_turn(line)
        for connection, reply in replies:
            connection.send(reply)


class TcpConnection(asyncio.Protocol):
    """Reads only while the session keeps up and the client takes what is sent to it."""

    reply: Callable[[bytes], bytes]  # It turns what was received into what is to be sent.

    def __init__(self, dispatcher: Dispatcher, table: str, host: str | None = None) -> None:
        """`host` is where she connects from, if that is not the socket's other end."""
        self._dispatcher = dispatcher
        self._table = table
        self._host = host
        self.received: bytes | None = None  # Her input, while she waits in her line.
        self._output_full = False  # The client is not reading what we send.
        self._reading_paused = False
        self._input_ended = False
        self._lingering: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(MOST_UNSENT)
        host = self._host or peer_of(transport)
        self.line = self._dispatcher.line_for(host)
        self.session = self._dispatcher.room.admit(host, self._wake, self._table)
        self.reply = self.session.reply
        self._dispatcher.schedule(self)

    def _wake(self) -> None:
        if not self._output_full or self.session.over:
            self._dispatcher.schedule(self)
        elif self.session.channel.overflowing:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._lingering is None:
            self._dispatcher.schedule(self, data)

    def eof_received(self) -> bool:
        self._input_ended = True
        self.data_received(END_OF_INPUT)
        return self._lingering is None  # True keeps the socket open for our replies.

    def pause_writing(self) -> None:
        self._output_full = True

    def resume_writing(self) -> None:
        self._output_full = False
        self._dispatcher.schedule(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._lingering:
            self._lingering.cancel()
        self._dispatcher.room.leave(self.session)

    def send(self, reply: bytes) -> None:
        if self._lingering or self.transport.is_closing():
            return  # uvloop would raise on the write.
        self.transport.write(reply)
        if (
            self.session.channel.state is READY
            and not self._output_full
            and not self._reading_paused
        ):
            return
        if self.session.over:
            self._hang_up()
        else:
            self._control_flow()

    def _control_flow(self) -> None:
        self.pause(self._output_full or self._input_full)
        if self._busy and not self._output_full:
            self._dispatcher.schedule(self)

    @property
    def _busy(self) -> bool:
        """There is more to do without more input."""
        return self.session.busy

    @property
    def _input_full(self) -> bool:
        return self.session.backlog > MOST_READ_AHEAD

    def pause(self, paused: bool) -> None:
        if (
            paused != self._reading_paused
            and not self._input_ended
            and not self.transport.is_closing()
        ):
            self._reading_paused = paused
            if paused:
                self.transport.pause_reading()
            else:
                self.transport.resume_reading()

    def _hang_up(self) -> None:
        self.pause(False)
        self._linger(self.transport.get_write_buffer_size() + 1)
        if self._input_ended or not self.transport.can_write_eof():  # wss has no half close.
            self.transport.close()
            return
        try:
            self.transport.write_eof()
        except OSError:  # She has reset the connection, and the other replies must still go out.
            self.transport.abort()

    def _linger(self, unsent_before: int) -> None:
        """Waits for the client to close, for as long as she is still reading what we have sent."""
        unsent = self.transport.get_write_buffer_size()
        if unsent < unsent_before:
            loop = asyncio.get_running_loop()
            self._lingering = loop.call_later(LINGER_SECONDS, self._linger, unsent)
        else:
            self.transport.abort()
