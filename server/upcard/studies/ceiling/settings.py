"""The settings of `upcard ceiling`."""

from typing import Annotated, Self

from pydantic import model_validator

from upcard.files.counts import CountSettings
from upcard.game.settings import Cut, Seed, Switch
from upcard.game.shoe import cut_card_place
from upcard.studies.settings import Text, Workers
from upcard_protocol.counting.counts import MOST_UNITS
from upcard_protocol.families import require_countable
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import bet_spread, count, optional

FEWEST_BEHIND = 13  # So many cards all but always hold the points that the analyser needs.
_FURTHEST_CUT = 3  # in standard deviations


class CeilingSettings(Settings):
    title = "The study"

    spread: Annotated[int, bet_spread(1, MOST_UNITS)] = setting(12, "The highest bet, in units.")
    shoes: Annotated[int | None, optional(count(100, 1e5))] = setting(
        None, "Shoes to value exactly. By default 1000, or 100 where hands are switched."
    )
    rng_seed: Seed = setting(None, "The same seed gives the same result.", "rng_seed", "seed")
    workers: Workers = setting(0, "Threads; 0 is one a core.")
    scheduler: Text = setting("", "A Dask scheduler's address, to run on its workers.")
    progress: Switch = setting(False, "Show progress, even if standard error is no terminal.")
    counting: CountSettings = part()
    cut: Cut = part()
    rules: Rules = part()

    @property
    def shoes_to_value(self) -> int:
        """A shoe of Switch takes the analyser eighty times as long as another."""
        return self.shoes or (100 if self.rules.switching else 1000)

    @model_validator(mode="after")
    def _can_be_valued(self) -> Self:
        require_countable(self.rules)
        if self.counting.ramp is not None:
            raise SettingError("ramp", "each player makes her best bets; give --spread")
        size = self.rules.decks * len(rule_card(self.rules).deck)
        deepest = self.cut.penetration + _FURTHEST_CUT * self.cut.penetration_sigma
        if (behind := size - cut_card_place(deepest, size)) < FEWEST_BEHIND:
            raise SettingError(
                "penetration",
                f"it can leave {behind} cards behind the cut card, and exact values need "
                f"{FEWEST_BEHIND}, as they do not follow a round into the discards",
            )
        return self
