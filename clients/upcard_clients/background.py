"""An event loop on a thread of its own, which goes on while the caller's is blocked."""

import asyncio
import os
from collections.abc import Coroutine
from functools import cache
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


def in_background(work: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
    return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, _loop_of(os.getpid())))


@cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """A forked process inherits no thread, so each process has its own."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="upcard-websockets", daemon=True).start()
    return loop
