"""One player's conversation with the dealer: bytes in, bytes out.

Every transport drives this in the same way, so the same cards give the same bytes:

    send(session.reply(data))  # and again while `session.busy`, and after `advise`
    if session.over: close()

- A reply is one slice of work, so that no client can hold up the others.
- Commands sent ahead wait their turn. Each is followed by exactly one prompt, or by `bye`.
"""

from collections import deque
from collections.abc import Callable
from time import monotonic

from upcard.game.settings import TableSettings
from upcard.game.table import Table
from upcard.host import advice, assignments
from upcard.host.queries import PRACTICE, answer_query
from upcard_protocol import messages as m
from upcard_protocol.commands import (
    USUAL_ANSWERS,
    Command,
    CommandReader,
    Join,
    Query,
    Reply,
    Set,
    Stop,
    Unknown,
    Unreadable,
)
from upcard_protocol.moves import Move
from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.values import quoted

# Steps bound what a slice writes, and the clock what it costs. Neither changes what is said.
STEPS_IN_A_SLICE = 64
SLICE_SECONDS = 0.001
MOST_ROUNDS_UNPROMPTED = 1000

# What a player hears of the round with `verbose` off: nothing, as quickly as can be.
_ignore = deque[m.Message](maxlen=0).append


class Session:
    _next_settings: TableSettings | None  # waiting for the round's end

    def __init__(
        self,
        settings: TableSettings,
        web_address: str | None = None,
        consult: Callable[["Session", advice.Job], None] | None = None,
    ) -> None:
        """`web_address` is given on the network, which has a greeting and stricter limits.

        `consult` gets `ev` worked out elsewhere, and must call `advise` later. Without it, `ev` is
        worked out on the spot.
        """
        self._consult = consult
        self._defaults = settings
        self._web_address = web_address
        self._reader = CommandReader()
        self._outbox: list[m.Message] = []
        self._say = self._outbox.append
        self._refusals = 0  # in a row
        self._unprompted = 0  # rounds in a row
        self.busy = True  # there is more to do without more input
        self.at_prompt = False  # all that she sent is dealt with, and it is her turn
        self.waiting = False  # for advice, which later commands must not overtake
        self.over = False
        self.ended_by: Code | None = None

        if web_address:
            self._say(m.Hello("upcard", 1))
        self._sit(settings, announce=settings.verbose)

    def reply(self, data: bytes = b"") -> bytes:
        """Takes what the player has sent, does one slice of work, and gives what to send her."""
        if self.at_prompt and data in USUAL_ANSWERS:
            # The same as `_work` would do, in half the steps.
            try:
                self.table.answer(self._seat, USUAL_ANSWERS[data])
            except Refusal:  # It changed nothing, so it can be refused again below.
                self._work(data)
            else:
                self._refusals = self._unprompted = 0
                if self._seat.turn is None:
                    self._next_round()
                if (turn := self._seat.turn) is None:
                    self._work(b"")
                else:
                    self._outbox += turn.lines if self._verbose else turn.quiet_lines
        else:
            self._work(data)
        text = "".join(self._outbox)
        self._outbox.clear()
        return text.encode()

    def _work(self, data: bytes) -> None:
        reader, steps = self._reader, STEPS_IN_A_SLICE
        reader.feed(data)
        slice_ends = monotonic() + SLICE_SECONDS
        while steps > 0 and not self.over and not self.waiting:
            steps = steps - 1 if monotonic() < slice_ends else 0
            if self._seat.turn is None:
                self._next_round()
            elif reader.commands:
                command = reader.commands.popleft()
                self._unprompted = 0
                try:
                    self._obey(command)
                    self._refusals = 0
                except Refusal as refusal:
                    self._refuse(command, refusal)
            elif reader.more:
                reader.read_on()
                continue
            else:
                self.busy, self.at_prompt = False, reader.empty
                return
            self._prompt()
        self.busy, self.at_prompt = not self.over and not self.waiting, False

    def _prompt(self) -> None:
        if (turn := self._seat.turn) and not self.waiting:
            self._outbox += turn.lines if self._verbose else turn.quiet_lines

    def advise(self, answer: m.Message) -> None:
        if self.waiting:
            self.waiting = False
            self._say(answer)
            self._prompt()

    def end(self, code: Code | None = None, cause: str = "") -> None:
        """Says why, then `bye`. A round in progress counts for nothing."""
        if self.over:
            return
        self.over, self.ended_by = True, code
        self.waiting = self.at_prompt = False
        self._next_settings = None
        self.table.void_round()
        if code:
            self._say(m.Error(code, cause))
        else:
            self._narrate(*answer_query(Query.REPORT, self.table, self._seat))
        self._say(m.Bye())

    def _sit(self, settings: TableSettings, announce: bool = True) -> None:
        self._verbose = settings.verbose
        self._narrate = self._say if settings.verbose else _ignore
        self.table = Table(settings, [self._narrate])
        self._seat = self.table.seats[0]
        self._next_settings = None
        if announce:
            self._say(m.Joined(PRACTICE, self._seat.number))
            self._say(m.RulesInForce(settings.rules))
            self._say(m.Limits(settings.minimum_bet, settings.highest_bet))

    def _next_round(self) -> None:
        if self._next_settings is not None:
            self._sit(self._next_settings)
        self._unprompted += 1
        if self.table.closed:
            self.end()
        elif self._unprompted > MOST_ROUNDS_UNPROMPTED and self._web_address:
            self.end(Code.NO_PROMPTS, f"{MOST_ROUNDS_UNPROMPTED} rounds in a row asked you nothing")
        else:
            try:
                self.table.open_round()
            except Refusal as refusal:
                self.end(refusal.code, refusal.cause)

    def _obey(self, command: Command) -> None:
        match command:
            case int() | Move() | Reply():
                self.table.answer(self._seat, command)
            case Query.EV:
                self._ask_advice()
            case Query():
                self._outbox += answer_query(command, self.table, self._seat)
            case Set(text):
                self._move_to(assignments.apply(text, self._next_settings or self.table.settings))
            case Join(name) if name.lower() == PRACTICE:
                self._move_to(self._defaults)
            case Join(name):
                raise Refusal(Code.NO_SUCH_TABLE, f"no table is named {quoted(name)}; send tables")
            case Stop.HTTP_REQUEST if self._web_address:
                self.end(Code.HTTP_REQUEST, f"this port is for netcat; browse {self._web_address}")
            case Stop():
                self.end()
            case Unreadable(code, cause):
                raise Refusal(code, cause)
            case Unknown(word) if self._seat.turn:
                cause = f"{quoted(word)} means nothing here; {self._seat.turn.wanted}, or send help"
                raise Refusal(Code.UNKNOWN_COMMAND, cause)

    def _ask_advice(self) -> None:
        if not self.table.settings.advice:
            self._say(m.Error(Code.ADVICE_OFF, "this table gives no advice"))
        elif self._consult:
            self.waiting = True
            self._consult(self, advice.job_for(self.table, self._seat))
        else:
            self._say(advice.job_for(self.table, self._seat)())

    def _move_to(self, settings: TableSettings) -> None:
        if self._seat.bet:
            self._next_settings = settings
        else:
            self._sit(settings)

    def _refuse(self, command: Command, refusal: Refusal) -> None:
        error = m.Error(refusal.code, refusal.cause)
        self._narrate(m.Notice(refusal.notice))
        if isinstance(command, Set | Join | Unreadable):
            self._say(error)
        else:  # A quiet table's answer to a bad answer is the same prompt again.
            self._narrate(error)
        self._refusals += 1
        if self._refusals >= self.table.settings.max_incorrect_commands:
            self.end(Code.TOO_MANY_REFUSALS, f"{self._refusals} commands in a row were refused")
