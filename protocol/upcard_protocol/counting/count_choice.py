"""The settings that choose a count, and those that go over it. No file is read here."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import PlainValidator

from upcard_protocol.counting.counts import COUNTS, Count, Habits, Ramp
from upcard_protocol.counting.index_sets import NAMED, names_in
from upcard_protocol.settings.model import Given, SettingError, Settings, part, setting
from upcard_protocol.settings.values import nearest, optional, quoted, read_list, usual_spelling

_TAG = re.compile(r"[-+\u2212\u2013]?[\d.]+")
_BACK_COUNTING = ("sit_out_below", "enter_at", "leave_below")


def _read_text(written: object) -> str:
    if isinstance(written, list | tuple):
        return ",".join(read_list(written))
    return str(written).strip().strip("\"'")


def _read_indices(written: object) -> str | Mapping[str, object]:
    return written if isinstance(written, Mapping) else _read_text(written)


def count_in_words(name: str) -> list[Given]:
    """The settings of a built-in count, or of a list of tags. Anything else has none."""
    if built_in := COUNTS.get(usual_spelling(name, COUNTS)):
        return [Given(*pair) for pair in built_in.items()]
    words = read_list(name)
    return [Given("tags", words)] if words and all(map(_TAG.fullmatch, words)) else []


CountName = Annotated[str, PlainValidator(_read_text, json_schema_input_type=str)]
RampChoice = Annotated[Ramp | None, optional(PlainValidator(Ramp.read, str))]
Indices = Annotated[
    str | Mapping[str, object], PlainValidator(_read_indices, json_schema_input_type=str)
]


class CountChoice(Settings):
    title = "The count"

    count: CountName = setting("", f"{', '.join(COUNTS)}, or ten tags, ace to ten.")
    ramp: RampChoice = setting(
        None, "Bets as COUNT:UNITS steps, such as 2:4,3:8; or flat.", "ramp", "bet_ramp"
    )
    indices: Indices = setting("", "Index plays: illustrious-18, fab-4, or both with a comma.")
    habits: Habits = part()

    def system(self, name: str = "") -> Count | None:
        """`name` stands in for the `count` setting."""
        own = {key: value for key, value in self.flat().items() if value not in (None, "")}
        own.pop("count", None)
        if not (name := name or self.count):
            if own:
                raise SettingError(next(iter(own)), "it needs a count; add --count hi-lo")
            return None
        base = self._count_named(name)
        if own.keys() & {"sit_out_below", "enter_at"}:
            # Her thresholds go together, so none is kept from a file.
            base = [*base, *(Given(key, None) for key in _BACK_COUNTING)]
        givens = [*base, *(Given(key, value) for key, value in own.items() if key != "indices")]
        system = Count.read(givens)
        if not self.indices:
            return system
        if isinstance(self.indices, str) and not names_in(self.indices):
            return Count.read([*givens, self._other_indices(self.indices, system)])
        return Count.read([*givens, Given("indices", self.indices)])

    def require_a_fitting_ramp(self, system: Count) -> None:
        """A running count's ramp is for its own start. This is for a command that bets by it."""
        has_own_ramp = not self.ramp and system.ramp.steps
        if self.habits.starting_count and has_own_ramp and not system.divides:
            raise SettingError(
                "starting_count",
                f"it moves every count, but not the count's own ramp, {system.ramp}; "
                "give --ramp in your own numbers",
            )

    def _count_named(self, name: str) -> list[Given]:
        return count_in_words(name) or self._other_count(name)

    def _other_count(self, name: str) -> list[Given]:
        cause = f"{quoted(name)} is not one of {', '.join(COUNTS)}, or ten tags"
        raise SettingError("count", f"{cause}{nearest(name.lower(), COUNTS)}")

    def _other_indices(self, name: str, system: Count) -> Given:
        cause = f"{quoted(name)} is not one of {', '.join(NAMED)}"
        raise SettingError("indices", f"{cause}{nearest(name.lower(), NAMED)}")
