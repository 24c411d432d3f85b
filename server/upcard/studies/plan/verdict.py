"""What a game's plans come to, in a sentence or two."""

from collections.abc import Sequence
from decimal import Decimal

from upcard.studies.plan.answers import Plan


def percent(share: float) -> str:
    """Two significant digits, and never a bare `0%` or `100%`."""
    if share < 0.0001:
        return "under 0.01%"
    if share > 0.99:
        return "over 99%"
    return f"{float(f'{100 * share:.2g}'):g}%"


def brief_percent(share: float) -> str:
    """For a table's cell."""
    return percent(share).replace("under ", "<").replace("over ", ">")


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def kind_of_count(plan: Plan) -> str:
    return "true count" if plan.true_count else "running count"


def on_costs(plans: Sequence[Plan]) -> str:
    """A sentence, if she makes mistakes or keeps cover. It is on the first plan that has bets."""
    plan = next((each for each in plans if each.ramp), plans[0])
    if not plan.costs:
        return ""
    clean, *_, real = plan.costs
    bets = "your ramp" if plan.own_ramp else "those bets" if plan.ramp else "the safest bets"
    return (
        f" All this is {real.play}. Played cleanly, {bets} would win {clean.win_per_hour:,.2f} "
        f"an hour, so the cost is {real.cost_per_hour:,.2f} ± {real.cost_margin:,.2f}."
    )


def verdict(plans: Sequence[Plan], bankroll: Decimal, risk: float) -> str:
    """On one game's plans, which begin with the one that she asked for."""
    asked, *others = plans
    if not asked.own_ramp:
        return _on_the_best(asked, next(iter(others), None), bankroll, risk)
    assert asked.win_per_hour is not None
    if asked.win_per_hour <= 0:
        own = f"Your ramp loses {-asked.win_per_hour:,.2f} an hour."
    else:
        too_much = "" if asked.meets_risk else f", which is over your {percent(risk)}"
        own = f"Your ramp {_wins(asked)}{too_much}."
    if others[0].meets_risk:
        return f"{own} The best one {_wins(others[0])}."
    return f"{own} {verdict(others, bankroll, risk)}"


def _on_the_best(asked: Plan, other: Plan | None, bankroll: Decimal, risk: float) -> str:
    """`other` is the same game, played the other way."""
    if asked.meets_risk:
        return f"{_way(asked).capitalize()} {_wins(asked)}."
    if asked.least_risk is None:
        sentences = [
            f"{_way(asked).capitalize()} loses, or wins too little to count on, "
            "whatever the bets within these limits."
        ]
    else:
        sentences = [
            f"No bets keep the risk of ruin within {percent(risk)} when {_way(asked)}: "
            f"the safest have a risk of {percent(asked.least_risk)}.",
            f"A bankroll of {asked.bankroll_needed:,} would do.",
        ]
    if other and other.meets_risk:
        sentences.append(f"With the {bankroll:,.0f} that you have, {_way(other)} {_wins(other)}.")
    elif other and other.bankroll_needed:
        sentences.append(f"{_way(other).capitalize()} would need {other.bankroll_needed:,}.")
    elif asked.least_risk is None:
        sentences.append("No bankroll would do; look for better rules, or a deeper shoe.")
    return " ".join(sentences)


def _way(plan: Plan) -> str:
    if plan.way == "every round":
        return "playing every round"
    assert plan.enter_at is not None
    return f"sitting out until the {kind_of_count(plan)} is {signed(plan.enter_at)}"


def _wins(plan: Plan) -> str:
    assert plan.risk_of_ruin is not None
    risk = percent(plan.risk_of_ruin)
    return f"wins {plan.win_per_hour:,.2f} an hour, with a risk of ruin of {risk}"
