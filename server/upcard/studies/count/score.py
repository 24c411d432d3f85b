"""A count's SCORE at a spread. The run and the search for the best bets are the planner's."""

from math import inf
from typing import NamedTuple

from upcard.basic_chart import basic_chart
from upcard.game.settings import TableSettings
from upcard.sim.lab.options import LabOptions
from upcard.studies.count.counted_game import CountedGame
from upcard.studies.plan import search
from upcard.studies.plan.run import Game, Run, Runner
from upcard_protocol.counting.counts import Count, Ramp
from upcard_protocol.settings.model import Given


class Scored(NamedTuple):
    score: float
    score_margin: float
    win_per_100: float
    win_margin: float
    ramp: str


def score(settings: CountedGame, count: Count, runner: Runner) -> Scored:
    """Where no bets win, the figures are for a flat bet."""
    table = TableSettings.read([Given("hands", 0)], settings)
    options = LabOptions.read([Given("luck_free", True)], settings)
    chart = basic_chart(settings.rules)
    flat = count.model_copy(update={"ramp": Ramp()})
    game = Game("", table, options, "", flat, chart, chart, settings.spread, own_ramp=None)
    run = Run(game, settings.hands, runner)
    bets = run.search.within(inf, 1, search.score) or dict.fromkeys(run.played, 1)
    winnings, margin = run.winnings(bets), run.margin(bets)
    # It goes as the square of the win, whose margin far outweighs the variance's.
    highest = winnings._replace(mean=winnings.mean + margin).score
    ramp = str(Ramp.of(dict(sorted(bets.items()))))
    return Scored(winnings.score, highest - winnings.score, 100 * winnings.mean, 100 * margin, ramp)
