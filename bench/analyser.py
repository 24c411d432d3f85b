"""The analyser through HTTP, on six-deck shoes that it has not seen, beside Eric Farmer's."""

import json
import random
import socket
import threading
from functools import partial
from itertools import product
from statistics import median

from bench.builds import THIS_BUILD
from bench.conditions import FARMER, Conditions
from bench.round_value import new_shoes, run_timer
from bench.runs import Simulation, resident
from bench.servers import PLAYERS, Asker, Server, load_generator, warm_server
from bench.tools import Measure, say, seconds

CELLS = list(product(range(1, 11), repeat=2))
QUERIES = 4000  # Half as many before them fill the caches.
ERROR = 0.0001  # The standard error of a simulated variance.
_chance = random.Random(1)
new_shoe = partial(next, new_shoes())


def round_seconds(asker: Asker) -> float:
    return median(seconds(partial(asker.get, f"/round-ev?shoe={new_shoe()}")) for _ in range(5))


def split_seconds(asker: Asker) -> float:
    paths = [f"/split-ev?pair={pair}&upcard={upcard}&shoe={new_shoe()}" for pair, upcard in CELLS]
    return median(seconds(partial(asker.get, path)) for path in paths)


def advice_seconds(server: Server) -> float:
    """`ev` at the first `play?` of each pair, with a new card or two out of the shoe."""
    with socket.create_connection(("127.0.0.1", server.tcp)) as player:
        lines = player.makefile()

        def exchange(command: str, until: str) -> None:
            player.sendall(command.encode() + b"\n")
            while not lines.readline().startswith(until):
                pass

        times = []
        for pair, upcard in CELLS:
            gone = ",".join(str(_chance.randint(1, 52)) for _ in range(3))
            deal = f"cards={pair},{upcard + 13},{pair + 26},5S removed_cards={gone} no_insurance"
            exchange(f"set {deal}\n1", until="play?")
            times.append(seconds(partial(exchange, "ev", until="play?")))
            exchange("stand", until="bet?")
    return median(times)


def run(conditions: Conditions) -> None:
    with warm_server() as server:
        asker = Asker(server.http)
        _round(conditions, asker)
        _distribution(conditions, asker)
        say("/split-ev, median over pairs and upcards", f"{split_seconds(asker) * 1e3:.2f} ms")
        say("ev at play?, the same", f"{advice_seconds(server) * 1e3:.2f} ms")
        _under_a_full_queue(server)
        _memory(server, asker, conditions.sized(QUERIES))


def _round(conditions: Conditions, asker: Asker) -> None:
    measures: dict[str, Measure] = {"ours": partial(round_seconds, asker)}
    if timer := conditions.farmer_timer:
        _, answer = asker.ask("/round-ev?decks=6")
        difference = json.loads(answer)["ev"] - run_timer(timer).ev
        assert abs(difference) < 1e-11, "the two do not work out the same value"
        measures[FARMER] = lambda: run_timer(timer).seconds
    times = conditions.by_turns(measures, 5)
    say("/round-ev", f"{times['ours'] * 1e3:.1f} ms")
    times.say(f"Time for {FARMER}, over /round-ev", FARMER, "ours", "ms", 1e-3)


def _distribution(conditions: Conditions, asker: Asker) -> None:
    """Both find the odds of each net with one split, and the simulator stops at `ERROR`."""
    path = "/distribution?max_splits=1"
    answer = json.loads(asker.ask(path)[1])
    spread = sum(
        row["frequency"] * ((row["net"] - answer["ev"]) ** 2 - answer["variance"]) ** 2
        for row in answer["distribution"]
    )
    with resident(THIS_BUILD) as loaded:
        rate = Simulation(
            loaded, conditions.scale / 2, distribution=True, max_splits=1, shuffle_every_hand=True
        )
        measures = {
            "exact": lambda: seconds(partial(asker.get, f"{path}&shoe={new_shoe()}")),
            "simulated": lambda: spread / ERROR**2 / rate(),
        }
        times = conditions.by_turns(measures, 3)
    times.say(f"Time to simulate to {ERROR}, over /distribution", "simulated", "exact", "s")


def _under_a_full_queue(server: Server) -> None:
    over = threading.Event()
    refused = threading.Event()

    def keep_asking() -> None:
        asker = Asker(server.http)
        while not over.is_set():
            if asker.ask(f"/round-ev?shoe={new_shoe()}")[0] == 503:
                refused.set()
                over.wait(0.05)

    askers = [threading.Thread(target=keep_asking) for _ in range(70)]
    with load_generator() as load:
        for asker in askers:
            asker.start()
        try:
            assert refused.wait(10), "the queue never filled"
            wait = load(server.tcp, PLAYERS, 3)["p99_ms"]
        finally:
            over.set()
            for asker in askers:
                asker.join()
    say(f"{PLAYERS} players' 99th-percentile wait, queue full", f"{wait:.1f} ms")


def _memory(server: Server, asker: Asker, queries: int) -> None:
    def memory_after(more: int) -> float:
        for _ in range(more):
            rules = f"blackjack_pays={_chance.randrange(1000, 2000) / 1000}"
            asker.get(f"/hand-ev?hand=T,{_chance.randint(2, 9)}&upcard=9&{rules}&shoe={new_shoe()}")
        return server.megabytes()

    before = memory_after(queries // 2)
    after = memory_after(queries)
    say(
        f"Memory gained over {queries:,} distinct queries",
        f"{after - before:+.1f} MB",
        f"from {before:.0f} MB",
    )
