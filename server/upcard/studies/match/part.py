"""One bot's part in a match, as its own process plays it.

The process reports once the bot is loaded, and then whenever a turn is over. A report is the shoes
since the last one, and the answer is a `Goal` for the next turn, or None to leave. Last comes an
`Ending`.
"""

import asyncio
import ctypes
import signal
import sys
import traceback
from contextlib import suppress
from math import inf
from multiprocessing.connection import Connection
from time import monotonic
from typing import NamedTuple

from upcard import garbage, loop
from upcard.game.settings import TableSettings
from upcard.stats.shoe_results import ShoeResult
from upcard.studies.dealer.find_bot import users_bot
from upcard.studies.dealer.in_process import LocalConnection, LocalDealer, play_until_bye
from upcard.studies.dealer.scoring import ScoredSitting
from upcard_clients.bots.bot import Bot, BotError
from upcard_clients.bots.players import BotPlayer, ProgramPlayer, run_program
from upcard_clients.bots.runner import check_farewell, run
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m
from upcard_protocol.mistake import Mistake

MOST_COMMANDS = 1000  # A bot that sends more in one round is going in a circle.
TURN_SECONDS = 0.2  # A turn ends with the first shoe after this, if not at its goal.


class UsersClass(NamedTuple):
    name: str  # module:Class


Who = Bot | UsersClass | str  # A string is the command of a program.


class Activity(ctypes.Structure):
    """How far the bot has come. It is kept in memory that its process shares with the match."""

    _fields_ = (("rounds", ctypes.c_int64), ("busy_since", ctypes.c_double))
    rounds: int
    busy_since: float  # 0 while the bot's own code is not running


class Task(NamedTuple):
    table: TableSettings
    answer_seconds: float

    @property
    def too_slow(self) -> str:
        return f"it gave no answer in {self.answer_seconds:g} seconds"


class Goal(NamedTuple):
    """So many shoes or rounds in all, whichever comes first."""

    shoes: float = inf
    rounds: float = inf

    def is_met(self, shoes: int, rounds: int) -> bool:
        """A margin needs two shoes at least."""
        return shoes >= self.shoes or (shoes > 1 and rounds >= self.rounds)


class Ending(NamedTuple):
    failure: str = ""
    mistake: Mistake | None = None  # It is in the settings, and so stops the whole match.


class _MatchGone(BaseException):
    """It is no fault of the bot's, and there is nobody left to tell."""


def take_part(who: Who, task: Task, activity: Activity, match: Connection) -> None:
    # Ctrl-C is for the match to report. A program's dealer awaits its SIGTERM, to end the program.
    signal.signal(signal.SIGINT, signal.SIG_IGN if isinstance(who, str) else signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr  # What the bot prints must not mix with the results.
    garbage.keep_what_is_loaded()
    with suppress(_MatchGone, asyncio.CancelledError, ConnectionError):
        match.send(_ending(who, task, activity, match))


def _ending(who: Who, task: Task, activity: Activity, match: Connection) -> Ending:
    try:
        activity.busy_since = monotonic()
        player = users_bot(who.name) if isinstance(who, UsersClass) else who
        activity.busy_since = 0
        _play(player, _Part(task, activity, match))
    except BotError as error:
        return Ending(str(error) or "it raised BotError")
    except Mistake as error:
        return Ending(str(error)) if isinstance(who, UsersClass) else Ending(mistake=error)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        raised = f"{type(error).__name__}: {error}"
        return Ending(f"it raised {raised}, at line {where.lineno} of {where.filename}")
    return Ending()


def _play(player: Bot | str, part: "_Part") -> None:
    part.await_turn()
    try:
        if isinstance(player, str):
            loop.run(_play_program(player, part))
        else:
            play_until_bye(_WatchedBot(player, part), part.dealer, part.sitting)
            part.check_ending()
    except BotError as error:
        if part.refusal and part.dealer.session.over:
            raise BotError(f"{error}; the last was {part.refusal}") from None
        raise
    if not part.is_done:
        raise BotError("it quit or ran out of chips before the match's end")


class _Part:
    """A bot's table and results, with a watch on what would keep it from ever finishing."""

    def __init__(self, task: Task, activity: Activity, match: Connection) -> None:
        self.task = task
        self.activity = activity
        self.dealer = dealer = LocalDealer(task.table)
        self.sitting = ScoredSitting(dealer.table, dealer.seat, on_shoe_end=self._end_shoe)
        self.is_done = False
        self.refusal = ""  # of its latest command, if that was refused
        self._match = match
        self._shoes = self._rounds = 0  # of finished shoes
        self._unreported: list[ShoeResult] = []
        self._command = ""
        self._error: m.Error | None = None  # the latest since that command
        self._commands = 0
        self._rounds_in_shoe = 0
        self._most_rounds_in_shoe = len(task.table.packed)

    def hear(self, message: m.Message) -> None:
        if isinstance(message, m.RoundResult):
            self.activity.rounds += 1
            self._commands = 0
            self._rounds_in_shoe += 1
            if self._rounds_in_shoe > self._most_rounds_in_shoe:
                raise BotError("it changed the table to one that does not shuffle")
        elif isinstance(message, m.Shuffling):
            self._rounds_in_shoe = 0
        elif isinstance(message, m.Error):
            self.refusal = self.refusal or f"{self._command!r}: {message.cause}"
            self._error = message

    def note(self, command: str) -> None:
        self._commands += 1
        if self._commands > MOST_COMMANDS:
            raise BotError(f"it sent {MOST_COMMANDS:,} commands without finishing a round")
        self._command = command
        self._error = None
        self.refusal = ""

    def check_ending(self) -> None:
        if self._error:
            check_farewell(self._error)

    def await_turn(self) -> None:
        try:
            self._match.send(self._unreported)
            goal: Goal | None = self._match.recv()
        except (EOFError, ConnectionError):
            raise _MatchGone from None
        self._unreported = []
        self._goal = goal or Goal()
        self._turn_ends = monotonic() + TURN_SECONDS
        self.is_done = goal is None

    def _end_shoe(self, shoe: ShoeResult) -> None:
        if self.is_done:
            return
        self._unreported.append(shoe)
        self._shoes += 1
        self._rounds += shoe.rounds
        if self._goal.is_met(self._shoes, self._rounds) or monotonic() > self._turn_ends:
            self.await_turn()


class _WatchedBot:
    def __init__(self, bot: Bot, part: _Part) -> None:
        self._player = BotPlayer(bot)
        self._part = part

    def hear(self, message: m.Message) -> None:
        self._part.hear(message)
        self._player.hear(message)

    def answer_now(self, prompt: m.Prompt, sitting: Sitting) -> str:
        part = self._part
        if part.is_done:
            return "quit"
        part.activity.busy_since = monotonic()
        command = self._player.answer_now(prompt, sitting)
        part.activity.busy_since = 0
        part.note(command)
        return command


class _WatchedProgram:
    def __init__(self, program: ProgramPlayer, part: _Part) -> None:
        self._program = program
        self._part = part

    def hear(self, message: m.Message) -> None:
        self._part.hear(message)
        self._program.hear(message)

    async def answer(self, prompt: m.Prompt, sitting: Sitting) -> str:
        task = self._part.task
        try:
            async with asyncio.timeout(task.answer_seconds):
                command = await self._program.answer(prompt, sitting)
        except TimeoutError:
            hint = "a program must end each line, and flush its output"
            raise BotError(f"{task.too_slow}; {hint}") from None
        self._part.note(command)
        return command


async def _play_program(command: str, part: _Part) -> None:
    playing = asyncio.current_task()
    assert playing
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _cancel_once, playing)
    async with run_program(command, part.task.table.session.verbose) as program:
        watched = _WatchedProgram(program, part)
        await run(watched, LocalConnection(part.dealer), part.sitting, lambda: part.is_done)


def _cancel_once(task: asyncio.Task[None]) -> None:
    """A second signal must not cut short the ending of the program."""
    if not task.cancelling():
        task.cancel()
