"""Someone who is connected, as the room knows her: who she is, where she is, and her plans."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple, TypeVar

from upcard.host.accounts.account import Account
from upcard.host.session.channel import WAITING, Channel, SessionState
from upcard.host.session.places import Place
from upcard.host.tables.listings import Listing
from upcard_protocol import messages as m
from upcard_protocol.wire.bet_text import BetText
from upcard_protocol.wire.commands import Login, Register
from upcard_protocol.wire.refusals import Code, Refusal

T = TypeVar("T")

_serials = count()


class Destination(NamedTuple):
    listing: Listing
    to_watch: bool = False


class Visitor:
    def __init__(self, channel: Channel, place: Place, host: str, address: str) -> None:
        """She connects from `host`, and comes under the limits of `address`."""
        self.channel = channel
        self.host = host
        self.address = address
        self.serial = next(_serials)
        self.place = place  # Only her room changes this.
        self.account: Account | None = None  # Only `Logins` changes this.
        self.client: str | None = None  # One program gives the same on each of its connections.
        # These two plans wait until she has no stake down.
        self.signing_in: Register | Login | None = None
        self.bound_for: Destination | None = None
        self.bet_text = BetText()
        self.failed_logins = 0
        self.refusals_in_a_row = 0
        self.idle_checks = 0  # They are counted from her last command.

    def wait_for(
        self, then: Callable[[T], None], state: SessionState = WAITING
    ) -> Callable[[T], None]:
        """Holds her commands until the result is given to what this returns. `then` may refuse."""
        channel = self.channel
        channel.begin_wait(state)
        refusals_before = self.refusals_in_a_row

        def resume(result: T) -> None:
            if channel.ended:
                return
            channel.end_wait()
            try:
                then(result)
            except Refusal as refusal:
                # The command was counted as accepted when the wait began, and that is undone.
                self.refusals_in_a_row = refusals_before
                self.refuse(refusal)
            channel.wake()

        return resume

    def refuse(self, refusal: Refusal, even_if_quiet: bool = True) -> None:
        settings = self.place.listing.settings
        if settings.session.verbose:
            self.channel.say(m.Notice(refusal.notice))
        if settings.session.verbose or even_if_quiet:
            self.channel.say(m.Error(refusal.code, refusal.cause))
        self.refusals_in_a_row += 1
        if self.refusals_in_a_row >= settings.session.max_incorrect_commands:
            cause = f"{self.refusals_in_a_row} commands in a row were refused"
            self.channel.end(Code.TOO_MANY_REFUSALS, cause)
