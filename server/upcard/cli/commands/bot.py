"""`upcard bot`"""

import time
from contextlib import suppress
from typing import Annotated, TextIO

from cyclopts import Parameter

from upcard import loop
from upcard.cli import visit
from upcard.cli.flags import Flags, Json
from upcard.files.counts import CountSettings
from upcard.files.settings import LocalTableSettings, for_the_dealer, with_files_read
from upcard.game.settings import SessionSettings
from upcard.reporter import Reporter
from upcard.stderr import StderrMonitor, warn
from upcard.studies.dealer.find_bot import find_bot
from upcard.studies.monitor import Progress
from upcard.studies.settings import ChartSettings, ReportSettings
from upcard_clients.bots.bot import Bot, BotError
from upcard_clients.bots.players import player_for
from upcard_clients.bots.runner import run
from upcard_clients.bots.side_bettor import with_side_bet
from upcard_clients.connection import DEFAULT_URL, connect
from upcard_clients.seating import Arrival
from upcard_clients.sitting import Sitting
from upcard_protocol.counting.real_play import RealPlay
from upcard_protocol.settings.model import Settings, part, setting
from upcard_protocol.settings.values import count, optional
from upcard_protocol.side_bets.staking import RemoteSidePlay


class BotSettings(Settings):
    title = "The player"

    playing: ChartSettings = part()
    spot: Annotated[int | None, optional(count(1, 2))] = setting(
        None, "Which of a counter's two spots this is, at a shared table: 1 or 2."
    )
    counting: CountSettings = part()
    real_play: RealPlay = part()
    side_play: RemoteSidePlay = part()
    reporting: ReportSettings = part()
    table: LocalTableSettings = part()


def bot(
    name: str = "",
    /,
    *,
    url: str = DEFAULT_URL,
    program: Annotated[str | None, Parameter(name="--exec")] = None,
    table: visit.TableName = None,
    login: visit.Name = "",
    secret: visit.Secret = "",
    transcript: visit.Transcript = "",
    json: Json = False,
    flags: Annotated[Flags, BotSettings],
) -> None:
    """Play a bot at a hosted table, and report how it did.

    It plays until --hands rounds are done, or until Ctrl-C. Table settings go to the dealer.

    Parameters
    ----------
    name
        always-stand, no-bust, mimic, basic, perfect, a count, a chart's file, or module:Class.
    url
        tcp://HOST:PORT or ws://HOST:PORT/ws.
    program
        A program that plays on its standard input and output, in place of NAME.
    """
    chosen = BotSettings.read(with_files_read(flags))
    if bool(name or chosen.counting.count) == bool(program):
        raise BotError("name one bot, such as basic, a chart or module:Class, or use --exec")
    if program and chosen.side_play.side:
        raise BotError("--side is not for --exec; a program sends side NAME AMOUNT itself")
    if program:
        chosen.real_play.refuse("it is for a count, and --exec names a program")
    chosen.side_play.require_no_miscounts(chosen.real_play)
    chosen.side_play.require_counts_used()
    if chosen.spot and not table:
        raise BotError("--spot is for a shared table, which --table names; at practice she has one")
    who = program or with_side_bet(
        find_bot(
            name,
            chosen.playing.strategy_file,
            chosen.counting,
            chosen.spot,
            warn,
            chosen.real_play,
            chosen.table.shoe.rng_seed,
        ),
        chosen.side_play,
    )
    for_him = for_the_dealer(chosen.table, but=["hands"])
    arrival = Arrival(table, for_him, visit.credentials(login, secret), chosen.side_play.side)
    reporter = Reporter(chosen.reporting, json)
    session = chosen.table.session
    deviations = session.error_standard_deviations
    sitting = Sitting()
    began = time.perf_counter()
    finished = False
    try:
        with (
            suppress(KeyboardInterrupt),
            StderrMonitor().watching(
                session.hands, lambda: Progress.of_rounds(sitting.tally, deviations)
            ),
            visit.recording(transcript) as file,
        ):
            loop.run(_play(who, url, sitting, session, arrival, file))
        finished = True
    finally:
        if finished or sitting.tally.hands:  # Whatever went wrong, the rounds played are not lost.
            rate = sitting.tally.hands / (time.perf_counter() - began)
            reporter.write(sitting.report(deviations, reporter.level), rate)


async def _play(
    who: Bot | str,
    url: str,
    sitting: Sitting,
    session: SessionSettings,
    arrival: Arrival,
    transcript: TextIO | None,
) -> None:
    async with connect(url) as connection, player_for(who, session.verbose) as player:
        connection.transcript = transcript
        await arrival.sit_down(connection)
        await run(player, connection, sitting, lambda: 0 < session.hands <= sitting.tally.hands)
