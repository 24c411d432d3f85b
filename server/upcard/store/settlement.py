"""Stores a group of rounds in as few calls as can be.

The store's thread must win back the GIL from a busy event loop after each call into the driver.
With a call for each row, or even for each table, it would mostly be waiting. SQLAlchemy would
compile a statement of many rows afresh each time, so these are written as SQL.
"""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection, Table

from upcard.store.database import Database
from upcard.store.entries import Played, Standing
from upcard.store.schema import rounds, standings

Entries = Sequence[tuple[Played, Standing]]
MOST_ENTRIES = 1000  # which keeps a statement within SQLite's 32,766 values


def _insert_into(table: Table) -> str:
    return f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES {{rows}}"


_ADD_ROUNDS = _insert_into(rounds)
_NEW_TOTALS = ", ".join(f"{c.name} = excluded.{c.name}" for c in standings.c if not c.primary_key)
_PUT_STANDINGS = (
    f"{_insert_into(standings)} ON CONFLICT (account, table_name) DO UPDATE SET {_NEW_TOTALS}"
)


def settle(database: Database, entries: Entries) -> None:
    """All of these rounds or none, each with the standing that it leaves."""
    if database.is_sqlite:
        with database.transaction(begin=None) as connection:
            if "settlements" not in connection.info:
                _create_view(connection)
                connection.info["settlements"] = True
            rows = [played + standing for played, standing in entries]
            _insert_all(connection, "INSERT INTO settlements VALUES {rows}", "?", rows)
    else:
        with database.transaction() as connection:
            _insert_all(connection, _ADD_ROUNDS, "%s", [played for played, _ in entries])
            _insert_all(connection, _PUT_STANDINGS, "%s", [standing for _, standing in entries])


def _create_view(connection: Connection) -> None:
    """A row put into it goes to both tables, so that one statement is the whole transaction."""
    columns = []
    inserts = []
    for table, insert in (rounds, _ADD_ROUNDS), (standings, _PUT_STANDINGS):
        names = [f"{table.name}_{column.name}" for column in table.c]
        columns += [f"NULL AS {name}" for name in names]
        values = ", ".join(f"new.{name}" for name in names)
        inserts.append(insert.format(rows=f"({values})"))
    connection.exec_driver_sql(
        f"CREATE TEMP VIEW IF NOT EXISTS settlements AS SELECT {', '.join(columns)}"
    )
    connection.exec_driver_sql(
        "CREATE TEMP TRIGGER IF NOT EXISTS settle INSTEAD OF INSERT ON settlements"
        f" BEGIN {'; '.join(inserts)}; END"
    )


def _insert_all(
    connection: Connection, insert: str, placeholder: str, rows: Sequence[Sequence[object]]
) -> None:
    one_row = f"({','.join([placeholder] * len(rows[0]))})"
    statement = insert.format(rows=",".join([one_row] * len(rows)))
    connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))
