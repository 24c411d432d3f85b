"""`/openapi.json`, made from the models that read the queries and write the answers."""

import re
from dataclasses import asdict
from importlib.metadata import version
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from upcard.host.offerings import Offerings
from upcard.net.http.fields import CARD_LISTS, lists_of
from upcard.net.http.problems import PROBLEM_TYPE, Problem
from upcard.net.http.routes import LOOKUPS, QUESTIONS, Route
from upcard.net.openapi import examples
from upcard.net.openapi.described_counts import described_counts
from upcard.net.openapi.rules_form import rules_form
from upcard.studies.plan.question import PlanQuestion
from upcard_protocol.rules.house_rules import house_rules
from upcard_protocol.rules.moves import WORDING
from upcard_protocol.rules.offers import OFFERS
from upcard_protocol.rules.rules import RULE_NAMES
from upcard_protocol.settings.model import Settings

Json = dict[str, Any]


def describe() -> Json:
    routes = QUESTIONS | LOOKUPS
    _, definitions = models_json_schema(
        [(model, "serialization") for model in (Problem, *map(_answer_of, routes.values()))],
        ref_template="#/components/schemas/{model}",
    )
    paths = {path: _operations(path, route) for path, route in routes.items()}
    paths["/healthz"] = {
        "get": {
            "summary": "Whether queries are being answered.",
            "responses": {
                "200": {"description": "They are."},
                "503": _problem("The analyser is warming up, or has failed to."),
            },
        }
    }
    paths["/metrics"] = {
        "get": {
            "summary": "The server's counters, for Prometheus.",
            "responses": {
                "200": {"description": "Text.", "content": {"text/plain": {}}},
                "403": _problem("It is not open to this address."),
            },
        }
    }
    paths["/ws"] = {
        "get": {
            "summary": "The game's text protocol, on a WebSocket.",
            "parameters": [{"name": "table", "in": "query", "schema": {"type": "string"}}],
            "responses": {"101": {"description": "Seated."}, "403": _problem("A foreign Origin.")},
        }
    }
    for path, operations in paths.items():
        query = path in routes and routes[path].example
        operations["get"]["x-example"] = f"{path}?{query}" if query else path
        if answer := examples.ANSWERS.get(path):
            content = operations["get"]["responses"]["200"]["content"]
            content["application/json"]["example"] = answer.model_dump(mode="json")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Upcard", "version": version("upcard")},
        "paths": paths,
        "components": {"schemas": definitions["$defs"]},
        "x-house-rules": [rule._asdict() for rule in house_rules()],
        "x-counts": described_counts(),
        "x-moves": {move: wording._asdict() for move, wording in WORDING.items()},
        "x-offers": {offer.word: asdict(offer) for offer in OFFERS.values()},
    }


def with_offerings(described: Json, offerings: Offerings) -> Json:
    """The whole document. Only this part of it depends on who asks."""
    return described | {"x-rules-form": rules_form(offerings).model_dump()}


def _answer_of(route: Route) -> Any:
    return route.streams or get_type_hints(route.answer)["return"]


def _fields_of(kind: type[Settings]) -> Json:
    """No field has a `default`, which a generated client would send as if its user had chosen it.

    A rule's default is its game's. Any other field's is shown to people, as `x-default`.
    """
    fields = kind.json_schema()
    properties = fields["properties"]
    for name, schema in properties.items():
        default = schema.pop("default", None)
        if name in RULE_NAMES:
            schema["x-set-by-game"] = True
            if name in lists_of(kind):
                # A query string has no way to write an empty list.
                schema["minItems"] = 1
                schema["description"] += " To have none, give the one item none."
        elif default is not None:
            schema["x-default"] = default
        if name in CARD_LISTS:
            text = {"type": schema.pop("type")}
            schema["anyOf"] = [text, {"type": "array", "items": text}]
    required = fields.setdefault("required", [])
    if kind is PlanQuestion and properties["bankroll"].pop("x-default", None) is not None:
        required.append("bankroll")  # Its default is a table's, and too small for any plan.
    return fields


def _operations(path: str, route: Route) -> Json:
    fields = _fields_of(route.asks)
    required = fields["required"]
    # Required fields come first. A list goes in one parameter, with commas.
    parameters = [
        {"name": name, "in": "query", "required": name in required, "explode": False}
        | {"description": schema["description"], "schema": schema}
        for name, schema in sorted(fields["properties"].items(), key=lambda f: f[0] not in required)
    ]
    responses = {
        "200": {
            "description": "The answer.",
            "content": _content("application/json", _answer_of(route))
            | {t: {} for t in route.other_types},
        },
        "422": _problem("A field is wrong, or the question has no exact answer."),
        "429": _problem("This address has asked too much. See Retry-After."),
        "503": _problem("The queue is full, or the database is down. See Retry-After."),
    }
    if "{name}" in path:
        player = {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
        parameters.insert(0, player | {"description": "The player, in any letter case."})
    responses |= {str(status): _problem(cause) for status, cause in route.refusals.items()}
    name = "_".join(re.findall(r"\w+", path))
    shared = {"summary": fields["description"], "responses": responses}
    shared["x-spellings"] = dict(route.asks.spellings())
    operations = {"get": shared | {"operationId": f"get_{name}", "parameters": parameters}}
    if path in QUESTIONS:
        responses["400"] = _problem("The body is not a JSON object.")
        body = {"required": True, "content": {"application/json": {"schema": fields}}}
        operations["post"] = shared | {"operationId": f"post_{name}", "requestBody": body}
    return operations


def _problem(description: str) -> Json:
    return {"description": description, "content": _content(PROBLEM_TYPE, Problem)}


def _content(media_type: str, model: type[BaseModel]) -> Json:
    return {media_type: {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}}}
