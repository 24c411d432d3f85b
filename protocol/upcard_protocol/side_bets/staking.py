"""Which side bets a built-in player stakes, with how much, and from what count."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import PlainValidator, ValidationInfo

from upcard_protocol.counting.index_plays import read_count
from upcard_protocol.counting.real_play import RealPlay
from upcard_protocol.counting.side_count import EVERY_BET, SideCount, counts_listed
from upcard_protocol.settings.model import Given, SettingError, Settings, setting
from upcard_protocol.settings.values import quoted, read_list, read_number
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import with_hyphens
from upcard_protocol.side_bets.settings import (
    SideBetList,
    bet_named,
    bet_of,
    listed_bets,
    name_of,
    read_side_bets,
)

_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?![\w+:-]))")


_NO_BET = "it needs a side bet; add --side lucky-ladies"
T = TypeVar("T")


@dataclass(frozen=True)
class ForEach(Generic[T]):
    """A setting's values for some of her side bets, by name."""

    values: tuple[tuple[str, T | None], ...]

    def __str__(self) -> str:
        return " ".join(f"{name}:{value}".lower() for name, value in self.values)


# A bare value is for all her bets.
PerBet = int | ForEach[int] | None
CountPerBet = SideCount | ForEach[SideCount] | None


def is_known(reference: str) -> bool:
    """Otherwise it is only the name of a bet that some host has written."""
    return reference in SIDE_BETS or "=" in reference


def _name_in(reference: str) -> str:
    return name_of(reference) if is_known(reference) else reference


def _read_per_bet(written: object, side: tuple[str, ...], read: Callable[[str], int]) -> PerBet:
    def number(text: str) -> int | None:
        return None if text.strip().lower() == "none" else read(text)

    if isinstance(written, Mapping):
        written = [f"{k}:{v.value if isinstance(v, Given) else v}" for k, v in written.items()]
    text = " ".join(map(str, written)) if isinstance(written, list | tuple) else str(written)
    text = re.sub(r" ?[:=] ?", ":", text)
    if text.strip().lower() == "none":
        return None
    if not side:
        raise ValueError(_NO_BET)
    # For two bets, 5,100 may be meant as a number for each.
    if ":" not in text and (len(side) == 1 or len(read_list(text)) <= 1):
        return number(text)

    numbers = []
    for word in read_list(_THOUSANDS_COMMA.sub("", text) if ":" in text else text):
        name, colon, value = word.rpartition(":")
        if not colon:
            example = ",".join(f"{_name_in(each)}:{n}" for n, each in enumerate(side[:2], 2))
            raise ValueError(f"give one number for all her side bets, or name each: {example}")
        numbers.append((name, number(value)))
    return _for_each(numbers, side)


def _for_each(named: Iterable[tuple[str, T | None]], side: tuple[str, ...]) -> ForEach[T]:
    hers = list(map(_name_in, side))
    known = [bet_of(reference) for reference in side if is_known(reference)]
    values: dict[str, T | None] = {}
    for name, value in named:
        meant = bet.name if (bet := bet_named(name, known)) else with_hyphens(name)
        if meant not in hers:
            cause = f"is not one of her side bets, which are {', '.join(hers)}"
            raise ValueError(f"{quoted(name)} {cause}")
        if meant in values:
            raise ValueError(f"{meant} is given twice")
        values[meant] = value
    return ForEach(tuple((name, values[name]) for name in sorted(values)))


def _read_counts(written: object, info: ValidationInfo) -> CountPerBet:
    listed = written.values if isinstance(written, ForEach) else counts_listed(written)
    counts = [
        (bet, None if str(each).lower() == "none" else SideCount.read(each)) for bet, each in listed
    ]
    if not any(count for _, count in counts):
        return None
    if not (side := info.data.get("side", ())):
        raise ValueError(_NO_BET)
    return counts[0][1] if counts[0][0] == EVERY_BET else _for_each(counts, side)


def _per_bet(read: Callable[[str], int]) -> Any:
    def validate(written: object, info: ValidationInfo) -> PerBet:
        return _read_per_bet(written, info.data.get("side", ()), read)

    return PlainValidator(validate, json_schema_input_type=str | None)


def _read_stake(text: str) -> int:
    return int(read_number(text, 1, 1e9, places=0))


def _value_for(name: str, values: T | ForEach[T] | None) -> T | None:
    return dict(values.values).get(name) if isinstance(values, ForEach) else values


class Staking(NamedTuple):
    """How she stakes one side bet."""

    stake: int | None  # None is the table's minimum bet.
    from_count: int | None
    own_count: SideCount | None = None  # With none, it goes by her main count.

    def chips(self, count: int, minimum: int) -> int:
        """For a round that she bets in. 0 is no stake."""
        if self.from_count is not None and count < self.from_count:
            return 0
        return self.stake or minimum


class SidePlay(Settings):
    """The simulator and the network bots both stake side bets by this."""

    title = "Side bets"

    side: SideBetList = setting((), "The side bets to stake, each by its name or its file.")
    side_stake: Annotated[PerBet, _per_bet(_read_stake)] = setting(
        None, "The chips to stake on each, or NAME:CHIPS for each; by default, the minimum bet."
    )
    side_from: Annotated[PerBet, _per_bet(read_count)] = setting(
        None, "Stake them only at this count or a higher one; or NAME:COUNT for each."
    )
    side_count: Annotated[
        CountPerBet, PlainValidator(_read_counts, json_schema_input_type=str | None)
    ] = setting(None, "A count to keep for them beside the main one; or NAME:COUNT for each.")

    @cached_property
    def stakings(self) -> dict[str, Staking]:
        """By the name of each bet in `side`."""
        return {
            name: Staking(
                _value_for(name, self.side_stake),
                _value_for(name, self.side_from),
                _value_for(name, self.side_count),
            )
            for name in map(_name_in, self.side)
        }

    def stakes(self, count: int, minimum: int, own: Mapping[str, int] = {}) -> dict[str, int]:
        """`count` is her main one. `own` has that of each bet that goes by its own."""
        stakings = self.stakings.items()
        return {name: each.chips(own.get(name, count), minimum) for name, each in stakings}

    def require_counts(self, has_main_count: bool) -> None:
        for each in self.stakings.values():
            if each.from_count is not None and not (each.own_count or has_main_count):
                cause = "it needs a count; add --count hi-lo, or --side-count"
                raise SettingError("side_from", cause)

    def require_counts_used(self) -> None:
        """For a bot at a dealer. With no report by count, a count can only decide her stakes."""
        for name, each in self.stakings.items():
            if each.own_count and each.from_count is None:
                cause = f"it needs --side-from, or {name} is staked at every count"
                raise SettingError("side_count", cause)

    def require_no_miscounts(self, play: RealPlay) -> None:
        if self.side_count and play.counting_mistakes:
            cause = "counting_mistakes are made in her main count alone; leave out one of the two"
            raise SettingError("side_count", cause)

    def require_within(self, least: int, most: int) -> None:
        if not all(least <= (each.stake or least) <= most for each in self.stakings.values()):
            raise SettingError("side_stake", f"the table takes stakes from {least:,} to {most:,}")


def _read_with_hosts_names(written: object) -> tuple[str, ...]:
    entries = listed_bets(written)
    names = [each for each in entries if re.fullmatch(r"(?i)(?!none$)[\w-]+", str(each))]
    hosts = [name for name in names if not bet_named(name, SIDE_BETS.values())]
    known = read_side_bets([each for each in entries if each not in hosts])
    return (*known, *dict.fromkeys(map(with_hyphens, hosts)))


class RemoteSidePlay(SidePlay):
    """At a server, she may also name a bet that only its table knows."""

    side: Annotated[tuple[str, ...], PlainValidator(_read_with_hosts_names)] = setting(
        (), "The side bets to stake, each by its name or its file."
    )
