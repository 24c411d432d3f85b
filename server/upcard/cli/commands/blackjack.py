"""`blackjack`: LibreBlackjack's command line, configuration file and report.

Scripts start it thousands of times, so each player imports only what it needs.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from upcard.cli.loading import loading
from upcard.cli.mistakes import in_one_line
from upcard.cli.terminal import TerminalSettings
from upcard.files.reading import path_of
from upcard.files.settings import LocalTableSettings, from_conf, with_files_read
from upcard.reporter import Reporter
from upcard.studies.settings import ChartSettings, ReportSettings, RunSettings
from upcard_protocol.mistake import Mistake, cause_of
from upcard_protocol.settings.model import Given, Settings, part, plain_name, setting
from upcard_protocol.settings.values import SWITCHES
from upcard_protocol.wire.refusals import Code

DEFAULT_CONF = "blackjack.conf"
DEFAULT_CHART = "bs.txt"
USAGE = """\
Usage: blackjack [options] [CONF]

Deals blackjack to a person, a program or a strategy, as LibreBlackjack does.
It reads ./blackjack.conf if that exists. Options beat the file.

  -c, --conf FILE   read this file in its place
  -n, --hands N     rounds to play, as in -n1e5
  -d, --decks N     decks in the shoe; 0 is an infinite shoe
  -f, --flatbet     bet 1 without asking
  -i, --internal    play bs.txt, or else basic strategy, in the simulator
  -p, --progress    show progress
  -h, --help
  -v, --version

Settings, as --name=value or as a line `name = value` in the file:
"""
_SHORT = {
    "c": "conf",
    "n": "hands",
    "d": "decks",
    "f": "flat_bet",
    "i": "internal",
    "p": "progress",
    "h": "help",
    "v": "version",
}
_BARE = ("internal", "help", "version")


def _read_pipe(value: object) -> str:
    kind, _, path = " ".join(str(value).split()).partition(" ")
    if kind.lower() in ("mqueue", "shmem"):
        raise ValueError(f"{kind} is not supported; use a named pipe, or TCP with `upcard serve`")
    if kind.lower() in ("stdio", "stdin", "stdout") and not path:
        return ""
    return path if kind.lower() == "fifo" and path else str(value).strip()


Pipe = Annotated[str, BeforeValidator(_read_pipe)]


class BlackjackSettings(Settings):
    table: LocalTableSettings = part(
        decks=setting(0, "Decks in the shoe; 0 is an infinite shoe.", "decks", "n_decks"),
        hands=setting(10**6, "Rounds to play; 0 is no end.", "hands", "n_hands"),
        verbose=setting(False, "Tell every card and result, and not only the prompts."),
    )
    reporting: ReportSettings = part()
    playing: ChartSettings = part(
        strategy_file=setting(
            "",
            "The internal player's chart; by default bs.txt, if it exists.",
            *("strategy_file", "strategy_file_path", "strategy"),
        )
    )
    run: RunSettings = part(
        player=setting("stdio", "tty, stdio, internal, or a Python bot as module:Class.")
    )
    looks: TerminalSettings = part()
    player2dealer: Pipe = setting("", "A named pipe to read, in place of standard input.")
    dealer2player: Pipe = setting("", "A named pipe to write, in place of standard output.")


def main() -> None:
    with in_one_line("blackjack"):
        flags = [Given(name, value, "the command line") for name, value in _options(sys.argv[1:])]
        asked = {plain_name(given.name): str(given.value) for given in flags}
        if "help" in asked or "version" in asked:
            _describe(help="help" in asked)
            return
        conf = asked.get("conf") or (DEFAULT_CONF if Path(DEFAULT_CONF).exists() else None)
        flags = [given for given in flags if plain_name(given.name) != "conf"]
        givens = [*(from_conf(conf) if conf else []), *flags]
        _play(_settings_from(with_files_read(givens)))


def _settings_from(givens: list[Given]) -> BlackjackSettings:
    """LibreBlackjack offers no insurance under `enhc`, so here it must be asked for."""
    settings = BlackjackSettings.read(givens)
    chosen = settings.given() | (settings.table.rules.game or settings).given()
    if settings.table.rules.enhc and "insurance_pays" not in chosen:
        return BlackjackSettings.read([*givens, Given("insurance_pays", None)])
    return settings


def _options(arguments: list[str]) -> Iterator[tuple[str, str]]:
    """Names and values, as getopt has them: `-ip`, `-n1e5`, `-d 6`, `--decks=6`, `-decks=6`."""
    known = {*BlackjackSettings.spellings(), *_BARE, "conf"}
    while arguments:
        argument = arguments.pop(0)
        name, equals, value = argument.lstrip("-").partition("=")
        has_value = bool(equals)
        if not argument.startswith("-"):
            yield "conf", argument
            continue
        if not argument.startswith("--") and plain_name(name) not in known:
            name = _SHORT.get(argument[1:2], "")
            value = argument[2:].removeprefix("=")
            if not name:
                raise Mistake(f"{argument} is not an option; see blackjack --help")
            has_value = bool(value)
            if value and name not in ("conf", "hands", "decks") and argument[2] != "=":
                arguments.insert(0, f"-{value}")  # The rest are more options, as in `-ip`.
                has_value = False
        if not has_value:
            bare = BlackjackSettings.is_switch(name) or plain_name(name) not in known - {*_BARE}
            value = _take_value(argument, arguments, optional=bare)
        yield ("player", "internal") if plain_name(name) == "internal" else (name, value)


def _take_value(option: str, arguments: list[str], optional: bool) -> str:
    """Takes the option's value from the front of the arguments that follow it."""
    following = arguments[0] if arguments else "--"
    if optional:
        return arguments.pop(0) if following.lower() in SWITCHES else "true"
    if re.match(r"-[-a-z]", following):
        raise Mistake(f"{option} needs a value")
    return arguments.pop(0)


def _describe(help: bool) -> None:
    from importlib.metadata import version

    if help:
        described = BlackjackSettings.descriptions().items()
        print(
            USAGE, *(f"  {name}\n      {description}" for name, description in described), sep="\n"
        )
    else:
        print(f"blackjack, from Upcard {version('upcard')}")


def _play(settings: BlackjackSettings) -> None:
    piped = settings.player2dealer or settings.dealer2player
    player = settings.run.player
    if "player" not in settings.given() and os.isatty(0) and os.isatty(1):
        player = "tty"
    if player == "stdio" or (player == "tty" and piped):
        _deal_on_stdio(settings)
    elif player == "tty":
        with loading():
            from upcard.cli.commands.play import play_locally

        Reporter(settings.reporting).write_table(play_locally(settings.table, settings.looks))
    else:
        with loading():
            from upcard.cli.simulating import run
            from upcard.studies.simulate.settings import SimulateSettings

        has_no_chart = player == "basic" and not settings.playing.strategy_file
        usual = (
            [Given("chart", DEFAULT_CHART)] if has_no_chart and Path(DEFAULT_CHART).exists() else []
        )
        run(SimulateSettings.read(usual, settings))


def _deal_on_stdio(settings: BlackjackSettings) -> None:
    with loading():
        from upcard.host.session.session import Session
        from upcard.net.transports import stdio

    reporter = Reporter(settings.reporting)
    session = Session.alone(settings.table)
    with suppress(KeyboardInterrupt):
        stdio.run_session(session, *_open_pipes(settings))
    reporter.write_table(session.place.table)
    if session.channel.ended_by == Code.TOO_MANY_REFUSALS:
        print("blackjack: too many commands in a row were refused", file=sys.stderr)
        sys.exit(2)


def _open_pipes(settings: BlackjackSettings) -> tuple[int, int]:
    from upcard.net.transports import stdio

    written = settings.player2dealer, settings.dealer2player
    try:
        return stdio.open_pipes(*(str(path_of(path)) if path else "" for path in written))
    except OSError as error:
        paths = " and ".join(filter(None, written))
        raise Mistake(f"cannot open {paths}: {cause_of(error)}") from None
