"""What goes into the store, and what comes out. Money is in thousandths of a chip."""

from typing import NamedTuple

from upcard_protocol.money import Money


class StoreDown(Exception):
    """The database is out of reach, or takes no writes. The text is fit for the host's log."""


class Standing(NamedTuple):
    """An account's totals at one table, and the shoe that waits for her there if it is private."""

    account: int
    table_name: str
    rounds: int = 0
    net: Money = 0
    squares: float = 0  # of each round's net
    shoe_cards: bytes | None = None
    shoe_size: int | None = None
    shoe_cut: int | None = None
    shoe_seed: str | None = None  # to be revealed, and never drawn with again


class Played(NamedTuple):
    """One round of an account's. Spaces part cards and decisions, and `|` parts hands."""

    account: int
    number: int  # counted from 1, over all her tables
    table_name: str
    ended: float  # seconds since 1970
    bet: Money
    net: Money
    bankroll: Money
    hands: str
    decisions: str
    dealer: str
    others: str  # the other seats' cards


class StoredAccount(NamedTuple):
    id: int
    name: str
    secret_hash: str
    standings: list[Standing]

    @property
    def rounds(self) -> int:
        return sum(standing.rounds for standing in self.standings)

    @property
    def bankroll(self) -> Money:
        return sum(standing.net for standing in self.standings)
