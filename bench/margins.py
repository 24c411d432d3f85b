"""How often a luck-free margin of three standard errors misses. It takes some minutes.

The real dealer is too slow for so many runs. His luck-free result is the lab's with no regard for
the rest of the shoe, so his runs are played in the lab with that switched off.
"""

from argparse import ArgumentParser
from functools import reduce
from statistics import fmean
from typing import NamedTuple

from upcard.basic_chart import basic_chart
from upcard.game.settings import TableSettings
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.workers.chunks import chunk_state
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.money import CHIP
from upcard_protocol.reports.margins import ShoeSums, likely_bet_range

PLAYERS: dict[str, dict[str, object]] = {
    "flat": {"ramp": "flat"},
    "1 to 12": {"indices": "illustrious-18"},
    "back-counting": {"indices": "illustrious-18", "enter_at": 2, "leave_below": 0},
}
LENGTHS = (500, 2000, 5000, 20_000)
DEVIATIONS = 3


class Run(NamedTuple):
    shoes: ShoeSums
    bet_ranges: dict[str, float]  # These are by who works out the margin.


def lab_for(player: str, at_the_dealer: bool) -> Lab:
    table = TableSettings()
    chart = basic_chart(table.rules)
    count = Count.model_validate({**COUNTS["hi-lo"], **PLAYERS[player]})
    lab = Lab(table, LabOptions(luck_free=True), chart, chart, count)
    if at_the_dealer:
        assert lab.worth
        lab.worth.foresight[:] = lab.worth.lean[:] = 0
    return lab


def play(lab: Lab, rounds: int, number: int) -> Run:
    found = lab.play(rounds, chunk_state(rounds, number))
    played = lab.played_by_count(found)
    bets = round(sum(sums.rounds for sums in played.values()))
    stakes = [lab.bets[at] for at in played] + ([0] if bets < rounds else [])
    squares = found.tally.squares / CHIP**2
    bet_ranges: dict[str, float] = {
        "no allowance": 0,
        "lab": lab.bet_range,
        "dealer": max(stakes) - min(stakes),
        "ranked": likely_bet_range(squares, bets, rounds, lab.settings.stakes.minimum_bet),
    }
    return Run(found.shoes, bet_ranges)


def margins(runs: list[Run], whose: str) -> list[float]:
    return [run.shoes.margin(DEVIATIONS, run.bet_ranges[whose]) or 0 for run in runs]


def share_missed(runs: list[Run], whose: str, truth: float) -> float:
    pairs = zip(runs, margins(runs, whose), strict=True)
    return fmean(abs(run.shoes.mean - truth) > margin for run, margin in pairs)


def share_flattered(runs: list[Run], whose: str, truth: float) -> float:
    """Only these misses could give a player a lead that is not hers."""
    pairs = zip(runs, margins(runs, whose), strict=True)
    return fmean(run.shoes.mean - truth > margin for run, margin in pairs)


def measure(player: str, at_the_dealer: bool, times: int) -> None:
    lab = lab_for(player, at_the_dealer)
    by_length = {each: [play(lab, each, number) for number in range(times)] for each in LENGTHS}
    truth = reduce(ShoeSums.plus, (run.shoes for run in by_length[LENGTHS[-1]])).mean
    for rounds, runs in by_length.items():
        for whose in ("dealer", "ranked") if at_the_dealer else ("lab",):
            wider = fmean(margins(runs, whose)) / fmean(margins(runs, "no allowance"))
            print(
                f"{player:<14}{whose:<7}{rounds:>7,} rounds: "
                f"{share_missed(runs, whose, truth):.2%} miss "
                f"({share_flattered(runs, whose, truth):.2%} too high), against "
                f"{share_missed(runs, 'no allowance', truth):.2%} with no allowance for a rich "
                f"shoe; {wider:.2f} times as wide",
                flush=True,
            )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000, help="of each length")
    parser.add_argument("--player", action="append", choices=PLAYERS)
    asked = parser.parse_args()
    for name in asked.player or PLAYERS:
        measure(name, at_the_dealer=False, times=asked.runs)
        measure(name, at_the_dealer=True, times=asked.runs)
