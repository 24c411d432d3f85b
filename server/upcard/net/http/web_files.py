"""The browser's files, from memory."""

from functools import partial
from hashlib import sha256
from importlib.resources.abc import Traversable

from aiohttp import web

PAGES = ("/", "/room", "/calculator", "/chart", "/drills", "/planner", "/designer", "/reference")
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # Ask each time, so that an upgrade never mixes old and new.
    "Vary": "Accept-Encoding",
}


def routes(folder: Traversable, path: str = "/web") -> list[web.RouteDef]:
    table = []
    for file in folder.iterdir():
        if file.is_dir():
            table += routes(file, f"{path}/{file.name}")
        elif media_type := _TYPES.get(file.name.rpartition(".")[2]):
            body = file.read_bytes()
            handler = partial(_send, body, media_type, sha256(body).hexdigest()[:16])
            paths = PAGES if file.name == "index.html" else [f"{path}/{file.name}"]
            table += [web.get(each, handler) for each in paths]
    return table


async def _send(body: bytes, media_type: str, version: str, request: web.Request) -> web.Response:
    headers = _HEADERS | {"ETag": f'"{version}"'}
    if any(tag.value == version for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    response = web.Response(body=body, content_type=media_type, charset="utf-8", headers=headers)
    response.enable_compression()
    return response
