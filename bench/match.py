"""`upcard match` with four bots on two cores, beside the earlier build, with start-up."""

from functools import partial

from bench.builds import EARLIER, OURS, Build
from bench.conditions import Conditions
from bench.tools import CORES, pinned

BOTS = "basic", "mimic", "hi-lo", "no-bust"
ROUNDS = 50_000  # The command's default.


def run(conditions: Conditions) -> None:
    rounds = conditions.sized(ROUNDS)
    with pinned(*CORES[-2:]):
        for build in conditions.builds:
            _rate(build, 1)  # Any compiling is done here.
        measures = {build.name: partial(_rate, build, rounds) for build in conditions.builds}
        rates = conditions.by_turns(measures, 2)
    rates.say(
        f"A match of four bots on two cores, over {EARLIER}", OURS, EARLIER, "rounds a second"
    )


def _rate(build: Build, rounds: int) -> float:
    """With one seed, both builds deal the same shoes."""
    seconds = build.timed("upcard", "match", *BOTS, "--seed=1", f"--hands={rounds}")
    return len(BOTS) * rounds / seconds
