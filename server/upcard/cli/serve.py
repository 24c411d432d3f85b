"""`upcard serve`"""

import asyncio
import os
import signal
from typing import Annotated

from cyclopts import Parameter

from upcard.cli import loop
from upcard.cli.flags import Flags
from upcard.cli.sources import LocalTableSettings, from_environment, from_flags, from_toml
from upcard.game.settings import TableSettings
from upcard.net.settings import ServerSettings

CONFIG_VARIABLE = "UPCARD_CONFIG"


class ServeSettings(LocalTableSettings, ServerSettings):
    """The server's settings, and those that each practice table starts with."""


def serve(
    *, config: Annotated[str | None, Parameter(env_var=CONFIG_VARIABLE)] = None, **settings: Flags
) -> None:
    """Deal over TCP and WebSocket, and answer analysis queries over HTTP.

    Flags beat UPCARD_* variables, which beat the file.

    Parameters
    ----------
    config
        A TOML file of settings.
    """
    from_file = from_toml(config) if config else []
    givens = [*from_file, *from_environment(but=[CONFIG_VARIABLE]), *from_flags(settings)]
    loop.run(_serve_until_signal(ServeSettings.read(givens)))


async def _serve_until_signal(settings: ServeSettings) -> None:
    from upcard.net.server import serving

    stop, running_loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: running_loop.call_soon_threadsafe(stop.set))

    async with serving(settings, TableSettings.read([], base=settings)) as server:
        web = server.web_address
        print(
            f"Upcard is dealing: {settings}",
            f"  play       nc {server.host} {server.tcp_port}",
            f"  WebSocket  {web.replace('http', 'ws', 1)}/ws",
            f"  analyse    curl '{web}/split-ev?pair=8&upcard=T'",
            "Ctrl-C stops it.",
            sep="\n",
            flush=True,
        )
        await stop.wait()
    # Nothing interrupts the compiler or a long query, and a normal exit would wait for them.
    os._exit(0)
