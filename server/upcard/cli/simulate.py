"""`upcard simulate`, which is also `blackjack -i`."""

import time
from contextlib import suppress

from upcard.cli.charts import whole_chart
from upcard.cli.find_bot import find_bot
from upcard.cli.flags import Flags, Json
from upcard.cli.in_process import LocalDealer, play_bot
from upcard.cli.local import RunSettings
from upcard.cli.progress import showing_progress
from upcard.cli.reports import Reporter, report_of
from upcard.cli.sources import from_flags
from upcard.game.settings import Rounds
from upcard_clients.sitting import Sitting
from upcard_protocol.report import Tally
from upcard_protocol.settings import SettingError, setting


class SimulateSettings(RunSettings):
    hands: Rounds = setting(10**8, "Rounds to play; 0 is until Ctrl-C.", "hands", "n_hands")


def simulate(*, json: Json = False, **settings: Flags) -> None:
    """Play basic strategy, a chart or a Python bot for many rounds, and report.

    Ctrl-C reports on the rounds played so far.
    """
    chosen = SimulateSettings.read(from_flags(settings))
    if chosen.player in ("tty", "stdio"):
        raise SettingError("player", f"{chosen.player} is for the blackjack command")
    run(chosen, json)


def run(settings: RunSettings, json: bool = False) -> None:
    # With limited credit, each round depends on all before it, so there are no chunks to share out.
    compiled = settings.player == "basic" and settings.credit is None
    (_run_kernel if compiled else _run_dealer)(settings, json)


def _run_kernel(settings: RunSettings, json: bool) -> None:
    reporter, tally, began = Reporter(settings, json), Tally(), time.perf_counter()
    with suppress(KeyboardInterrupt):
        chart = whole_chart(settings.strategy_file, settings.rules)
        from upcard.sim import run
        from upcard.sim.plan import Plan

        plan = Plan(settings, chart)
        plan.play(0, 0)  # loads the kernel, which is no part of the rate
        began = time.perf_counter()
        with showing_progress(settings, lambda: tally, settings.progress):
            for tally in run.simulate(plan, settings.workers or run.cores()):  # noqa: B007
                pass
    rate = tally.hands / (time.perf_counter() - began)
    reporter.write(report_of(tally, settings, reporter.level), rate)


def _run_dealer(settings: RunSettings, json: bool) -> None:
    bot = find_bot(settings.player, settings.strategy_file)
    reporter, sitting, began = Reporter(settings, json), Sitting(), time.perf_counter()
    try:
        with (
            suppress(KeyboardInterrupt),
            showing_progress(settings, lambda: sitting.tally, settings.progress),
        ):
            play_bot(bot, LocalDealer(settings), sitting)
    finally:  # A bot that fails does not lose the rounds that it played.
        rate = sitting.tally.hands / (time.perf_counter() - began)
        reporter.write(report_of(sitting.tally, settings, reporter.level), rate)
