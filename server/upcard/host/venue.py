"""What a player needs from her surroundings. This one is a dealer on his own, as on stdio: he has
practice tables and no accounts, and works things out on the spot. `Room` is the server's.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from upcard.host.listings import Listing
from upcard.host.places import Lobby, OwnTable
from upcard.queries.advice import Job, basic_chart
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.commands import Login, Register
from upcard_protocol.names import PRACTICE
from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.values import quoted

if TYPE_CHECKING:
    from upcard.host.player import Player


class Destination(NamedTuple):
    listing: Listing
    to_watch: bool = False


class Venue:
    web_address: str | None = None  # on the network, which has a greeting and stricter limits

    def __init__(self, listings: Iterable[Listing]) -> None:
        self.listings = {listing.name: listing for listing in listings}
        self.practice = self.listings[PRACTICE]
        self.lobby = Lobby(self.practice)  # where everyone is for a moment
        self.rounds_dealt: Counter[str] = Counter()  # at a practice table, once it is left

    def find(self, name: str) -> Listing:
        try:
            return self.listings[name.lower()]
        except KeyError:
            cause = f"no table is named {quoted(name)}; send tables"
            raise Refusal(Code.NO_SUCH_TABLE, cause) from None

    def table_lines(self) -> list[m.Message]:
        return [
            m.TableLine(e.name, e.describe(len(self.seated(e)))) for e in self.listings.values()
        ]

    def seated(self, listing: Listing) -> dict[int, str]:
        """At a shared table, each seat taken and its player's name, which is empty for a guest."""
        return {}

    def move(self, player: "Player", to: Destination) -> None:
        player.place.leave()
        player.place = OwnTable(to.listing, player, greets=True)

    def sign_in(self, player: "Player", asked: Register | Login) -> None:
        raise Refusal(Code.REGISTRATION_CLOSED, "only a server has accounts")

    def see_out(self, player: "Player") -> None:
        """Her session is over."""
        player.place.leave()

    def advise(self, player: "Player", job: Job, then: Callable[[m.Message], None]) -> None:
        then(job())

    def find_chart(self, player: "Player", then: Callable[[Chart], None]) -> None:
        """Basic strategy at her table, for the stand-in."""
        then(basic_chart(player.place.listing.settings.rules))
