"""What the dealer and his players share: cards, rules, settings, charts and the wire's words."""

import time
from typing import TYPE_CHECKING

from upcard_protocol.rules.cards import Card
from upcard_protocol.rules.moves import Move
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError

__all__ = ["Card", "Chart", "Move", "Rules", "SettingError"]

LOADED_AT = time.time()  # A source file that is newer may not be the code that runs.

if TYPE_CHECKING:
    from upcard_protocol.chart.chart import Chart
else:

    def __getattr__(name: str) -> object:
        """`Chart` is loaded on first use, as a program that only talks to a dealer needs none."""
        if name != "Chart":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from upcard_protocol.chart.chart import Chart

        return Chart
