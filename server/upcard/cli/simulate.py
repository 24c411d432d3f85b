"""`upcard simulate`, which is also `blackjack -i`."""

import sys
import time
from contextlib import suppress
from typing import Annotated, Self

from pydantic import model_validator

from upcard.cli import compiled
from upcard.cli.charts import whole_chart
from upcard.cli.counting import CountSettings
from upcard.cli.find_bot import find_bot
from upcard.cli.flags import Flags, Json
from upcard.cli.in_process import LocalDealer, play_bot
from upcard.cli.local import RunSettings, Text
from upcard.cli.progress import showing_progress
from upcard.cli.reports import Reporter, report_of
from upcard.cli.scoring import ScoredSitting
from upcard.cli.sources import from_flags
from upcard.game.settings import Rounds
from upcard.sim.study import Study
from upcard_clients.sitting import Sitting
from upcard_protocol import values
from upcard_protocol.counts import MOST_UNITS
from upcard_protocol.settings import SettingError, setting

_FOR_THE_KERNEL = ("spots", "seats", "spread", "lifetime", "plot", "checkpoint", "scheduler")


class SimulateSettings(Study, CountSettings, RunSettings):
    hands: Rounds = setting(10**8, "Rounds to play; 0 is until Ctrl-C.", "hands", "n_hands")
    spread: Annotated[int, values.count(0, MOST_UNITS)] = setting(
        0, "The Kelly ramp's highest bet, in units; 0 is that of the ramp played."
    )
    plot: Text = setting("", "A picture of edge by count and of bankrolls: a .png, .svg or .pdf.")
    checkpoint: Text = setting("", "A file that keeps the run's place, to resume or extend it.")
    scheduler: Text = setting("", "A Dask scheduler's address, to run on its workers.")

    @model_validator(mode="after")
    def _can_be_studied(self) -> Self:
        for name in ("luck_free", "seats", "plot", "lifetime") if self.cards else ():
            if name in self.model_fields_set:
                raise SettingError(name, "it needs random cards, and these are arranged")
        if self.count and not self.decks:
            raise SettingError("count", "an infinite shoe cannot be counted")
        if self.flat_bet and (self.ramp or self.sit_out_below is not None):
            raise SettingError("flat_bet", "it leaves no bet to choose; use --ramp flat")
        if self.spread and not self.count:
            raise SettingError("spread", "it needs a count; add --count hi-lo")
        return self

    @property
    def needs_the_lab(self) -> bool:
        ruin = "lifetime" in self.model_fields_set
        return bool(self.luck_free or self.count or self.seats > 1 or self.plot or ruin)

    @property
    def needs_the_dealer(self) -> str:
        """Why no kernel can play it, if none can."""
        reasons = {
            f"the {self.player} player": self.player != "basic",
            "limited credit": self.credit is not None,  # Each round depends on all before it.
            "a count of arranged cards": self.count and self.cards,
            "a count with exposed hole cards": self.count and self.hole_card_exposure,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")


def simulate(*, json: Json = False, **settings: Flags) -> None:
    """Play basic strategy, a chart, a count or a Python bot for many rounds, and report.

    Ctrl-C reports on the rounds played so far.
    """
    chosen = SimulateSettings.read(from_flags(settings))
    if chosen.player in ("tty", "stdio"):
        raise SettingError("player", f"{chosen.player} is for the blackjack command")
    run(chosen, json)


def run(settings: SimulateSettings, json: bool = False) -> None:
    if not (reason := settings.needs_the_dealer):
        compiled.run(settings, Reporter(settings, json))
        return
    for name in filter(settings.model_fields_set.__contains__, _FOR_THE_KERNEL):
        raise SettingError(name, f"it is for the compiled simulator, which cannot play {reason}")
    if settings.count:
        print(f"# For {reason}, the real dealer plays, with no counter's report.", file=sys.stderr)
    _run_dealer(settings, json)


def _run_dealer(settings: SimulateSettings, json: bool) -> None:
    bot = find_bot(settings.player, settings.strategy_file, settings)
    dealer = LocalDealer(settings)
    sitting = Sitting()
    if settings.luck_free:
        by_chart = settings.player == "basic"
        chart = whole_chart(settings.strategy_file, settings.rules) if by_chart else None
        sitting = ScoredSitting(dealer.table, dealer.seat, chart)
    reporter, began = Reporter(settings, json), time.perf_counter()
    try:
        with (
            suppress(KeyboardInterrupt),
            showing_progress(settings, lambda: sitting.tally, settings.progress),
        ):
            play_bot(bot, dealer, sitting)
    finally:  # A bot that fails does not lose the rounds that it played.
        rate = sitting.tally.hands / (time.perf_counter() - began)
        report = report_of(sitting.tally, settings, reporter.level)
        if isinstance(sitting, ScoredSitting):
            report |= sitting.adjusted.report(settings.error_standard_deviations)
        reporter.write(report, rate)
