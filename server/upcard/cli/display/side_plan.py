"""A plan's side bet, for a person."""

from rich.console import Console

from upcard.cli.display.tables import new_table
from upcard.studies.plan.answers import Plan, SidePlan
from upcard.studies.plan.verdict import brief_percent, percent, signed


def show_side_plan(console: Console, plan: Plan) -> None:
    """It sets her figures with the side bet beside those without it."""
    side = plan.side
    if not side or side.stake is None or side.edge is None:
        return
    console.print(
        f"\nWith {side.bet}, by {side.count}: {side.stake:,} from {signed(side.from_count or 0)}, "
        f"in {percent(side.played or 0)} of rounds.",
        style="bold",
    )
    console.print(
        f"It wins {side.win_per_hour:,.2f} ± {side.win_margin:,.2f} an hour, "
        f"at an edge of {side.edge:+.1%}."
    )
    if side.ramp is None:
        return
    if side.ramp != plan.ramp:
        console.print(f"The best main bets are then the ramp {side.ramp}, in minimum bets.")
    table = new_table("", "Win/hour", "Deviation", "SCORE", "Risk")
    if plan.ramp is not None:
        table.add_row("main bet alone", *_cells(plan.win_per_hour, plan))
    table.add_row("with the side bet", *_cells(side.total_win_per_hour, side))
    console.print(table)
    scoring = side.score_ramp, side.score_stake, side.score_from_count
    if scoring != (side.ramp, side.stake, side.from_count):
        console.print(
            f"That SCORE is with the ramp {side.score_ramp}, and {side.score_stake:,} from "
            f"{signed(side.score_from_count or 0)}."
        )


def side_cells(side: SidePlan) -> list[str]:
    """For the table of ways to play."""
    if not side.worth_staking or side.from_count is None:
        return ["never"]
    staking = f"{side.stake:,} from {signed(side.from_count)}"
    return [staking] if side.ramp is None else [staking, *_cells(side.total_win_per_hour, side)]


def _cells(win: float | None, figures: Plan | SidePlan) -> list[str]:
    risk = brief_percent(figures.risk_of_ruin or 0)
    return [f"{win:,.2f}", f"{figures.deviation_per_hour:,.0f}", f"{figures.score:.1f}", risk]
