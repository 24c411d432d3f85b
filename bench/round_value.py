"""A round's exact value on one core, in process, beside the earlier build and Eric Farmer's."""

import random
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from statistics import median
from typing import NamedTuple

from bench.builds import EARLIER, OURS
from bench.conditions import FARMER, Conditions
from bench.runs import Resident, resident
from bench.tools import CORES, Measure, pinned

SIX_DECKS = "24,24,24,24,24,24,24,24,24,96"


class Timed(NamedTuple):
    seconds: float
    ev: float


def new_shoes() -> Iterator[str]:
    """Of about six decks. No cache can have the answer for the next."""
    chance = random.Random(1)
    while True:
        counts = [24 - chance.randrange(4) for _ in range(9)] + [96 - chance.randrange(16)]
        yield ",".join(map(str, counts))


def run_timer(timer: str) -> Timed:
    """`timer` is time_farmer.cpp, built."""
    with pinned(CORES[-1]):
        printed = subprocess.check_output([timer], stdin=subprocess.DEVNULL, timeout=60)
    return Timed(*map(float, printed.split()))


def run(conditions: Conditions) -> None:
    measures: dict[str, Measure] = {}
    values = []
    with ExitStack() as stack:
        for build in conditions.builds:
            loaded = stack.enter_context(resident(build))
            values.append(loaded("round_ev", shoe=SIX_DECKS)["ev"])
            measures[build.name] = partial(_round_seconds, loaded, new_shoes())
        if timer := conditions.farmer_timer:
            values.append(run_timer(timer).ev)
            measures[FARMER] = lambda: run_timer(timer).seconds
        assert max(values) - min(values) < 1e-11, f"they work out different values: {values}"
        times = conditions.by_turns(measures, 9)
    for slower, faster in ((FARMER, OURS), (EARLIER, OURS), (FARMER, EARLIER)):
        times.say(f"Time for a round's value, {slower} over {faster}", slower, faster, "ms", 1e-3)
    if FARMER not in times and EARLIER not in times:
        times.say("Time for a round's value", OURS, FARMER, "ms", 1e-3)


def _round_seconds(loaded: Resident, shoes: Iterator[str]) -> float:
    return float(median(loaded("round_ev", shoe=next(shoes))["seconds"] for _ in range(5)))
