"""Accounts and their rounds. Each method is one whole transaction, and may raise `StoreDown`."""

import time

from sqlalchemy import select

from upcard.store.database import READ, Database
from upcard.store.entries import Played, Standing, StoredAccount
from upcard.store.schema import accounts, rounds, standings
from upcard.store.settlement import Settlement


class Ledger:
    def __init__(self, where: str) -> None:
        self.database = Database(where)
        self.settle = Settlement(self.database)

    def add_account(self, name: str, secret_hash: str) -> StoredAccount | None:
        """None if the name is taken, in any letter case."""
        add = self.database.insert(accounts).on_conflict_do_nothing().returning(accounts.c.id)
        row = {"name": name, "lower_name": name.lower(), "secret_hash": secret_hash}
        with self.database.transaction() as connection:
            added = connection.scalar(add, row | {"created": time.time()})
        return None if added is None else StoredAccount(added, name, secret_hash, [])

    def change_secret(self, name: str, secret_hash: str) -> bool:
        change = accounts.update().where(accounts.c.lower_name == name.lower())
        with self.database.transaction() as connection:
            return bool(connection.execute(change.values(secret_hash=secret_hash)).rowcount)

    def account(self, name: str) -> StoredAccount | None:
        named = select(accounts).where(accounts.c.lower_name == name.lower())
        with self.database.transaction(READ) as connection:
            if (found := connection.execute(named).first()) is None:
                return None
            rows = connection.execute(select(standings).where(standings.c.account == found.id))
            held = list(map(Standing._make, rows))
        return StoredAccount(found.id, found.name, found.secret_hash, held)

    def names(self) -> list[str]:
        with self.database.transaction(READ) as connection:
            return list(connection.scalars(select(accounts.c.name).order_by(accounts.c.id)))

    def standings_at(self, table: str) -> list[tuple[str, Standing]]:
        query = select(accounts.c.name, standings).join(accounts)
        with self.database.transaction(READ) as connection:
            rows = connection.execute(query.where(standings.c.table_name == table))
            return [(name, Standing(*standing)) for name, *standing in rows]

    def rounds_of(self, account: int, numbers: range) -> list[Played]:
        """In the order of `numbers`. The key finds them, so any page costs the same."""
        first, last = sorted((numbers[0], numbers[-1])) if numbers else (1, 0)
        query = select(rounds).where(rounds.c.account == account)
        query = query.where(rounds.c.number.between(first, last)).order_by(rounds.c.number)
        with self.database.transaction(READ) as connection:
            return list(map(Played._make, connection.execute(query)))[:: numbers.step]
