"""How a message becomes a line, and a line a message again.

A line is the message's word, then its fields in order, each written as its type says. A field
that is None is left out, and the last field takes the rest of the line.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, dataclass_transform

from upcard_protocol.cards import Card
from upcard_protocol.money import Money, read_money, write_money
from upcard_protocol.moves import Move
from upcard_protocol.report import write_rate
from upcard_protocol.rules import Rules

Prose = Annotated[str, "text that may repeat what a user wrote"]

# Bots match loosely: `?` anywhere is a prompt to them, and `bye` anywhere the end.
_MISLEADING = re.compile(r"[^ -~]|\?|(?<=b)y(?=e)", re.IGNORECASE)

_WRITERS: dict[object, Callable[[Any], str]] = {
    Money: write_money,
    Prose: lambda text: _MISLEADING.sub("*", text),
    float: write_rate,
    tuple[Move, ...]: " ".join,
}
_READERS: dict[object, Callable[[str], object]] = {
    Card: Card,
    Card | None: Card,
    Money: read_money,
    Prose: str,
    Rules: lru_cache(maxsize=16)(Rules.parse),
    float: float,
    int: int,
    int | None: int,
    str: str,
    tuple[Move, ...]: lambda words: tuple(map(Move, words.split())),
}
_KINDS: dict[str, type["Message"]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Message:
    """One line from the dealer. A subclass names its word, and declares its fields."""

    word: ClassVar[str] = ""
    keyed: ClassVar[bool] = False  # fields read `name=value`

    def __init_subclass__(cls, word: str = "", keyed: bool = False) -> None:
        cls.word, cls.keyed = word, keyed
        dataclass(frozen=True)(cls)
        if word:
            _KINDS[word] = cls

    @cached_property
    def line(self) -> str:
        words = [self.word] if self.word else []
        for field in fields(self):
            if (value := getattr(self, field.name)) is not None:
                text = _WRITERS.get(field.type, str)(value)
                words.append(f"{field.name}={text}" if self.keyed else text)
        return " ".join(words).rstrip() + "\n"


class Other(Message):
    """A line of a kind that this release does not know. Clients pass over it."""

    text: str


def encode(messages: Iterable[Message]) -> bytes:
    return "".join([message.line for message in messages]).encode()


@lru_cache(maxsize=4096)
def decode(line: str) -> Message:
    """The message on a line. ValueError if a known word has fields that do not fit it."""
    word, _, rest = line.strip().partition(" ")
    if (kind := _KINDS.get(word)) is None:
        return Other(line.strip())
    declared = fields(kind)
    texts = rest.split(maxsplit=len(declared) - 1)
    if kind.keyed:
        texts = [text.partition("=")[2] for text in texts]
    try:
        return kind(*(_READERS[f.type](text) for f, text in zip(declared, texts, strict=False)))
    except (TypeError, ValueError, ArithmeticError):
        raise ValueError(f"{line.strip()!r} is not a well-formed {word} line") from None
