"""Who sent an HTTP request, when a proxy may stand between.

A forwarded request never gets the privileges of the proxy's address, or of loopback. No header is
believed unless a trusted proxy wrote it.
"""

import re
from ipaddress import ip_address

from aiohttp import web

from upcard.host.limits import is_among
from upcard.net.settings import ServerSettings

UNKNOWN_HOST = "0.0.0.0"  # It stands for every client whose address cannot be told.

# Forwarded, X-Forwarded-*, Via, X-Real-IP, CF-Connecting-IP and the like.
_PROXY_HEADER = re.compile(r"forwarded|^via$|-ip$|^x-envoy-|^cdn-loop$", re.IGNORECASE)


def unmapped(host: str) -> str:
    """A socket that takes both families gives an IPv4 client as `::ffff:192.0.2.1`."""
    return str(getattr(ip_address(host), "ipv4_mapped", None) or host)


def is_forwarded(request: web.Request) -> bool:
    return any(map(_PROXY_HEADER.search, request.headers))


def client_of(request: web.Request, settings: ServerSettings) -> str:
    """Whose limits it comes under. An unknown sender shares those of her proxy, if it has any."""
    sender = _sender_of(request, settings)
    peer = _peer_of(request)
    if sender == UNKNOWN_HOST and not is_among(peer, settings.room.exempt_addresses):
        return peer
    return sender


def is_own_site(request: web.Request, settings: ServerSettings) -> bool:
    """Bots send no Origin. A browser's must be this server, or one that the host allows."""
    origin = request.headers.get("Origin", "").lower()
    allowed = (each.lower().rstrip("/") for each in settings.allowed_origins)
    return not origin or origin.partition("://")[2] == request.host.lower() or origin in allowed


def may_read_metrics(request: web.Request, settings: ServerSettings) -> bool:
    peer = _peer_of(request)
    if not is_forwarded(request) and (ip_address(peer).is_loopback or peer == settings.host):
        return True
    return is_among(_sender_of(request, settings), settings.metrics_addresses)


def _peer_of(request: web.Request) -> str:
    return unmapped(request.remote or UNKNOWN_HOST)


def _sender_of(request: web.Request, settings: ServerSettings) -> str:
    """Each proxy adds its peer on the right. Only what trusted proxies have added is believed."""
    sender = peer = _peer_of(request)
    if not is_forwarded(request):
        return peer
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    try:
        while is_among(sender, settings.trusted_proxies) and hops and hops[-1]:
            sender = unmapped(hops.pop().strip())
    except ValueError:
        raise web.HTTPBadRequest(text="X-Forwarded-For must list bare IP addresses") from None
    return UNKNOWN_HOST if sender == peer or ip_address(sender).is_loopback else sender
