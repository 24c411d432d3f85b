"""The shoe.

It is shuffled as it is dealt: each draw takes one of the cards left, all with the same odds, which
is Fisher-Yates one step at a time. So there is no order to leak, and a thousand decks shuffle as
fast as one. Arranged cards are set aside at the shuffle, so that no random draw can take them.
"""

from collections import Counter
from collections.abc import Callable

from upcard.game.chance import Chance, shoe_keys
from upcard.game.settings import TableSettings
from upcard_protocol.cards import DECK, Card


class OutOfCards(Exception):
    """The arranged cards ran out, and the settings say to stop there."""


def _pack(cards: Counter[Card]) -> bytes:
    """Cards as their places in the deck, a byte each."""
    return b"".join(bytes([place]) * cards[card] for place, card in enumerate(DECK))


class Shoe:
    def __init__(self, settings: TableSettings, on_shuffle: Callable[[], None]) -> None:
        self._settings = settings
        self._on_shuffle = on_shuffle
        self._keys = shoe_keys(settings.rng_seed)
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

    def draw(self) -> Card:
        card = self._next_arranged() if self._arranged or self._stops else None
        if card is None:
            loose = self._loose or self._shuffle_discards()
            place = self._below(len(loose))
            card = DECK[loose[place] if self._infinite else loose.pop(place)]
        self._on_table.append(card)
        return card

    def _next_arranged(self) -> Card | None:
        if not self._arranged:
            raise OutOfCards
        return self._arranged.pop()

    def _shuffle(self) -> None:
        settings, chance = self._settings, Chance(next(self._keys))
        self._below = chance.below
        if self._fresh_is_for != len(self._arranged):
            self._fresh, self._fresh_is_for = self._all_but([]), len(self._arranged)
        self._loose = loose = bytearray(self._fresh)
        if self._infinite:
            self._to_cut = 1  # and it never comes nearer
        else:
            share = min(chance.normal(settings.penetration, settings.penetration_sigma), 1)
            burns = range(settings.number_of_burnt_cards)
            self._burnt = [DECK[loose.pop(chance.below(len(loose)))] for _ in burns]
            self._to_cut = cut_card_place(share, self.size) - len(self._burnt)
        self._on_shuffle()

    def _shuffle_discards(self) -> bytearray:
        """Mid-round. If there are none, new decks are opened, so that the round can always end."""
        self._loose = bytearray(self._all_but(self._on_table) or _pack(self._settings.stock))
        self._burnt = []
        self._to_cut = 0
        self._on_shuffle()
        return self._loose

    def _set_aside(self) -> list[Card]:
        return [] if self._infinite else [card for card in self._arranged if card]

    def _all_but(self, on_table: list[Card]) -> bytes:
        return _pack(self._settings.stock - Counter(on_table + self._set_aside()))


def cut_card_place(share: float, size: int) -> int:
    """The cards in front of the cut card. The nudge keeps 0.29 of 100 from being 28."""
    return int(share * size + 1e-9)
