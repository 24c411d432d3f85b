"""The server's own settings."""

from typing import Annotated

from pydantic import BeforeValidator

from upcard_protocol.settings import Settings, setting
from upcard_protocol.values import count, read_list

Port = Annotated[int, count(0, 65535)]


class ServerSettings(Settings):
    host: Annotated[str, BeforeValidator(lambda value: str(value).strip())] = setting(
        "127.0.0.1", "The address to listen on; 0.0.0.0 lets other machines in."
    )
    tcp_port: Port = setting(2121, "The port for netcat and bots; 0 picks a free one.")
    http_port: Port = setting(8021, "The port for HTTP and WebSocket; 0 picks a free one.")
    allowed_origins: Annotated[tuple[str, ...], BeforeValidator(read_list)] = setting(
        (), "Other sites whose pages may open a WebSocket, such as https://example.org."
    )
    max_connections: Annotated[int, count(1, 1e6)] = setting(
        20_000, "Players at once, on both transports together."
    )
    analysis_workers: Annotated[int, count(1, 64)] = setting(
        1, "Threads that answer HTTP queries; as many again answer ev."
    )
    analysis_queue: Annotated[int, count(0, 1e4)] = setting(
        64, "Questions of each kind that may wait for them."
    )
