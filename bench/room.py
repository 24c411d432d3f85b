"""The card room under load: a crowd, durable rounds, and a long life."""

import resource
import socket
from statistics import median

from bench.conditions import Conditions
from bench.servers import (
    COMMANDS,
    PLAYERS,
    Asker,
    Load,
    Server,
    load_generator,
    null_dealer,
    warm_server,
)
from bench.tools import say, seconds

CROWD = 10_000
LARGEST_CROWD = 50_000
COMMANDS_EACH = 4  # Each of a crowd must have time for more than her first round.
SLOW_RATE = 12_000  # commands a second
OTHER_FILES = 500  # The server keeps so many of its open files for other uses.
SOAK_SECONDS = 20
CONNECTIONS = 20_000


def run(conditions: Conditions) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with load_generator() as load:
        _durable(conditions, load)
        _long_life(conditions, load)
        for players in (CROWD, min(LARGEST_CROWD, most_files - OTHER_FILES)):
            _crowd(conditions, load, conditions.sized(players))


def _crowd(conditions: Conditions, load: Load, players: int) -> None:
    length = COMMANDS_EACH * players / SLOW_RATE
    runs = []

    def our_rate() -> float:
        runs.append(load(server.tcp, players, length))
        return runs[-1]["per_second"]

    def null_rate() -> float:
        return load(null, players, length / 2)["per_second"]

    limits = f"--max-connections={players}", "--max-http-connections=10"
    with warm_server(*limits) as server, null_dealer() as null:
        before = server.megabytes()
        rates = conditions.by_turns({"ours": our_rate, "null": null_rate}, 2)
        peak = server.peak_megabytes()
    rates.say(f"{players:,} players, none dropped, over the null dealer", "ours", "null", COMMANDS)
    say("Their 99th-percentile wait", f"{median(run['p99_ms'] for run in runs):.0f} ms")
    each = (peak - before) * 1024 / players
    say("The server's memory, at the peak", f"{peak:.0f} MB", f"{each:.1f} KB more for each")


def _durable(conditions: Conditions, load: Load) -> None:
    with warm_server() as server:
        measures = {
            "arena": lambda: load(server.tcp, PLAYERS, 1, "arena")["per_second"],
            "practice": lambda: load(server.tcp, PLAYERS, 1)["per_second"],
        }
        rates = conditions.by_turns(measures, 5)
    rates.say(f"{PLAYERS} accounts at arena, over practice", "arena", "practice", COMMANDS)


def _long_life(conditions: Conditions, load: Load) -> None:
    """The same accounts stay throughout, so that only the stored rounds grow."""
    connections = conditions.sized(CONNECTIONS)
    with warm_server() as server, warm_server() as young:
        young_rounds = load(young.tcp, PLAYERS, 1.5, "arena")["rounds"]
        load(server.tcp, PLAYERS, conditions.sized(5), "arena")
        _come_and_go(server, connections // 10)
        before = server.megabytes()
        rounds = load(server.tcp, PLAYERS, conditions.sized(SOAK_SECONDS), "arena")["rounds"]
        gained = server.megabytes() - before
        say(f"Memory gained over {rounds:,} stored rounds", f"{gained:+.1f} MB")
        before = server.megabytes()
        _come_and_go(server, connections)
        say(f"And over {connections:,} connections", f"{server.megabytes() - before:+.1f} MB")

        young_rounds += load(young.tcp, PLAYERS, 1.5, "arena")["rounds"]
        measures = {"old": lambda: _leaderboard(server), "young": lambda: _leaderboard(young)}
        times = conditions.by_turns(measures, 9)
    what = f"/leaderboard then, over a server's with {young_rounds:,} rounds"
    times.say(what, "old", "young", "ms", 1e-3)


def _come_and_go(server: Server, connections: int) -> None:
    """Each leaves in the middle of a round; one in four at a shared table."""
    for number in range(connections):
        with socket.create_connection(("127.0.0.1", server.tcp)) as player:
            player.sendall(b"1\nquit\n" if number % 4 else b"join vegas\n1\nquit\n")
            while player.recv(1 << 16):
                pass


def _leaderboard(server: Server) -> float:
    asker = Asker(server.http)
    return median(seconds(lambda: asker.get("/leaderboard")) for _ in range(20))
