import os
import signal
import subprocess
import sys
import time
import traceback
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from bench import (
    analyser,
    bots,
    cluster,
    dealer,
    games,
    kernels,
    lab,
    match,
    room,
    round_value,
    simulator,
    start_up,
    variants,
)
from bench.builds import EARLIER, THIS_BUILD, Build, earlier_build
from bench.conditions import FARMER, LIBREBLACKJACK, Conditions

PARTS: dict[str, Callable[[Conditions], None]] = {
    "kernels": kernels.run,
    "simulator": simulator.run,
    "avx2": simulator.run_with_avx2_alone,
    "round-value": round_value.run,
    "start-up": start_up.run_warm,
    "cold-start": start_up.run_cold,
    "match": match.run,
    "dealer": dealer.run,
    "variants": variants.run,
    "lab": lab.run,
    "cluster": cluster.run,
    "bots": bots.run,
    "analyser": analyser.run,
    "games": games.run,
    "room": room.run,
}
LONGEST_PART = 600  # seconds; one that hangs must not keep the others from running


def main() -> None:
    parser = ArgumentParser(prog="make bench", description="Run it while the machine is quiet.")
    parser.add_argument("--libreblackjack", default="", help="the path of its `blackjack`")
    parser.add_argument("--farmer-timer", default="", help="the path of time_farmer.cpp, built")
    parser.add_argument("--only", action="extend", nargs="+", choices=PARTS)
    parser.add_argument("--scale", type=float, default=1, help="of the runs' lengths and turns")
    asked = parser.parse_args()

    # Under this, each start would compile our modules again, but none that pip installed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.monotonic()
    conditions = Conditions(
        _builds(),
        _peer(LIBREBLACKJACK, asked.libreblackjack, "LIBREBLACKJACK"),
        _peer(FARMER, asked.farmer_timer, "FARMER_TIMER"),
        asked.scale,
    )
    signal.signal(signal.SIGALRM, _give_up)
    failed = [name for name in asked.only or PARTS if not _run(name, conditions)]
    print(f"\nIn all, {(time.monotonic() - began) / 60:.1f} minutes.")
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


def _builds() -> list[Build]:
    try:
        if earlier := earlier_build():
            return [THIS_BUILD, earlier]
        cause = "git's history here lacks that commit"
    except (OSError, subprocess.CalledProcessError) as error:
        cause = f"it could not be installed: {error}"
    print(f"Ratios to {EARLIER} are skipped, as {cause}.", flush=True)
    return [THIS_BUILD]


def _peer(name: str, path: str, variable: str) -> str:
    if not path:
        print(f"Ratios to {name} are skipped, as {variable} is not set.", flush=True)
        return ""
    if not Path(path).is_file():
        sys.exit(f"{variable} is {path}, and there is no such file")
    return str(Path(path).resolve())


def _run(name: str, conditions: Conditions) -> bool:
    print(f"\n== {name}", flush=True)
    began = time.monotonic()
    signal.alarm(max(LONGEST_PART, conditions.sized(LONGEST_PART)))
    try:
        PARTS[name](conditions)
    except Exception:
        traceback.print_exc()
        return False
    finally:
        signal.alarm(0)
        print(f"-- {name} took {time.monotonic() - began:.0f} s", flush=True)
    return True


def _give_up(*_: object) -> None:
    raise TimeoutError("this part has taken too long")


if __name__ == "__main__":  # Dask's workers import this module too.
    main()
