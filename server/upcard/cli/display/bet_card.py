"""A plan, for a person: the verdict, the bet card, and the games side by side."""

import textwrap
from collections.abc import Callable, Iterator
from itertools import groupby

from rich.console import Console

from upcard.cli.display.side_plan import show_side_plan, side_cells
from upcard.cli.display.tables import new_table
from upcard.studies.plan.answers import AtACount, Plan, PlanAnswer
from upcard.studies.plan.verdict import brief_percent, kind_of_count, percent, signed

_PROSE_WIDTH = 80


def show_plan(answer: PlanAnswer, command_to_play: Callable[[Plan], str]) -> None:
    """The card is for the first way of playing her game whose best bets keep to the risk."""
    console = Console(highlight=False, markup=False)
    console.print(answer.verdict, style="bold", width=_PROSE_WIDTH)
    console.print(
        f"\nRules: {answer.rules}, dealt to {answer.penetration:.0%}"
        f"\nCount: {answer.count}, {_how_it_is_kept(answer)}"
        f"\nBankroll: {answer.bankroll:,.0f}, with a risk of {percent(answer.risk)} at most"
    )
    best = (plan for plan in answer.plans if not (plan.game or plan.own_ramp))
    chosen = next((plan for plan in best if plan.meets_risk), None)
    if answer.own_ramp:
        console.print(f"\nYour ramp, {answer.ramp}, in minimum bets:\n", style="bold")
        _show_figures(console, answer, answer)
        _show_costs(console, answer)
        show_side_plan(console, answer)
    if chosen:
        if answer.own_ramp:
            console.print("\nThe best ramp:", style="bold")
        _show_card(console, chosen)
        _show_figures(console, chosen, answer)
        _show_costs(console, chosen)
        show_side_plan(console, chosen)
    elif not answer.own_ramp:
        _show_costs(console, answer)
        show_side_plan(console, answer)
    _show_side_by_side(console, answer)
    if chosen:
        console.print("To play the card's bets through the simulator:")
        console.print(f"  {command_to_play(chosen)}", soft_wrap=True)


def _how_it_is_kept(plan: Plan) -> str:
    kind = f"as a {kind_of_count(plan)}"
    if plan.true_count and not plan.starting_count:
        return kind
    return f"{kind}, from {plan.starting_count:g} at the shuffle"


def _show_card(console: Console, plan: Plan) -> None:
    table = new_table(kind_of_count(plan).capitalize(), "Bet", "Edge", "Rounds")
    runs = [list(run) for _, run in groupby(plan.by_count, key=lambda each: _bet(each, plan))]
    for run in runs:
        share = sum(each.frequency for each in run)
        edge = sum(each.frequency * each.edge for each in run) / share
        counts = _counts(run, is_first=run is runs[0], is_last=run is runs[-1])
        table.add_row(counts, _bet(run[0], plan), f"{edge:+.2%}", percent(share))
    console.print(table)


def _bet(at: AtACount, plan: Plan) -> str:
    if not at.bet:
        return "sit out"
    bet = f"{at.bet:,}" if at.spots == 1 else f"{at.bet:,} on each of {at.spots} spots"
    is_too_low_to_enter = plan.enter_at is not None and at.count < plan.enter_at
    return f"{bet}, if already in" if is_too_low_to_enter else bet


def _counts(run: list[AtACount], is_first: bool, is_last: bool) -> str:
    low = run[0].count
    high = run[-1].count
    if is_first:
        return "any" if is_last else f"{signed(high)} or less"
    if is_last:
        return f"{signed(low)} or more"
    return signed(low) if low == high else f"{signed(low)} to {signed(high)}"


def _show_figures(console: Console, plan: Plan, answer: PlanAnswer) -> None:
    assert plan.risk_of_ruin is not None and plan.trip_risk is not None
    assert plan.goal_odds is not None
    pace = answer.rounds_per_hour
    n0 = f"{plan.n0:,.0f} rounds, or {plan.n0 / pace:,.0f} hours" if plan.n0 else "none"
    other_bets = "" if plan.score_ramp == plan.ramp else f", with the ramp {plan.score_ramp}"
    trip = f"of losing {answer.trip_bankroll:,.0f} within {answer.trip_hours:g} hours"
    figures = {
        "Win for an hour": f"{plan.win_per_hour:,.2f} ± {plan.win_margin:,.2f}, "
        f"at {pace:g} rounds dealt",
        "Deviation for an hour": f"{plan.deviation_per_hour:,.0f}",
        "Edge": f"{plan.edge:.2%} of a mean bet of {plan.average_bet:,.0f}",
        "N0": n0,
        "SCORE": f"{plan.score:.1f}{other_bets}",
        "Risk of ruin": f"{percent(plan.risk_of_ruin)} of ever losing the bankroll",
        "Risk for a trip": f"{percent(plan.trip_risk)} {trip}",
        "Result of a trip": f"{plan.trip_low:+,.0f} to {plan.trip_high:+,.0f}, nine times in ten",
        f"Winning {answer.goal:,.0f}": f"{percent(plan.goal_odds)} before ruin, "
        f"in a mean of {plan.goal_hours:,.0f} hours",
    }
    width = max(map(len, figures))
    for name, figure in figures.items():
        label = f"  {name:{width}}  "
        line = textwrap.fill(
            figure, _PROSE_WIDTH, initial_indent=label, subsequent_indent=" " * len(label)
        )
        console.print(line)


def _show_costs(console: Console, plan: Plan) -> None:
    if not plan.costs:
        return
    bets = "These bets" if plan.ramp else "The safest bets"
    table = new_table(bets, "Win/hour", "Cost/hour", "SCORE", "Risk")
    for row in plan.costs:
        cost = "" if row.play == "clean" else f"{row.cost_per_hour:,.2f} ± {row.cost_margin:,.2f}"
        win, score = f"{row.win_per_hour:,.2f}", f"{row.score:.1f}"
        table.add_row(row.play, win, cost, score, brief_percent(row.risk_of_ruin))
    console.print(table)


def _show_side_by_side(console: Console, answer: PlanAnswer) -> None:
    table = new_table("Way to play", "Bets", "Win/hour", "Deviation", "SCORE", "Risk")
    for game, plans in groupby(answer.plans, key=lambda plan: plan.game):
        if game or answer.plans[-1].game:
            table.add_row(textwrap.fill(game or "her game", 24), style="bold")
        for plan in plans:
            table.add_row(_way(plan), *_cells(plan))
            if plan.side:
                table.add_row(f"  with {plan.side.bet}", *side_cells(plan.side))
    table.columns[0].no_wrap = True
    console.print(table)


def _way(plan: Plan) -> str:
    if plan.own_ramp:
        return "your ramp"
    if plan.enter_at is None or plan.leave_below is None:
        return "every round"
    return f"in at {signed(plan.enter_at)}, out below {signed(plan.leave_below)}"


def _cells(plan: Plan) -> Iterator[str]:
    if plan.risk_of_ruin is None:
        yield f"need {plan.bankroll_needed:,}" if plan.bankroll_needed else "none win"
        return
    bets = [each.bet for each in plan.by_count if each.bet]
    ends = sorted({min(bets), max(bets)}) if bets else []
    yield "-".join(f"{bet:,}" for bet in ends) or "rare"
    yield f"{plan.win_per_hour:,.2f}"
    yield f"{plan.deviation_per_hour:,.0f}"
    yield f"{plan.score:.1f}"
    yield brief_percent(plan.risk_of_ruin)
