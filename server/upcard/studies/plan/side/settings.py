"""What a plan is asked of a side bet."""

from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from upcard.game.settings import Stakes
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import count, optional
from upcard_protocol.side_bets.settings import PayTables
from upcard_protocol.side_bets.staking import SidePlay


class SideAsked(NamedTuple):
    least_stake: int
    most_stake: int
    from_count: int | None  # If she gave none, the plan chooses it.
    count_name: str  # It is empty if the bet goes by her main count.


class SideSettings(Settings):
    title = "Side bets"

    play: SidePlay = part(
        side=setting((), "A side bet to plan, by its name or its file."),
        side_stake=setting(None, "The chips to stake on it; by default, the minimum bet."),
        side_from=setting(None, "Price staking it from this count; by default, from the best."),
        side_count=setting(None, "A count that she keeps for it, beside the main one."),
    )
    side_max: Annotated[int | None, optional(count(1, 1e9))] = setting(
        None, "In place of side_stake: the most that it takes, and the plan chooses the stake."
    )
    pays: PayTables = part()

    @model_validator(mode="after")
    def _is_one_bet(self) -> Self:
        if len(self.play.side) > 1:
            raise SettingError("side", "a plan takes one; set another beside it with compare")
        if self.side_max and not self.play.side:
            raise SettingError("side_max", "it needs a side bet; add --side lucky-ladies")
        if self.side_max and self.play.side_stake is not None:
            raise SettingError("side_max", "give it or side_stake, and not both")
        return self

    def asked(self, stakes: Stakes) -> SideAsked | None:
        if not self.play.side:
            return None
        least, most = stakes.minimum_bet, stakes.highest_bet
        self.play.require_within(least, most)
        if not least <= (self.side_max or least) <= most:
            raise SettingError("side_max", f"the table takes stakes from {least:,} to {most:,}")
        (staking,) = self.play.stakings.values()
        stake = staking.stake or least
        name = staking.own_count.name if staking.own_count else ""
        return SideAsked(stake, self.side_max or stake, staking.from_count, name)
