"""A player, as the tables see her: who she is, where she is, and what she is yet to hear."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from upcard.host.places import Place
from upcard.host.status import answer_query
from upcard.host.venue import Destination, Venue
from upcard_protocol import messages as m
from upcard_protocol.commands import Login, Query, Register
from upcard_protocol.refusals import Code, Refusal

if TYPE_CHECKING:
    from upcard.host.accounts import Account

T = TypeVar("T")
MOST_LINES_UNHEARD = 20_000  # past which a table that goes on without her gives up on her

_serials = count()


class Player:
    place: Place

    def __init__(self, venue: Venue, wake: Callable[[], None]) -> None:
        self.venue, self._wake = venue, wake
        self.serial = next(_serials)
        self.host = self.address = ""  # where she connects from, and whom that counts as
        self.outbox: list[m.Message] = []
        self.say = self.outbox.append
        self.place = venue.lobby
        self.account: Account | None = None
        self.failed_logins = 0
        # These wait until she has no stake down.
        self.signing_in: Register | Login | None = None
        self.bound_for: Destination | None = None

        self.at_prompt = False  # all that she sent is dealt with, and nothing is owed to her
        self.waiting = False  # for the analyser or the store, which later commands must not pass
        self.over = False
        self.ended_by: Code | None = None
        self._refusals = 0  # in a row

    @property
    def swamped(self) -> bool:
        return len(self.outbox) > MOST_LINES_UNHEARD

    def wake(self) -> None:
        self.at_prompt = False
        self._wake()

    def wait_for(self, then: Callable[[T], None]) -> Callable[[T], None]:
        """Holds her commands until the result is given to what this returns. `then` may refuse."""
        self.waiting = True
        refusals = self._refusals

        def resume(result: T) -> None:
            if self.over:
                return
            self.waiting = False
            try:
                then(result)
            except Refusal as refusal:
                self._refusals = refusals
                self.refuse(refusal)
            self.place.due = True
            self.wake()

        return resume

    def refuse(self, refusal: Refusal, even_if_quiet: bool = True) -> None:
        settings = self.place.listing.settings
        if settings.verbose:
            self.say(m.Notice(refusal.notice))
        if settings.verbose or even_if_quiet:
            self.say(m.Error(refusal.code, refusal.cause))
        self._refusals += 1
        if self._refusals >= settings.max_incorrect_commands:
            self.end(Code.TOO_MANY_REFUSALS, f"{self._refusals} commands in a row were refused")

    def end(self, code: Code | None = None, cause: str = "") -> None:
        """Says why, then `bye`."""
        if self.over:
            return
        self.over, self.ended_by, self.waiting = True, code, False
        self.venue.see_out(self)
        if code:
            self.say(m.Error(code, cause))
        elif self.place.listing.settings.verbose:
            self.say(answer_query(Query.REPORT, self.place.table, self.place.seat))
        self.say(m.Bye())
        self.wake()
