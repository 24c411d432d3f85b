"""A counter's mistakes, and her cover. The simulator and the bot both play from this.

Her mistakes owe nothing to the cards. Each place in each shoe has one random number, which says
whether she miscounts the card that she sees there, and whether she misplays a hand there.
"""

from collections.abc import Callable
from enum import StrEnum
from hashlib import sha256
from typing import Annotated, Self

from pydantic import PlainValidator
from pydantic_core import core_schema

from upcard_protocol.chart.decision import Decision
from upcard_protocol.rules.moves import HIT, STAND, Move
from upcard_protocol.settings.model import SettingError, Settings, setting
from upcard_protocol.settings.values import quoted, read_choice, read_list, read_share

_LARGEST_BARE_RATE = 0.1  # A larger number is more likely to be a percentage without its sign.
_DOUBTFUL_TOTALS = (12, 13, 14, 15, 16, -17, -18)  # Nobody stands on 9, or hits 20.
# The numbers are SplitMix64's, and each shoe has a stretch of them to itself.
_STRIDE = 0x9E3779B97F4A7C15
_PLACES_IN_A_SHOE = 1 << 20
_WORD = 1 << 32
_STATES = 1 << 64
SHOE_STRIDE = _PLACES_IN_A_SHOE * _STRIDE % _STATES


class Rate(float):
    """A share that has been read."""

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        text = str(written).strip()
        try:
            share = read_share(text)
        except ValueError:
            share = None
        if share is None or (share > _LARGEST_BARE_RATE and not {"%", "/"} & set(text)):
            raise ValueError(f"{quoted(written)} is not clearly a rate, such as 1%, 0.01 or 1/200")
        return cls(share)


class CoverRule(StrEnum):
    RAISE_AFTER_WIN = "raise-after-win"
    LOWER_AFTER_LOSS = "lower-after-loss"
    AT_MOST_DOUBLE = "at-most-double"


class Cover(frozenset[CoverRule]):
    """The rules by which her bets look like a gambler's."""

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        meanings = {rule.value: [rule] for rule in CoverRule} | {"usual": [*CoverRule], "none": []}
        words = [read_choice(word.replace("_", "-"), meanings) for word in read_list(written)]
        if "none" in words and set(words) != {"none"}:
            raise ValueError("none cannot go with a rule")
        return cls(rule for word in words for rule in meanings[word])

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        """So that OpenAPI can write a default."""
        return core_schema.is_instance_schema(cls, serialization=core_schema.to_string_ser_schema())

    def bet(self, wanted: int, last_bet: int, last_net: float) -> int:
        """As near to `wanted` as the last round lets her. A bet of 0 is a round sat out."""
        if not wanted or not last_bet:
            return wanted
        if CoverRule.RAISE_AFTER_WIN in self and last_net <= 0:
            wanted = min(wanted, last_bet)
        if CoverRule.LOWER_AFTER_LOSS in self and last_net >= 0:
            wanted = max(wanted, last_bet)
        if CoverRule.AT_MOST_DOUBLE in self:
            wanted = min(wanted, 2 * last_bet)
        return wanted

    def __str__(self) -> str:
        return ",".join(rule for rule in CoverRule if rule in self) or "none"


RateText = Annotated[float, PlainValidator(Rate.read, json_schema_input_type=float)]


class RealPlay(Settings):
    title = "Mistakes and cover"

    counting_mistakes: RateText = setting(
        0, "The share of cards, such as 1%, that she miscounts by a point."
    )
    playing_mistakes: RateText = setting(
        0, "The share of her moves, such as 1%, at which she makes the usual slip."
    )
    cover: Annotated[Cover, PlainValidator(Cover.read, json_schema_input_type=str)] = setting(
        Cover(), f"Any of {', '.join(CoverRule)}; or usual, which is all three."
    )

    @property
    def has_mistakes(self) -> bool:
        return bool(self.counting_mistakes or self.playing_mistakes)

    def written(self) -> dict[str, float | str]:
        """The settings that are not those of clean play."""
        values = {name: each for name, each in self.flat().items() if each}
        return values | {"cover": str(self.cover)} if self.cover else values

    def refuse(self, cause: str) -> None:
        """Unless this is clean play."""
        for name in self.written():
            raise SettingError(name, cause)


def misplayed(decide: Callable[[Decision], Move], decision: Decision) -> Move:
    """The usual slip of one who should play by `decide`. A hand that is in no doubt has none."""
    move = decide(decision)
    others = tuple(each for each in decision.legal if each is not move)
    if move not in (HIT, STAND):  # She overlooks it.
        return decide(decision._replace(legal=others))
    opposite = STAND if move is HIT else HIT
    return opposite if decision.total in _DOUBTFUL_TOTALS and opposite in others else move


class Mistakes:
    """Those of one seed, shoe after shoe. The lab's kernels draw the same."""

    def __init__(self, play: RealPlay, seed: int) -> None:
        # A number's upper word decides a miscount, and its lower word a misplay.
        self.miscounts_each_way = round(play.counting_mistakes * _WORD / 2)
        self.misplays = round(play.playing_mistakes * _WORD)
        self.state = int.from_bytes(sha256(b"mistakes %d" % seed).digest()[:8])
        self._points_off = [0]  # By the cards seen.

    def shuffle(self) -> None:
        self.state = (self.state + SHOE_STRIDE) % _STATES
        self._points_off = [0]

    def points_off(self, seen: int) -> int:
        """What her miscounts of so many cards have added to the running count."""
        if not (each_way := self.miscounts_each_way):
            return 0
        off = self._points_off
        for place in range(len(off), seen + 1):
            word = self._number(place) // _WORD
            off.append(off[-1] + (1 if word < each_way else -1 if word < 2 * each_way else 0))
        return off[seen]

    def has_lapse(self, seen: int) -> bool:
        """Whether she misplays a hand, with so many cards seen."""
        return bool(self.misplays) and self._number(seen) % _WORD < self.misplays

    def _number(self, place: int) -> int:
        state = (self.state + place * _STRIDE) % _STATES
        state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % _STATES
        state = (state ^ state >> 27) * 0x94D049BB133111EB % _STATES
        return state ^ state >> 31
