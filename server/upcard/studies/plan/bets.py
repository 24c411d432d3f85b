"""Between a ramp, its bets in chips, and the bankroll that they need."""

from collections.abc import Mapping
from decimal import Decimal
from math import ceil, floor, log, log10

from upcard.sim.lab.findings import AtCount
from upcard.sim.lab.risk import Winnings
from upcard.studies.plan.run import Run
from upcard.studies.plan.search import Bets
from upcard_protocol.counting.counts import Ramp
from upcard_protocol.settings.values import simplest


def bets_by(ramp: Ramp, run: Run, by_count: Mapping[int, AtCount]) -> Bets:
    stakes = run.game.table.stakes
    count = run.game.count.model_copy(update={"ramp": ramp})
    return {at: count.bet(at, stakes.minimum_bet, stakes.highest_bet) for at in by_count}


def ramp_of(bets: Mapping[int, int], minimum: int) -> Ramp:
    """Its units have enough places to give each bet back to the chip."""
    places = len(str(minimum)) + 1
    units = {
        at: simplest(round(Decimal(bet) / minimum, places)) for at, bet in sorted(bets.items())
    }
    return Ramp.of(units)


def bankroll_for(winnings: Winnings, risk: float) -> int:
    """Rounded up to two significant digits."""
    needed = -log(risk) * winnings.variance / (2 * winnings.mean)
    unit: int = 10 ** max(floor(log10(needed)) - 1, 0)
    return ceil(needed / unit) * unit
