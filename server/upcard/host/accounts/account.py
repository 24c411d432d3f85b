"""An account's totals. It is apart from `accounts.py`, so that stdio need not load the database."""

from upcard.store.entries import Standing, StoredAccount


class Account:
    def __init__(self, stored: StoredAccount) -> None:
        self.id = stored.id
        self.name = stored.name
        self.standings = {standing.table_name: standing for standing in stored.standings}
        self.rounds = stored.rounds
        self.bankroll = stored.bankroll
        self.client: str | None = None  # that of the latest visitor to log in

    def standing_at(self, table: str) -> Standing:
        return self.standings.get(table) or Standing(self.id, table)
