"""Compiles what the other parts need, two builds at a time, and times nothing."""

from multiprocessing.pool import ThreadPool

from bench.builds import Build
from bench.conditions import Conditions
from bench.round_value import SIX_DECKS
from bench.runs import Simulation, resident
from bench.simulator import WORKS
from bench.tools import CORES


def run(conditions: Conditions) -> None:
    builds = conditions.builds
    with ThreadPool(2) as pool:  # It is left without a wait, should the bench give this part up.
        pool.map(_compile, [*(each.with_avx2_alone() for each in builds), *builds], chunksize=1)


def _compile(build: Build) -> None:
    with resident(build, CORES) as loaded:
        loaded("round_ev", shoe=SIX_DECKS)
        for settings in WORKS.values():
            Simulation(loaded, 0, **settings)
