import socket
import ssl
import sys
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from tests.support.certificate import make_certificate
from tests.support.server import Server, frames_to_end, needs, read_to_end, run, upcard
from tests.support.talk import Talk

pytestmark = needs("openssl")

SCRIPT = "set seed=1 no_insurance\n" + "1 stand help\n" * 500 + "set decks=1\nev"


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    home = tmp_path_factory.mktemp("tls")
    certificate, key = make_certificate(home)
    flags = (f"--tls-certificate=~/{certificate.name}", f"--tls-key=~/{key.name}")
    with Server(*flags, env={"HOME": str(home)}) as server:
        server.context = lambda: ssl.create_default_context(cafile=certificate)
        yield server


def talk_and_end_input(server, version, ending):
    """By hand, as Python's TLS sockets cannot read once they have ended their output."""
    context = server.context()
    context.maximum_version = version
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    tls = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
    with server.socket() as client:
        greeting = b""
        while not greeting.endswith(b"bet?\n"):
            try:
                greeting += tls.read(1 << 16)  # The first read does the handshake.
            except ssl.SSLWantReadError:
                client.sendall(outgoing.read())
                incoming.write(client.recv(1 << 16))
        tls.write(SCRIPT.encode())
        if "close_notify" in ending:
            with suppress(ssl.SSLWantReadError):
                tls.unwrap()
        client.sendall(outgoing.read())
        if "FIN" in ending:
            client.shutdown(socket.SHUT_WR)
        incoming.write(b"".join(iter(lambda: client.recv(1 << 16), b"")))
    heard = [greeting]
    with suppress(ssl.SSLZeroReturnError):  # Any end but the server's close_notify is an error.
        while text := tls.read(1 << 16):
            heard.append(text)
    return b"".join(heard).decode()


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
@pytest.mark.parametrize("ending", ["close_notify", "FIN", "close_notify, FIN"])
@pytest.mark.long
def test_replies_still_come_after_the_end_of_input(secure, version, ending):
    talk = Talk()
    expected = talk.opening + talk.say(SCRIPT.removesuffix("ev"))
    lines = talk_and_end_input(secure, version, ending).splitlines()
    assert lines[:-4] == expected
    assert [line.split()[0] for line in lines[-4:]] == ["ev", "bet?", "report", "bye"]


@pytest.mark.long
def test_a_client_that_falls_behind_loses_nothing(secure):
    with secure.context().wrap_socket(secure.socket(), server_hostname="127.0.0.1") as client:
        for part in (b"he", b"lp\n", b"help\n" * 10_000, b"quit\n"):
            client.sendall(part)
        assert read_to_end(client).count("bet?") == 10_002


@pytest.mark.long
def test_a_secure_websocket_closes_normally(secure):
    with connect(secure.ws_url.replace("ws:", "wss:"), ssl=secure.context()) as client:
        client.send("help\n" * 1000 + "quit")
        assert "".join(frames_to_end(client)).count("bet?") == 1001
    assert client.close_code == 1000


def test_the_health_check_passes_under_tls_and_ignores_a_proxy(secure):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        unused = closed.getsockname()[1]
        proxy = f"http://127.0.0.1:{unused}"

        def check(port):
            env = {"UPCARD_HTTP_PORT": str(port), "http_proxy": proxy, "https_proxy": proxy}
            return run(sys.executable, "-m", "upcard.net.health_check", env=env)

        while "warming up" in (done := check(secure.http_port)).stderr:
            pass
        assert (done.returncode, done.stderr) == (0, "")
        assert check(unused).returncode == 1


@pytest.mark.long
def test_a_key_in_no_users_home_gets_one_line():
    done = upcard("serve", "--tls-certificate=c.pem", "--tls-key=~nosuchuser/k.pem")
    assert "no such user" in done.stderr and len(done.stderr.splitlines()) == 1
