"""What one ramp comes to in a run: from its curves, or, under cover, by playing its bets."""

from collections.abc import Iterable
from functools import reduce
from operator import add, sub
from typing import NamedTuple

from upcard.sim.lab.risk import Winnings
from upcard.studies.plan.bets import bets_by
from upcard.studies.plan.outlook import Outlook
from upcard.studies.plan.run import Run
from upcard_protocol.counting.counts import Ramp
from upcard_protocol.steps import in_steps


class Price(NamedTuple):
    ramp: Ramp
    outlook: Outlook
    won: list[float]  # in each batch, without the luck
    waged: float
    played: float  # the rounds that she bet in

    @property
    def winnings(self) -> Winnings:
        return self.outlook.winnings

    def won_beyond(self, other: "Price") -> Iterable[float]:
        return map(sub, self.won, other.won)


def without_cover(run: Run, ramp: Ramp) -> Price:
    bets = bets_by(ramp, run, run.played)
    rounds = {at: sums.rounds for at, sums in run.played.items() if bets[at]}
    waged = sum(bets[at] * run.lab.hands_dealt(at) * each for at, each in rounds.items())
    return Price(ramp, run.outlook(bets), run.won_by_batch(bets), waged, sum(rounds.values()))


def as_played(run: Run, ramp: Ramp) -> Price:
    """Cover changes no card. So what it costs on the run's own cards comes off the curves' win."""
    bare = without_cover(run, ramp)
    if not run.game.options.real_play.cover:
        return bare
    lab, batches = run.under_cover(ramp)
    found = reduce(add, in_steps(batches))
    by_batch = [batch.covered.by_bet for batch in batches]
    won = [sum(bet * sums.adjusted for bet, sums in each.items()) for each in by_batch]
    by_bet = found.covered.by_bet
    outlook = Outlook.of(by_bet, by_batch, {bet: bet for bet in by_bet}, run.rounds)
    mean = bare.winnings.mean + (sum(won) - sum(bare.won)) / run.rounds
    return Price(
        ramp,
        outlook._replace(winnings=outlook.winnings._replace(mean=mean)),
        won,
        waged=sum(lab.hands_dealt(at) * chips for at, chips in found.covered.chips.items()),
        played=sum(sums.rounds for sums in by_bet.values()),
    )
