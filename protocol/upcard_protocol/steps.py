"""Lets whoever runs a long piece of work pause it, or stop it, between two steps.

A step takes some milliseconds at most, under any rules. None may begin while a lock is held, as
one is in a `cached_property` on Python 3.11, since a pause there would stop other threads too.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# It may block, or raise to end the work.
before_step: ContextVar[Callable[[], None]] = ContextVar("before_step", default=lambda: None)


def give_way() -> None:
    """A step begins here."""
    before_step.get()()


def in_steps(items: Iterable[T]) -> Iterator[T]:
    """Each turn of a loop over these is a step."""
    before = before_step.get()
    for item in items:
        before()
        yield item


def in_turn(job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """As `map`, where each job is a step."""
    return map(job, in_steps(items))
