"""A count that is kept for a side bet alone, beside the main one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from upcard_protocol.counting.count_choice import count_in_words
from upcard_protocol.counting.counts import COUNTS, Count, Ramp
from upcard_protocol.counting.tags import tags_in_words
from upcard_protocol.settings.model import Given, SettingError
from upcard_protocol.settings.values import nearest, quoted

EVERY_BET = ""
_BETS_NAME = re.compile(r"(?:^|[,;\s]+)([\w+-]+) ?[:=] ?")
_HOW_SHE_DIVIDES = ("deck_estimate", "rounding")
_HOW_IT_IS_KEPT = {"tags", "red_sevens", "true_count", "starting_count", *_HOW_SHE_DIVIDES}


@dataclass(frozen=True)
class SideCount:
    name: str  # as it was given
    count: Count

    @classmethod
    def read(cls, written: object) -> Self:
        """A built-in count's name, or a list of tags."""
        if isinstance(written, cls):
            return written
        name = str(written)
        if not (givens := count_in_words(name)):
            cause = f"{quoted(name)} is not one of {', '.join(COUNTS)}, or ten tags, or 13"
            raise ValueError(f"{cause}{nearest(name.lower(), COUNTS)}")
        try:
            return cls.of(name, [given for given in givens if given.name != "ramp"])
        except SettingError as error:
            raise ValueError(error.cause) from None

    @classmethod
    def of(cls, name: str, givens: Sequence[Given]) -> Self:
        count = Count.read(givens)
        idle = count.given() - _HOW_IT_IS_KEPT - ({"ramp"} if count.ramp == Ramp() else set())
        if idle:
            cause = "it is for the main bet, and a side bet's own count would not use it"
            raise SettingError(min(idle), cause, name)
        return cls(name, count)

    def beside(self, main: Count | None) -> Count:
        """She judges the decks and rounds as for her main count, unless this one says how."""
        unsaid = [name for name in _HOW_SHE_DIVIDES if getattr(self.count, name) is None]
        return self.count.model_copy(update={name: getattr(main, name, None) for name in unsaid})

    def __str__(self) -> str:
        """All that it counts by, as a checkpoint must know if its file has changed."""
        count = self.count
        habits = (f"{name}={value}" for name, value in count.written().items())
        return " ".join([tags_in_words(count.tags), f"true_count={count.true_count}", *habits])


def counts_listed(written: object) -> list[tuple[str, object]]:
    """Each count of `NAME:COUNT,NAME:COUNT` with its bet, or a lone one with `EVERY_BET`."""
    if isinstance(written, Mapping):
        values = (each.value if isinstance(each, Given) else each for each in written.values())
        return [(str(bet), _as_one(each)) for bet, each in zip(written, values, strict=True)]
    if not isinstance(written := _as_one(written), str):
        return [(EVERY_BET, written)]
    before, *pairs = _BETS_NAME.split(written)
    if before or not pairs:
        return [(EVERY_BET, written)]
    return list(zip(pairs[::2], pairs[1::2], strict=True))


def _as_one(written: object) -> str | SideCount:
    if isinstance(written, SideCount):
        return written
    if isinstance(written, list | tuple):
        written = ",".join(map(str, written))
    return str(written).strip().strip("\"'")
