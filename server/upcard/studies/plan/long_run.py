"""The range of her results, from the first hours until her win outweighs her luck."""

from math import floor, log10

from upcard.studies.plan.aims import Aims
from upcard.studies.plan.answers import AfterHours
from upcard.studies.plan.outlook import Outlook
from upcard_protocol.steps import in_steps

_SHARES = {"low": 0.05, "median": 0.5, "high": 0.95}
# The range opens fastest at the start, so these are closest there.
_HUNDREDTHS = (1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100)


def by_hours(outlook: Outlook, bankroll: float, aims: Aims) -> list[AfterHours]:
    """They end at a round number of hours, past both her trip and twice N0."""
    pace = aims.rounds_per_hour
    least = max(aims.trip_hours, 2 * (outlook.winnings.n0 or 0) / pace, 100 / pace)
    power = 10 ** floor(log10(least))
    last = next(step * power for step in (1, 2, 5, 10) if step * power >= least)

    def after(hours: float) -> AfterHours:
        wins = {
            key: outlook.result_within(bankroll, hours * pace, share)
            for key, share in _SHARES.items()
        }
        return AfterHours(hours=hours, **wins)

    return [after(last * part / 100) for part in in_steps(_HUNDREDTHS)]
