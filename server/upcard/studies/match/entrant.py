"""One bot, as the match sees it: a process that plays when it is given a turn.

A process lets it use a core of its own, and nothing else can stop a class that never returns.
"""

import multiprocessing
import signal
from contextlib import suppress
from enum import Enum, auto
from time import monotonic

from upcard.stats.shoe_results import ShoeResult
from upcard.studies.match.part import Activity, Ending, Goal, Task, UsersClass, Who, take_part
from upcard_clients.bots.players import EXIT_SECONDS


class State(Enum):
    NEW = auto()  # It has no process yet.
    BUSY = auto()  # It is loading, playing or leaving.
    WAITING = auto()
    OVER = auto()


class Entrant:
    def __init__(self, name: str, who: Who) -> None:
        self.name = name
        self.state = State.NEW
        self.activity: Activity = multiprocessing.RawValue(Activity)
        self.shoes: list[ShoeResult] = []
        self.rounds = 0  # in those shoes
        self.failure = ""
        self._who = who

    def start(self, task: Task) -> None:
        # A forked process would inherit locks that other threads may hold.
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        self._task = task
        self._process = context.Process(
            target=take_part, args=(self._who, task, self.activity, its_end)
        )
        # It inherits this, or a Ctrl-C during its imports would print a traceback.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
            self.state = State.BUSY
        finally:
            signal.signal(signal.SIGINT, usual)
        its_end.close()

    def give_turn(self, goal: Goal | None) -> None:
        """With no goal, it is to leave."""
        self.state = State.BUSY
        with suppress(ConnectionError):  # `check` finds that it has died.
            self.pipe.send(goal)

    def check(self) -> None:
        """Takes a busy one's report if it has come, or notices that none will."""
        is_alive = self._process.is_alive()
        since = self.activity.busy_since
        seconds = self._task.answer_seconds
        if self.pipe.poll():
            self._take_report()
        elif not is_alive:  # A process that it started may hold the pipe open.
            self._note_exit()
        elif isinstance(self._who, UsersClass) and since and monotonic() - since > seconds:
            self.failure = self._task.too_slow
            self.end(patience=0)

    def interrupt(self) -> None:
        self.pipe.close()  # That wakes one who is waiting for a turn.
        self._process.terminate()

    def end(self, patience: float = 2 * EXIT_SECONDS) -> None:
        """The usual patience lets it end its program first."""
        self._process.join(patience)
        self._process.kill()
        self._process.join()
        self.pipe.close()
        self.state = State.OVER

    def _take_report(self) -> None:
        try:
            report: list[ShoeResult] | Ending = self.pipe.recv()
        except (EOFError, OSError):
            self._note_exit()
            return
        if isinstance(report, Ending):
            self.end()
            self.failure = report.failure
            if report.mistake:
                raise report.mistake
        else:
            self.shoes += report
            self.rounds += sum(shoe.rounds for shoe in report)
            self.state = State.WAITING

    def _note_exit(self) -> None:
        self.end(patience=self._task.answer_seconds)
        self.failure = f"it exited with status {self._process.exitcode}"
