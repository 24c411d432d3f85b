"""The proof that a shoe's order was fixed fairly, as docs/fairness.md sets it out.

There is always one seed committed and not yet used, so whatever entropy a player sends is mixed
with a seed that the dealer chose before he saw it.
"""

from collections.abc import Iterator
from hashlib import sha256

from upcard.game.seat import Listener
from upcard.game.settings import TableSettings
from upcard_protocol import messages as m
from upcard_protocol.cards import DECK


class Notary:
    def __init__(self, settings: TableSettings, seeds: Iterator[bytes], announce: Listener) -> None:
        self._settings, self._seeds, self._announce = settings, seeds, announce
        self._terms: tuple[object, ...] = ()  # of the shoe in use: `fair_deal`, but for `dealt`
        self.seed = ""  # of the shoe in use
        self._commit_next()

    def add_entropy(self, seat: int, word: str) -> m.FairEntropy:
        """A seat has one word in each shoe: the last that it sent."""
        self._words[seat] = word
        return m.FairEntropy(self._commit, word)

    def seal(self) -> bytes:
        """The key of the shoe that is about to be dealt."""
        entropy = ",".join(word for _, word in sorted(self._words.items())) or "none"
        self.seed, self._terms = self._next_seed, (self._commit, entropy)
        self._commit_next()
        return sha256(f"{self.seed}:{entropy}".encode()).digest()

    def attest(self, gone: tuple[int, ...], cut: int) -> None:
        settings = self._settings
        removed = tuple((settings.decks or 1) - settings.stock[card] for card in DECK)
        burnt = settings.number_of_burnt_cards if settings.decks else 0
        self._terms += (settings.decks, removed, gone, burnt, cut)
        for line in self.so_far(dealt=0):
            self._announce(line)

    def so_far(self, dealt: int) -> list[m.Message]:
        """What a player needs to check the cards from here on."""
        deal = [m.FairDeal(*self._terms, dealt)] if self.seed else []  # type: ignore[arg-type,call-arg]
        return [*deal, m.FairCommit(self._commit)]

    def reveal(self) -> None:
        """No card may be drawn with this seed again."""
        if self.seed:
            self._announce(m.FairReveal(self.seed))
            self.seed = ""

    def _commit_next(self) -> None:
        self._next_seed = next(self._seeds).hex()
        self._commit = sha256(self._next_seed.encode()).hexdigest()
        self._words: dict[int, str] = {}
