"""`upcard bot`"""

import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from upcard.cli import loop
from upcard.cli.analyse import Json
from upcard.cli.flags import Flags
from upcard.cli.progress import showing_progress
from upcard.cli.sources import LocalTableSettings, from_flags, read_text
from upcard_clients.bot import Bot, BotError
from upcard_clients.bots import BUILT_IN, ChartBot, load_class
from upcard_clients.connection import DEFAULT_URL, connect
from upcard_clients.players import BotPlayer, Player, run_program
from upcard_clients.runner import run, seating
from upcard_clients.sitting import Sitting
from upcard_protocol.chart import Chart, ChartError
from upcard_protocol.report import write_json, write_yaml
from upcard_protocol.settings import setting
from upcard_protocol.values import nearest


class BotSettings(LocalTableSettings):
    strategy_file: str = setting("", "The chart for the chart bot.", "strategy_file", "chart")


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
        always-stand, no-bust, mimic, a chart's file, or module:Class.
    url
        tcp://HOST:PORT or ws://HOST:PORT/ws.
    program
        A program that plays on its standard input and output, in place of NAME.
    table
        The table to join.
    """
    chosen = BotSettings.read(from_flags(settings))
    if bool(name) == bool(program):
        raise BotError(f"name one bot ({', '.join(BUILT_IN)}, a chart or module:Class), or --exec")
    who = program or find_bot(chosen.strategy_file if name == "chart" else name)
    commands = seating(table, _for_the_dealer(chosen))
    sitting, deviations = Sitting(), chosen.error_standard_deviations
    began = time.perf_counter()
    try:
        with (
            suppress(KeyboardInterrupt),
            showing_progress(chosen.hands, lambda: sitting.tally, deviations),
        ):
            loop.run(_play(who, url, sitting, chosen, commands))
    except (BotError, ConnectionError):
        if sitting.tally.hands:  # The rounds played so far are not lost.
            _print_report(sitting, deviations, json, began)
        raise
    _print_report(sitting, deviations, json, began)


def find_bot(name: str) -> Bot:
    if name.lower().replace("_", "-") in BUILT_IN:
        return BUILT_IN[name.lower().replace("_", "-")]()
    if not name:
        raise BotError("the chart bot needs --strategy-file")
    if Path(name).exists() or (":" not in name and Path(name).suffix):
        chart = Chart.parse(read_text(name), name)
        if chart.missing:
            raise ChartError(f"{name}: it lacks the rows {' '.join(chart.missing)}")
        return ChartBot(chart)
    if ":" in name:
        return load_class(name)
    raise BotError(f"{name!r} is not a bot, a file or module:Class; try {nearest(name, BUILT_IN)}")


def _for_the_dealer(chosen: BotSettings) -> dict[str, object]:
    names = chosen.model_fields_set - {"hands", "verbose", "strategy_file"}
    values = {name: getattr(chosen, name) for name in sorted(names)}
    for name in names & {"cards", "removed_cards"}:
        values[name] = [entry.word for entry in values[name]] or "none"
    return values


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


def _print_report(sitting: Sitting, deviations: float, json: bool, began: float) -> None:
    report = sitting.report(deviations)
    rate = sitting.tally.hands / (time.perf_counter() - began)
    print(write_json(report | {"rounds_per_second": rate}) if json else write_yaml(report), end="")
