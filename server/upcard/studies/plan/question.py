"""A plan that is asked for over HTTP. It reads no file, and pauses between its batches."""

from upcard.basic_chart import basic_chart
from upcard.studies.plan.answers import PlanAnswer
from upcard.studies.plan.compared_games import games_in
from upcard.studies.plan.settings import PlanSettings
from upcard_protocol.settings.model import SettingError, Settings, part
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.steps import in_turn


class PlanQuestion(Settings):
    """The bets that win a counter most within her risk of ruin."""

    settings: PlanSettings = part()


def answer_plan(question: PlanQuestion) -> PlanAnswer:
    from upcard.studies.plan.study import plan  # It loads Numba.

    games = games_in(question.settings.compare, question.settings)
    if any(bet not in SIDE_BETS for game in games.values() for bet in game.side_bet.play.side):
        raise SettingError("side", "a server plans only its built-in bets; use upcard plan")
    return plan(games, chart_for=lambda game: basic_chart(game.rules), run=in_turn)
