"""The protocol on a TCP socket."""

import asyncio
from typing import cast

from upcard.host.room import Room

MOST_UNSENT = 64 * 1024
# Closing on unread input sends a reset, which can wipe out `bye` before the client reads it.
LINGER_SECONDS = 2.0


class TcpPlayer(asyncio.Protocol):
    """Reads only while the session has caught up and the client takes what is sent to it."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._behind = False  # the client is not reading
        self._reading = True
        self._input_ended = False
        self._later: asyncio.Handle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MOST_UNSENT)
        self._session = self._room.admit(wake=self._work)
        self._work()

    def data_received(self, data: bytes) -> None:
        session = self._session
        if session.over:
            return
        session.feed(data)
        if reply := session.reply():
            self._transport.write(reply)
        if session.busy or session.over or self._behind:
            self._pace()

    def eof_received(self) -> bool:
        self._input_ended = True
        if self._session.over:
            return False
        self._session.feed_end()
        self._work()
        return True  # stay open for the replies

    def pause_writing(self) -> None:
        self._behind = True

    def resume_writing(self) -> None:
        self._behind = False
        if not self._session.over:
            self._schedule()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_later()
        self._room.leave(self._session)

    def _work(self) -> None:
        if self._transport.is_closing():  # uvloop raises on a write to a closed transport
            return
        if reply := self._session.reply():
            self._transport.write(reply)
        self._pace()

    def _pace(self) -> None:
        session = self._session
        self._read_if(session.over or not (session.busy or self._behind))
        if session.over:
            self._hang_up()
        elif session.busy and not self._behind:
            self._schedule()

    def _read_if(self, wanted: bool) -> None:
        if wanted != self._reading and not self._input_ended:
            self._reading = wanted
            (self._transport.resume_reading if wanted else self._transport.pause_reading)()

    def _schedule(self) -> None:
        self._cancel_later()
        self._later = asyncio.get_running_loop().call_soon(self._work)

    def _hang_up(self) -> None:
        self._cancel_later()
        if self._input_ended:
            self._transport.close()
        else:
            self._transport.write_eof()
        self._linger(self._transport.get_write_buffer_size() + 1)

    def _linger(self, unsent_before: int) -> None:
        """Waits for the client to close, for as long as she is still taking our last words."""
        unsent = self._transport.get_write_buffer_size()
        if unsent < unsent_before:
            self._later = asyncio.get_running_loop().call_later(
                LINGER_SECONDS, self._linger, unsent
            )
        else:
            self._transport.abort()

    def _cancel_later(self) -> None:
        if self._later:
            self._later.cancel()
