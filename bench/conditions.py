"""What each part of the bench is given."""

from collections.abc import Mapping
from typing import NamedTuple

from bench.builds import Build
from bench.tools import Measure, Turns

LIBREBLACKJACK = "LibreBlackjack"
FARMER = "Farmer's library"


class Conditions(NamedTuple):
    builds: list[Build]  # This one, and the earlier one if it is there.
    libreblackjack: str  # These two are paths, or empty.
    farmer_timer: str
    scale: float

    def sized(self, amount: float) -> int:
        return max(1, round(amount * self.scale))

    def by_turns(self, measures: Mapping[str, Measure], turns: int) -> Turns:
        return Turns(measures, self.sized(turns))
