"""`upcard`: finds the command, and gives it its flags."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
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
from upcard.cli.interrupts import exiting_at_once
from upcard.cli.mistakes import in_one_line
from upcard.cli.room_file import ServeSettings
from upcard.cli.simulate_settings import SimulateSettings
from upcard.net.settings import StoreSettings
from upcard.queries import questions
from upcard_protocol.settings import Settings

COMMANDS: dict[str, tuple[Callable[..., None], type[Settings]]] = {
    "serve": (serve.serve, ServeSettings),
    "account": (account.account, StoreSettings),
    "play": (play.play, play.PlaySettings),
    "bot": (bot.bot, bot.BotSettings),
    "verify": (verify.verify, Settings),
    "simulate": (simulate.simulate, SimulateSettings),
    "indices": (indices.indices, indices.IndicesSettings),
    "match": (match.match, match.MatchSettings),
    "split-ev": (analyse.split_ev, questions.SplitQuestion),
    "hand-ev": (analyse.hand_ev, questions.HandQuestion),
    "round-ev": (analyse.round_ev, questions.RoundQuestion),
    "removal": (analyse.removal, questions.RemovalQuestion),
    "strategy": (strategy.strategy, strategy.StrategySettings),
}
# These only print an answer, so Ctrl-C has nothing to wait for.
_ANALYSES = ("split-ev", "hand-ev", "round-ev", "removal")
_NOT_SETTINGS = (
    *("--", "--help", "--version", "--json", "--config", "--url", "--exec", "--table"),
    *("--login", "--secret", "--transcript"),
)


def new_app() -> App:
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
    return app


def run(app: App) -> None:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else ""
    if command in COMMANDS:
        arguments = with_values(arguments, COMMANDS[command][1], _NOT_SETTINGS)
    with in_one_line("upcard"), exiting_at_once() if command in _ANALYSES else nullcontext():
        app(arguments)
