"""Plans for one game: by her own ramp, with every round played, and back-counted."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from math import sqrt

from upcard.sim.lab.findings import AtCount
from upcard.sim.lab.summary import RAREST_COUNT_LISTED
from upcard.studies.plan.aims import Aims
from upcard.studies.plan.answers import AtACount, Plan
from upcard.studies.plan.bets import bankroll_for, bets_by, ramp_of
from upcard.studies.plan.costs import costs_of
from upcard.studies.plan.long_run import by_hours
from upcard.studies.plan.prices import Price, as_played
from upcard.studies.plan.run import Game, Run, Runner, is_a_sure_win
from upcard.studies.plan.search import Aim, Bets, safety, score, win
from upcard.studies.plan.side.planner import staked_as_she_would, with_side_plan
from upcard.studies.plan.steps import back_counting
from upcard_protocol.counting.counts import Ramp
from upcard_protocol.families import game_of
from upcard_protocol.settings.model import SettingError

_TRIP_SHARES = {"trip_low": 0.05, "trip_median": 0.5, "trip_high": 0.95}
_MOST_TRIES = 4
_WITH_ROOM = 0.99  # so that the next try does not miss by a hair


def plans_for(game: Game, aims: Aims, rounds: int | None, runner: Runner) -> list[Plan]:
    """The way that her count asks for comes first."""
    flat = game.count.model_copy(update={"ramp": Ramp()})
    game = staked_as_she_would(replace(game, count=flat), runner)
    always = flat.model_copy(update=dict.fromkeys(("sit_out_below", "enter_at", "leave_below")))
    runs = [Run(replace(game, count=always), rounds, runner)]
    if flat != always:
        runs.insert(0, Run(replace(game, count=flat), rounds, runner))
    elif thresholds := back_counting(runs[0].dealt, runs[0].rounds):
        watching = flat.model_copy(update=thresholds._asdict())
        runs.append(Run(replace(game, count=watching), rounds, runner))
    own = [] if game.own_ramp is None else [(_own_plan(runs[0], game.own_ramp, aims), runs[0])]
    best = [(_best_plan(run, aims), run) for run in runs]
    return [with_side_plan(plan, run, aims) for plan, run in (*own, *best)]


def _best_plan(run: Run, aims: Aims) -> Plan:
    stakes = run.game.table.stakes

    @cache
    def price_of_ramp(ramp: Ramp) -> Price:
        return as_played(run, ramp)

    def price(bets: Bets) -> Price:
        return price_of_ramp(ramp_of(bets, stakes.minimum_bet))

    if not (safest_bets := run.search.safest()):
        return _plan(run, None, None, aims)
    tried = [price(safest_bets)]
    if run.surely_win(safest_bets):
        tried += _tried_within_risk(run, price, aims, win)
    safest = max(tried, key=lambda each: safety(each.winnings))
    within = [each for each in tried if _meets_risk(each, run, aims) and _wins_surely(safest, run)]
    if not within:
        return _plan(run, None, safest, aims)
    best = max(within, key=lambda each: win(each.winnings))
    plan = _plan(run, best, safest, aims)
    if max(bets_by(best.ramp, run, run.played).values()) < run.game.highest_bet:
        return plan
    # Her limit leaves some risk unspent, and these bets buy a little win with much variance.
    others = _tried_within_risk(run, price, aims, score)
    within = [best, *(each for each in others if _meets_risk(each, run, aims))]
    scoring = max(within, key=lambda each: score(each.winnings))
    return plan.model_copy(
        update={"score": scoring.winnings.score, "score_ramp": str(scoring.ramp)}
    )


def _tried_within_risk(
    run: Run, price: Callable[[Bets], Price], aims: Aims, aim: Aim
) -> Iterator[Price]:
    """The search knows no cover. Where that adds too much risk, it is given a smaller bankroll."""
    bankroll = told = float(run.game.table.stakes.bankroll)
    for _ in range(_MOST_TRIES):
        if (bets := run.search.within(told, aims.risk, aim)) is None:
            return
        yield (tried := price(bets))
        if _meets_risk(tried, run, aims) or not tried.winnings.wins:
            return
        told = _WITH_ROOM * bankroll * safety(tried.winnings) / safety(run.winnings(bets))


def _meets_risk(price: Price, run: Run, aims: Aims) -> bool:
    return price.winnings.ruin(float(run.game.table.stakes.bankroll)) <= aims.risk


def _wins_surely(price: Price, run: Run) -> bool:
    return is_a_sure_win(price.winnings, run.margin_of(price.won))


def _own_plan(run: Run, ramp: Ramp, aims: Aims) -> Plan:
    if not any(bets_by(ramp, run, run.played).values()):
        raise SettingError("ramp", "it sits out every round")
    price = as_played(run, ramp)
    return _plan(run, price, price, aims).model_copy(update={"own_ramp": True})


def _plan(run: Run, price: Price | None, safest: Price | None, aims: Aims) -> Plan:
    """With no `price`, there are no figures. The bankroll needed is for the `safest` bets."""
    game = run.game
    table = game.table
    bankroll = float(table.stakes.bankroll)
    sure = safest.winnings if safest and _wins_surely(safest, run) else None
    costed = None if game.name else price or safest or _safest_without_mistakes(run)
    played = price.played if price else sum(sums.rounds for sums in run.played.values())
    counted = game.count.under(table.rules)
    enter_at, leave_below = game.count.thresholds or (None, None)
    return Plan(
        game=game.name,
        rules=str(table.rules),
        game_name=game_of(table.rules),
        penetration=table.shoe.cut.penetration,
        count=game.count_name,
        true_count=counted.divides,
        starting_count=counted.start / counted.point,
        way="back-counting" if game.count.thresholds else "every round",
        enter_at=enter_at,
        leave_below=leave_below,
        own_ramp=False,
        meets_risk=price is not None and _meets_risk(price, run, aims),
        played=played / run.rounds,
        least_risk=sure.ruin(bankroll) if sure else None,
        bankroll_needed=bankroll_for(sure, aims.risk) if sure else None,
        rounds=run.rounds,
        by_count=_by_count(run, price.ramp if price else None),
        costs=costs_of(costed, run, aims) if costed else [],
        **(_figures(run, price, aims) if price else {}),
    )


def _safest_without_mistakes(run: Run) -> Price | None:
    """Where her mistakes leave no bets that win, these show what they cost."""
    bets = run.without_mistakes().search.safest()
    return as_played(run, ramp_of(bets, run.game.table.stakes.minimum_bet)) if bets else None


def _figures(run: Run, price: Price, aims: Aims) -> dict[str, object]:
    ramp, outlook, won, waged, played = price
    bankroll = float(run.game.table.stakes.bankroll)
    winnings = outlook.winnings
    trip = float(aims.trip_bankroll or bankroll), aims.trip_hours * aims.rounds_per_hour
    goal = float(aims.goal or bankroll)
    return {
        "ramp": str(ramp),
        "win_per_hour": aims.rounds_per_hour * winnings.mean,
        "win_margin": aims.rounds_per_hour * run.margin_of(won),
        "deviation_per_hour": sqrt(aims.rounds_per_hour * winnings.variance),
        "n0": winnings.n0,
        "score": winnings.score,
        "score_ramp": str(ramp),
        "risk_of_ruin": winnings.ruin(bankroll),
        "trip_risk": outlook.ruin_within(*trip),
        **{key: outlook.result_within(*trip, share) for key, share in _TRIP_SHARES.items()},
        "goal_odds": outlook.goal_odds(bankroll, goal),
        "goal_hours": outlook.rounds_to_goal(bankroll, goal) / aims.rounds_per_hour,
        "by_hours": [] if run.game.name else by_hours(outlook, bankroll, aims),
        "edge": winnings.mean * run.rounds / waged,
        "average_bet": waged / played,
    }


def _by_count(run: Run, ramp: Ramp | None) -> list[AtACount]:
    # A ramp has a bet even for a count at which this run never happened to be in.
    bets = {} if ramp is None else bets_by(ramp, run, run.dealt)
    return [
        AtACount(
            count=at,
            frequency=sums.rounds / run.rounds,
            edge=_edge(run.played.get(at, sums), run.lab.hands_dealt(at)),
            bet=bets.get(at),
            spots=run.spots(at),
        )
        for at, sums in run.dealt.items()
        if sums.rounds >= RAREST_COUNT_LISTED * run.rounds
    ]


def _edge(sums: AtCount, hands: int) -> float:
    return sums.adjusted / (sums.rounds * hands)
