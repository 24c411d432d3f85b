"""Where a player can be. A place never prompts unasked: it says that it is `due`, and her session
calls `play_on` once it has dealt with what comes first.
"""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.host.listings import Listing
from upcard_protocol import messages as m
from upcard_protocol.cards import Card
from upcard_protocol.commands import Answer
from upcard_protocol.refusals import Code, Refusal

if TYPE_CHECKING:
    from upcard.host.player import Player

MOST_ROUNDS_UNPROMPTED = 1000

# What a player hears of the round with `verbose` off: nothing, as quickly as can be.
ignore = deque[m.Message](maxlen=0).append


class Place:
    answer: Callable[[Answer], None]

    def __init__(self, listing: Listing, table: Table, seat: Seat) -> None:
        self.listing, self.table, self.seat = listing, table, seat
        self.due = True  # it has a round to open, or a prompt to give
        self.settling = False  # her round is being stored, and her commands wait for that
        self.turns = 0  # that she has had at a table that can move on without her
        self._flat_bet = listing.settings.flat_bet
        self._unprompted = 0  # rounds in a row

    @property
    def staked(self) -> bool:
        return bool(self.seat.bet) or self.settling

    def play_on(self) -> None:
        self.due = False

    def answer_and_ask(self, answer: Answer) -> bool:
        """`answer`, then `play_on`. It is true if nothing more is to be done until she speaks."""
        self.answer(answer)
        self.play_on()
        return not (self.due or self.settling)

    def leave(self) -> None:
        """She is going, and hears no more from here."""

    def missed_cards(self) -> Counter[Card]:
        """Those shown since the shuffle, but before she came."""
        return Counter()

    def add_entropy(self, word: str) -> m.Message:
        raise Refusal(Code.NO_PROOF, "entropy is for a seat at a table that sends fair_commit")

    def _bet_for(self, player: "Player") -> None:
        """Under `flat_bet`."""
        self._unprompted += 1
        try:
            if self._unprompted > MOST_ROUNDS_UNPROMPTED and player.venue.web_address:
                cause = f"{MOST_ROUNDS_UNPROMPTED} rounds in a row asked you nothing"
                raise Refusal(Code.NO_PROMPTS, cause)
            self.answer(self.listing.settings.minimum_bet)
        except Refusal as refusal:
            player.end(refusal.code, refusal.cause)


class Lobby(Place):
    """Before her first table, or beside one that she must log in for."""

    def __init__(self, listing: Listing) -> None:
        table = Table(listing.settings, ignore)
        super().__init__(listing, table, Seat(0, listing.settings, ignore))
        self.answer = self._refuse

    def _refuse(self, answer: Answer) -> None:
        raise login_needed(self.listing)


def login_needed(listing: Listing) -> Refusal:
    cause = f"{listing.name} is for accounts; send login NAME SECRET, or register NAME"
    return Refusal(Code.LOGIN_NEEDED, cause)


class OwnTable(Place):
    """A table for practice: hers alone, with no deadline, and nothing stored."""

    def __init__(self, listing: Listing, player: "Player", greets: bool) -> None:
        settings = listing.settings
        tell = player.say if settings.verbose else ignore
        table = Table(settings, tell)
        super().__init__(listing, table, table.sit(Seat(1, settings, tell)))
        self._player, self._prompt, self._verbose = player, player.outbox.extend, settings.verbose
        self.answer = partial(table.answer, self.seat)
        if greets:
            player.outbox += m.Joined(listing.name, 1), *listing.lines

    def play_on(self) -> None:
        if (turn := self.seat.turn) is None:
            if self.table.closed:
                self._player.end()
                return
            self.table.open_round()
            if self._flat_bet:
                self._bet_for(self._player)
            if (turn := self.seat.turn) is None:
                self.due = True
                return
            self._unprompted = 0
        self.due = False
        self._prompt(turn.lines if self._verbose else turn.quiet_lines)

    def answer_and_ask(self, answer: Answer) -> bool:
        seat = self.seat
        self.table.answer(seat, answer)
        if seat.turn is None:
            self.play_on()
            return not self.due
        self._prompt(seat.turn.lines if self._verbose else seat.turn.quiet_lines)
        return True

    def leave(self) -> None:
        self.table.void_round()
        self._player.venue.rounds_dealt[self.listing.name] += self.seat.tally.hands
