"""The simulator and the `blackjack` command, beside LibreBlackjack."""

import json
import os
import shlex
import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.tools import BIN, HERE, compare, say, seconds

OURS = str(BIN / "blackjack")
HOUSE_RULES = (
    "push22,tieslose,win21,winbj",
    "charlie6,dany,rescue",
    "charlie5,dany,rescue,redouble,push22,win21,winbj,enhc,obo",
)
AWK_BOT = HERE.parent / "clients/scripts/mimic.awk"


def timed(*command: str, **variables: str) -> float:
    """In an empty folder, where no configuration file or chart lies about."""
    with TemporaryDirectory() as folder:
        nothing = subprocess.DEVNULL
        env = os.environ | variables
        return seconds(
            lambda: subprocess.run(
                command,
                stdin=nothing,
                stdout=nothing,
                stderr=nothing,
                cwd=folder,
                env=env,
                check=True,
            )
        )


def our_report(workers: int, *flags: str) -> dict[str, float]:
    command = [str(BIN / "upcard"), "simulate", "--json", f"--workers={workers}", "--hands=6e7"]
    report: dict[str, float] = json.loads(subprocess.check_output([*command, *flags]))
    return report


def our_rate(workers: int, *flags: str) -> float:
    return our_report(workers, *flags)["rounds_per_second"]


def their_rate(peer: str, rounds: int, *flags: str) -> float:
    return rounds / timed(peer, "-i", "--decks=6", f"-n{rounds}", *flags)


def awk_seconds(dealer: str) -> float:
    bot = f"gawk -f {shlex.quote(str(AWK_BOT))}"
    return timed(
        "sh", "-c", f'mkfifo d2p p2d; {bot} <d2p >p2d & "$0" -n1e5 >d2p <p2d; wait', dealer
    )


def run(peer: str) -> None:
    cores = compare(partial(our_rate, 2), partial(our_rate, 1), turns=5)
    say(
        "Simulator, two cores over one",
        f"{cores.ratio:.2f}",
        f"{cores.ours / 1e6:.0f} million rounds a second",
    )
    for words in HOUSE_RULES:
        rates = compare(partial(our_rate, 1, f"--rules={words}"), partial(our_rate, 1), turns=3)
        detail = f"{rates.ours / 1e6:.0f} million rounds a second under {words}"
        say("Simulator with house rules, over its plain rate", f"{rates.ratio:.2f}", detail)
    _start_up()
    if not peer:
        say("Simulator against LibreBlackjack", "skipped", "set LIBREBLACKJACK")
        return
    peer = str(Path(peer).resolve())
    for game, rounds, flags in (
        ("cut card", 4_000_000, []),
        ("shuffling every round", 600_000, ["--shuffle_every_hand=true"]),
    ):
        rates = compare(partial(our_rate, 1, *flags), partial(their_rate, peer, rounds, *flags), 7)
        detail = f"{rates.ours / 1e6:.1f} against {rates.theirs / 1e6:.2f} million rounds a second"
        say(f"Simulator, one core, {game}", f"{rates.ratio:.1f} times", detail)
    times = compare(partial(awk_seconds, OURS), partial(awk_seconds, peer), turns=5)
    detail = f"{times.ours:.1f} against {times.theirs:.1f} s for 100,000 rounds"
    say("An awk bot on named pipes, time taken", f"{times.ratio:.2f} times", detail)


def _start_up() -> None:
    say("Start-up, stdio", f"{median(timed(OURS) for _ in range(5)):.2f} s")
    with TemporaryDirectory() as cache:
        cold, *warm = (timed(OURS, "-i", "-n1", NUMBA_CACHE_DIR=cache) for _ in range(4))
    say("Start-up, blackjack -i", f"{median(warm):.2f} s", f"{cold:.0f} s with a cold cache")
