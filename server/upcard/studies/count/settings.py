"""What `upcard count` is asked for."""

from collections.abc import Sequence
from numbers import Number
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from upcard.files.counts import CountSettings
from upcard.game.settings import Cut, SideBetting, Switch
from upcard.sim.lab.options import Seating
from upcard.studies.count.counted_game import MOST_COUNTS, CountedGame
from upcard.studies.settings import Text, Workers
from upcard_protocol.counting.counts import Habits
from upcard_protocol.settings import values
from upcard_protocol.settings.model import Given, SettingError, part, plain_name, setting
from upcard_protocol.side_bets.settings import PayTables, read_side_bet

HIGHEST_LEVEL = 5
# These bear only on the SCORE and the plays, and a side bet has neither.
_FOR_THE_MAIN_BET = {"spread", "hands", *Cut.fields(), *Seating.fields()}


def _each(written: object) -> list[object]:
    """A list of numbers is one count's tags."""
    if not isinstance(written, list | tuple) or any(isinstance(at, Number) for at in written):
        return [written]
    return [count for entry in written for count in _each(entry)]


def _read_counts(written: object) -> tuple[str, ...]:
    names = dict.fromkeys(CountSettings().changed(count=each).count for each in _each(written))
    if "" in names:
        raise ValueError("one of them is empty")
    if len(names) > MOST_COUNTS:
        raise ValueError(f"it lists {len(names)} counts, and the most is {MOST_COUNTS}")
    return tuple(names)


class JudgingSettings(CountedGame):
    title = "The study"

    count: Annotated[Sequence[str], BeforeValidator(_read_counts)] = setting(
        (), f"A count to judge: {CountSettings.descriptions()['count']}", "count", "counts"
    )
    bet: Annotated[str | None, values.optional(BeforeValidator(read_side_bet))] = setting(
        None, "Count for this side bet, and not for the main bet. Give its name or its file."
    )
    level: Annotated[int | None, values.optional(values.count(1, HIGHEST_LEVEL))] = setting(
        None, "Find the whole tags, up to this size, that are best for betting."
    )
    balanced: Switch = setting(True, "Those tags must add up to 0 over a deck.")
    output: Text = setting("", "The count file to write them to.")
    workers: Workers = setting(0, "Threads; 0 is one a core.")
    progress: Switch = setting(False, "Show progress, even if standard error is no terminal.")
    habits: Habits = part()
    pays: PayTables = part()

    @classmethod
    def of(cls, counts: Sequence[object], givens: Sequence[Given]) -> Self:
        """Every count that is named is judged, whether as an argument or as a setting."""
        more = [each.value for each in givens if plain_name(each.name) in ("count", "counts")]
        return cls.read([*givens, Given("count", [*counts, *more])])

    @model_validator(mode="after")
    def _bet_fits_the_game(self) -> Self:
        if self.bet:
            SideBetting().changed(side_bets=[self.bet]).check(self.rules)
        return self

    @model_validator(mode="after")
    def _none_would_be_ignored(self) -> Self:
        given = self.given()
        if not self.level and (idle := given & {"output", "balanced"}):
            raise SettingError(min(idle), "it is for the best tags; add --level 1, or a higher one")
        if self.level and self.habits.ace_side_count:
            raise SettingError("ace_side_count", "the best tags for betting count the aces already")
        if not self.bet and (idle := self.pays.given()):
            raise SettingError(min(idle), "it is for a side bet; name one with --bet")
        habits = self.habits.given() - {"ace_side_count"}
        if self.bet and (idle := given & _FOR_THE_MAIN_BET | habits):
            raise SettingError(min(idle), "a side bet's correlations do not depend on it")
        return self
