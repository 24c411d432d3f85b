"""A user's mistake is one line, and no traceback."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from upcard.cli.interrupts import INTERRUPTED
from upcard_protocol.mistake import Mistake


@contextmanager
def in_one_line(program: str) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # It ends a run as Ctrl-C does.
    try:
        yield
    except (Mistake, ConnectionError) as error:
        sys.exit(f"{program}: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


@cache
def warn(text: str) -> None:
    """Once for each text, and as a comment, since a report in YAML may follow on standard error."""
    print(f"# Warning: {text}.", file=sys.stderr)


def cause_of(error: OSError) -> str:
    """The system's words, without its number or the path."""
    return (error.strerror or str(error)).lower()
