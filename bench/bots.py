"""A Python bot in `upcard simulate` and `upcard match`, beside the same bot on the peer's pipes.

Everything is pinned to one core, where a pipe is quickest. The bot counts cards, so each dealer
tells it every card. Start-up is timed in a run of a few rounds, and taken off on both sides.
"""

import shlex
import sys
from collections.abc import Callable
from functools import partial

from bench.builds import OURS, THIS_BUILD
from bench.conditions import LIBREBLACKJACK, Conditions
from bench.tools import CORES, HERE, pinned, timed

ROUNDS = 20_000
AWK_ROUNDS = 100_000
AWK_BOT = HERE.parent / "clients/scripts/mimic.awk"
FEW_ROUNDS = 10
PROGRAM = HERE / "piped_bot.py"
CLASS = f"{PROGRAM}:FiveCounter"
UPCARD = THIS_BUILD.programs / "upcard"
# The status of a pipeline is that of its last command, so a dealer who fails is noticed.
ON_PIPES = 'mkfifo back; python=$1; bot=$2; shift 2; "$python" "$bot" <back | "$@" >back'


def in_simulate(rounds: int) -> float:
    return timed(UPCARD, "simulate", f"--player={CLASS}", "--decks=6", f"--hands={rounds}")


def in_a_match(rounds: int) -> float:
    """Two copies of the bot each play half of the rounds."""
    return timed(UPCARD, "match", CLASS, CLASS, "--decks=6", f"--hands={rounds // 2}")


def on_pipes(peer: str, verbose: str, rounds: int) -> float:
    dealer = peer, "--decks=6", f"--verbose={verbose}", f"-n{rounds}"
    return timed("sh", "-c", ON_PIPES, "sh", sys.executable, str(PROGRAM), *dealer)


def rate(seconds_for: Callable[[int], float], rounds: int) -> float:
    return rounds / (seconds_for(rounds + FEW_ROUNDS) - seconds_for(FEW_ROUNDS))


def awk_seconds(dealer: str, rounds: int) -> float:
    bot = f"gawk -f {shlex.quote(str(AWK_BOT))}"
    script = f'mkfifo d2p p2d; {bot} <d2p >p2d & "$0" -n{rounds} >d2p <p2d && wait $!'
    return timed("sh", "-c", script, dealer)


def run(conditions: Conditions) -> None:
    _python_bot(conditions)
    _awk_bot(conditions)


def _python_bot(conditions: Conditions) -> None:
    runs: dict[str, Callable[[int], float]] = {"simulate": in_simulate, "match": in_a_match}
    if peer := conditions.libreblackjack:
        runs["every card"] = partial(on_pipes, peer, "true")
        runs["no card"] = partial(on_pipes, peer, "false")
    rounds = conditions.sized(ROUNDS)
    with pinned(CORES[-1]):
        rates = conditions.by_turns({name: partial(rate, runs[name], rounds) for name in runs}, 3)
    for what, ours, theirs in (
        (f"A Python bot in simulate, over {LIBREBLACKJACK}", "simulate", "every card"),
        ("The same, if the peer sends only prompts", "simulate", "no card"),
        ("A Python bot in a match, which also measures luck", "match", "every card"),
    ):
        rates.say(what, ours, theirs, "rounds a second")


def _awk_bot(conditions: Conditions) -> None:
    """It is not pinned, and start-up is left in."""
    dealers = {
        OURS: str(THIS_BUILD.programs / "blackjack"),
        LIBREBLACKJACK: conditions.libreblackjack,
    }
    rounds = conditions.sized(AWK_ROUNDS)
    measures = {name: partial(awk_seconds, path, rounds) for name, path in dealers.items() if path}
    what = f"Time for an awk bot's {rounds:,} rounds, over {LIBREBLACKJACK}"
    conditions.by_turns(measures, 2).say(what, OURS, LIBREBLACKJACK, "s")
