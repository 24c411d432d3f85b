"""What the dealer and his players share: cards, rules, settings, charts and the wire's words.

The names in `__all__` are public. Everything else may change between releases.
"""

from upcard_protocol.cards import Card
from upcard_protocol.chart import Chart
from upcard_protocol.moves import Move
from upcard_protocol.rules import Rules
from upcard_protocol.settings import SettingError

__all__ = ["Card", "Chart", "Move", "Rules", "SettingError"]
