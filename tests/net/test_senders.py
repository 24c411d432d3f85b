"""Whose limits a request comes under, and who may read the metrics."""

import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.server import PATIENCE, Server, read_until, run

PROXY_HEADERS = [
    "X-Forwarded-For",
    "Forwarded",
    "x-real-ip",
    "X-Forwarded-Proto",
    "Via",
    "CF-Connecting-IP",
    "True-Client-IP",
]


def status(server, path, headers=None, source="127.0.0.1"):
    host = "::1" if ":" in source else "127.0.0.1"
    with closing(HTTPConnection(host, server.http_port, PATIENCE, (source, 0))) as client:
        client.request("GET", path, headers=headers or {})
        return client.getresponse().status


def takes_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("header", PROXY_HEADERS)
def test_metrics_are_closed_to_a_forwarded_request(server, header):
    assert status(server, "/metrics") == 200
    assert [status(server, "/metrics", {header: each}) for each in ("127.0.0.1", "")] == [403] * 2


@pytest.mark.long
def test_forwarded_requests_share_one_allowance_whatever_they_claim():
    with Server("--queries-per-minute", 1, "--connections-per-address", 2) as server:
        assert status(server, "/tables", {"X-Forwarded-For": "192.0.2.1"}) == 200
        for header in PROXY_HEADERS:
            for claim in ("192.0.2.2", "127.0.0.1", "junk"):
                assert status(server, "/tables", {header: claim}) == 429
        assert [status(server, "/tables") for _ in range(3)] == [200] * 3


@pytest.mark.long
def test_forwarded_connections_of_each_kind_are_counted():
    with Server("--connections-per-address", 1) as server:
        with server.websocket(additional_headers={"X-Real-IP": "192.0.2.1"}) as first:
            assert "too_many" not in first.recv()
            with server.websocket(additional_headers={"Forwarded": "for=192.0.2.2"}) as second:
                assert "too_many_connections" in second.recv()
        with closing(HTTPConnection("127.0.0.1", server.http_port)) as holder:
            holder.request("GET", "/tables", headers={"Via": "1.1 proxy"})
            assert holder.getresponse().status == 200
            assert status(server, "/tables", {"X-Forwarded-For": "192.0.2.3"}) == 429
            assert status(server, "/tables") == 200


def test_only_a_trusted_proxy_names_a_client_and_never_as_loopback():
    flags = "--trusted-proxies", "127.0.0.1", "--metrics-addresses", "192.0.2.0/24"
    with Server(*flags, "--queries-per-minute", 1) as server:
        scraper = {"X-Forwarded-For": "192.0.2.1"}
        assert status(server, "/metrics", scraper) == 200
        assert status(server, "/metrics", scraper, source="127.0.0.2") == 403
        assert status(server, "/metrics", {"X-Forwarded-For": "192.0.2.1, 198.51.100.1"}) == 403
        assert status(server, "/metrics") == 200
        for claim in ("127.0.0.9", "::1", "::ffff:127.0.0.1"):
            assert status(server, "/tables", {"X-Forwarded-For": claim}) == 429
        assert status(server, "/tables", {"X-Real-IP": "192.0.2.7"}) == 429


@pytest.mark.long
def test_a_header_gives_no_second_allowance_and_no_metrics():
    with Server("--exempt-addresses", "", "--queries-per-minute", 1) as server:
        assert status(server, "/metrics", {"X-Forwarded-For": "192.0.2.1"}) == 403
        assert status(server, "/tables") == 429


@pytest.mark.skipif(not takes_ipv6(), reason="needs IPv6")
@pytest.mark.long
def test_every_ipv6_address_takes_ipv4_too(tmp_path):
    config = tmp_path / "room.toml"
    config.write_text("host = '::'\ndatabase = 'room.db'\n[tables.own]\nport = 0\n")
    flags = "--exempt-addresses", "127.0.0.1", "--queries-per-minute", 1
    with Server("--config", config, *flags) as server:
        server.wait_until_healthy()
        env = {"UPCARD_HTTP_PORT": str(server.http_port), "UPCARD_HOST": "::"}
        assert run(sys.executable, "-m", "upcard.net.health_check", env=env).returncode == 0
        own = next(each for each in server.http("/tables").json["tables"] if each["name"] == "own")
        for host in ("127.0.0.1", "::1"):
            for port in (server.tcp_port, own["port"]):
                with socket.create_connection((host, port), PATIENCE) as client:
                    assert read_until(client, "\n").startswith("hello upcard")
        for source in ("127.0.0.2", "127.0.0.3", "::1"):
            assert [status(server, "/metrics", source=source) for _ in range(2)] == [200, 429]
        assert [status(server, "/metrics") for _ in range(2)] == [200, 200]
