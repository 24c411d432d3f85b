"""The protocol on a WebSocket."""

import asyncio
from contextlib import suppress
from typing import cast

from aiohttp import WSMsgType, web

from upcard.host.room import Room
from upcard.net.gate import Counted, client_of
from upcard.net.problems import problem
from upcard.net.settings import ServerSettings
from upcard_protocol.names import PRACTICE

LONGEST_MESSAGE = 1 << 20
HEARTBEAT_SECONDS = 30.0
CLOSE_SECONDS = 2.0


class WebSocketDoor:
    def __init__(self, room: Room, settings: ServerSettings) -> None:
        self._room, self._settings = room, settings
        self._origins = {origin.lower().rstrip("/") for origin in settings.allowed_origins}

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not self._may_enter(request):
            return problem(403, "this page's origin is not among the server's allowed_origins")
        socket = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE,
            compress=False,
            heartbeat=HEARTBEAT_SECONDS,
            timeout=CLOSE_SECONDS,
        )
        if not socket.can_prepare(request) or (transport := request.transport) is None:
            return problem(400, "this address takes WebSocket connections only")
        host = client_of(request, self._settings)
        cast(Counted, transport.get_protocol()).uncount()  # The room counts her now.
        await socket.prepare(request)
        player = _Player(socket, transport, self._room, host, request.query.get("table", PRACTICE))
        try:
            await player.play()
        finally:
            self._room.leave(player.session)
        return socket

    def _may_enter(self, request: web.Request) -> bool:
        """Bots send no Origin. A browser's must be this server, or one that the host allows."""
        origin = request.headers.get("Origin", "").lower()
        own = origin.partition("://")[2] == request.host.lower()
        return not origin or own or origin in self._origins


class _Player:
    """One task listens and one talks. The first waits whenever her session has not caught up."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        room: Room,
        host: str,
        table: str,
    ) -> None:
        self._socket, self._transport = socket, transport
        self._unread = b""
        self._sending = False
        self._stirred, self._caught_up = asyncio.Event(), asyncio.Event()
        self.session = room.admit(host, self._wake, table)

    async def play(self) -> None:
        talking = asyncio.create_task(self._talk())
        try:
            async for message in self._socket:
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not talking.done():
                    data = message.data.encode() if message.type is WSMsgType.TEXT else message.data
                    self._unread += data if data.endswith(b"\n") else data + b"\n"
                    self._caught_up.clear()
                    self._stirred.set()
                    await self._caught_up.wait()
            if self.session.over or talking.done():
                await talking
        finally:
            talking.cancel()

    def _wake(self) -> None:
        self._stirred.set()
        if self._sending and self.session.swamped:
            self._transport.abort()
        elif self._sending and self.session.over:  # She may never take her last words.
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)

    async def _talk(self) -> None:
        try:
            with suppress(ConnectionError):
                while await self._say_what_is_due():
                    # Neither sending nor receiving yields to the other players unless it must.
                    await (asyncio.sleep(0) if self.session.busy else self._stirred.wait())
        except Exception:  # Our own bug, which `play` reports.
            self._transport.abort()
            raise
        finally:
            self._caught_up.set()
        await self._socket.close()

    async def _say_what_is_due(self) -> bool:
        """Whether the session goes on."""
        self._stirred.clear()
        reply, self._unread = self.session.reply(self._unread), b""
        if reply:
            self._sending = True
            await self._socket.send_frame(reply, WSMsgType.TEXT)
            self._sending = False
        if self.session.caught_up and not self._unread:
            self._caught_up.set()
        return not self.session.over or bool(self.session.outbox)
