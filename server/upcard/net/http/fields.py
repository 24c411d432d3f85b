"""A request's fields, from its query string and its JSON body.

They have no order, so none wins over another: all that is said of one setting must agree.
"""

import asyncio
import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from upcard_protocol.settings.model import Given, SettingError, Settings, Undo, plain_name
from upcard_protocol.settings.values import quoted

S = TypeVar("S", bound=Settings)

BODY_SECONDS = 30
MOST_WAYS = 5  # Each way of writing a setting's value costs one reading of the request.
CARD_LISTS = ("hand", "first", "second")  # Each may be text or a list.

_JSON_OBJECT = TypeAdapter(dict[str, object])
# What one item of a list looks like.
_ITEM = r"[^,\s]+"
_ITEM_OF = {
    "compare": "[^;]+",
    "counts": "[^;]+",
    **dict.fromkeys(CARD_LISTS, "(?i)(10|11|.)[cdhs]?"),
}


async def fields_of(request: web.Request, kind: type[Settings]) -> list[Given]:
    fields = list(_query_fields(request, kind))
    if request.method == "POST":
        fields += (field for field in await _body_fields(request) if field.value is not None)
    return fields


def read_agreeing(
    kind: type[Settings], fields: Sequence[Given], read: Callable[[Sequence[Given]], S]
) -> S:
    """Reads them once with each way of writing a setting last. The result must be the same."""
    repeated = _repeated(kind, fields)

    def read_way(at: int) -> S:
        last = (Given(name, ways[at % len(ways)].value) for name, ways in repeated.items())
        return read([*fields, *last])

    first = read_way(0)
    for at in range(1, max(map(len, repeated.values()), default=0)):
        other = read_way(at)
        for name, ways in repeated.items():
            if other.flat()[name] != first.flat()[name]:
                both = " and ".join(map(_as_written, (ways[0], ways[at % len(ways)])))
                raise SettingError(name, f"it is given twice, and {both} contradict each other")
    return first


@cache
def lists_of(kind: type[Settings]) -> frozenset[str]:
    """The names of the fields that take a list."""
    fields = kind.json_schema()["properties"]
    return frozenset(
        name
        for name, schema in fields.items()
        if name in CARD_LISTS or any("items" in each for each in schema.get("anyOf", [schema]))
    )


def _repeated(kind: type[Settings], fields: Sequence[Given]) -> dict[str, list[Given]]:
    """Each setting whose value is written in several ways, and those ways in a fixed order."""
    ways: dict[str, dict[str, Given]] = {}
    for field in fields:
        for name, given in kind.resolve(field):
            ways.setdefault(name, {})[repr(given.value)] = given
            if len(ways[name]) > MOST_WAYS:
                raise SettingError(name, f"it is given over {MOST_WAYS} times; give it once")
    return {
        name: [given for _, given in sorted(each.items())]
        for name, each in sorted(ways.items())
        if len(each) > 1
    }


def _as_written(given: Given) -> str:
    value = f"not {given.value.choice}" if isinstance(given.value, Undo) else given.value
    return f"{quoted(value)} from {given.name}"


def _query_fields(request: web.Request, kind: type[Settings]) -> Iterator[Given]:
    """Many clients send a list by repeating its key, with one item each time."""
    for key in dict.fromkeys(request.query):
        values = request.query.getall(key)
        name = kind.spellings().get(plain_name(key), "")
        single = all(re.fullmatch(_ITEM_OF.get(name, _ITEM), value.strip()) for value in values)
        if len(values) > 1 and single and name in lists_of(kind):
            # Two equal cards or counts are two items, but a bonus is paid only once.
            yield Given(key, list(dict.fromkeys(values) if name == "bonuses" else values))
        else:
            yield from (Given(key, value) for value in values)


async def _body_fields(request: web.Request) -> list[Given]:
    try:
        body = await asyncio.wait_for(request.read(), BODY_SECONDS)
        _JSON_OBJECT.validate_json(body)  # It is stricter than `json`, but hides a repeated key.
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=f"the body took over {BODY_SECONDS} seconds") from None
    except (web.RequestPayloadError, ConnectionError):
        raise web.HTTPBadRequest(text="the body is cut short, or not encoded as it says") from None
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise web.HTTPBadRequest(
            text=f"the body must be a JSON object of fields: {cause}"
        ) from None
    fields = json.loads(body, object_pairs_hook=_JsonObject).pairs
    for name, value in fields:
        for key, each in value.pairs if isinstance(value, _JsonObject) else ():
            if each != value[key]:
                raise SettingError(name, f"{quoted(key)} has two values; give only one")
    # A list of bonuses only changes the game's, so an empty one must be put in words.
    return [
        Given(name, "none" if plain_name(name) == "bonuses" and value in ([], ["none"]) else value)
        for name, value in fields
    ]


class _JsonObject(dict[str, Any]):
    """It keeps the pairs of a repeated key too."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs
