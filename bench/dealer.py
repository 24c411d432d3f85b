"""The server's dealer on one core, beside the earlier build's, and one that does nothing."""

from contextlib import ExitStack
from functools import partial

from bench.builds import EARLIER, OURS
from bench.conditions import Conditions
from bench.servers import COMMANDS, PLAYERS, load_generator, null_dealer, warm_server
from bench.tools import CORES, pinned

NULL = "the null dealer"


def run(conditions: Conditions) -> None:
    with load_generator() as load, ExitStack() as servers:
        with pinned(CORES[-1]):
            ports = {
                build.name: servers.enter_context(warm_server(build=build)).tcp
                for build in conditions.builds
            }
            ports[NULL] = servers.enter_context(null_dealer())

        def rate(port: int) -> float:
            return load(port, PLAYERS, 0.5)["per_second"]

        with pinned(CORES[0]):
            rates = conditions.by_turns({name: partial(rate, ports[name]) for name in ports}, 15)
    for name, other in ((OURS, NULL), (OURS, EARLIER), (EARLIER, NULL)):
        rates.say(f"{PLAYERS} players, {name} over {other}", name, other, COMMANDS)
