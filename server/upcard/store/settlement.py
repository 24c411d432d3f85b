"""Stores a group of rounds in as few calls as can be.

The store's thread must win back the GIL from a busy event loop after each call into the driver.
With a call for each row, or even for each table, it would mostly be waiting.
"""

import re
from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection

from upcard.store.database import Database
from upcard.store.entries import Played, Standing
from upcard.store.schema import rounds, standings

Entries = Sequence[tuple[Played, Standing]]
MOST_ENTRIES = 1000  # which keeps a statement within SQLite's 32,766 values

_WIDTH = len(rounds.c) + len(standings.c)
_INTO_VIEW = f"INSERT INTO settlements VALUES ({','.join('?' * _WIDTH)})"


class Settlement:
    def __init__(self, database: Database) -> None:
        self._database = database
        totals = database.insert(standings)
        changes = {c.name: totals.excluded[c.name] for c in standings.c if not c.primary_key}
        totals = totals.on_conflict_do_update(index_elements=standings.primary_key, set_=changes)
        self._inserts = [str(each.compile(database.engine)) for each in (rounds.insert(), totals)]

    def __call__(self, entries: Entries) -> None:
        """All of these rounds or none, each with the standing that it leaves."""
        if self._database.is_sqlite:
            with self._database.transaction(begin=None) as connection:
                self._prepare_view(connection)
                _insert_all(connection, _INTO_VIEW, [played + after for played, after in entries])
        else:
            with self._database.transaction() as connection:
                for insert, rows in zip(self._inserts, zip(*entries, strict=True), strict=True):
                    _insert_all(connection, insert, rows)

    def _prepare_view(self, connection: Connection) -> None:
        """A row put into it goes to both tables, so that one statement is the whole transaction."""
        if "settlements" not in connection.info:
            names = [f"c{at}" for at in range(_WIDTH)]
            both = ";".join(self._inserts).replace("?", "new.{}").format(*names)
            for sql in (
                f"VIEW IF NOT EXISTS settlements AS SELECT NULL {', NULL '.join(names)}",
                f"TRIGGER IF NOT EXISTS settle INSTEAD OF INSERT ON settlements BEGIN {both}; END",
            ):
                connection.exec_driver_sql(f"CREATE TEMP {sql}")
            connection.info["settlements"] = True


def _insert_all(connection: Connection, one_row: str, rows: Sequence[Sequence[object]]) -> None:
    head, slots, tail = re.split(r"(?<=VALUES )(\(.*?\))", one_row)
    statement = head + ",".join([slots] * len(rows)) + tail
    connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))
