"""What a side bet's plan comes to, in a sentence or two."""

from collections.abc import Sequence

from upcard.studies.plan.answers import Plan, SidePlan
from upcard.studies.plan.verdict import percent, signed


def on_the_side(plans: Sequence[Plan]) -> str:
    """It ends one game's verdict, and is for her own ramp or else the first way that will do."""
    plan = next((plan for plan in plans if plan.own_ramp or plan.meets_risk), plans[0])
    return f"{' Beside your ramp:' * plan.own_ramp} {plan.side.verdict}" if plan.side else ""


def side_verdict(side: SidePlan, least_stake: int, is_reversed: bool) -> str:
    """A count `is_reversed` if the bet wins only at its low end."""
    if side.stake is not None:
        return _on_staking(side)
    if side.edge_from is not None:
        return (
            f"{side.bet} has an edge from {_count_of(side, side.edge_from)}, but is not worth "
            f"staking with this bankroll: even {least_stake:,} adds more risk than it pays for."
        )
    if is_reversed:
        return (
            f"{side.bet} wins only when this count is low. Give side_count the opposite tags, "
            "or better ones from upcard count --bet."
        )
    return (
        f"{side.bet} is never worth staking by this count: it has no sure edge at any count that "
        "comes once in 2,000 rounds."
    )


def _count_of(side: SidePlan, count: int) -> str:
    kind = "true count" if side.true_count else "running count"
    return f"a {kind} of {signed(count)}{' by its own tags' * side.has_own_count}"


def _on_staking(side: SidePlan) -> str:
    assert side.from_count is not None and side.played is not None
    assert side.win_per_hour is not None
    how = f"{side.stake:,} on {side.bet} from {_count_of(side, side.from_count)}"
    if not side.played:
        return f"Staking {how} wins nothing, as that count never came."
    verb = "wins" if side.win_per_hour > 0 else "loses"
    itself = f"comes in {percent(side.played)} of rounds, and {verb} {abs(side.win_per_hour):,.2f}"
    sentences = [f"Stake {how}.", f"That {itself} an hour."]
    if not side.worth_staking:
        sentences[0] = f"It is not worth staking {how}."
    if side.total_win_per_hour is not None and side.total_win_per_hour > 0:
        assert side.risk_of_ruin is not None
        sentences.append(
            f"The two bets together win {side.total_win_per_hour:,.2f}, with a risk of ruin of "
            f"{percent(side.risk_of_ruin)}."
        )
    elif side.bankroll_needed:
        sentences.append(f"The two bets together need a bankroll of {side.bankroll_needed:,}.")
    else:
        sentences.append("The two bets together lose, or win too little to count on.")
    return " ".join(sentences)
