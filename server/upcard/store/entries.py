"""What goes into the store, and what comes out. Money is in thousandths of a chip."""

from typing import NamedTuple

from upcard_protocol.margins import ShoeSums
from upcard_protocol.money import Money


class StoreDown(Exception):
    """The database is out of reach, or takes no writes. The text is fit for the host's log."""


class Standing(NamedTuple):
    """An account's totals at one table, and the shoe that waits for her there if it is private."""

    account: int
    table_name: str
    rounds: int = 0
    net: Money = 0
    squares: float = 0.0  # of each round's net
    shoe_cards: bytes | None = None
    shoe_size: int | None = None
    shoe_cut: int | None = None
    shoe_seed: str | None = None  # to be revealed, and never drawn with again
    # The luck-free results: their sum, a `ShoeSums` of them, and the shoe that she played last.
    adjusted: float = 0.0
    shoes: int = 0
    shoes_nn: float = 0.0
    shoes_ny: float = 0.0
    shoes_yy: float = 0.0
    last_shoe: int = 0
    last_n: int = 0
    last_y: float = 0.0

    @property
    def luck_free(self) -> ShoeSums:
        squares = self.shoes_nn, self.shoes_ny, self.shoes_yy
        return ShoeSums(self.shoes, self.rounds, self.adjusted, *squares)

    def after(self, played: "Played", shoe: int, kept: tuple[object, ...]) -> "Standing":
        """`shoe` tells that round's from any other. `kept` are the four `shoe_` fields."""
        account, table, rounds, net, squares = self[:5]
        total, shoes, nn, ny, yy, last, n, y = self[9:]
        if shoe != last or not n:
            shoes, n, y = shoes + 1, 0, 0.0
        now = y + played.adjusted
        raw = rounds + 1, net + played.net, squares + played.net**2
        sums = nn + 2 * n + 1, ny + (n + 1) * now - n * y, yy + now * now - y * y
        luck_free = total + played.adjusted, shoes, *sums, shoe, n + 1, now
        return Standing._make((account, table, *raw, *kept, *luck_free))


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
    adjusted: float  # the net, with the luck taken out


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
