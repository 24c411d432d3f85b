"""Chooses the engine: a flat run if that will do, else the lab, else the real dealer."""

from upcard.files.charts import whole_chart
from upcard.studies.monitor import Monitor
from upcard.studies.simulate.in_kernels import needs_the_lab, play_in_kernels
from upcard.studies.simulate.result import Simulation
from upcard.studies.simulate.settings import SimulateSettings
from upcard_clients.bots.built_in import BUILT_IN, chart_of
from upcard_protocol.families import family_of
from upcard_protocol.settings.model import SettingError

_ONLY_FOR_KERNELS = ("spots", "seats", "spread", "plot", "checkpoint", "scheduler")


def simulate(settings: SimulateSettings, monitor: Monitor) -> Simulation:
    """Ctrl-C ends it early, with the rounds played so far."""
    player, table = settings.run.player, settings.table
    if player in ("tty", "stdio"):
        raise SettingError("player", f"{player} is for the blackjack command")
    obstacle = _what_kernels_cannot_play(settings)
    chart = None
    if _plays_a_bots_chart(settings):
        chart = chart_of(player)
    elif table.session.hole_card_exposure and not obstacle:
        # The kernels expose no card, which matters only to a chart that would look at it.
        with monitor.loading():
            chart = whole_chart(settings.playing.strategy_file, table.rules, monitor.warn)
        if chart.by_hole:
            obstacle = "exposed hole cards with a chart by the hole card"
    if not obstacle:
        return play_in_kernels(settings, chart, monitor)
    for name in _ONLY_FOR_KERNELS:
        if name in settings.given():
            cause = f"it is for the compiled simulator, which cannot play {obstacle}"
            raise SettingError(name, cause)
    settings.lab.side_play.require_counts_used()
    if settings.counting.count or settings.lab.side_play.side_count:
        monitor.note(f"For {obstacle}, the real dealer plays, with no counter's report")
    with monitor.loading():
        from upcard.studies.simulate.at_the_dealer import play_at_the_dealer

    return play_at_the_dealer(settings, monitor)


def _plays_a_bots_chart(settings: SimulateSettings) -> bool:
    """A bot that goes by its total alone is a chart, which a flat run can play."""
    asks_more = needs_the_lab(settings) or settings.playing.strategy_file
    return settings.run.player in BUILT_IN and not (asks_more or settings.table.rules.switching)


def _what_kernels_cannot_play(settings: SimulateSettings) -> str | None:
    player, table, count = settings.run.player, settings.table, settings.counting.count
    counts_any = count or settings.lab.side_play.side_count
    arranged = table.shoe.cards
    family = family_of(table.rules)
    obstacles = {
        family.title: not family.has_kernels,
        f"the {player} player": player != "basic" and not _plays_a_bots_chart(settings),
        "limited credit": table.session.credit is not None,  # Each round depends on all before it.
        "a count of arranged cards": count and arranged,
        "a side bet on arranged cards": settings.lab.side_play.side and arranged,
        "the distribution of arranged cards": settings.lab.distribution and arranged,
        "a count with exposed hole cards": counts_any and table.session.hole_card_exposure,
    }
    return next((obstacle for obstacle, holds in obstacles.items() if holds), None)
