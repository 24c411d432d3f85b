"""How a command starts. This imports next to nothing, so that it comes first."""

from collections.abc import Iterator
from contextlib import contextmanager

from upcard import garbage
from upcard.cli.interrupts import exiting_at_once, repeat_lost_interrupts


def begin() -> None:
    repeat_lost_interrupts()
    garbage.collect_seldom()


@contextmanager
def loading() -> Iterator[None]:
    """For our own libraries and kernels. It must not follow a user's bot, which it would keep."""
    with exiting_at_once():
        yield
    garbage.keep_what_is_loaded()
