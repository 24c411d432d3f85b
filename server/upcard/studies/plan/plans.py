"""Plans for one game: by her own ramp, with every round played, and back-counted."""

from dataclasses import replace
from math import sqrt

from upcard.sim.lab.findings import AtCount
from upcard.sim.lab.summary import RAREST_COUNT_LISTED
from upcard.studies.plan.aims import Aims
from upcard.studies.plan.answers import AtACount, Plan
from upcard.studies.plan.bets import bankroll_for, bets_by, ramp_of
from upcard.studies.plan.long_run import by_hours
from upcard.studies.plan.run import Game, Run, Runner
from upcard.studies.plan.search import Bets, score
from upcard.studies.plan.side.planner import staked_as_she_would, with_side_plan
from upcard.studies.plan.steps import back_counting
from upcard_protocol.counting.counts import Ramp
from upcard_protocol.families import game_of
from upcard_protocol.settings.model import SettingError

_TRIP_SHARES = {"trip_low": 0.05, "trip_median": 0.5, "trip_high": 0.95}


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
    bankroll = float(stakes.bankroll)
    safest = run.search.safest()
    bets = run.search.within(bankroll, aims.risk) if safest and run.surely_win(safest) else None
    if bets is None:
        return _plan(run, None, safest, aims)
    plan = _plan(run, ramp_of(bets, stakes.minimum_bet), safest, aims)
    if max(bets.values()) < run.game.highest_bet:
        return plan
    # Her limit leaves some risk unspent, and these bets buy a little win with much variance.
    scoring = run.search.within(bankroll, aims.risk, score) or bets
    scoring = max(bets, scoring, key=lambda each: run.winnings(each).score)
    ramp = ramp_of(scoring, stakes.minimum_bet)
    return plan.model_copy(update={"score": run.winnings(scoring).score, "score_ramp": str(ramp)})


def _own_plan(run: Run, ramp: Ramp, aims: Aims) -> Plan:
    bets = bets_by(ramp, run, run.played)
    if not any(bets.values()):
        raise SettingError("ramp", "it sits out every round")
    return _plan(run, ramp, bets, aims).model_copy(update={"own_ramp": True})


def _plan(run: Run, ramp: Ramp | None, safest: Bets | None, aims: Aims) -> Plan:
    """With no `ramp`, there are no figures. The bankroll needed is for the `safest` bets."""
    game = run.game
    table = game.table
    bankroll = float(table.stakes.bankroll)
    bets = bets_by(ramp or Ramp(), run, run.played)
    sure = run.winnings(safest) if safest and run.surely_win(safest) else None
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
        meets_risk=ramp is not None and run.winnings(bets).ruin(bankroll) <= aims.risk,
        played=_rounds_with(bets, run) / run.rounds,
        least_risk=sure.ruin(bankroll) if sure else None,
        bankroll_needed=bankroll_for(sure, aims.risk) if sure else None,
        rounds=run.rounds,
        by_count=_by_count(run, ramp),
        **({} if ramp is None else _figures(run, ramp, aims)),
    )


def _figures(run: Run, ramp: Ramp, aims: Aims) -> dict[str, object]:
    bets = bets_by(ramp, run, run.played)
    bankroll = float(run.game.table.stakes.bankroll)
    outlook = run.outlook(bets)
    winnings = outlook.winnings
    waged = sum(bets[at] * run.lab.hands_dealt(at) * sums.rounds for at, sums in run.played.items())
    trip = float(aims.trip_bankroll or bankroll), aims.trip_hours * aims.rounds_per_hour
    goal = float(aims.goal or bankroll)
    return {
        "ramp": str(ramp),
        "win_per_hour": aims.rounds_per_hour * winnings.mean,
        "win_margin": aims.rounds_per_hour * run.margin(bets),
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
        "average_bet": waged / _rounds_with(bets, run),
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


def _rounds_with(bets: Bets, run: Run) -> float:
    return sum(sums.rounds for at, sums in run.played.items() if bets[at])


def _edge(sums: AtCount, hands: int) -> float:
    return sums.adjusted / (sums.rounds * hands)
