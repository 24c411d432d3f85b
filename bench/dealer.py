"""The server's dealer, beside one that does nothing."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from bench.tools import HERE, compare, free_port, running, say, warm_server

PLAYERS = 64
Load = Callable[..., dict[str, float]]


@contextmanager
def load_generator() -> Iterator[Load]:
    with TemporaryDirectory() as folder:
        program = f"{folder}/load"
        subprocess.run(["cc", "-O2", HERE / "load.c", "-o", program], check=True)

        def load(port: int, players: int, seconds: float, *table: str) -> dict[str, float]:
            result: dict[str, float] = json.loads(
                subprocess.check_output([program, str(port), str(players), str(seconds), *table])
            )
            assert not result["dropped"], result
            return result

        yield load


def run() -> None:
    null = free_port()
    with (
        load_generator() as load,
        warm_server() as server,
        running(sys.executable, HERE / "null_dealer.py", null),
    ):
        rates = compare(
            lambda: load(server.tcp, PLAYERS, 1)["per_second"],
            lambda: load(null, PLAYERS, 1)["per_second"],
            turns=11,
        )
    detail = f"{rates.ours:,.0f} against {rates.theirs:,.0f} commands a second"
    say(f"{PLAYERS} players, share of the null dealer's rate", f"{rates.ratio:.2f}", detail)
