"""What the lab is asked to find out, besides a table's settings and a chart."""

from contextlib import suppress
from typing import Annotated, Self

from pydantic import model_validator

from upcard.game.settings import MOST_SEATS, Switch
from upcard_protocol.counting.real_play import RealPlay
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import count, read_number
from upcard_protocol.side_bets.staking import SidePlay

Seats = Annotated[int, count(1, MOST_SEATS)]


class Seating(Settings):
    title = "The lab"

    seats: Seats = setting(
        1, "Seats at the table, by default her spots. The others bet flat and play basic strategy."
    )
    spots: Seats = setting(1, "How many of them are the player's: the last ones.")

    @model_validator(mode="before")
    @classmethod
    def _seat_her_spots(cls, values: dict[str, object]) -> dict[str, object]:
        # Spots that cannot be read are refused under their own name.
        with suppress(ValueError):
            spots = read_number(values.get("spots", 1), 1, MOST_SEATS, places=0)
            if spots > 1:
                return {"seats": spots} | values
        return values

    @model_validator(mode="after")
    def _spots_are_seats(self) -> Self:
        if self.spots > self.seats:
            raise SettingError("spots", f"it is more than the seats, which are {self.seats}")
        return self


class LabOptions(Settings):
    title = "The lab"

    seating: Seating = part()
    side_play: SidePlay = part()
    real_play: RealPlay = part()
    luck_free: Switch = setting(False, "Also give the result with the luck taken out.")
    distribution: Switch = setting(False, "Also give how often a round ends with each net.")
    lifetime: Annotated[int, count(100, 1e7)] = setting(
        250_000, "Rounds that each bankroll is played for, to measure ruin."
    )

    @model_validator(mode="after")
    def _can_be_played_together(self) -> Self:
        self.side_play.require_no_miscounts(self.real_play)
        return self
