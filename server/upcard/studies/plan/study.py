"""Plans her game, and those to compare with it."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from upcard.basic_chart import basic_chart
from upcard.game.settings import TableSettings
from upcard.sim.lab.options import LabOptions
from upcard.studies.plan.answers import PlanAnswer
from upcard.studies.plan.compared_games import blaming
from upcard.studies.plan.plans import plans_for
from upcard.studies.plan.run import Game, Runner
from upcard.studies.plan.settings import PlanSettings
from upcard.studies.plan.side.verdict import on_the_side
from upcard.studies.plan.verdict import on_costs, verdict
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import MOST_UNITS, USUAL_COUNT
from upcard_protocol.settings.model import Given, SettingError
from upcard_protocol.side_bets.settings import pays_setting

S = TypeVar("S", bound=PlanSettings)


def plan(by_name: Mapping[str, S], chart_for: Callable[[S], Chart], run: Runner) -> PlanAnswer:
    """Her own game comes first, and its name is empty."""
    # Every game is checked before any is played.
    _require_pays_in_use(by_name.values())
    games = []
    for name, each in by_name.items():
        with blaming(name):
            games.append((_game(name, each, chart_for(each)), each))
    by_game = [plans_for(game, each.aims, each.hands, run) for game, each in games]
    aims, stakes = by_name[""].aims, by_name[""].stakes
    hers = by_game[0]
    return PlanAnswer(
        **dict(hers[0]),
        verdict=verdict(hers, stakes.bankroll, aims.risk) + on_costs(hers) + on_the_side(hers),
        bankroll=float(stakes.bankroll),
        minimum_bet=stakes.minimum_bet,
        risk=aims.risk,
        rounds_per_hour=aims.rounds_per_hour,
        trip_hours=aims.trip_hours,
        trip_bankroll=float(aims.trip_bankroll or stakes.bankroll),
        goal=float(aims.goal or stakes.bankroll),
        plans=[plan for plans in by_game for plan in plans],
    )


def _require_pays_in_use(games: Collection[PlanSettings]) -> None:
    in_use = {pays_setting(bet) for game in games for bet in game.side_bet.play.stakings}
    if idle := {name for game in games for name in game.side_bet.pays.given()} - in_use:
        raise SettingError(min(idle), "it is for a side bet that is not planned; name it with side")


def _game(name: str, settings: PlanSettings, chart: Chart) -> Game:
    count_name = settings.counting.count or USUAL_COUNT
    count = settings.counting.system(count_name)
    assert count
    count.plays_under(settings.rules)  # It refuses a built-in set that does not fit.
    # The planner deals its own batches, at a table that offers her side bet.
    offered = Given("side_bets", settings.side_bet.play.side)
    table = TableSettings.read([Given("hands", 0), offered], settings)
    lab = LabOptions.read([Given("luck_free", True)], settings)
    stakes = table.stakes
    highest = min(stakes.highest_bet, (settings.spread or MOST_UNITS) * stakes.minimum_bet)
    basic = basic_chart(settings.rules)
    ramp, side = settings.counting.ramp, settings.side_bet.asked(stakes)
    return Game(name, table, lab, count_name, count, chart, basic, highest, ramp, side)
