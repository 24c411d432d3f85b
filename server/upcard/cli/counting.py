"""A counting system, from its name or its file and the flags that go over it."""

import json
from typing import Annotated

from pydantic import PlainValidator

from upcard.cli.local import Text
from upcard.cli.sources import from_toml, read_text
from upcard_protocol.counts import COUNTS, Count, Ramp, Threshold
from upcard_protocol.index_plays import ILLUSTRIOUS_18
from upcard_protocol.mistake import Mistake
from upcard_protocol.settings import Given, SettingError, Settings, plain_name, setting
from upcard_protocol.values import nearest, optional, quoted

_NAMED_INDICES = {"illustrious-18": ILLUSTRIOUS_18, "none": {}}


def is_a_count(name: str) -> bool:
    return _spelt(name) in COUNTS or name.lower().endswith(".toml")


class CountSettings(Settings):
    count: Text = setting("", f"{', '.join(COUNTS)}, or a TOML file of tags.")
    ramp: Annotated[Ramp | None, optional(PlainValidator(Ramp.read))] = setting(
        None, "Bets as COUNT:UNITS steps, such as 2:4,3:8; or flat.", "ramp", "bet_ramp"
    )
    sit_out_below: Threshold = setting(None, "Pass at any lower count.")
    indices: Text = setting("", "A file of index plays, or illustrious-18.")
    insure_at: Threshold = setting(None, "Insure at this count, or a higher one.")

    def system(self, name: str = "") -> Count | None:
        """`name` stands in for the `count` setting."""
        own = {key: getattr(self, key) for key in CountSettings.model_fields if key != "count"}
        own = {key: value for key, value in own.items() if value not in (None, "")}
        if not (name := name or self.count):
            if own:
                raise SettingError(next(iter(own)), "it needs a count; add --count hi-lo")
            return None
        givens = [
            *_described(name),
            *(Given(k, own[k]) for k in own.keys() & {"ramp", "sit_out_below"}),
        ]
        system = Count.read([*givens, *_indices(self.indices)])
        if self.insure_at is None:
            return system
        return system.model_copy(
            update={"indices": system.indices._replace(insurance=self.insure_at)}
        )


def _spelt(name: str) -> str:
    squeezed = {known.replace("-", ""): known for known in (*COUNTS, *_NAMED_INDICES)}
    return squeezed.get(plain_name(name).replace("_", ""), name)


def _described(name: str) -> list[Given]:
    if _spelt(name) in COUNTS:
        return [Given(*pair) for pair in COUNTS[_spelt(name)].items()]
    if "." not in name and "/" not in name:
        cause = f"{quoted(name)} is not one of {', '.join(COUNTS)}, or a file"
        raise SettingError("count", f"{cause}; the nearest is {nearest(name, COUNTS)}")
    givens = [given._replace(value=_plain(given.value)) for given in from_toml(name)]
    if not any(plain_name(given.name) == "tags" for given in givens):
        raise SettingError("tags", "they are missing; write tags = [...], ace to ten", name)
    return givens


def _indices(name: str) -> list[Given]:
    if not name:
        return []
    if _spelt(name) in _NAMED_INDICES:
        return [Given("indices", _NAMED_INDICES[_spelt(name)])]
    if not name.lower().endswith(".json"):
        values = {given.name: _plain(given.value) for given in from_toml(name)}
    else:
        try:
            values = dict(json.loads(read_text(name)))
        except (json.JSONDecodeError, TypeError) as error:
            raise Mistake(f"{name}: this is not a JSON object: {error}") from None
    headed = [value for key, value in values.items() if plain_name(key) == "indices"]
    return [Given("indices", headed[0] if headed else values, name)]


def _plain(value: object) -> object:
    """A TOML section, without the places of its values."""
    if isinstance(value, dict):
        return {name: given.value for name, given in value.items()}
    return value
