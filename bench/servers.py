"""Servers to measure, and their clients."""

import http.client
import json
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.builds import THIS_BUILD, Build
from bench.tools import HERE

PLAYERS = 64
COMMANDS = "commands a second"
Load = Callable[..., dict[str, float]]


class Server(NamedTuple):
    tcp: int
    http: int
    pid: int

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    """A server that prints a line once it listens."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout and process.stdout.readline(), f"{command[0]} did not start"
            yield process
        finally:
            process.terminate()


@contextmanager
def warm_server(*settings: str, build: Build = THIS_BUILD) -> Iterator[Server]:
    """Its database is on the project's own disk, as the temporary folder may be in memory."""
    serve = build.programs / "upcard", "serve"
    tcp = free_port()
    web = free_port()
    flags = "--tcp-port", tcp, "--http-port", web, "--log-level", "warning", *settings
    with (
        TemporaryDirectory(dir=HERE) as folder,
        running(*serve, *flags, "--database", f"{folder}/bench.db") as process,
    ):
        Asker(web).get("/split-ev?pair=8&upcard=T")  # which waits for the kernels
        yield Server(tcp, web, process.pid)


@contextmanager
def null_dealer() -> Iterator[int]:
    """Gives its port."""
    port = free_port()
    with running(sys.executable, HERE / "null_dealer.py", port):
        yield port


class Asker:
    """HTTP on one kept connection."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def ask(self, path: str) -> tuple[int, bytes]:
        self._connection.request("GET", path)
        response = self._connection.getresponse()
        return response.status, response.read()

    def get(self, path: str) -> None:
        status, body = self.ask(path)
        assert status == 200, body


@contextmanager
def load_generator() -> Iterator[Load]:
    with TemporaryDirectory() as folder:
        program = f"{folder}/load"
        subprocess.run(["cc", "-O2", HERE / "load.c", "-o", program], check=True)

        def load(port: int, players: int, seconds: float, *table: str) -> dict[str, float]:
            result: dict[str, float] = json.loads(
                subprocess.check_output([program, str(port), str(players), str(seconds), *table])
            )
            assert not result["dropped"], result
            return result

        yield load
