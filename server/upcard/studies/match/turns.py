"""Shares the workers among the bots, in short turns.

The first bot that does not fail plays the rounds asked for, and the others play as many shoes. Any
bot may yet turn out to be that one. So none is dealt a shoe until it is sure to count, and each is
dealt just what it would be if they played one after another.
"""

from multiprocessing.connection import wait

from upcard.studies.match.entrant import Entrant, State
from upcard.studies.match.part import Goal, Task

_WATCH_SECONDS = 0.05
_STARTED = (State.BUSY, State.WAITING)


def play_in_turns(entrants: list[Entrant], task: Task, rounds: int, workers: int) -> None:
    try:
        while any(each.state is not State.OVER for each in entrants):
            _give_turns(entrants, task, rounds, workers)
            busy = [each for each in entrants if each.state is State.BUSY]
            wait([each.pipe for each in busy], _WATCH_SECONDS)
            for each in busy:
                each.check()
    finally:
        started = [each for each in entrants if each.state in _STARTED]
        for each in started:
            each.interrupt()
        for each in started:
            each.end()


def _give_turns(entrants: list[Entrant], task: Task, rounds: int, workers: int) -> None:
    # Spare bots keep the workers busy while others must wait, but each takes memory.
    most_started = 2 * workers if workers > 1 else 1
    playing = [each for each in entrants if each.state is not State.OVER][:most_started]
    free = workers - sum(each.state is State.BUSY for each in playing)
    # Those furthest behind go first, so that a slow bot is not left to play alone at the end.
    for entrant in sorted(playing, key=lambda each: len(each.shoes)):
        if not free or entrant.state is State.BUSY:
            continue
        goal, is_final = _goal_of(entrant, entrants, rounds)
        if entrant.state is State.NEW:
            entrant.start(task)
        elif not goal.is_met(len(entrant.shoes), entrant.rounds):
            entrant.give_turn(goal)
        elif is_final:
            entrant.give_turn(None)
        else:
            continue
        free -= 1


def _goal_of(entrant: Entrant, entrants: list[Entrant], rounds: int) -> tuple[Goal, bool]:
    """How far it is sure to play, and whether it is sure to play no further."""
    earlier = [each for each in entrants[: entrants.index(entrant)] if not each.failure]
    if not earlier:
        return Goal(rounds=rounds), True
    if earlier[0].state is State.OVER:
        return Goal(shoes=len(earlier[0].shoes)), True
    return Goal(min(len(each.shoes) for each in earlier), rounds), False
