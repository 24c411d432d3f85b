"""A room with practice tables and nothing else, as on stdio. `Room` adds what a server has.

It has no accounts, and works out advice on the spot. A room alone sets a visitor's `place`.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from upcard.basic_chart import basic_chart
from upcard.host.offerings import Offerings
from upcard.host.session.places import Lobby, PracticeTable, login_needed
from upcard.host.session.visitor import Destination, Visitor
from upcard.host.tables.listings import Listing
from upcard.queries.advice import Job
from upcard_protocol import messages as m
from upcard_protocol.chart.chart import Chart
from upcard_protocol.settings.values import quoted
from upcard_protocol.wire.commands import Login, Register
from upcard_protocol.wire.names import PRACTICE
from upcard_protocol.wire.refusals import Code, Refusal


class PracticeRoom:
    # Only a room on the network has one. Such a room says `hello`, and has stricter limits.
    web_address: str | None = None

    def __init__(self, listings: Iterable[Listing]) -> None:
        self.listings = {listing.name: listing for listing in listings}
        self.practice = self.listings[PRACTICE]
        self.offerings = Offerings(self.listings.values())
        # Everyone is here until she arrives at a table.
        self.lobby = Lobby(self.practice, self.refuse_guest)
        # A practice table's rounds are added only when its player leaves it.
        self.rounds_dealt: Counter[str] = Counter()

    def find(self, name: str) -> Listing:
        try:
            return self.listings[name.lower()]
        except KeyError:
            cause = f"no table is named {quoted(name)}; send tables"
            raise Refusal(Code.NO_SUCH_TABLE, cause) from None

    def table_lines(self) -> list[m.Message]:
        return [
            m.TableLine(listing.name, listing.describe(len(self.seated(listing))))
            for listing in self.listings.values()
        ]

    def seated(self, listing: Listing) -> dict[int, str]:
        """At a shared table, each seat taken and its player's name, which is empty for a guest."""
        return {}

    def refuse_guest(self, listing: Listing) -> Refusal:
        """Why she may not sit at a table that is for accounts."""
        return login_needed(listing, may_register=False)

    def arrive(self, visitor: Visitor, table: str) -> None:
        """Puts a new visitor at the table that her connection is for."""
        listing = self.find(table)
        if listing.needs_login:
            visitor.place = Lobby(listing, self.refuse_guest)
            refusal = self.refuse_guest(listing)
            visitor.channel.say(m.Error(refusal.code, refusal.cause))
        elif listing.hosted:
            self.move(visitor, Destination(listing))
        else:
            self._seat_for_practice(visitor, listing, greet=listing.settings.session.verbose)

    def move(self, visitor: Visitor, to: Destination) -> None:
        visitor.place.leave()
        self._seat_for_practice(visitor, to.listing, greet=True)

    def _seat_for_practice(self, visitor: Visitor, listing: Listing, greet: bool) -> None:
        on_network = bool(self.web_address)
        table = PracticeTable(listing, visitor.channel, self.rounds_dealt, on_network)
        visitor.place = table
        if greet:
            table.greet()

    def remove(self, visitor: Visitor) -> None:
        """Her session has ended. She keeps her `place`, for the report that she is given."""
        visitor.place.leave()

    def sign_in(self, visitor: Visitor, asked: Register | Login) -> None:
        raise Refusal(Code.REGISTRATION_CLOSED, "only a server has accounts")

    def advise(self, visitor: Visitor, job: Job, then: Callable[[m.Message], None]) -> None:
        then(job())

    def find_chart(self, visitor: Visitor, then: Callable[[Chart], None]) -> None:
        """Finds basic strategy at her table, for the stand-in."""
        then(basic_chart(visitor.place.listing.settings.rules))
