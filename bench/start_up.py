"""Whole commands on one core, beside a script that imports Numba and calls one cached function."""

from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from bench.builds import EARLIER, OURS, THIS_BUILD, Build
from bench.conditions import LIBREBLACKJACK, Conditions
from bench.tools import CORES, HERE, Measure, number, pinned, say, timed

SCRIPT = "the Numba script"
MILLION = "blackjack -i -n1e6"
WARM = {
    "upcard split-ev": ("upcard", "split-ev", "8", "T"),
    MILLION: ("blackjack", "-i", "--decks=6", "-n1e6"),
}
ONE_ROUND = "blackjack", "-i", "-n1"
PLAN = "upcard", "plan", "--bankroll=30000", "--min-bet=25", "--hands=1e7"  # Their defaults differ.
_script_seconds = partial(THIS_BUILD.timed, "python", "-P", str(HERE / "numba_script.py"))


def run_warm(conditions: Conditions) -> None:
    measures: dict[str, Measure] = {SCRIPT: _script_seconds}
    for what, command in WARM.items():
        for build in conditions.builds:
            measures[f"{what}, {build.name}"] = partial(build.timed, *command)
    if peer := conditions.libreblackjack:
        measures[LIBREBLACKJACK] = partial(timed, peer, *WARM[MILLION][1:])
    with pinned(CORES[-1]):
        for fill_the_caches in measures.values():
            fill_the_caches()
        times = conditions.by_turns(measures, 5)
        alone = conditions.by_turns(
            {
                "stdio": partial(THIS_BUILD.timed, "blackjack"),
                "blackjack -i": partial(THIS_BUILD.timed, *ONE_ROUND),
            },
            3,
        )
    for what in WARM:
        ours, earlier = f"{what}, {OURS}", f"{what}, {EARLIER}"
        times.say(f"Time for {what}, over {SCRIPT}", ours, SCRIPT, "s")
        times.say(f"The same at {EARLIER}", earlier, SCRIPT, "s")
    ours = f"{MILLION}, {OURS}"
    times.say(f"Time for {MILLION}, over {LIBREBLACKJACK}", ours, LIBREBLACKJACK, "s")
    for what in ("stdio", "blackjack -i"):
        say(f"Start-up, {what}", f"{alone[what]:.2f} s")


def run_cold(conditions: Conditions) -> None:
    """Each is run only once, between runs of the script."""
    with pinned(CORES[-1]):
        _script_seconds()
        for build in conditions.builds:
            before = [_script_seconds() for _ in range(2)]
            cold = _cold_seconds(build, *PLAN)
            script = median([*before, *(_script_seconds() for _ in range(2))])
            what = f"Time for the first upcard plan, {build.name} over {SCRIPT}"
            say(what, f"{number(cold / script)} times", f"{cold:.1f} against {script:.2f} s")
        say("The first start-up of blackjack -i", f"{_cold_seconds(THIS_BUILD, *ONE_ROUND):.0f} s")


def _cold_seconds(build: Build, *command: str) -> float:
    """Basic strategy's charts are kept in the kernels' folder, and so are cold too."""
    with TemporaryDirectory() as empty:
        return build.timed(*command, NUMBA_CACHE_DIR=empty)
