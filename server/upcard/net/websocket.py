"""The protocol on a WebSocket: aiohttp does the handshake, and the rest is TCP's, in frames."""

import asyncio

from aiohttp import web
from websockets.frames import Close, CloseCode, Frame, Opcode

from upcard.net.frames import BadFrame, FrameReader, Piece
from upcard.net.peers import client_of, connection_of
from upcard.net.problems import problem
from upcard.net.settings import ServerSettings
from upcard.net.tcp import MOST_READ_AHEAD, Dispatcher, TcpConnection
from upcard_protocol.names import PRACTICE

PING_SECONDS = 30.0  # A ping is sent after this much silence.
PONG_SECONDS = 15.0


class WebSocketEndpoint:
    def __init__(self, dispatcher: Dispatcher, settings: ServerSettings) -> None:
        self._dispatcher = dispatcher
        self._settings = settings
        self._origins = {origin.lower().rstrip("/") for origin in settings.allowed_origins}

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not self._origin_allowed(request):
            return problem(403, "this page's origin is not among the server's allowed_origins")
        handshake = web.WebSocketResponse(compress=False)
        if not handshake.can_prepare(request):
            return problem(400, "this address takes WebSocket connections only")
        host = client_of(request, self._settings)
        connection = connection_of(request)
        await handshake.prepare(request)
        connection.hand_over(
            WebSocketConnection(self._dispatcher, request.query.get("table", PRACTICE), host)
        )
        # aiohttp would close the connection if this returned any sooner.
        await asyncio.shield(connection.closed)
        return handshake

    def _origin_allowed(self, request: web.Request) -> bool:
        """Bots send no Origin. A browser's must be this server, or one that the host allows."""
        origin = request.headers.get("Origin", "").lower()
        own = origin.partition("://")[2] == request.host.lower()
        return not origin or own or origin in self._origins


class WebSocketConnection(TcpConnection):
    """Her next piece of a message is read only once her session has caught up with the last."""

    def __init__(self, dispatcher: Dispatcher, table: str, host: str) -> None:
        super().__init__(dispatcher, table, host)
        self._frames = FrameReader()
        self._may_have_piece = False
        self._ends_line = False  # The message so far ends with a line feed.
        self._loop = asyncio.get_running_loop()
        self._alive_at = self._loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.reply = self._reply_in_frames
        self._heartbeat = self._loop.call_later(PING_SECONDS, self._check_silence)

    def connection_lost(self, exc: Exception | None) -> None:
        self._heartbeat.cancel()
        super().connection_lost(exc)

    def eof_received(self) -> bool:
        """A WebSocket has no half close, so she has gone."""
        # This runs after the dispatcher's next pass, which has her last commands.
        self._loop.call_soon(self.transport.abort)
        return self.transport.can_write_eof()

    def resume_writing(self) -> None:
        self._alive_at = self._loop.time()
        super().resume_writing()

    # ---- Frames

    def _reply_in_frames(self, data: bytes) -> bytes:
        self._frames.feed(data)
        self._may_have_piece |= bool(data)
        session = self.session
        piece = None
        if session.caught_up and not (self._output_full or session.over):
            try:
                piece = self._frames.next_piece()
            except BadFrame as error:
                return self._close(error.code)
            self._may_have_piece = piece is not None and self._frames.backlog > 0
        if data and not self._output_full:
            self._alive_at = self._loop.time()

        frames = b""
        commands = b""
        match piece:
            case Piece(Opcode.CLOSE):
                return self._close(CloseCode.NORMAL_CLOSURE)
            case Piece(Opcode.PING, payload):
                frames = _frame(Opcode.PONG, payload)
            case Piece(Opcode.TEXT | Opcode.BINARY):
                commands = self._as_lines(piece)
        if text := session.reply(commands):
            frames += _frame(Opcode.TEXT, text)
        if session.over:
            frames += self._close(CloseCode.NORMAL_CLOSURE)
        return frames

    def _as_lines(self, piece: Piece) -> bytes:
        """The end of a message ends its last line."""
        if piece.data:
            self._ends_line = piece.data.endswith(b"\n")
        if not piece.ends_message:
            return piece.data
        ending = b"" if self._ends_line else b"\n"
        self._ends_line = False
        return piece.data + ending

    def _close(self, code: CloseCode) -> bytes:
        self.session.end()
        return _frame(Opcode.CLOSE, Close(code, "").serialize())

    @property
    def _busy(self) -> bool:
        return self.session.busy or (self._may_have_piece and self.session.caught_up)

    @property
    def _input_full(self) -> bool:
        return self._frames.backlog > MOST_READ_AHEAD

    def send(self, reply: bytes) -> None:
        super().send(reply)
        # TCP has nothing more to do for a player at her prompt, but here a frame may be waiting.
        if self._may_have_piece and not (self._lingering or self.transport.is_closing()):
            self._control_flow()

    # ---- The heartbeat

    def _check_silence(self) -> None:
        """Drops one who has answered no ping, or has taken none of her replies, for too long."""
        now = self._loop.time()
        if self._reading_paused and not self._output_full:
            self._alive_at = now  # We are not reading, so no pong could have been heard.
        silence = now - self._alive_at
        if silence < PING_SECONDS:
            self._heartbeat = self._loop.call_later(PING_SECONDS - silence, self._check_silence)
            return
        if not (self._lingering or self.transport.is_closing()):
            self.transport.write(_frame(Opcode.PING, b""))
        self._heartbeat = self._loop.call_later(PONG_SECONDS, self._check_pong, self._alive_at)

    def _check_pong(self, alive_at: float) -> None:
        if self._alive_at == alive_at:
            self.transport.abort()
        else:
            self._check_silence()


def _frame(opcode: Opcode, payload: bytes) -> bytes:
    return Frame(opcode, payload).serialize(mask=False)
