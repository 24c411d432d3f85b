"""Compiles what the other parts need, two builds at a time, and times nothing."""

from concurrent.futures import ThreadPoolExecutor

from bench.builds import Build
from bench.conditions import Conditions
from bench.round_value import SIX_DECKS
from bench.runs import Simulation, resident
from bench.simulator import WORKS
from bench.tools import CORES


def run(conditions: Conditions) -> None:
    builds = conditions.builds
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(_compile, [*(each.with_avx2_alone() for each in builds), *builds]))


def _compile(build: Build) -> None:
    with resident(build, CORES) as loaded:
        loaded("round_ev", shoe=SIX_DECKS)
        for settings in WORKS.values():
            Simulation(loaded, 0, **settings)
