"""What her mistakes and her cover cost, beside clean play of the same ramp on the same shoes."""

from upcard.studies.plan.aims import Aims
from upcard.studies.plan.answers import Cost, Play
from upcard.studies.plan.prices import Price, without_cover
from upcard.studies.plan.run import Run


def costs_of(price: Price, run: Run, aims: Aims) -> list[Cost]:
    """`price` is as she plays. Each row adds one thing to the row before it."""
    real = run.game.options.real_play
    if not real.written():
        return []
    clean = without_cover(run.without_mistakes(), price.ramp)
    rows: dict[Play, Price] = {"clean": clean}
    if real.has_mistakes:
        rows["with mistakes"] = without_cover(run, price.ramp)
    if real.cover:
        rows["with mistakes and cover" if real.has_mistakes else "with cover"] = price
    pace = aims.rounds_per_hour
    return [
        Cost(
            play=play,
            ramp=str(price.ramp),
            win_per_hour=pace * each.winnings.mean,
            cost_per_hour=pace * (clean.winnings.mean - each.winnings.mean),
            cost_margin=0 if each is clean else pace * run.margin_of(clean.won_beyond(each)),
            score=each.winnings.score,
            risk_of_ruin=each.winnings.ruin(float(run.game.table.stakes.bankroll)),
        )
        for play, each in rows.items()
    ]
