"""Where a visitor can be: the lobby or a practice table. `hosted_places.py` has the rest.

A place prompts only when her session calls `ask`, which it does once it has dealt with what comes
first. To be called again, a place tells her channel that a prompt is owed.
"""

from collections import Counter, deque
from collections.abc import Callable

from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.host.session.channel import Channel
from upcard.host.tables.hours import write_time
from upcard.host.tables.listings import Listing
from upcard_protocol import messages as m
from upcard_protocol.rules.cards import Card
from upcard_protocol.wire.commands import Answer
from upcard_protocol.wire.refusals import Code, Refusal

MOST_ROUNDS_UNPROMPTED = 1000

# This listener drops every message, and is quicker than an empty function.
ignore = deque[m.Message](maxlen=0).append


class Place:
    def __init__(self, listing: Listing, table: Table, seat: Seat) -> None:
        self.listing = listing
        self.table = table
        self.seat = seat

    @property
    def settling(self) -> bool:
        """Her round is being stored, and her commands wait for that."""
        return False

    @property
    def staked(self) -> bool:
        """She has a round to finish before she may move or log in."""
        return bool(self.seat.bet)

    @property
    def turns_ended(self) -> int:
        """It counts only at a table that can end her turn while she waits for something."""
        return 0

    def answer(self, answer: Answer) -> None:
        """Takes her answer to a prompt, or raises `Refusal` and changes nothing."""
        raise NotImplementedError

    def ask(self) -> None:
        """Gives her prompt, if it is her turn."""

    def answer_and_ask(self, answer: Answer) -> None:
        """`answer` and then `ask`, for a session that has nothing else to do."""
        self.answer(answer)
        self.ask()

    def leave(self) -> None:
        """She is going, and hears no more from here."""

    def missed_cards(self) -> Counter[Card]:
        """The cards that were shown since the shuffle, but before she came."""
        return Counter()

    def add_entropy(self, word: str) -> m.Message:
        raise Refusal(Code.NO_PROOF, "entropy is for a seat at a table that sends fair_commit")


class FlatBets:
    """Bets for a player under `flat_bet`."""

    def __init__(self, channel: Channel, limited: bool) -> None:
        """If `limited`, she is stopped when rounds go on and on without asking her anything."""
        self._channel = channel
        self._limited = limited
        self.since_prompt = 0

    def bet_at(self, place: Place) -> None:
        self.since_prompt += 1
        if self._limited and self.since_prompt > MOST_ROUNDS_UNPROMPTED:
            cause = f"{MOST_ROUNDS_UNPROMPTED} rounds in a row asked you nothing"
            self._channel.end(Code.NO_PROMPTS, cause)
            return
        try:
            place.answer(place.listing.settings.stakes.minimum_bet)
        except Refusal as refusal:
            self._channel.end(refusal.code, refusal.cause)


class Lobby(Place):
    """She is here before her first table, or beside one that she must log in for."""

    def __init__(self, listing: Listing, refuse_guest: Callable[[Listing], Refusal]) -> None:
        table = Table(listing.settings, ignore)
        super().__init__(listing, table, Seat(0, listing.settings, ignore))
        self._refuse_guest = refuse_guest

    def answer(self, answer: Answer) -> None:
        raise self._refuse_guest(self.listing)


def login_needed(listing: Listing, may_register: bool) -> Refusal:
    cause = f"{listing.name} is for accounts; send login NAME SECRET"
    return Refusal(Code.LOGIN_NEEDED, f"{cause}, or register NAME" if may_register else cause)


def table_closed(listing: Listing) -> Refusal:
    assert listing.terms.closes
    cause = f"{listing.name} closed at {write_time(listing.terms.closes)}"
    return Refusal(Code.TABLE_CLOSED, cause)


class PracticeTable(Place):
    """It is hers alone, has no deadline, and stores nothing."""

    def __init__(
        self, listing: Listing, channel: Channel, rounds_dealt: Counter[str], on_network: bool
    ) -> None:
        """Her rounds are added to `rounds_dealt` when she leaves."""
        settings = listing.settings
        tell = channel.say if settings.session.verbose else ignore
        table = Table(settings, tell)
        super().__init__(listing, table, table.sit(Seat(1, settings, tell)))
        self._channel = channel
        self._verbose = settings.session.verbose
        self._flat_bets = (
            FlatBets(channel, limited=on_network) if settings.session.flat_bet else None
        )
        self._rounds_dealt = rounds_dealt

    def greet(self) -> None:
        self._channel.outbox += [m.Joined(self.listing.name, 1), *self.listing.lines]

    def answer(self, answer: Answer) -> None:
        self.table.answer(self.seat, answer)

    def ask(self) -> None:
        """Opens a round first, if none is open."""
        if (turn := self.seat.turn) is None:
            if self.table.closed:
                self._channel.end()
                return
            self.table.open_round()
            if self._flat_bets:
                self._flat_bets.bet_at(self)
            if (turn := self.seat.turn) is None:
                self._channel.owe_prompt()
                return
            if self._flat_bets:
                self._flat_bets.since_prompt = 0
        self._channel.outbox += turn.lines if self._verbose else turn.quiet_lines

    def answer_and_ask(self, answer: Answer) -> None:
        # Nearly every command comes this way, so the usual case makes as few calls as it can.
        seat = self.seat
        table = self.table
        table.answer(seat, answer)
        if seat.turn is None and not (table.closed or self._flat_bets):
            table.open_round()
        if turn := seat.turn:
            self._channel.outbox += turn.lines if self._verbose else turn.quiet_lines
        else:
            self.ask()

    def leave(self) -> None:
        self.table.void_round()
        self._rounds_dealt[self.listing.name] += self.seat.tally.hands
