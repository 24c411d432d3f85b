"""Real processes, and real sockets to them."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect

BIN = Path(sys.executable).parent
UPCARD = str(BIN / "upcard")
FREE_PORTS = ["--tcp-port", "0", "--http-port", "0"]
PATIENCE = 30


def environment(**extra):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("UPCARD_")}
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return clean | {"PATH": path, "COLUMNS": "100", "UPCARD_LOG_LEVEL": "warning"} | extra


def run(*command, env=None, timeout=100, **options):
    """Any test may be a kernel's first, so only one with a cache of its own hears of compiling."""
    done = subprocess.run(
        list(map(str, command)),
        env=environment(**env or {}),
        capture_output=True,
        text=True,
        timeout=timeout,
        **options,
    )
    if "NUMBA_CACHE_DIR" not in (env or {}):
        done.stderr = re.sub(r"(?m)^# Compiling .*\n", "", done.stderr)
    return done


def needs(*programs):
    """Skips a test on a machine without these programs, but never in CI."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {missing}")


def upcard(*arguments, **options):
    return run(UPCARD, *arguments, **options)


class Server:
    def __init__(self, *flags, command=(UPCARD,), env=None, cwd=None, logs=False):
        """Unless it `logs`, any word on its standard error fails the test."""
        self._logs = logs
        # Two servers cannot share the default database.
        own_data = {"XDG_DATA_HOME": tempfile.mkdtemp(dir=os.environ.get("XDG_DATA_HOME"))}
        self.process = subprocess.Popen(
            [*command, "serve", *FREE_PORTS, *map(str, flags)],
            env=environment(**own_data | (env or {})),
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.banner += line
        self.tcp_port = int(re.search(r"play .* (\d+)", self.banner)[1])
        self.http_port = int(re.search(r":(\d+)/ws", self.banner)[1])
        self.tcp_url = f"tcp://127.0.0.1:{self.tcp_port}"
        self.ws_url = f"ws://127.0.0.1:{self.http_port}/ws"
        self.http_url = f"http://127.0.0.1:{self.http_port}"

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        try:
            _, self.log = self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        assert "Traceback" not in self.log if self._logs else self.log == "", self.log

    def wait_until_healthy(self):
        while self.http("/healthz").status != 200:
            time.sleep(0.1)

    def http(self, path, query=None, body=None, method=None, headers=None):
        address = self.http_url + path + (f"?{urlencode(query)}" if query else "")
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(address, data, headers or {}, method=method)
        try:
            response = urllib.request.urlopen(request, timeout=100)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode()
        if "json" in response.headers.get("Content-Type", ""):
            response.json = json.loads(response.text)
        return response

    def socket(self):
        return socket.create_connection(("127.0.0.1", self.tcp_port), timeout=PATIENCE)

    def websocket(self, query="", **options):
        return connect(self.ws_url + query, **options)

    def over_tcp(self, data):
        """All that the dealer says to a client who sends this and then ends her input."""
        with self.socket() as client:
            client.sendall(data.encode() if isinstance(data, str) else data)
            client.shutdown(socket.SHUT_WR)
            return read_to_end(client)

    def over_websocket(self, *messages):
        with self.websocket() as client:
            for message in messages:
                client.send(message)
            return "".join(frames_to_end(client))

    def register(self, name):
        """Her secret."""
        return re.search(r"token \S+ (\S+)", self.over_tcp(f"register {name}"))[1]

    def memory(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024


def open_raw_websocket(port):
    """A socket past the handshake, which reads nothing and answers no ping unless it is told to."""
    client = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
    client.sendall(
        b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


def read_to_end(client):
    return b"".join(iter(lambda: client.recv(1 << 16), b"")).decode("ascii")


def read_until(client, ending):
    text = ""
    while not text.endswith(ending):
        data = client.recv(1 << 16)
        assert data, text
        text += data.decode("ascii")
    return text


def frames_to_end(client):
    frames = []
    try:
        while True:
            frames.append(client.recv(PATIENCE))
    except ConnectionClosedOK:
        return frames
