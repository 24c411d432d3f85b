"""`upcard`: finds the command, and turns a user's mistake into one line."""

import sys
from collections.abc import Callable
from importlib.metadata import version

from cyclopts import App

from upcard.cli import analyse, bot, serve
from upcard.cli.flags import settings_help, with_values
from upcard.cli.sources import FileError
from upcard.host.questions import SplitQuestion
from upcard_clients.bot import BotError
from upcard_protocol.chart import ChartError
from upcard_protocol.settings import SettingError, Settings

COMMANDS: dict[str, tuple[Callable[..., None], type[Settings]]] = {
    "serve": (serve.serve, serve.ServeSettings),
    "bot": (bot.bot, bot.BotSettings),
    "split-ev": (analyse.split_ev, SplitQuestion),
}
_NOT_SETTINGS = ("--", "--help", "--version", "--json", "--config", "--url", "--exec", "--table")


def main() -> None:
    app = App(
        name="upcard",
        help="A blackjack lab: a dealer for people and bots, and exact expected values.",
        version=lambda: version("upcard"),
        error_formatter=lambda error: f"upcard: {error}",
    )
    for name, (command, model) in COMMANDS.items():
        required = [name for name, field in model.model_fields.items() if field.is_required()]
        app.command(command, name=name, help_epilogue=settings_help(model, but=required))

    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        arguments = with_values(arguments, COMMANDS[arguments[0]][1], _NOT_SETTINGS)
    try:
        app(arguments)
    except (SettingError, FileError, ChartError, BotError, ConnectionError) as error:
        sys.exit(f"upcard: {error}")
