"""The HTTP API."""

import json
from functools import partial

from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from upcard.host.analyst import Analyst
from upcard.host.questions import QUESTIONS, Question
from upcard.net import openapi
from upcard.net.problems import problem
from upcard_protocol.settings import Given, SettingError, plain_name

LONGEST_BODY = 64 * 1024

_JSON_OBJECT = TypeAdapter(dict[str, object])
_WELCOME = """\
This is an Upcard blackjack server.

Play:      a WebSocket at /ws, or netcat at the TCP port. Send help.
Analyse:   /split-ev?pair=8&upcard=T, /hand-ev?hand=T,6&upcard=T,
           /round-ev, /removal, /strategy?format=html
Reference: /openapi.json
"""


def routes(analyst: Analyst) -> list[web.RouteDef]:
    description = json.dumps(openapi.describe(QUESTIONS), indent=1)

    async def welcome(request: web.Request) -> web.Response:
        return web.Response(text=_WELCOME)

    async def describe(request: web.Request) -> web.Response:
        return web.json_response(text=description)

    async def health(request: web.Request) -> web.Response:
        if analyst.ready:
            return web.json_response({"status": "ok"})
        return problem(503, "the analyser is still warming up", retry=True)

    table = [web.get("/", welcome), web.get("/openapi.json", describe), web.get("/healthz", health)]
    for path, kind in QUESTIONS.items():
        handler = partial(_ask, analyst, kind)
        table += [web.get(path, handler), web.post(path, handler)]
    return table


async def _ask(analyst: Analyst, kind: type[Question], request: web.Request) -> web.Response:
    question = kind.read(await _fields(kind, request))
    media_type, text = await analyst.queries.work_out(question.respond)
    return web.Response(text=text, content_type=media_type)


async def _fields(kind: type[Question], request: web.Request) -> list[Given]:
    pairs: list[tuple[str, object]] = list(request.query.items())
    if request.method == "POST":
        pairs += [
            (name, value) for name, value in (await _body(request)).items() if value is not None
        ]
    seen = set()
    for name, _ in pairs:
        meant = kind.spellings().get(plain_name(name), name)
        if meant in seen:
            raise SettingError(name, "it is given twice")
        seen.add(meant)
    return [Given(name, value) for name, value in pairs]


async def _body(request: web.Request) -> dict[str, object]:
    try:
        return _JSON_OBJECT.validate_json(await request.read())
    except (web.RequestPayloadError, ConnectionError):
        raise web.HTTPBadRequest(text="the body is cut short, or not encoded as it says") from None
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise web.HTTPBadRequest(
            text=f"the body must be a JSON object of fields: {cause}"
        ) from None
