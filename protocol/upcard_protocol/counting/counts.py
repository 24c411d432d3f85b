"""A counting system: its tags, its bets and its index plays.

The simulator and the network bot both play from this one description.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from math import floor
from operator import mul
from typing import Annotated, NamedTuple, Self

from pydantic import PlainValidator, model_validator

from upcard_protocol.counting.index_plays import FURTHEST_COUNT, IndexPlays, read_count, read_index
from upcard_protocol.counting.index_sets import IndexSets, read_indices
from upcard_protocol.counting.shoe_count import RED_SEVENS, Rounding, ShoeCount
from upcard_protocol.counting.tags import TAG, Tags, by_card, by_value, read_tags
from upcard_protocol.rules.cards import ACE, DECK, DECK_BY_VALUE, VALUES, Card
from upcard_protocol.rules.insurance import require_insurance
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError, Settings, setting
from upcard_protocol.settings.values import (
    choice,
    optional,
    quoted,
    read_choice,
    read_list,
    read_number,
    refuse_money,
    simplest,
    switch,
)

USUAL_COUNT = "hi-lo"
MOST_UNITS = 10_000
_STEPS_IN_A_DECK = {"half": 2, "whole": 1}
_START = re.compile(r"(?P<points>.*?)(?P<per_deck> ?(/|[ -](a|per|each)[ -]) ?deck)?", re.S)


class Ramp(NamedTuple):
    """`2:4 3:8` bets 4 units at a count of 2, and 8 from 3 up. Below its first step, it bets 1."""

    steps: tuple[tuple[int, int | Decimal], ...] = ()

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        if isinstance(written, Mapping):
            written = [f"{count}:{units}" for count, units in written.items()]
        steps: dict[int, int | Decimal] = {}
        for word in read_list(re.sub(r"\s*:\s*", ":", " ".join(read_list(written)))):
            if word.lower() == "flat":
                continue
            count, colon, units = word.partition(":")
            if not colon:
                raise ValueError(f"{quoted(word)} is not COUNT:UNITS, as in 2:4 3:8")
            if read_count(count) in steps:
                raise ValueError(f"the count {count} has two bets")
            steps[read_count(count)] = _read_units(units)
        return cls(tuple(sorted(steps.items())))

    @classmethod
    def of(cls, units: Mapping[int, int | Decimal]) -> Self:
        """From the bet at every count, lowest first."""
        named = {count: bet for count, bet in units.items() if abs(count) <= FURTHEST_COUNT}
        changes = zip(named.items(), [1, *named.values()], strict=False)
        return cls(tuple(step for step, before in changes if step[1] != before))

    def units(self, count: int) -> int | Decimal:
        return next((units for at, units in reversed(self.steps) if count >= at), 1)

    def __str__(self) -> str:
        return " ".join(f"{count}:{units}" for count, units in self.steps) or "flat"


def _read_units(written: str) -> int | Decimal:
    refuse_money(written)
    units = simplest(read_number(written, 0, MOST_UNITS))
    if 0 < units < 1:
        raise ValueError(f"{quoted(written)} units are less than the minimum bet, which is one")
    return units


def _read_points(written: object) -> int | Decimal:
    return simplest(read_number(written, -100, 100, places=2))


def _read_rounding(written: object) -> Rounding:
    return Rounding(read_choice(written, list(Rounding)))


class Start(NamedTuple):
    """The running count at the shuffle: `-20`, or `-2/deck`."""

    points: int | Decimal
    per_deck: bool = False

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        start = _START.fullmatch(str(written).strip().lower())
        assert start
        points = read_number(start["points"], -FURTHEST_COUNT, FURTHEST_COUNT, places=2)
        return cls(simplest(points), bool(start["per_deck"]))

    def of_shoe(self, decks: int) -> int:
        """In hundredths, as tags are."""
        return int(self.points * TAG) * (decks if self.per_deck else 1)

    def __str__(self) -> str:
        return f"{self.points}/deck" if self.per_deck else str(self.points)


RampText = Annotated[Ramp, PlainValidator(Ramp.read)]
Threshold = Annotated[int | None, optional(PlainValidator(read_count))]
InsuranceIndex = Annotated[int | Decimal | None, optional(PlainValidator(read_index))]
Points = Annotated[int | Decimal | None, optional(PlainValidator(_read_points))]


class Thresholds(NamedTuple):
    enter_at: int
    leave_below: int

    def is_in(self, count: int, was_in: bool) -> bool:
        return count >= (self.leave_below if was_in else self.enter_at)


class Habits(Settings):
    """How she keeps and uses a count. A count file may hold these, and a flag goes over it."""

    title = "The count"

    sit_out_below: Threshold = setting(None, "Pass at any lower count.")
    enter_at: Threshold = setting(None, "Back-count: watch each shoe until this count, or more.")
    leave_below: Threshold = setting(
        None, "Then play until the count is lower than this; by default, enter-at."
    )
    two_spots_from: Threshold = setting(
        None, "From this count upwards, play two spots, each with the ramp's bet."
    )
    insure_at: InsuranceIndex = setting(None, "Insure at this count, or a higher one.")
    deck_estimate: Annotated[str | None, optional(choice("exact", *_STEPS_IN_A_DECK))] = setting(
        None, "Judge the decks left to the nearest half or whole deck. By default, it is exact."
    )
    rounding: Annotated[Rounding | None, optional(PlainValidator(_read_rounding, str))] = setting(
        None, "How the count is made whole: floor, which is the default, truncate or round."
    )
    starting_count: Annotated[Start | None, optional(PlainValidator(Start.read, str))] = setting(
        None, "The running count at the shuffle, such as 0, or -2/deck."
    )
    ace_side_count: Points = setting(
        None, "For bets, add so many points for each ace left beyond those expected."
    )


class Count(Habits):
    tags: Annotated[Tags, PlainValidator(read_tags)] = setting(
        ..., "Ten, ace to ten; 13, ace to king; or a table, in which a card left out is 0."
    )
    red_sevens: Points = setting(None, "Their tag, if it is not that of the black sevens.")
    true_count: Annotated[bool | None, optional(switch)] = setting(
        None, "Divide by the decks unseen. By default, a balanced count does."
    )
    ramp: RampText = setting(Ramp(), "COUNT:UNITS steps. A unit is the minimum bet.")
    indices: Annotated[IndexPlays | IndexSets, PlainValidator(read_indices)] = setting(
        IndexPlays(), "Index plays, and the count at which to insure."
    )

    @model_validator(mode="after")
    def _thresholds_agree(self) -> Self:
        if self.enter_at is not None and self.sit_out_below is not None:
            raise SettingError("sit_out_below", "it cannot go with enter_at; use leave_below")
        if self.leave_below is None:
            return self
        if self.enter_at is None:
            raise SettingError("leave_below", "it needs enter_at, the count at which she comes in")
        if self.leave_below > self.enter_at:
            raise SettingError("leave_below", f"it is above enter_at, which is {self.enter_at}")
        return self

    @model_validator(mode="after")
    def _a_card_has_one_tag(self) -> Self:
        if self.red_sevens is not None and not self.goes_by_value:
            raise SettingError("red_sevens", "with these tags, name 7D and 7H among them")
        return self

    def plays_under(self, rules: Rules) -> IndexPlays:
        """A built-in set is refused if it was not made for this count and this game."""
        plays = self.indices
        if isinstance(plays, IndexSets):
            if misfit := self.misfit(plays, rules):
                raise SettingError(
                    "indices",
                    f"{plays} is for the Hi-Lo true count in ordinary blackjack, and not for "
                    f"{misfit}; `upcard indices` derives the plays for your count and game",
                )
            plays = plays.plays_under(rules)
        plays.require_fitting(rule_card(rules).has_upcard)
        if self.insure_at is None:
            return plays
        require_insurance(rules, "insure_at")
        return plays._replace(insurance=self.insure_at)

    def misfit(self, sets: IndexSets, rules: Rules) -> str:
        """What the sets were not made for. It is empty if they fit."""
        if self.tags != read_tags(COUNTS["hi-lo"]["tags"]) or self.extras:
            return "other tags"
        if not self.divides:
            return "a running count"
        if self.starting_count and self.starting_count.points:
            return f"a count that starts at {self.starting_count}"
        return " ".join(sets.unfit_rules(rules))

    @property
    def thresholds(self) -> Thresholds | None:
        """None if she plays every round."""
        enter_at = self.sit_out_below if self.enter_at is None else self.enter_at
        if enter_at is None:
            return None
        return Thresholds(enter_at, enter_at if self.leave_below is None else self.leave_below)

    def written(self) -> dict[str, object]:
        """Her habits and the red sevens' tag, but for those that change nothing."""
        usual = {"deck_estimate": "exact", "rounding": Rounding.FLOOR, "ace_side_count": 0}
        values = {name: getattr(self, name) for name in ("red_sevens", *Habits.model_fields)}
        return {name: each for name, each in values.items() if each not in (None, usual.get(name))}

    def spots(self, count: int, usual: int = 1) -> int:
        two = self.two_spots_from is not None and count >= self.two_spots_from
        return max(usual, 2) if two else usual

    def units(self, count: int) -> float:
        """Over all her spots, at a table with no limit."""
        return self.bet(count, 100, 100 * MOST_UNITS) / 100 * self.spots(count)

    @property
    def goes_by_value(self) -> bool:
        """But for red sevens, which every engine can count."""
        return len(self.tags) == len(VALUES)

    @cached_property
    def _usual(self) -> Tags:
        return by_value(self.tags)

    @cached_property
    def extras(self) -> dict[Card, int]:
        """These cards count so much more than most of their value."""
        tags = by_card(self.tags)
        if self.red_sevens is not None:
            tags |= dict.fromkeys(RED_SEVENS, int(self.red_sevens * TAG))
        more = {card: tag - self._usual[card.value - 1] for card, tag in tags.items()}
        return {card: extra for card, extra in more.items() if extra}

    @cached_property
    def per_deck(self) -> int:
        return self._sum_over(DECK_BY_VALUE, self.extras)

    def _sum_over(self, deck: Sequence[int], extras: Mapping[Card, int]) -> int:
        return int(sum(map(mul, self._usual, deck))) + sum(extras.values())

    @cached_property
    def divides(self) -> bool:
        return not self.per_deck if self.true_count is None else self.true_count

    def under(self, rules: Rules) -> ShoeCount:
        """For an engine that sees each card's rank and suit."""
        card = rule_card(rules)
        extras = {each: extra for each, extra in self.extras.items() if each in card.deck}
        return self._of_shoe(rules.decks, card.deck_by_value, extras)

    def of_shoe(self, decks: int, deck: Sequence[int] = DECK_BY_VALUE) -> ShoeCount:
        """For one that sees values. `deck` is how many cards of each the game's deck holds."""
        self.require_values()
        extras = {card: extra for card, extra in self.extras.items() if deck[card.value - 1]}
        return self._of_shoe(decks, deck, extras)

    def require_values(self) -> None:
        if not self.goes_by_value:
            raise SettingError(
                "count",
                "its tags go by rank or suit, and this study sees only a card's value; "
                "simulate, plan, bot and count --bet can follow them",
            )

    def _of_shoe(self, decks: int, deck: Sequence[int], extras: Mapping[Card, int]) -> ShoeCount:
        size = sum(deck)
        divides = self.divides
        scale = 1
        drift = 0
        if size != len(DECK):
            # Missing cards unbalance the tags. Every card takes its share of that off again, so
            # that a ramp and an index mean what they do with whole decks.
            scale = size
            drift = self._sum_over(deck, extras)
            divides = divides or (self.true_count is None and not drift)
            if not divides or (self.starting_count and drift):
                drift -= self.per_deck
        start = 0 if divides else -self.per_deck * (decks - 1)
        if self.starting_count:
            start = self.starting_count.of_shoe(decks)
        return ShoeCount(
            tags=tuple(tag * scale - drift for tag in self._usual),
            point=TAG * scale,
            start=start * scale,
            decks=decks,
            deck_size=size,
            divides=divides,
            extras={card: extra * scale for card, extra in extras.items()},
            drift=drift,
            step=size // _STEPS_IN_A_DECK.get(self.deck_estimate or "", size),
            rounding=self.rounding or Rounding.FLOOR,
            ace=int((self.ace_side_count or 0) * TAG) * scale,
            aces_in_a_deck=deck[ACE - 1],
        )

    def start(self, decks: int) -> int:
        """A new shoe's running count. An unbalanced one then ends at one deck's sum."""
        return self.of_shoe(decks).start

    def bet(self, count: int, minimum: int, maximum: int) -> int:
        """In chips, to the nearest whole one, once she has come in. 0 sits the round out."""
        if self.thresholds and count < self.thresholds.leave_below:
            return 0
        return min(floor(self.ramp.units(count) * minimum + Decimal("0.5")), maximum)


_LEVEL_ONE = "2:2 3:4 4:8 5:12"
_LEVEL_TWO = "2:2 4:4 6:8 8:12"
# A running count says so, as its ramp is wrong for a true one, even on a deck that balances it.
COUNTS: Mapping[str, Mapping[str, object]] = {
    "hi-lo": {"tags": "-1 1 1 1 1 1 0 0 0 -1", "ramp": _LEVEL_ONE},
    "ko": {"tags": "-1 1 1 1 1 1 1 0 0 -1", "true_count": False, "ramp": "-1:2 2:4 4:8 6:12"},
    "red-7": {
        "tags": "-1 1 1 1 1 1 0 0 0 -1",
        "red_sevens": 1,
        "true_count": False,
        "starting_count": "-2/deck",
        "ramp": "0:2 2:4 5:8 8:12",
    },
    "hi-opt-1": {"tags": "0 0 1 1 1 1 0 0 0 -1", "ramp": _LEVEL_ONE},
    "hi-opt-2": {"tags": "0 1 1 2 2 1 1 0 0 -2", "ramp": _LEVEL_TWO},
    "omega-2": {"tags": "0 1 1 2 2 2 1 0 -1 -2", "ramp": _LEVEL_TWO},
    "zen": {"tags": "-1 1 1 2 2 2 1 0 0 -2", "ramp": _LEVEL_TWO},
    "halves": {"tags": "-1 0.5 1 1 1.5 1 0.5 0 -0.5 -1", "ramp": _LEVEL_ONE},
    "ace-five": {"tags": "-1 0 0 0 1 0 0 0 0 0", "true_count": False, "ramp": "2:2 3:4 4:8 5:12"},
}
