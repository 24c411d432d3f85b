"""One player's conversation with the dealer: bytes in, bytes out.

Every transport drives this in the same way, so the same cards give the same bytes:

    send(session.reply(data))  # and again while `session.busy`, and whenever it wakes
    if session.over: close()

- A reply is one slice of work, so that no client can hold up the others.
- Commands are obeyed in order. When it is her turn, each is followed by one prompt, or by `bye`.
"""

from collections.abc import Callable
from time import monotonic

from upcard.game.settings import TableSettings
from upcard.host import requests
from upcard.host.listings import Listing
from upcard.host.places import Lobby, OwnTable, login_needed
from upcard.host.player import Player
from upcard.host.venue import Destination, Venue
from upcard_protocol import messages as m
from upcard_protocol.commands import USUAL_ANSWERS, Answer, Command, CommandReader, Unknown
from upcard_protocol.names import PRACTICE
from upcard_protocol.refusals import Refusal

# Steps bound what a slice writes, and the clock what it costs. Neither changes what is said.
STEPS_IN_A_SLICE = 64
SLICE_SECONDS = 0.001


class Session(Player):
    def __init__(self, venue: Venue, wake: Callable[[], None] = lambda: None) -> None:
        super().__init__(venue, wake)
        self._reader = CommandReader()
        self.busy = True  # there is more to do without more input
        self.idle_checks = 0  # since her last command
        if venue.web_address:
            self.say(m.Hello("upcard", 1))

    @classmethod
    def alone(cls, settings: TableSettings) -> "Session":
        """With no server."""
        session = cls(Venue([Listing(PRACTICE, settings)]))
        session.arrive(PRACTICE)
        return session

    def arrive(self, table: str) -> None:
        try:
            listing = self.venue.find(table)
            if listing.needs_login:
                self.place, refusal = Lobby(listing), login_needed(listing)
                self.say(m.Error(refusal.code, refusal.cause))
            elif listing.hosted:
                self.venue.move(self, Destination(listing))
            else:
                self.place = OwnTable(listing, self, greets=listing.settings.verbose)
        except Refusal as refusal:
            self.end(refusal.code, refusal.cause)

    @property
    def caught_up(self) -> bool:
        """Until then, a transport need read no more of her input."""
        return not (self._reader.commands or self._reader.more)

    @property
    def backlog(self) -> int:
        """How many bytes of her input wait to be read as commands."""
        return self._reader.backlog

    def reply(self, data: bytes = b"") -> bytes:
        """Takes what the player has sent, does one slice of work, and gives what to send her."""
        if self.at_prompt and data in USUAL_ANSWERS:
            # The same as `_work` would do, in half the steps.
            place = self.place
            try:
                caught_up = place.answer_and_ask(USUAL_ANSWERS[data])
            except Refusal:  # It changed nothing, so it can be refused again below.
                self._work(data)
            else:
                self._refusals = self.idle_checks = 0
                if not caught_up:
                    self.at_prompt = False
                    if not place.settling:
                        self._work(b"")
        else:
            self._work(data)
        text = "".join(self.outbox)
        self.outbox.clear()
        return text.encode()

    def _work(self, data: bytes) -> None:
        reader, steps = self._reader, STEPS_IN_A_SLICE
        reader.feed(data)
        slice_ends = monotonic() + SLICE_SECONDS
        self.busy = self.at_prompt = False
        while not (self.over or self.waiting or self.place.settling):
            if steps <= 0:
                self.busy = True
                return
            steps = steps - 1 if monotonic() < slice_ends else 0
            has_plans = self.signing_in or self.bound_for
            if has_plans and not self.place.staked:
                self._obey(None)
            elif self.place.due:
                self.place.play_on()
            elif reader.commands:
                self._obey(reader.commands.popleft())
            elif reader.more:
                reader.read_on()
            else:
                self.at_prompt = reader.empty and not has_plans
                return

    def _obey(self, command: Command | None) -> None:
        """None is whatever was waiting for the round's end."""
        self.idle_checks = 0
        try:
            if command is not None:
                requests.obey(self, command)
            if not self.over and not self.place.staked:
                requests.follow_plans(self)
            self._refusals = 0
        except Refusal as refusal:
            # A quiet table's answer to a bad answer is the same prompt again.
            self.refuse(refusal, even_if_quiet=not isinstance(command, Answer | Unknown))
        self.place.due = True
