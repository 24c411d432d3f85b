"""The analyser through HTTP, on six-deck shoes that it has not seen."""

import random
from functools import partial
from statistics import median

from bench.tools import Asker, say, seconds, warm_server

_shoes = random.Random(1)


def new_shoe() -> str:
    counts = [24 - _shoes.randrange(4) for _ in range(9)] + [96 - _shoes.randrange(16)]
    return ",".join(map(str, counts))


def split_seconds(asker: Asker) -> float:
    cells = [(pair, upcard) for pair in range(1, 11) for upcard in range(1, 11)]
    paths = [f"/split-ev?pair={pair}&upcard={upcard}&shoe={new_shoe()}" for pair, upcard in cells]
    return median(seconds(partial(asker.get, path)) for path in paths)


def run() -> None:
    with warm_server() as ports:
        asker = Asker(ports.http)
        taken = median(split_seconds(asker) for _ in range(5))
    say("/split-ev, median over pairs and upcards", f"{taken * 1e3:.2f} ms")
