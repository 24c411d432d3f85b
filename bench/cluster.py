"""The simulator on two threads, beside one thread, and beside a local Dask cluster of two."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from tempfile import TemporaryDirectory

from bench.builds import THIS_BUILD
from bench.conditions import Conditions
from bench.runs import MILLIONS, Simulation, resident
from bench.tools import CORES, say


def run(conditions: Conditions) -> None:
    seconds = conditions.scale
    with resident(THIS_BUILD, CORES) as loaded:
        threads = {
            "two": Simulation(loaded, seconds, workers=2),
            "one": Simulation(loaded, seconds),
        }
        conditions.by_turns(threads, 3).say("Two threads, over one", "two", "one", *MILLIONS)
        if not find_spec("distributed"):
            say("The simulator on Dask", "skipped", "install the cluster extra")
            return
        with _scheduler() as address:
            for what, luck_free in (("plain", False), ("luck-free", True)):
                on_dask = Simulation(loaded, seconds, luck_free=luck_free, scheduler=address)
                for _ in range(3):  # Its runs grow to their size as both workers load kernels.
                    on_dask()
                on_threads = Simulation(loaded, seconds, luck_free=luck_free, workers=2)
                rates = conditions.by_turns({"dask": on_dask, "threads": on_threads}, 3)
                rates.say(
                    f"Two Dask workers over two threads, {what}", "dask", "threads", *MILLIONS
                )


@contextmanager
def _scheduler() -> Iterator[str]:
    from distributed import LocalCluster

    with (
        TemporaryDirectory() as folder,
        LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=folder,
        ) as cluster,
    ):
        yield cluster.scheduler_address
