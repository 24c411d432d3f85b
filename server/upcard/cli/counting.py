"""A counting system, from its name or its file and the flags that go over it."""

from typing import Annotated

from pydantic import PlainValidator

from upcard.cli.files import read_json, read_text
from upcard.cli.local import Text
from upcard.cli.mistakes import warn
from upcard.cli.sources import from_toml
from upcard_protocol.counts import COUNTS, Count, InsuranceIndex, Ramp, Threshold
from upcard_protocol.index_plays import ILLUSTRIOUS_18, NAMED
from upcard_protocol.index_sheet import read_index_sheet
from upcard_protocol.settings import Given, SettingError, Settings, plain_name, setting
from upcard_protocol.tag_sheet import read_tag_sheet
from upcard_protocol.values import nearest, optional, quoted


def is_a_count(name: str) -> bool:
    return _usual_spelling(name) in COUNTS or name.lower().endswith(".toml")


class CountSettings(Settings):
    count: Text = setting("", f"{', '.join(COUNTS)}, or a TOML or CSV file of tags.")
    ramp: Annotated[Ramp | None, optional(PlainValidator(Ramp.read))] = setting(
        None, "Bets as COUNT:UNITS steps, such as 2:4,3:8; or flat.", "ramp", "bet_ramp"
    )
    sit_out_below: Threshold = setting(None, "Pass at any lower count.")
    indices: Text = setting("", "A TOML, JSON or CSV file of index plays, or illustrious-18.")
    insure_at: InsuranceIndex = setting(None, "Insure at this count, or a higher one.")

    def system(self, name: str = "") -> Count | None:
        """`name` stands in for the `count` setting."""
        own = {key: getattr(self, key) for key in CountSettings.model_fields if key != "count"}
        own = {key: value for key, value in own.items() if value not in (None, "")}
        if not (name := name or self.count):
            if own:
                raise SettingError(next(iter(own)), "it needs a count; add --count hi-lo")
            return None
        flags = [Given(key, value) for key, value in own.items() if key != "indices"]
        givens = [*_count_settings(name), *flags]
        system = Count.read(givens)
        if self.indices:
            system = Count.read([*givens, _indices(self.indices, system)])
        is_hi_lo = system.tags == Count.model_validate(COUNTS["hi-lo"]).tags
        if not is_hi_lo and system.indices.written() == ILLUSTRIOUS_18:
            warn(
                f"the illustrious-18 are Hi-Lo's indices, and {name} has other tags, so they are "
                f"wrong for it; `upcard indices --count {name}` derives its own"
            )
        return system


def _is_a_sheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def _usual_spelling(name: str) -> str:
    """A built-in name as we write it, such as `hi-lo` for `HiLo`. Any other is left as it is."""
    squeezed = {known.replace("-", ""): known for known in (*COUNTS, *NAMED)}
    return squeezed.get(plain_name(name).replace("_", ""), name)


def _count_settings(name: str) -> list[Given]:
    if _usual_spelling(name) in COUNTS:
        return [Given(*pair) for pair in COUNTS[_usual_spelling(name)].items()]
    if "." not in name and "/" not in name:
        cause = f"{quoted(name)} is not one of {', '.join(COUNTS)}, or a file"
        raise SettingError("count", f"{cause}{nearest(name.lower(), COUNTS)}")
    if _is_a_sheet(name):
        return [Given("tags", read_tag_sheet(read_text(name), name), name)]
    givens = [given._replace(value=_without_places(given.value)) for given in from_toml(name)]
    if not any(plain_name(given.name) == "tags" for given in givens):
        raise SettingError("tags", "they are missing; write tags = [...], ace to ten", name)
    return givens


def _indices(name: str, system: Count) -> Given:
    if _usual_spelling(name) in NAMED:
        return Given("indices", _usual_spelling(name))
    if _is_a_sheet(name):
        return Given("indices", read_index_sheet(read_text(name), name), name)
    if name.lower().endswith(".json"):
        values = read_json(name)
    else:
        values = {given.name: _without_places(given.value) for given in from_toml(name)}
    parts = {plain_name(key): value for key, value in values.items()}
    if "tags" in parts and Count.read([Given("tags", parts["tags"], name)]).tags != system.tags:
        raise SettingError("indices", "they are for a count with other tags", name)
    return Given("indices", parts.get("indices", values), name)


def _without_places(value: object) -> object:
    """A TOML section's values, without the file and line that each came from."""
    if isinstance(value, dict):
        return {name: given.value for name, given in value.items()}
    return value
