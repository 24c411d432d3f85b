"""`/openapi.json`, made from the models that read the queries and write the answers."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from upcard.host.questions import Question
from upcard.net.problems import PROBLEM_TYPE, Problem

Json = dict[str, Any]


def describe(questions: Mapping[str, type[Question]]) -> Json:
    answers = {kind: get_type_hints(kind.answer)["return"] for kind in questions.values()}
    _, definitions = models_json_schema(
        [(model, "serialization") for model in (Problem, *answers.values())],
        ref_template="#/components/schemas/{model}",
    )
    paths = {path: _operations(path, kind, answers[kind]) for path, kind in questions.items()}
    paths["/healthz"] = {
        "get": {
            "summary": "Whether queries are being answered.",
            "responses": {"200": {"description": "They are."}, "503": _problem("Warming up.")},
        }
    }
    paths["/ws"] = {
        "get": {
            "summary": "The game's text protocol, on a WebSocket.",
            "parameters": [{"name": "table", "in": "query", "schema": {"type": "string"}}],
            "responses": {"101": {"description": "Seated."}, "403": _problem("A foreign Origin.")},
        }
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Upcard", "version": version("upcard")},
        "paths": paths,
        "components": {"schemas": definitions["$defs"]},
    }


def _operations(path: str, kind: type[Question], answer: type[BaseModel]) -> Json:
    fields = kind.model_json_schema(by_alias=False)
    for name, shorthand in kind.shorthands.items():
        fields["properties"][name] = {"type": "string", "description": shorthand.description}
    required = fields.get("required", [])
    # Required fields first. Lists go in one parameter, with commas.
    parameters = [
        {"name": name, "in": "query", "required": name in required, "explode": False}
        | {"description": schema["description"], "schema": schema}
        for name, schema in sorted(fields["properties"].items(), key=lambda f: f[0] not in required)
    ]
    shared = {
        "summary": fields["description"],
        "responses": {
            "200": {
                "description": "The answer.",
                "content": _content("application/json", answer) | {t: {} for t in kind.other_types},
            },
            "400": _problem("The body is not a JSON object."),
            "422": _problem("A field is wrong, or the question has no exact answer."),
            "503": _problem("The queue is full. See Retry-After."),
        },
    }
    body = {"required": True, "content": {"application/json": {"schema": fields}}}
    name = path.strip("/").replace("-", "_")
    return {
        "get": shared | {"operationId": f"get_{name}", "parameters": parameters},
        "post": shared | {"operationId": f"post_{name}", "requestBody": body},
    }


def _problem(description: str) -> Json:
    return {"description": description, "content": _content(PROBLEM_TYPE, Problem)}


def _content(media_type: str, model: type[BaseModel]) -> Json:
    return {media_type: {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}}}
