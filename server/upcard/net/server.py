"""One process: the protocol on TCP and WebSocket, and the HTTP API."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from aiohttp import web

from upcard.game.settings import TableSettings
from upcard.host.analyst import Analyst
from upcard.host.room import Room
from upcard.net import api
from upcard.net.problems import as_problems, http_log
from upcard.net.settings import ServerSettings
from upcard.net.tcp import TcpDoor
from upcard.net.websocket import WebSocketDoor
from upcard_protocol.settings import SettingError

BACKLOG = 4096
FAREWELL_SECONDS = 1.5
SPARE_FILES = 128  # for HTTP clients, and for telling latecomers that the server is full


class Running(NamedTuple):
    host: str  # as a client would write it
    tcp_port: int
    http_port: int

    @property
    def web_address(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.http_port}"


@asynccontextmanager
async def serving(settings: ServerSettings, practice: TableSettings) -> AsyncIterator[Running]:
    """Serves while the block runs, then says `bye` to everyone."""
    capacity = min(settings.max_connections, _raise_file_limit() - SPARE_FILES)
    with (
        _listen(settings.host, settings.tcp_port, "tcp_port") as tcp_socket,
        _listen(settings.host, settings.http_port, "http_port") as http_socket,
    ):
        analyst = Analyst(settings.analysis_workers, settings.analysis_queue)
        room = Room(practice, capacity, analyst)
        host = "localhost" if settings.host in ("", "0.0.0.0", "::") else settings.host
        running = Running(host, tcp_socket.getsockname()[1], http_socket.getsockname()[1])
        room.web_address = running.web_address

        app = web.Application(middlewares=[as_problems], client_max_size=api.LONGEST_BODY)
        app.add_routes(api.routes(analyst))
        app.router.add_get("/ws", WebSocketDoor(room, settings.allowed_origins).handle)
        # aiohttp waits this long for open requests, and as long again once it has cancelled them.
        http = web.AppRunner(app, access_log=None, logger=http_log, shutdown_timeout=0.3)
        await http.setup()
        await web.SockSite(http, http_socket, backlog=BACKLOG).start()
        loop = asyncio.get_running_loop()
        tcp = await loop.create_server(TcpDoor(room), sock=tcp_socket, backlog=BACKLOG)
        try:
            yield running
        finally:
            tcp.close()
            room.close()
            await _until_empty(room)
            analyst.close()
            await http.cleanup()


def _listen(host: str, port: int, name: str) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )[0]
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise SettingError("host", f"{host!r} is not an address of this machine") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise SettingError(name, f"cannot listen on {host} port {port}: {cause}") from None


def _raise_file_limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    # macOS calls the hard limit infinite, and refuses to go above 10,240.
    wanted = 10_240 if most == resource.RLIM_INFINITY else most
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted


async def _until_empty(room: Room) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            while len(room):
                await asyncio.sleep(0.02)
