"""What a hosted table keeps about its shoe: the proof, the luck in it, and what carries on."""

import secrets
from collections import Counter

from upcard.game.chance import shoe_keys
from upcard.game.luck import measure_luck
from upcard.game.notary import Notary
from upcard.game.seat import Listener
from upcard.game.table import Table
from upcard.host.listings import Listing
from upcard.store.entries import KeptShoe, Standing
from upcard_protocol import messages as m
from upcard_protocol.cards import Card


class HouseShoe:
    def __init__(self, listing: Listing, announce: Listener, standing: Standing | None) -> None:
        """`standing` is the owner's, at a private table. Her shoe and her rounds carry on."""
        settings, self._shared = listing.settings, listing.shared
        rounds = standing.rounds if standing else 0
        seeds = shoe_keys(settings.rng_seed, rounds)
        self.notary = None if settings.arranged else Notary(settings, seeds, announce)
        self.table = Table(settings, announce, self.notary)
        self.table.rounds_opened = rounds
        self._shoe = self.table.shoe
        if not settings.arranged:
            measure_luck(self.table, listing.worth)
        self._owed = [m.FairReveal(standing.shoe_seed)] if standing and standing.shoe_seed else []
        self.mark = standing.last_shoe if standing else 0  # tells this shoe from any other
        if standing and standing.shoe_cards and standing.shoe_size:
            self._shoe.carry_on(standing.shoe_cards, standing.shoe_size, standing.shoe_cut or 0)
        self._shuffles = self._dealt = 0

    def open_round(self) -> None:
        self.table.open_round()
        self._dealt = self._shoe.dealt
        if self._shuffles != self._shoe.shuffles:
            self._shuffles = self._shoe.shuffles
            self.mark = secrets.randbits(62)

    def shown_before(self, this_round: list[m.Message]) -> Counter[Card]:
        """At a private table she has seen them all, and so missed none."""
        if not self._shared or not self._shoe.size or not self._shoe.draw:
            return Counter()
        shown = Counter(e.card for e in this_round if isinstance(e, m.FaceUp) and e.card)
        return self.table.settings.stock - self.table.unseen() - shown

    def proof(self, this_round: list[m.Message]) -> list[m.Message]:
        """As it stood when this round opened; or as it stands, at an empty table."""
        in_round = any(isinstance(line, m.NewHand) for line in this_round)
        if deal := next((line for line in this_round if isinstance(line, m.FairDeal)), None):
            return [*self._owed, m.FairCommit(deal.commit)]
        lines = (
            self.notary.so_far(self._dealt if in_round else self._shoe.dealt) if self.notary else []
        )
        spent = not in_round and self._shoe.spent
        return [*self._owed, *lines[-1 if spent else 0 :]]

    def to_keep(self) -> KeptShoe:
        """A `Standing`'s `shoe_` fields. A private shoe is stored with each round."""
        if self._shared or not self.notary:
            return None, None, None, None
        cards, size, cut = self._shoe.leftovers() or (None, None, None)
        return cards, size, cut, self.notary.seed

    def reveal(self) -> None:
        if self.notary:
            self.notary.reveal()
