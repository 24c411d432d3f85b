"""Tells whoever must wait for the compiler, and for about how long."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache

# By how a kernel's full name begins: what it belongs to, and the seconds that all of that takes to
# compile on one core. The longest beginning that fits holds.
WAITS = {
    "upcard.exact.": ("the analyser", 7),
    "upcard.exact.distributions.": ("the exact distribution", 5),
    "upcard.sim.": ("the simulator", 10),
    "upcard.sim.lab.": ("the simulator's lab", 20),
    "upcard.studies.ceiling.": ("the perfect player's shoes", 5),
}


def _on_stderr(words: str) -> None:
    """As a YAML comment, since a report may follow."""
    if sys.stderr:  # Or `print` would write among the results.
        with suppress(OSError):
            print(f"# {words.capitalize()}.", file=sys.stderr, flush=True)


tell: Callable[[str], None] = _on_stderr  # The server puts its log here.


def announce(kernel: str) -> None:
    if beginning := max(filter(kernel.startswith, WAITS), key=len, default=None):
        _announce_once(*WAITS[beginning])


@cache
def _announce_once(part: str, seconds: int) -> None:
    tell(f"compiling {part} for its first use, which takes about {seconds} seconds")
