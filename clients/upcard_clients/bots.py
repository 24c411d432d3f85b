"""The bots that come with Upcard, and a loader for everyone else's."""

import importlib
import sys
from pathlib import Path

from upcard_clients.bot import Bot, BotError, View
from upcard_protocol.chart import Chart
from upcard_protocol.moves import HIT, STAND, SURRENDER, Move


class AlwaysStand(Bot):
    pass


class NoBust(Bot):
    """Takes every card that cannot bust it."""

    def play(self, view: View) -> Move:
        return _hit_if(view.soft or view.total < 12, view)


class Mimic(Bot):
    """Draws as a dealer who hits soft 17."""

    def play(self, view: View) -> Move:
        return _hit_if(view.total < 17 or (view.total == 17 and view.soft), view)


def _hit_if(wanted: bool, view: View) -> Move:
    return HIT if wanted and HIT in view.legal else STAND


class ChartBot(Bot):
    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    def surrender(self, view: View) -> bool:
        return self._move(view, tuple(Move)) is SURRENDER

    def play(self, view: View) -> Move:
        return self._move(view, view.legal)

    def _move(self, view: View, legal: tuple[Move, ...]) -> Move:
        assert view.upcard
        total = -view.total if view.soft else view.total
        return self.chart.move(total, view.pair, view.upcard.value, legal)


BUILT_IN: dict[str, type[Bot]] = {"always-stand": AlwaysStand, "no-bust": NoBust, "mimic": Mimic}


def load_class(name: str) -> Bot:
    """A new `module:Class`, from the current folder or from wherever Python finds modules."""
    where, _, class_name = name.rpartition(":")
    path = Path(where.removesuffix(".py"))
    sys.path.insert(0, str(path.parent.resolve()))
    try:
        module = importlib.import_module(path.name)
    except (ImportError, ValueError) as error:
        raise BotError(f"cannot import {where!r}: {error}") from None
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type) or not hasattr(kind, "play"):
        raise BotError(f"{where} has no class {class_name!r} with a play method")
    # A class need not inherit from Bot to get its defaults.
    bot: Bot = kind() if issubclass(kind, Bot) else type(class_name, (kind, Bot), {})()
    return bot
