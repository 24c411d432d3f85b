"""The lock that one server has on its database. It ends with the process, however that ends."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from upcard.store.database import Database
from upcard.store.private_files import make_private

_PING_SECONDS = 2.0
# If our machine dies and closes nothing, PostgreSQL finds that out within half a minute.
_KEEP_ALIVE = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
# The key is a table's id, so that each schema of a database has a lock of its own.
_TRY_LOCK = "SELECT pg_try_advisory_lock('runs'::regclass::oid::bigint)"


class ServerLock(Protocol):
    can_be_lost: bool  # by a server that is still running

    def take(self) -> bool:
        """Whether we have it now. It may be ours already."""

    def release(self) -> None: ...


def lock_for(database: Database) -> ServerLock:
    address = database.address
    return FileLock(address) if isinstance(address, Path) else AdvisoryLock(database)


class FileLock:
    """An open transaction on an empty database beside the real one. SQLite locks on any system."""

    can_be_lost = False

    def __init__(self, database: Path) -> None:
        self._database = database
        self._connection: sqlite3.Connection | None = None

    def take(self) -> bool:
        if self._connection:
            return True
        file = Path(f"{self._database.resolve()}-lock")
        make_private(file)
        connection = sqlite3.connect(file, timeout=0.2, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode=OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            connection.close()
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            return False
        self._connection = connection
        return True

    def release(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


class AdvisoryLock:
    """PostgreSQL's, which lasts as long as the connection that took it."""

    can_be_lost = True

    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._connection: Connection | None = None

    def take(self) -> bool:
        if self._connection:
            try:
                self._connection.exec_driver_sql("SELECT 1")
            except DBAPIError:
                self._disconnect()
            else:
                return True
        self._connection = self._engine.connect()
        taken = False
        try:
            timed: Any = self._connection.connection.dbapi_connection
            timed.answer_seconds = _PING_SECONDS
            self._connection.execution_options(isolation_level="AUTOCOMMIT")
            self._connection.exec_driver_sql(_KEEP_ALIVE)
            taken = bool(self._connection.exec_driver_sql(_TRY_LOCK).scalar())
        finally:
            if not taken:
                self._disconnect()
        return taken

    def release(self) -> None:
        if self._connection:
            with suppress(DBAPIError):  # Closing frees it too, but only a moment later.
                self._connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
            self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()  # The next connection waits until its process has gone.
            self._connection.close()
            self._connection = None
