"""`upcard bot`"""

import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from upcard.cli import loop
from upcard.cli.charts import basic_chart, read_chart
from upcard.cli.flags import Flags, Json
from upcard.cli.local import ChartSettings, ReportSettings
from upcard.cli.progress import showing_progress
from upcard.cli.reports import Reporter
from upcard.cli.sources import LocalTableSettings, for_the_dealer, from_flags
from upcard_clients.bot import Bot, BotError
from upcard_clients.bots import BUILT_IN, ChartBot, Perfect, load_class
from upcard_clients.connection import DEFAULT_URL, connect
from upcard_clients.players import BotPlayer, Player, run_program
from upcard_clients.runner import run, seating
from upcard_clients.sitting import Sitting
from upcard_protocol.values import nearest

_WITH_A_CHART = {"basic": ChartBot, "chart": ChartBot, "perfect": Perfect}


class BotSettings(ChartSettings, ReportSettings, LocalTableSettings):
    pass


def bot(
    name: str = "",
    /,
    *,
    url: str = DEFAULT_URL,
    program: Annotated[str | None, Parameter(name="--exec")] = None,
    table: str | None = None,
    json: Json = False,
    **settings: Flags,
) -> None:
    """Play a bot at a hosted table, and report how it did.

    It plays until --hands rounds are done, or until Ctrl-C. Table settings go to the dealer.

    Parameters
    ----------
    name
        always-stand, no-bust, mimic, basic, perfect, a chart's file, or module:Class.
    url
        tcp://HOST:PORT or ws://HOST:PORT/ws.
    program
        A program that plays on its standard input and output, in place of NAME.
    table
        The table to join.
    """
    chosen = BotSettings.read(from_flags(settings))
    if bool(name) == bool(program):
        raise BotError("name one bot, such as basic, a chart or module:Class, or use --exec")
    who = program or find_bot(name, chosen.strategy_file)
    commands = seating(table, for_the_dealer(chosen, but=["hands"]))
    reporter, sitting, began = Reporter(chosen, json), Sitting(), time.perf_counter()
    finished = False
    try:
        with suppress(KeyboardInterrupt), showing_progress(chosen, lambda: sitting.tally):
            loop.run(_play(who, url, sitting, chosen, commands))
        finished = True
    finally:
        if finished or sitting.tally.hands:  # Whatever went wrong, the rounds played are not lost.
            rate = sitting.tally.hands / (time.perf_counter() - began)
            reporter.write(sitting.report(chosen.error_standard_deviations, reporter.level), rate)


def find_bot(name: str, chart_path: str) -> Bot:
    word = name.lower().replace("_", "-")
    if word in _WITH_A_CHART:
        return _WITH_A_CHART[word](read_chart(chart_path), basic_chart)
    if chart_path:
        raise BotError(f"--strategy-file is for the {' and '.join(_WITH_A_CHART)} bots")
    if word in BUILT_IN:
        return BUILT_IN[word]()
    if Path(name).exists() or (":" not in name and Path(name).suffix):
        return ChartBot(read_chart(name), basic_chart)
    if ":" in name:
        return load_class(name)
    guess = nearest(word, [*BUILT_IN, *_WITH_A_CHART])
    raise BotError(f"{name!r} is not a bot, a file or module:Class; try {guess}")


async def _play(
    who: Bot | str, url: str, sitting: Sitting, chosen: BotSettings, commands: Sequence[str]
) -> None:
    async with AsyncExitStack() as stack:
        connection = await stack.enter_async_context(connect(url))
        player: Player = (
            await stack.enter_async_context(run_program(who, chosen.verbose))
            if isinstance(who, str)
            else BotPlayer(who)
        )
        await run(player, connection, sitting, chosen.hands, commands)
