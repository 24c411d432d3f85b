"""The shoe.

It is shuffled as it is dealt: each draw takes one of the cards left, all with the same odds, which
is Fisher-Yates one step at a time. So there is no order to leak, and a thousand decks shuffle as
fast as one. Arranged cards are set aside at the shuffle, so that no random draw can take them.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from math import inf

from upcard.game import chance
from upcard.game.settings import TableSettings
from upcard_protocol.cards import DECK, Card

_CARD_AT = list(DECK).__getitem__


class OutOfCards(Exception):
    """The arranged cards ran out, and the settings say to stop there."""


def cut_card_place(share: float, size: int) -> int:
    """The cards in front of the cut card. The nudge keeps 0.29 of 100 from being 28."""
    return int(min(share, 1) * size + 1e-9)


def _pack(cards: Counter[Card]) -> bytes:
    """Cards as their places in the deck, a byte each."""
    return b"".join(bytes([place]) * cards[card] for place, card in enumerate(DECK))


class Shoe:
    draw: Callable[[], Card]  # once a round has begun

    def __init__(
        self,
        settings: TableSettings,
        on_shuffle: Callable[[], None],
        on_table: Callable[[], list[Card]],
    ) -> None:
        self._settings = settings
        self._on_shuffle = on_shuffle
        self._on_table = on_table
        self._keys = chance.shoe_keys(settings.rng_seed)
        self.size = settings.stock.total() if settings.decks else 0  # 0 is infinite
        self._repeats = bool(settings.arranged) and settings.new_hand_reset_cards
        self._stops = bool(settings.arranged) and settings.quit_when_arranged_cards_run_out
        self._always_shuffles = settings.shuffle_every_hand or (self._repeats and self.size > 0)

        self._arranged = list(reversed(settings.arranged))  # the next is last
        self._fresh, self._fresh_is_for = self._all_but([]), len(self._arranged)
        self._loose = bytearray()  # what a random draw can take
        self._burnt: list[Card] = []
        self._shuffle_at = inf  # with this many loose cards, or fewer, the cut card is out
        self.has_run_out = False  # the next round would have to stop at its first card

    def unseen(self) -> Counter[Card]:
        """The cards still to come, and those burnt."""
        loose = Counter({card: self._loose.count(place) for place, card in enumerate(DECK)})
        return loose + Counter(self._burnt + self._set_aside())

    def begin_round(self) -> None:
        if self._repeats:
            self._arranged[:] = reversed(self._settings.arranged)
        if len(self._loose) <= self._shuffle_at:
            self._shuffle()

    def _shuffle(self) -> None:
        settings, words = self._settings, chance.words_from(next(self._keys))
        if self._fresh_is_for != len(self._arranged):
            self._fresh, self._fresh_is_for = self._all_but([]), len(self._arranged)
        self._loose[:] = self._fresh
        cards: Iterator[Card]
        if self.size:
            share = chance.normal(words, settings.penetration, settings.penetration_sigma)
            # Arranged cards lie on top, so each that is dealt moves this mark up by one.
            set_aside = self.size - len(self._loose)
            self._shuffle_at = self.size - cut_card_place(share, self.size) - set_aside
            cards = chain.from_iterable(self._runs(words))
            self._burnt = list(islice(cards, settings.number_of_burnt_cards))
        else:
            self._shuffle_at = -inf
            places = chance.below(words, repeat(len(self._loose)))
            cards = map(_CARD_AT, map(self._loose.__getitem__, places))
        if self._always_shuffles:
            self._shuffle_at = inf
        self._draw_random: Callable[[], Card] = partial(next, cards)
        self.draw = self._draw_arranged if self._arranged or self._stops else self._draw_random
        self._on_shuffle()

    def _runs(self, words: Iterator[int]) -> Iterator[Iterator[Card]]:
        """The loose cards; then, should a round use them all, the discards."""
        while True:
            places = chance.below(words, range(len(self._loose), 0, -1))
            yield map(_CARD_AT, map(self._loose.pop, places))
            # With no discards either, new decks are opened, so that the round can always end.
            self._loose[:] = self._all_but(self._on_table()) or _pack(self._settings.stock)
            self._burnt = []
            self._shuffle_at = inf
            self._on_shuffle()

    def _draw_arranged(self) -> Card:
        if not self._arranged:
            if self._stops:
                raise OutOfCards
            return self._draw_random()
        card = self._arranged.pop()
        self._shuffle_at += card is not None
        self.has_run_out = self._stops and not self._repeats and not self._arranged
        return card or self._draw_random()

    def _set_aside(self) -> list[Card]:
        return [card for card in self._arranged if card] if self.size else []

    def _all_but(self, on_table: list[Card]) -> bytes:
        return _pack(self._settings.stock - Counter(on_table + self._set_aside()))
