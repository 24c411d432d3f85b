"""The protocol on a WebSocket."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from aiohttp import WSMsgType, web

from upcard.host.queries import PRACTICE
from upcard.host.room import Room
from upcard.host.session import Session
from upcard.net.problems import problem
from upcard_protocol.refusals import Code
from upcard_protocol.values import quoted

LONGEST_MESSAGE = 1 << 20
HEARTBEAT_SECONDS = 30.0
CLOSE_SECONDS = 2.0


class WebSocketDoor:
    def __init__(self, room: Room, allowed_origins: Collection[str]) -> None:
        self._room = room
        self._origins = {origin.lower().rstrip("/") for origin in allowed_origins}

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not self._may_enter(request):
            return problem(403, "this page's origin is not among the server's allowed_origins")
        socket = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE,
            compress=False,
            heartbeat=HEARTBEAT_SECONDS,
            timeout=CLOSE_SECONDS,
        )
        if not socket.can_prepare(request):
            return problem(400, "this address takes WebSocket connections only")
        await socket.prepare(request)
        player = _Player(socket, self._room)
        if (table := request.query.get("table", PRACTICE)).lower() != PRACTICE:
            player.session.end(Code.NO_SUCH_TABLE, f"no table is named {quoted(table)}")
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
    def __init__(self, socket: web.WebSocketResponse, room: Room) -> None:
        self._socket = socket
        self._advised: asyncio.Event | None = None  # while `_work` waits for advice
        self.session: Session = room.admit(wake=self._wake)

    async def play(self) -> None:
        await self._work()
        async for message in self._socket:
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                data = message.data.encode() if message.type is WSMsgType.TEXT else message.data
                await self._work(data if data.endswith(b"\n") else data + b"\n")

    def _wake(self) -> None:
        if self._advised:
            self._advised.set()
        else:
            self._unasked = asyncio.create_task(self._work())

    async def _work(self, data: bytes = b"") -> None:
        """Nothing is read meanwhile, so a client that is behind only holds up itself."""
        with suppress(ConnectionError):
            while True:
                reply, data = self.session.reply(data), b""
                self._advised = advised = asyncio.Event() if self.session.waiting else None
                if reply:
                    await self._socket.send_frame(reply, WSMsgType.TEXT)
                # Neither sending nor receiving yields to the other players unless it must.
                await (advised.wait() if advised else asyncio.sleep(0))
                if not advised and not self.session.busy:
                    break
        if self.session.over:
            await self._socket.close()
