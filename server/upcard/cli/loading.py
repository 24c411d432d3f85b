"""How a command starts. This imports next to nothing, so that it comes first."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from upcard.cli.interrupts import exiting_at_once, repeat_lost_interrupts

YOUNG_OBJECTS = 200_000


def begin() -> None:
    repeat_lost_interrupts()
    # What libraries make as they load is no garbage, yet the collector would keep looking it over.
    gc.set_threshold(YOUNG_OBJECTS)


@contextmanager
def loading() -> Iterator[None]:
    """For our own libraries and kernels, which stay for good, and need not be collected at exit.

    It must not follow a user's bot, whose open files only the collector would flush.
    """
    with exiting_at_once():
        yield
    gc.freeze()
