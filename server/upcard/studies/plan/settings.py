"""What a plan is asked for. None of these names a file, so HTTP takes them all."""

from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from upcard.game.settings import Cut, Seed, Stakes
from upcard.sim.lab.options import Seating
from upcard.studies.plan.aims import Aims
from upcard.studies.plan.compared_games import read_compared
from upcard.studies.plan.side.settings import SideSettings
from upcard_protocol.counting.count_choice import CountChoice
from upcard_protocol.counting.counts import MOST_UNITS
from upcard_protocol.counting.real_play import RealPlay
from upcard_protocol.families import require_countable
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import bet_spread, count, optional

MOST_ROUNDS = 50_000_000


class PlanSettings(Settings):
    title = "The plan"

    aims: Aims = part()
    spread: Annotated[int, bet_spread(0, MOST_UNITS)] = setting(
        0, "The highest bet to plan, in minimum bets; 0 leaves it to max_bet."
    )
    compare: Annotated[tuple[str, ...], BeforeValidator(read_compared)] = setting(
        (), "Other games to set beside it, each as its changes: penetration=85%; decks=2 rules=s17."
    )
    hands: Annotated[int | None, optional(count(1e6, MOST_ROUNDS))] = setting(
        None,
        "Rounds to simulate for each plan. By default 1e7, and up to 5e7 for a slight win.",
        "hands",
        "n_hands",
    )
    rng_seed: Seed = setting(0, "The same seed gives the same plan.", "rng_seed", "seed")
    stakes: Stakes = part()
    counting: CountChoice = part()
    real_play: RealPlay = part()
    side_bet: SideSettings = part()
    seating: Seating = part()
    cut: Cut = part()
    rules: Rules = part()

    @model_validator(mode="after")
    def _can_be_planned(self) -> Self:
        require_countable(self.rules)
        if self.stakes.bankroll < (least := self.stakes.minimum_bet):
            cause = f"it must cover the minimum bet, which is {least:,}"
            raise SettingError("bankroll", cause)
        if self.real_play.cover and self.side_bet.play.side:
            cause = (
                "a plan cannot keep it beside a side bet; upcard simulate plays the two together"
            )
            raise SettingError("cover", cause)
        return self
