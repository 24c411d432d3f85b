"""The game that counts are judged for. None of these settings names a file."""

from typing import Annotated, Self

from pydantic import model_validator

from upcard.game.settings import Cut, Seed
from upcard.sim.lab.options import Seating
from upcard.studies.plan.settings import MOST_ROUNDS
from upcard_protocol.families import require_countable
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings import values
from upcard_protocol.settings.model import Settings, part, setting

MOST_COUNTS = 12


class CountedGame(Settings):
    spread: Annotated[int, values.bet_spread(1, 1000)] = setting(
        12, "The highest bet, in units, for the SCORE."
    )
    hands: Annotated[int, values.count(1e6, MOST_ROUNDS)] = setting(
        20_000_000, "Rounds to simulate for each SCORE.", "hands", "n_hands"
    )
    rng_seed: Seed = setting(0, "The same seed gives the same figures.", "rng_seed", "seed")
    seating: Seating = part()
    cut: Cut = part()
    rules: Rules = part()

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        require_countable(self.rules)
        return self
