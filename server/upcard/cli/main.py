"""`upcard`: finds the command, and gives it its flags."""

import sys
from collections.abc import Callable
from importlib.metadata import version

from cyclopts import App

from upcard.cli import (
    account,
    analyse,
    bot,
    indices,
    match,
    play,
    serve,
    simulate,
    strategy,
    verify,
)
from upcard.cli.flags import settings_help, with_values
from upcard.cli.mistakes import in_one_line
from upcard.cli.room_file import ServeSettings
from upcard.host import questions
from upcard.net.settings import StoreSettings
from upcard_protocol.settings import Settings

COMMANDS: dict[str, tuple[Callable[..., None], type[Settings]]] = {
    "serve": (serve.serve, ServeSettings),
    "account": (account.account, StoreSettings),
    "play": (play.play, play.PlaySettings),
    "bot": (bot.bot, bot.BotSettings),
    "verify": (verify.verify, Settings),
    "simulate": (simulate.simulate, simulate.SimulateSettings),
    "indices": (indices.indices, indices.IndicesSettings),
    "match": (match.match, match.MatchSettings),
    "split-ev": (analyse.split_ev, questions.SplitQuestion),
    "hand-ev": (analyse.hand_ev, questions.HandQuestion),
    "round-ev": (analyse.round_ev, questions.RoundQuestion),
    "removal": (analyse.removal, questions.RemovalQuestion),
    "strategy": (strategy.strategy, strategy.StrategySettings),
}
_NOT_SETTINGS = (
    *("--", "--help", "--version", "--json", "--config", "--url", "--exec", "--table"),
    *("--login", "--secret", "--transcript"),
)


def main() -> None:
    app = App(
        name="upcard",
        help="A blackjack lab: a dealer, a simulator, and exact expected values.",
        version=lambda: version("upcard"),
        error_formatter=lambda error: f"upcard: {error}",
    )
    for place, (name, (command, model)) in enumerate(COMMANDS.items()):
        required = [name for name, field in model.model_fields.items() if field.is_required()]
        app.command(
            command, name=name, sort_key=place, help_epilogue=settings_help(model, required)
        )

    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        arguments = with_values(arguments, COMMANDS[arguments[0]][1], _NOT_SETTINGS)
    with in_one_line("upcard"):
        app(arguments)
