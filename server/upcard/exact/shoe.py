"""A shoe as the analyser sees it: how many cards of each value."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from operator import mul

import numpy as np
from numpy.typing import NDArray

from upcard_protocol.rules.cards import (
    DECK_BY_VALUE,
    FEWEST_POINTS,
    VALUES,
    value_name,
)
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError

Floats = NDArray[np.float64]


class Unanswerable(SettingError):
    """The question has no exact answer. `name` is the field at fault."""


@dataclass(frozen=True)
class Composition:
    counts: tuple[int, ...]  # ace to ten
    decks: int  # It was made up of so many. With 0 it is infinite, and the counts are proportions.

    @classmethod
    def of(cls, rules: Rules, counts: Sequence[int] | None = None) -> "Composition":
        if counts is None:
            deck = rule_card(rules).deck_by_value
            return cls(tuple((rules.decks or 1) * each for each in deck), rules.decks)
        fewest_decks = max(
            ceil(held / each) for held, each in zip(counts, DECK_BY_VALUE, strict=True)
        )
        return cls(tuple(map(int, counts)), max(fewest_decks, 1))

    @property
    def infinite(self) -> bool:
        return not self.decks

    @cached_property
    def size(self) -> int:
        return sum(self.counts)

    @cached_property
    def points(self) -> int:
        """With aces as 1."""
        return sum(map(mul, VALUES, self.counts))

    @property
    def step(self) -> int:
        """What a count falls by when a card is drawn."""
        return 1 if self.decks else 0

    def count(self, value: int) -> int:
        return self.counts[value - 1]

    def array(self) -> Floats:
        return np.array(self.counts, dtype=np.float64)

    def without(self, values: Iterable[int]) -> "Composition":
        counts = list(self.counts)
        for value in values:
            if not counts[value - 1]:
                held = f"{self.count(value) or 'none'} of the {value_name(value)}s"
                cause = f"too few cards for this deal, as the shoe holds {held}"
                raise Unanswerable("shoe", cause)
            counts[value - 1] -= self.step
        return Composition(tuple(counts), self.decks)

    def odds_of(self, values: Iterable[int]) -> float:
        """The odds that the next card has one of these values."""
        return sum(map(self.count, values)) / (self.size or 1)

    def require_enough(self, points_gone: int = 0, gone: str = "the split's pair cards") -> None:
        points = self.points - points_gone
        if points < FEWEST_POINTS and not self.infinite:
            once = f" once {gone} are gone" if points_gone else ""
            raise Unanswerable(
                "shoe",
                f"the shoe is too small: it holds {points} points{once}, aces as 1, "
                f"and one hand and the dealer's need {FEWEST_POINTS}",
            )
