"""A PostgreSQL cluster of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "hunter2-pw"


def programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


class Postgres:
    def __init__(self):
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._folder, self._numbers = tempfile.mkdtemp(), itertools.count()
        shutil.chown(self._folder, self._user or os.geteuid())
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "--auth=trust", "--username=upcard", "--no-sync", "--encoding=UTF8")
        self.start()

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self, encoding="UTF8"):
        server = f"postgresql://upcard:{PASSWORD}@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            name = f"test{next(self._numbers)}"
            connection.execute(
                f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0"
            )
        return f"{server}/{name}"
