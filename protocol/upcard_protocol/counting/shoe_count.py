"""A count as it runs through one shoe, in integers, so that every engine gets the same."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from math import floor, trunc
from typing import NamedTuple

from upcard_protocol.rules.cards import ACE, Card

SEVEN = 7
RED_SEVENS = (Card("7D"), Card("7H"))


class Rounding(StrEnum):
    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"

    def for_plays(self, count: Fraction) -> Fraction:
        """Flooring would change no play with a whole index, so the fraction is kept."""
        if self is Rounding.FLOOR:
            return count
        return Fraction(
            trunc(count) if self is Rounding.TRUNCATE else floor(count + Fraction(1, 2))
        )


class ShoeCount(NamedTuple):
    """Her count is `(deck_size * running count + corrections) / divisor`."""

    tags: tuple[int, ...]  # by value
    point: int  # So much of a tag, or of `start`, is one point of the count.
    start: int
    decks: int
    deck_size: int
    divides: bool
    extras: Mapping[Card, int] = {}  # These cards count so much more than their value's tag.
    drift: int = 0  # So much is taken off every tag, to even out a short deck.
    step: int = 1  # She judges the cards left to the nearest multiple of this.
    rounding: Rounding = Rounding.FLOOR
    ace: int = 0  # For her bet, she adds so much for each ace left beyond those expected.
    aces_in_a_deck: int = 0

    @property
    def red_seven(self) -> int:
        return self.extras.get(RED_SEVENS[0], 0)

    def tag(self, card: Card) -> int:
        return self.tags[card.value - 1] + self.extras.get(card, 0)

    def cards_left(self, seen: int) -> int:
        """As she judges them. A tie goes to the greater, and she never takes it for none."""
        unseen = self.decks * self.deck_size - seen
        return max((2 * unseen + self.step) // (2 * self.step), 1) * self.step

    def divisor(self, seen: int) -> int:
        return self.point * (self.cards_left(seen) if self.divides else self.deck_size)

    def correction(self, seen: int) -> int:
        """She evens out a short deck by the cards that she thinks are gone."""
        if self.step == 1:
            return 0
        gone = self.decks * self.deck_size - self.cards_left(seen)
        return self.deck_size * self.drift * (seen - gone)

    def ace_correction(self, seen: int, aces_seen: int) -> int:
        aces_left = self.decks * self.aces_in_a_deck - aces_seen
        return self.ace * (self.deck_size * aces_left - self.aces_in_a_deck * self.cards_left(seen))

    def divided(self, running: int, seen: int, aces: int = 0) -> Fraction:
        """`aces` is the `ace_correction`, if it is for a bet."""
        corrected = self.deck_size * running + self.correction(seen) + aces
        return self.rounding.for_plays(Fraction(corrected, self.divisor(seen)))

    def for_plays(self, seen: Mapping[int, int], by_card: Mapping[Card, int] = {}) -> Fraction:
        """The count that she plays and insures by, after so many cards of each value.

        `by_card` has the same cards by rank and suit, as `extras` need them.
        """
        return self.divided(self._running(seen, by_card), sum(seen.values()))

    def for_bets(self, seen: Mapping[int, int], by_card: Mapping[Card, int] = {}) -> int:
        cards = sum(seen.values())
        aces = self.ace_correction(cards, seen.get(ACE, 0))
        return floor(self.divided(self._running(seen, by_card), cards, aces))

    def _running(self, seen: Mapping[int, int], by_card: Mapping[Card, int]) -> int:
        by_value = sum(self.tags[value - 1] * cards for value, cards in seen.items())
        extras = sum(extra * by_card.get(card, 0) for card, extra in self.extras.items())
        return self.start + by_value + extras
