"""The shoe.

It is shuffled as it is dealt: each draw takes one of the cards left, all with the same odds, which
is Fisher-Yates one step at a time. So there is no order to leak, and a thousand decks shuffle as
fast as one. Arranged cards are set aside at the shuffle, so that no random draw can take them.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from upcard.game import chance
from upcard.game.settings import TableSettings
from upcard_protocol.cards import DECK, Card


class OutOfCards(Exception):
    """The arranged cards ran out, and the settings say to stop there."""


def _pack(cards: Counter[Card]) -> bytes:
    """Cards as their places in the deck, a byte each."""
    return b"".join(bytes([place]) * cards[card] for place, card in enumerate(DECK))


class Shoe:
    draw: Callable[[], Card]  # once a round has begun

    def __init__(self, settings: TableSettings, on_shuffle: Callable[[], None]) -> None:
        self._settings = settings
        self._on_shuffle = on_shuffle
        self._keys = chance.shoe_keys(settings.rng_seed)
        self._infinite = not settings.decks
        self._repeats = bool(settings.arranged) and settings.new_hand_reset_cards
        self._stops = bool(settings.arranged) and settings.quit_when_arranged_cards_run_out
        self._always_shuffles = settings.shuffle_every_hand or (
            self._repeats and not self._infinite
        )
        self.size = 0 if self._infinite else settings.stock.total()

        self._arranged = list(reversed(settings.arranged))  # the next is last
        self._fresh = self._all_but([])
        self._fresh_is_for = len(self._arranged)
        self._loose = bytearray()  # what a random draw can take
        self._burnt: list[Card] = []
        self._on_table: list[Card] = []
        self._to_cut = 0  # cards still in front of the cut card

    @property
    def has_run_out(self) -> bool:
        """Whether the next round would have to stop at its first card."""
        return self._stops and not self._repeats and not self._arranged

    def unseen(self) -> Counter[Card]:
        """The cards still to come, and those burnt."""
        loose = Counter({card: self._loose.count(place) for place, card in enumerate(DECK)})
        return loose if self._infinite else loose + Counter(self._burnt + self._set_aside())

    def begin_round(self) -> None:
        self._to_cut -= 0 if self._infinite else len(self._on_table)
        self._on_table.clear()
        if self._repeats:
            self._arranged[:] = reversed(self._settings.arranged)
        if self._to_cut <= 0 or self._always_shuffles:
            self._shuffle()

    def _shuffle(self) -> None:
        settings, words = self._settings, chance.words_from(next(self._keys))
        if self._fresh_is_for != len(self._arranged):
            self._fresh, self._fresh_is_for = self._all_but([]), len(self._arranged)
        self._loose[:] = self._fresh
        if self._infinite:
            self._to_cut = 1  # and it never comes nearer
        else:
            share = min(chance.normal(words, settings.penetration, settings.penetration_sigma), 1)
            burns = islice(chance.places(words, self._loose), settings.number_of_burnt_cards)
            self._burnt = [DECK[self._loose.pop(place)] for place in burns]
            self._to_cut = cut_card_place(share, self.size) - len(self._burnt)
        self._draw_random = self._random_cards(words).__next__
        self.draw = self._draw_arranged if self._arranged or self._stops else self._draw_random
        self._on_shuffle()

    def _draw_arranged(self) -> Card:
        if not self._arranged and self._stops:
            raise OutOfCards
        if self._arranged and (card := self._arranged.pop()):
            self._on_table.append(card)
            return card
        return self._draw_random()

    def _random_cards(self, words: Iterator[int]) -> Iterator[Card]:
        loose, on_table = self._loose, self._on_table
        take = loose.__getitem__ if self._infinite else loose.pop
        while True:
            for place in chance.places(words, loose):
                card = DECK[take(place)]
                on_table.append(card)
                yield card
            self._shuffle_discards()

    def _shuffle_discards(self) -> None:
        """Mid-round. If there are none, new decks are opened, so that the round can always end."""
        self._loose[:] = self._all_but(self._on_table) or _pack(self._settings.stock)
        self._burnt = []
        self._to_cut = 0
        self._on_shuffle()

    def _set_aside(self) -> list[Card]:
        return [] if self._infinite else [card for card in self._arranged if card]

    def _all_but(self, on_table: list[Card]) -> bytes:
        return _pack(self._settings.stock - Counter(on_table + self._set_aside()))


def cut_card_place(share: float, size: int) -> int:
    """The cards in front of the cut card. The nudge keeps 0.29 of 100 from being 28."""
    return int(share * size + 1e-9)
