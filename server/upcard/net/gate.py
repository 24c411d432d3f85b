"""Who is at the other end of an HTTP connection, and how many such connections there may be."""

import asyncio
from collections.abc import Callable
from typing import cast

from aiohttp import web

from upcard.host.limits import Headcount, counted_as, is_among
from upcard.net.settings import ServerSettings

UNKNOWN_HOST = "0.0.0.0"  # of a client that left before it could be asked


def peer_of(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or [UNKNOWN_HOST])[0])


def client_of(request: web.Request, settings: ServerSettings) -> str:
    """Each proxy adds its own peer on the right. What is left of the trusted ones is hearsay."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    client = request.remote or UNKNOWN_HOST
    try:
        while is_among(client, settings.trusted_proxies) and forwarded and forwarded[-1]:
            client = forwarded.pop().strip()
        counted_as(client, settings)
    except ValueError:
        raise web.HTTPBadRequest(text="X-Forwarded-For must list bare IP addresses") from None
    return client


def connection_of(request: web.Request) -> "Counted":
    if request.transport is None or request.transport.is_closing():
        raise web.HTTPBadRequest(text="the connection has closed")
    return cast(Counted, request.transport.get_protocol())


class HttpGate:
    """Counts each connection to aiohttp until it closes, or becomes a player's WebSocket."""

    def __init__(self, serve: Callable[[], asyncio.Protocol], settings: ServerSettings) -> None:
        self.serve, self.settings = serve, settings
        self.headcount = Headcount(settings.max_http_connections, settings.connections_per_address)

    def __call__(self) -> "Counted":
        return Counted(self)


class Counted(asyncio.Protocol):
    def __init__(self, gate: HttpGate) -> None:
        self._gate = gate
        self._address: str | None = None  # while it is counted
        self._http = asyncio.Protocol()
        self._listener = self._http  # or the player that it has been handed over to
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport
        settings, peer = self._gate.settings, peer_of(transport)
        address = "" if is_among(peer, settings.trusted_proxies) else counted_as(peer, settings)
        if not self._gate.headcount.enter(address):
            cast(asyncio.Transport, transport).abort()
            return
        self._address = address
        self._listener = self._http = self._gate.serve()
        self._http.connection_made(transport)

    def hand_over(self, player: asyncio.Protocol) -> None:
        """The room counts her from now on, and aiohttp hears only of the connection's end."""
        if not self._transport.is_closing():
            self._uncount()
            self._listener = player
            player.connection_made(self._transport)

    def _uncount(self) -> None:
        if self._address is not None:
            self._gate.headcount.leave(self._address)
            self._address = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._uncount()
        self.closed.set_result(None)
        self._http.connection_lost(exc)
        if self._listener is not self._http:
            self._listener.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._listener.data_received(data)

    def eof_received(self) -> bool | None:
        return self._listener.eof_received()

    def pause_writing(self) -> None:
        self._listener.pause_writing()

    def resume_writing(self) -> None:
        self._listener.resume_writing()
