"""`upcard serve`"""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Iterator
from importlib.resources import files
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import Annotated

from upcard import compiling, loop
from upcard.cli.flags import Flags
from upcard.cli.room_file import Config, ServeSettings, read_room
from upcard.host.tables.hours import write_time
from upcard.host.tables.listings import Listing
from upcard.net.server import serving
from upcard.net.settings import ServerSettings

YOUNG_OBJECTS = 20_000
# While a query runs Python code, the dealer waits this long for each socket that he reads.
THREAD_SWITCH_SECONDS = 0.0002

log = logging.getLogger(__name__)


def serve(*, config: Config = None, flags: Annotated[Flags, ServeSettings]) -> None:
    """Deal over TCP and WebSocket, and answer analysis queries over HTTP.

    Flags beat UPCARD_* variables, which beat the file.
    """
    loop.run(_serve_until_signal(*read_room(config, flags)))


async def _serve_until_signal(settings: ServerSettings, listings: list[Listing]) -> None:
    log_writer = _start_logging(settings.log_level)
    stop = asyncio.Event()
    running_loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: running_loop.call_soon_threadsafe(stop.set))

    pages = files("upcard_clients") / "web"
    async with serving(settings, listings, pages, once_warm=_spare_the_collector) as server:
        web = server.web_address
        netcat = "ncat --ssl" if server.tls else "nc"
        ports = server.table_ports
        names = [listing.name for listing in listings]
        tables = [f"{name} (port {ports[name]})" if name in ports else name for name in names]
        print(
            f"Upcard is dealing: {listings[0].settings.rules}",
            f"  browse     {web}",
            f"  play       {netcat} {server.host} {server.tcp_port}",
            f"  WebSocket  {web.replace('http', 'ws', 1)}/ws",
            f"  analyse    curl '{web}/split-ev?pair=8&upcard=T'",
            f"  tables     {', '.join(tables)}",
            *_hours(listings),
            f"  accounts   {server.database}",
            "Ctrl-C stops it.",
            sep="\n",
            flush=True,
        )
        # The collector is slow over ten thousand tables, and play makes little cyclic garbage.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, 1, 1)
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        server.displaced.add_done_callback(lambda _: stop.set())
        await stop.wait()
        displaced = server.displaced.done()
        if displaced:
            log.error("the server stops: %s", server.displaced.result())
    await asyncio.wait([asyncio.create_task(asyncio.to_thread(log_writer.stop))], timeout=0.5)
    # Nothing interrupts the compiler or a long query, and a normal exit would wait for them.
    os._exit(1 if displaced else 0)


def _spare_the_collector() -> None:
    """Numba's objects stay for good, and play would stop each time that they were looked over."""
    gc.collect()
    gc.freeze()


def _hours(listings: list[Listing]) -> Iterator[str]:
    """Each time has its offset from UTC, so that the host sees which zone was understood."""
    for listing in listings:
        for verb, moment in {"opens": listing.terms.opens, "closes": listing.terms.closes}.items():
            if moment:
                yield f"  {verb:10} {listing.name}, at {write_time(moment)}"


def _start_logging(level: str) -> QueueListener:
    """Through a thread, so that the loop never waits for whatever reads standard error."""
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", handlers=[QueueHandler(records)]
    )
    logging.getLogger("upcard").setLevel(level.upper())
    compiling.tell = log.info
    writer = QueueListener(records, logging.StreamHandler())
    writer.start()
    return writer
