"""The protocol on a WebSocket: aiohttp does the handshake, and `websockets` the frames."""

import asyncio
import logging
from codecs import getincrementaldecoder
from typing import cast

from aiohttp import web
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from upcard.net.http.problems import problem
from upcard.net.peers import connection_of
from upcard.net.senders import client_of, is_own_site
from upcard.net.settings import ServerSettings
from upcard.net.transports.tcp import MOST_READ_AHEAD, Dispatcher, TcpConnection
from upcard_protocol.wire.names import PRACTICE

log = logging.getLogger(__name__)

LONGEST_MESSAGE = 1 << 20
BYTES_IN_A_SLICE = 2048  # One read of the socket can hold 40,000 frames.
PING_SECONDS = 30.0  # A ping is sent after this much silence.
PONG_SECONDS = 15.0


class WebSocketEndpoint:
    def __init__(self, dispatcher: Dispatcher, settings: ServerSettings) -> None:
        self._dispatcher = dispatcher
        self._settings = settings

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not is_own_site(request, self._settings):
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


class WebSocketConnection(TcpConnection):
    """Frames are read ahead of her session, so a ping never waits behind a command."""

    def __init__(self, dispatcher: Dispatcher, table: str, host: str) -> None:
        super().__init__(dispatcher, table, host)
        self._websocket = Protocol(SERVER, max_size=LONGEST_MESSAGE, logger=log)
        self._unread = bytearray()
        self._in_parser = 0  # About this many bytes wait there for the rest of their frame.
        self._utf8 = getincrementaldecoder("utf-8")()
        self._is_text = False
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
        self._input_ended = True
        self._dispatcher.schedule(self)  # She has one more turn, for her last commands.
        return self.transport.can_write_eof()

    def resume_writing(self) -> None:
        self._alive_at = self._loop.time()
        super().resume_writing()

    # ---- Frames

    def _reply_in_frames(self, data: bytes) -> bytes:
        session, websocket = self.session, self._websocket
        self._unread += data
        if data and not self._output_full:
            self._alive_at = self._loop.time()
        text = session.reply(self._read_commands() if self._can_read else b"")
        reply = _frame(Opcode.TEXT, text) if text else b""
        if websocket.state is OPEN:
            if session.over:
                websocket.send_close(CloseCode.NORMAL_CLOSURE)
        elif session.over or (session.caught_up and not session.busy):
            session.end()
        else:
            return reply  # Our close frame waits for the commands that came before hers.
        return reply + b"".join(websocket.data_to_send())

    def _read_commands(self) -> bytes:
        data = bytes(self._unread[:BYTES_IN_A_SLICE])
        del self._unread[:BYTES_IN_A_SLICE]
        self._websocket.receive_data(data)
        frames = cast(list[Frame], self._websocket.events_received())
        self._in_parser = 0 if frames else self._in_parser + len(data)
        commands = []
        try:
            for frame in frames:
                if frame.opcode in DATA_OPCODES:
                    commands.append(self._as_lines(frame))
                    frame.data = b""  # The parser holds its last frame, which may be a megabyte.
        except UnicodeDecodeError:
            self._websocket.fail(CloseCode.INVALID_DATA)
        return b"".join(commands)

    def _as_lines(self, frame: Frame) -> bytes:
        """The end of a message ends its last line."""
        data = bytes(frame.data)
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
            self._ends_line = False
        if self._is_text:
            self._utf8.decode(data, final=frame.fin)
        if data:
            self._ends_line = data.endswith(b"\n")
        return data + b"\n" if frame.fin and not self._ends_line else data

    @property
    def _can_read(self) -> bool:
        has_room = self.session.backlog + self._in_parser <= LONGEST_MESSAGE + MOST_READ_AHEAD
        return bool(self._unread) and has_room and not self._output_full

    @property
    def _busy(self) -> bool:
        return self.session.busy or self._can_read

    @property
    def _input_full(self) -> bool:
        return len(self._unread) > MOST_READ_AHEAD

    def send(self, reply: bytes) -> None:
        super().send(reply)
        if self._input_ended:
            self.transport.abort()
        # TCP has nothing more to do for a player at her prompt, but here a frame may be waiting.
        elif self._unread and not (self._lingering or self.transport.is_closing()):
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
