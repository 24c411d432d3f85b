"""The luck in a round, from the lines that its player heard.

Each card adds what the position is worth after it, less the mean of that over the cards that could
have come, at their odds given all that she has seen. Each such term has a mean of zero however she
plays, so her result less her luck has the same mean as her result, and far less spread.

- The peek is one more event: a natural, or not. Insurance is a stake on that alone.
- After it, the hole card is known not to be one value, which shifts the odds of every draw.
- Split hands add up, so each card counts only for the hands that it changes.
"""

from collections.abc import Callable, Iterable
from operator import mul
from typing import Any

from upcard.game.settings import TableSettings
from upcard.game.worth import BLACKJACK, UP, Row, Worth, dealer_total
from upcard_protocol import messages as m
from upcard_protocol.cards import AFTER, NATURAL_PARTNER


class Luck:
    """`unseen` is by value, with 0 at index 0. Set it whenever the shoe has changed unheard."""

    def __init__(self, settings: TableSettings, worth: Worth) -> None:
        self._worth, self._step = worth, float(settings.decks > 0)
        self._always_insures, self._most_splits = settings.always_insure, settings.max_splits
        self._full = [0.0, *map(float, settings.by_value)]
        self.unseen = self._full.copy()

    def of(self, lines: Iterable[m.Message]) -> float:
        """For each unit of her first bet. The lines must include her own deeds."""
        self._luck, self._size = 0.0, sum(self.unseen)
        self._first = self._second = self._facing = self._total = self._splits = 0
        self._stake = 1  # on the hand in play; 0 once it is bust or given up
        self._stood: list[tuple[int, int]] = []  # her other hands' totals and stakes
        self._to_peek_for = self._ruled_out = 0
        self._insured, self._exposed, self._awaits_second = self._always_insures, False, False
        for line in lines:
            if hear := _HEARD.get(type(line)):
                hear(self, line)
            elif type(line) is m.Shuffling:
                self.unseen = self._full.copy()
                self._size = sum(self.unseen)
                if self._first or self._facing:  # The discards go back, and the rest is left raw.
                    break
        return self._luck

    def _surprise(self, row: Row, card: int) -> float:
        unseen, size = self.unseen, self._size
        total: float = sum(map(mul, unseen, row))
        if (ruled_out := self._ruled_out) and self._step:
            # One unseen card is the hole card, and it is among those of the other values.
            apart = unseen[ruled_out] * row[ruled_out]
            total, size = total - (total - apart) / (size - unseen[ruled_out]), size - 1
        return row[card] - total / size

    def _see(self, card: int) -> None:
        self.unseen[card] -= self._step
        self._size -= self._step

    def _peek(self, natural: bool) -> None:
        partner, self._to_peek_for = self._to_peek_for, 0
        if self._first and self._stake:
            gain = 1.5 * (self._insured and partner == 10) - (self._total != -21)
            gain -= self._worth.opened(self._first, self._second, self._facing)
            self._luck += gain * (natural - self.unseen[partner] / self._size)
        self._ruled_out = partner

    def _no_blackjacks(self, line: m.Message) -> None:
        if self._to_peek_for:
            self._peek(False)

    def _seat_card(self, line: m.SeatCard) -> None:
        self._no_blackjacks(line)
        self._see(line.card.value)

    def _player_card(self, line: m.PlayerCard) -> None:
        card, worth, facing = line.card.value, self._worth, self._facing
        if not self._first:
            row, self._first = worth.first_row(), card
        elif not self._second:
            row, self._second = worth.second_row(self._first, facing - UP), card
        elif self._awaits_second:
            row = worth.split_row(self._first, facing, self._most_splits - self._splits)
            self._awaits_second = False
        else:
            row = (worth.hit_row if self._stake == 1 else worth.double_row)(self._total, facing)
        self._luck += self._surprise(row, card)
        self._see(card)
        self._total = AFTER[self._total][card]

    def _upcard(self, line: m.DealerUpcard) -> None:
        card = line.card.value
        if self._first:
            self._luck += self._surprise(self._worth.upcard_row(self._first), card)
        self._see(card)
        self._facing = UP + card

    def _deed(self, line: m.Deed) -> None:
        deed = line.deed
        self._insured |= deed == "insure"
        self._stake = 2 if deed == "double" else 0 if deed == "surrender" else self._stake

    def _split(self, line: m.Message) -> None:
        self._splits += 1
        self._total, self._awaits_second = AFTER[0][self._first], True

    def _next_hand(self, line: m.Message) -> None:
        self._stood.append((self._total, self._stake))
        self._total, self._stake, self._awaits_second = AFTER[0][self._first], 1, True

    def _expose(self, line: m.Message) -> None:
        self._exposed, self._to_peek_for = True, 0

    def _hole_card(self, line: m.HoleCard) -> None:
        card = line.card.value
        natural = card == NATURAL_PARTNER.get(self._facing - UP)
        if self._to_peek_for:
            self._peek(natural)
        ruled_out, self._ruled_out = self._ruled_out, 0
        if self._exposed and self._first:
            row = self._worth.hole_row(self._first, self._second, self._facing - UP)
            self._luck += self._surprise(row, card)
        elif not natural:  # It is one of the unseen cards that the peek left possible.
            set_aside, self.unseen[ruled_out] = self.unseen[ruled_out], 0
            self._size -= set_aside
            self._add_dealers(card)
            self.unseen[ruled_out] = set_aside
            self._size += set_aside
        self._see(card)
        self._facing = AFTER[dealer_total(self._facing)][card]

    def _dealer_card(self, line: m.DealerCard) -> None:
        if line.card is None:
            self._to_peek_for = NATURAL_PARTNER.get(self._facing - UP, 0)
        else:
            self._add_dealers(card := line.card.value)
            self._see(card)
            self._facing = AFTER[dealer_total(self._facing)][card]

    def _add_dealers(self, card: int) -> None:
        natural = self._first == NATURAL_PARTNER.get(self._second)
        for total, stake in (*self._stood, (self._total, self._stake)) if self._first else ():
            if stake and total <= 21:
                standing = BLACKJACK if natural else max(abs(total), 16)
                self._luck += stake * self._surprise(
                    self._worth.dealer_row(standing, self._facing), card
                )


_HEARD: dict[type[m.Message], Callable[[Luck, Any], None]] = {
    m.PlayerCard: Luck._player_card,
    m.SeatCard: Luck._seat_card,
    m.DealerUpcard: Luck._upcard,
    m.DealerCard: Luck._dealer_card,
    m.HoleCard: Luck._hole_card,
    m.DealerExposes: Luck._expose,
    m.NoBlackjacks: Luck._no_blackjacks,
    m.Answered: Luck._deed,
    m.TimedOut: Luck._deed,
    m.SplitOk: Luck._split,
    m.NextHand: Luck._next_hand,
}
