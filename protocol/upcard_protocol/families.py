"""The look-up from any rules to their family, and to their game's name."""

from collections.abc import Sequence
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

from upcard_protocol.chart.chart import Chart, ChartError
from upcard_protocol.chart.reading.sheets import Row, rows_of
from upcard_protocol.family import Family
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import RULE_NAMES, Rules
from upcard_protocol.settings.model import SettingError
from upcard_protocol.siete.family import Siete

BLACKJACK = Family()
SIETE = Siete()
FAMILIES = (BLACKJACK, SIETE)
CUSTOM_GAME = "custom"


def family_of(rules: Rules) -> Family:
    return SIETE if rules.siete else BLACKJACK


def require_countable(rules: Rules) -> None:
    if not (family := family_of(rules)).can_be_counted:
        raise SettingError("game", f"a count is for blackjack, and the game is {family.title}")
    if not rules.decks:
        raise SettingError("decks", "an infinite shoe cannot be counted")


@lru_cache(maxsize=256)
def game_of(rules: Rules) -> str:
    """The built-in game that these rules make, or else `custom`.

    It goes by the rules alone, as the game or file that they began from may have been changed.
    """
    defining = RULE_NAMES - family_of(rules).table_rules
    for name in GAMES:
        usual = Rules(game=name)
        if all(getattr(rules, rule) == getattr(usual, rule) for rule in defining):
            return name
    return CUSTOM_GAME


def read_any_chart(rows: Sequence[Row]) -> Chart:
    """Blackjack is asked last, as it reads or refuses whatever it is given."""
    return next(filter(None, (family.read_chart(rows) for family in reversed(FAMILIES))))


def parse_any_chart(text: str, source: str) -> Chart:
    return read_any_chart(rows_of(text, source, ChartError))


class Parts:
    """A package's code for one family. A part is given as `module:name`, and loaded on first use.

    So any layer may ask for its part, and loads nothing of the layers above it.
    """

    def __init__(self, **places: str) -> None:
        self.places = places

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("places", ()):
            raise AttributeError(name)
        part = vars(self)[name] = resolve_name(self.places[name])
        return part
