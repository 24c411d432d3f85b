"""The HTTP API."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from upcard.host.limits import client_at, counted_as
from upcard.host.offerings import Offerings
from upcard.host.room import Room
from upcard.net.http import metrics
from upcard.net.http.fields import fields_of, read_agreeing
from upcard.net.http.problems import problem
from upcard.net.http.routes import LOOKUPS, QUESTIONS, Route
from upcard.net.http.streams import Streams
from upcard.net.openapi import document
from upcard.net.peers import connection_of
from upcard.net.senders import client_of, is_own_site, may_read_metrics
from upcard.net.settings import ServerSettings
from upcard_protocol.settings.model import Given, Settings, plain_name

T = TypeVar("T")

LONGEST_BODY = 64 * 1024
LONGEST_READ_AT_ONCE = 500
OPEN_TO_ANY_SITE = frozenset({*QUESTIONS, "/openapi.json", "/healthz"})
_NO_OFFERINGS = Offerings()  # The host's own games and bets are kept from other sites' pages.


def routes(room: Room, settings: ServerSettings) -> list[web.RouteDef]:
    described = document.describe()
    for_own_site, for_other_sites = (
        json.dumps(document.with_offerings(described, each), indent=1)
        for each in (room.offerings, _NO_OFFERINGS)
    )
    registry = metrics.registry(room)

    async def describe(request: web.Request) -> web.Response:
        text = for_own_site if is_own_site(request, settings) else for_other_sites
        return web.json_response(text=text, headers={"Vary": "Origin"})

    async def health(request: web.Request) -> web.Response:
        if room.analyst.ready:
            return web.json_response({"status": "ok"})
        if room.analyst.failed:
            return problem(503, "the analyser failed to start; the server's log says why")
        return problem(503, "the analyser is still warming up", retry=1)

    async def show_metrics(request: web.Request) -> web.Response:
        if not may_read_metrics(request, settings):
            return problem(403, "only the server's machine and its metrics_addresses may read this")
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(registry), headers=headers)

    def rate_limited(handler: Handler) -> Handler:
        async def limited(request: web.Request) -> web.StreamResponse:
            if room.queries.take(counted_as(client_of(request, settings), settings.room)):
                return await handler(request)
            cause = f"an address may ask {settings.room.queries_per_minute} times a minute"
            return problem(429, cause, retry=room.queries.wait)

        return limited

    table = [web.get("/openapi.json", describe), web.get("/healthz", health)]
    table.append(web.get("/metrics", rate_limited(show_metrics)))
    for path, route in QUESTIONS.items():
        handler = rate_limited(partial(_ask, room, settings, route))
        table += [web.get(path, handler), web.post(path, handler)]
    streams = Streams(room.store)
    for path, route in LOOKUPS.items():
        table.append(web.get(path, rate_limited(partial(_look_up, room, streams, route))))
    return table


async def _ask(
    room: Room, settings: ServerSettings, route: Route, request: web.Request
) -> web.Response:
    offerings = room.offerings if is_own_site(request, settings) else _NO_OFFERINGS
    respond = _responder(route, await fields_of(request, route.asks), offerings)
    client = client_at(client_of(request, settings))
    if route.only_words:
        ask = partial(room.analyst.wordings.work_out, client, respond)
    else:
        ask = partial(room.analyst.queries.work_out, client, respond, one_hand=route.one_hand)
    media_type, text = await _unless_abandoned(request, ask)
    return web.Response(text=text, content_type=media_type)


def _responder(
    route: Route, fields: list[Given], offerings: Offerings
) -> Callable[[], tuple[str, str]]:
    """A chart or a long list takes a while to read, so it is read in its turn, off the loop."""

    def read() -> Settings:
        resolved = list(map(offerings.resolve, fields))
        return read_agreeing(route.asks, resolved, route.read or route.asks.read)

    length = sum(len(field.name) + len(str(field.value)) for field in fields)
    names = (route.asks.spellings().get(plain_name(field.name)) for field in fields)
    if length > LONGEST_READ_AT_ONCE or "chart" in names:
        return lambda: route.respond(read())
    return partial(route.respond, read())


async def _unless_abandoned(request: web.Request, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Cancels the work, and the request with it, if the client hangs up."""
    closed = connection_of(request).closed
    task = asyncio.create_task(work())

    def cancel(_: object) -> None:
        task.cancel()

    closed.add_done_callback(cancel)
    try:
        return await task
    finally:
        closed.remove_done_callback(cancel)


async def _look_up(
    room: Room, streams: Streams, route: Route, request: web.Request
) -> web.StreamResponse:
    lookup = read_agreeing(route.asks, await fields_of(request, route.asks), route.asks.read)
    answer = await route.answer(lookup, room, **request.match_info)
    if route.streams:
        return await streams.send(request, answer)
    media_type, text = route.written(lookup, answer)
    following = getattr(answer, "next", None)
    headers = {"Link": f'<{following}>; rel="next"'} if following else None
    return web.Response(text=text, content_type=media_type, headers=headers)
