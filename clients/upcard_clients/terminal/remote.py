"""A server's dealer, for the terminal table.

The connection lives on another thread, so that it answers pings while the player thinks.
"""

import asyncio
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from threading import Thread
from typing import Any, TypeVar

from upcard_clients.connection import Connection, connect
from upcard_clients.runner import seating, sit_down
from upcard_protocol.messages import Message

T = TypeVar("T")


class RemoteDealer:
    connection: Connection

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # if Ctrl-C cut the wait short

    def send(self, line: str) -> None:
        self.wait_for(self.connection.send(line))

    def receive(self) -> Message:
        return self.wait_for(self.connection.receive())


@contextmanager
def remote_dealer(
    url: str, table: str | None, settings: Mapping[str, object]
) -> Iterator[RemoteDealer]:
    dealer, stack = RemoteDealer(), AsyncExitStack()
    try:
        dealer.connection = dealer.wait_for(stack.enter_async_context(connect(url)))
        for command in seating(table, settings):
            dealer.wait_for(sit_down(dealer.connection, command))
        yield dealer
    finally:
        dealer.wait_for(stack.aclose())
