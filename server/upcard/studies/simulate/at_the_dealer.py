"""A bot's run at the real dealer, who can deal whatever the kernels cannot."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from upcard.files.charts import whole_chart
from upcard.game.settings import TableSettings
from upcard.studies.dealer.find_bot import find_bot, is_a_class
from upcard.studies.dealer.in_process import LocalDealer, play_bot
from upcard.studies.dealer.scoring import ScoredSitting
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.simulate.result import Simulation, report_of
from upcard.studies.simulate.settings import SimulateSettings
from upcard_clients.bots.bot import Bot
from upcard_clients.bots.side_bettor import with_side_bet
from upcard_clients.sitting import Sitting
from upcard_protocol.money import CHIP, Money, read_money
from upcard_protocol.reports.margins import ShoeSums, ruin_report
from upcard_protocol.reports.report import Report, Tally, distribution_report, side_report
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.settings.model import SettingError


class _Totals:
    """Of a run's sittings. There is one for each lifetime, or else just one."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.nets: Counter[Money] = Counter()
        self.side_waged: Money = 0
        self.side_net: Money = 0
        self.adjusted = ShoeSums()
        self.bet_range = 0
        self.lives = 0
        self.ruined = 0

    def add(self, sitting: Sitting) -> None:
        self.tally += sitting.tally
        self.nets += sitting.nets
        self.side_waged += sitting.side.waged
        self.side_net += sitting.side.net
        if isinstance(sitting, ScoredSitting):
            self.adjusted = self.adjusted.plus(sitting.adjusted)
            self.bet_range = max(self.bet_range, sitting.shoe_results.bet_range)

    def report(self, settings: SimulateSettings) -> Report:
        deviations = settings.table.session.error_standard_deviations
        report = report_of(self.tally, settings.table, settings.reporting.report_verbosity)
        if self.side_waged:
            report |= side_report(self.side_waged, self.side_net)
        if settings.lab.luck_free:
            report |= self.adjusted.report(deviations, self.bet_range)
        if "lifetime" in settings.given():
            report["lifetime"] = settings.lab.lifetime
            report |= ruin_report(self.ruined, self.lives, deviations)
        if settings.lab.distribution:
            report |= distribution_report(self.nets)
        return report


def play_at_the_dealer(settings: SimulateSettings, monitor: Monitor) -> Simulation:
    player, chart_file, table = settings.run.player, settings.playing.strategy_file, settings.table
    tables = _lifetimes(settings) if "lifetime" in settings.given() else [table]

    def new_bot() -> Bot:
        bot = find_bot(
            player,
            chart_file,
            settings.counting,
            warn=monitor.warn,
            real_play=settings.lab.real_play,
            seed=table.shoe.rng_seed,
        )
        return with_side_bet(bot, settings.lab.side_play)

    bot = new_bot()
    is_charted = settings.lab.luck_free and player == "basic"
    chart = whole_chart(chart_file, table.rules, monitor.warn) if is_charted else None
    totals = _Totals()
    sitting = Sitting()

    def look() -> Progress:
        tally = totals.tally + sitting.tally
        return Progress.of_rounds(tally, table.session.error_standard_deviations)

    failure = None
    began = time.perf_counter()
    try:
        with suppress(KeyboardInterrupt), monitor.watching(table.session.hands, look):
            for each in tables:
                if totals.lives:
                    totals.add(sitting)
                    sitting = Sitting()
                    # A user's bot may remember her losses, as a martingale does. Ours do not.
                    bot = new_bot() if is_a_class(player) else bot
                dealer = LocalDealer(each)
                if settings.lab.luck_free:
                    sitting = ScoredSitting(dealer.table, dealer.seat, chart)
                play_bot(bot, dealer, sitting)
                totals.lives += 1
                totals.ruined += _is_ruined(sitting.tally, each)
    except BaseException as error:  # A user's bot may raise anything, or exit.
        failure = error
    totals.add(sitting)
    rate = totals.tally.hands / (time.perf_counter() - began)
    return Simulation(totals.report(settings), rate, failure)


def _lifetimes(settings: SimulateSettings) -> Iterator[TableSettings]:
    """A table for each. She can stake only what she has, unless she is given credit."""
    table, lifetime = settings.table, settings.lab.lifetime
    hands, seed = table.session.hands, table.shoe.rng_seed
    if table.stakes.bankroll <= 0:
        raise SettingError("lifetime", "it needs a bankroll to lose; add --bankroll 1000")
    if 0 < hands < lifetime:
        raise SettingError("lifetime", f"it is more than the hands, which are {hands}")
    seeds = Random(seed)
    credit = table.session.credit or 0
    return (
        table.changed(hands=lifetime, credit=credit, rng_seed=seeds.getrandbits(63))
        for _ in (range(hands // lifetime) if hands else count())
    )


def _is_ruined(tally: Tally, table: TableSettings) -> bool:
    funds = read_money(table.stakes.bankroll + (table.session.credit or 0)) + tally.net
    return funds < CHIP * table.stakes.minimum_bet * rule_card(table.rules).hands_dealt
