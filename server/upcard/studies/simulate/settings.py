"""The settings of `upcard simulate`."""

from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import ModelWrapValidatorHandler, model_validator

from upcard.files.counts import CountSettings, is_a_count
from upcard.files.settings import LocalTableSettings
from upcard.sim.lab.options import LabOptions
from upcard.studies.settings import ChartSettings, ReportSettings, RunSettings, Text
from upcard_protocol.counting.counts import MOST_UNITS
from upcard_protocol.families import family_of
from upcard_protocol.settings import values
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.side_bets.settings import read_side_bets


class SimulateSettings(Settings):
    title = "The run"

    run: RunSettings = part()
    checkpoint: Text = setting("", "A file that keeps the run's place, to resume or extend it.")
    scheduler: Text = setting("", "A Dask scheduler's address, to run on its workers.")
    plot: Text = setting("", "A picture of edge by count and of bankrolls: a .png, .svg or .pdf.")
    spread: Annotated[int, values.bet_spread(0, MOST_UNITS)] = setting(
        0, "The Kelly ramp's highest bet, in units; 0 is that of the ramp played."
    )
    playing: ChartSettings = part()
    counting: CountSettings = part()
    lab: LabOptions = part()
    reporting: ReportSettings = part()
    table: LocalTableSettings = part(
        hands=setting(10**8, "Rounds to play; 0 is until Ctrl-C.", "hands", "n_hands")
    )

    @model_validator(mode="wrap")
    @classmethod
    def _offer_her_side_bets(cls, values: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        # A name that cannot be read is refused under its own setting.
        with suppress(ValueError):
            if isinstance(values, dict) and (hers := read_side_bets(values.get("side") or ())):
                offered = values.get("side_bets", cls.default_of("side_bets", values))
                values = values | {"side_bets": (*read_side_bets(offered), *hers)}
        return validate(values)

    @model_validator(mode="after")
    def _can_be_studied(self) -> Self:
        table, counting, side = self.table, self.counting, self.lab.side_play
        family_of(table.rules).check(counting)
        for name in ("luck_free", "seats", "plot", "lifetime") if table.shoe.cards else ():
            if name in self.given():
                raise SettingError(name, "it needs random cards, and these are arranged")
        if counting.count and not table.rules.decks:
            raise SettingError("count", "an infinite shoe cannot be counted")
        sits_out = counting.habits.sit_out_below is not None or counting.habits.enter_at is not None
        if table.session.flat_bet and (counting.ramp or sits_out):
            raise SettingError("flat_bet", "it leaves no bet to choose; use --ramp flat")
        if side.side_count and not table.rules.decks:
            raise SettingError("side_count", "an infinite shoe cannot be counted")
        side.require_counts(has_main_count=bool(counting.count))
        side.require_within(table.stakes.minimum_bet, table.stakes.highest_bet)
        if self.spread and not counting.count:
            raise SettingError("spread", "it needs a count; add --count hi-lo")
        if self.spread and self.lab.real_play.cover:
            raise SettingError("spread", "under cover there is no Kelly ramp; use upcard plan")
        if not counting.count and not is_a_count(self.run.player):
            self.lab.real_play.refuse("it needs a count; add --count hi-lo")
        return self
