"""The places at a hosted table: a chair, and the rail that onlookers stand at."""

import time
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from upcard.game.onlookers import Onlookers, answer_word
from upcard.game.seat import Seat
from upcard.game.turn import BET, INSURANCE
from upcard.host.accounts import Account
from upcard.host.places import Place, ignore
from upcard.store.entries import Played, Standing
from upcard_protocol import messages as m
from upcard_protocol.cards import Card
from upcard_protocol.commands import Answer
from upcard_protocol.money import CHIP, Money
from upcard_protocol.refusals import Code, Refusal

if TYPE_CHECKING:
    from upcard.host.dealer import Dealer
    from upcard.host.player import Player

DEEPEST_DEBT = -(10**15) * CHIP  # which a 64-bit column holds with room to spare

_deadline = lru_cache(maxsize=256)(m.Deadline)


@lru_cache(maxsize=256)
def _deed(insuring: bool, answer: Answer, kind: type[m.Deed]) -> tuple[str, m.Deed]:
    word = answer_word(insuring, answer)
    return word, kind(word)


class AtTable(Place):
    """`heard` is this round's lines, of which her player has been given the first `told`."""

    def __init__(self, dealer: "Dealer", seat: Seat, heard: list[m.Message]) -> None:
        super().__init__(dealer.listing, dealer.table, seat)
        self.dealer, self.heard, self.told = dealer, heard, len(heard)
        self.player: Player | None = None
        self.missed = dealer.table.shoe.shuffles, dealer.shoe.shown_before(dealer.seen)

    def missed_cards(self) -> Counter[Card]:
        shuffles, cards = self.missed
        return cards if shuffles == self.table.shoe.shuffles else Counter()

    def catch_up(self, player: "Player") -> None:
        player.outbox += self.heard[self.told :]
        self.told = len(self.heard)

    def leave(self) -> None:
        self.dealer.leave(self)


class Rail(AtTable):
    def __init__(self, dealer: "Dealer", account: Account | None) -> None:
        super().__init__(dealer, Seat(0, dealer.table.settings, ignore), dealer.seen)
        self.seat.bankroll = self.seat.opening = account.bankroll if account else 0
        self.answer = self._refuse

    def _refuse(self, answer: Answer) -> None:
        raise Refusal(Code.NO_SEAT, f"you are watching; send join {self.listing.name} to play")


class Chair(AtTable):
    """It outlasts its player's connection for as long as it has a stake."""

    def __init__(self, dealer: "Dealer", number: int, account: Account | None) -> None:
        heard = dealer.seen.copy() if dealer.shared else dealer.seen
        seat = Seat(number, dealer.table.settings, self._hear if dealer.shared else heard.append)
        super().__init__(dealer, seat, heard)
        seat.tell_result = self._hold
        if account:  # The table's bankroll and credit, together, are how far she may fall.
            seat.floor = max(seat.floor - seat.bankroll, DEEPEST_DEBT)
            seat.bankroll = seat.opening = account.bankroll
        self.account = account
        self.answer = self._answer
        self.onlookers = Onlookers(seat, self._tell_others) if dealer.shared else None
        self.result: m.RoundResult | None = None  # until it is durable
        self.missed_turns = 0  # in a row
        self.given_up = False  # the dealer answers for her at once
        self._bet: Money = 0
        self._decisions: list[str] = []

    @property
    def arrival(self) -> m.SeatJoined:
        return m.SeatJoined(self.seat.number, self.account.name if self.account else "")

    @property
    def staked(self) -> bool:
        """A pass at a ranked table counts in her standing, so it cannot be left behind either."""
        return super().staked or (self.listing.terms.ranked and self.seat in self.table.passed)

    def play_on(self) -> None:
        self.due = False
        if (turn := self.seat.turn) is None or self.player is None:
            return
        if turn is BET and self._flat_bet:
            self._bet_for(self.player)
            return
        self._unprompted = 0
        self.player.outbox += _deadline(self.dealer.seconds_left()), *turn.lines

    def add_entropy(self, word: str) -> m.Message:
        proof = self.dealer.shoe.proof
        return proof.add_entropy(self.seat.number, word) if proof else super().add_entropy(word)

    def note(self, answer: Answer, kind: type[m.Deed]) -> None:
        """An answer that the table has taken, and not yet acted on."""
        turn = self.seat.turn
        word, line = _deed(turn is INSURANCE, answer, kind)
        if turn is BET:
            self._bet, self._decisions = self.seat.bet, [] if self.seat.bet else [word]
        else:
            self._decisions.append(word)
        self.turns += 1
        self.heard.append(line)
        if self.onlookers:
            self.onlookers.see_answer(answer)

    def entry(self, account: Account, result: m.RoundResult) -> tuple[Played, Standing]:
        """The round just finished, and her standing once it is stored."""
        name, net = self.listing.name, result.net
        hands = "|".join([" ".join(hand.cards) for hand in self.seat.played])
        alone = self._bet and not self.onlookers
        others = () if alone else [line.card for line in self.heard if type(line) is m.SeatCard]
        money = self._bet, net, result.bankroll
        play = hands, " ".join(self._decisions), " ".join(self.table.round.dealer), " ".join(others)
        adjusted = net - self._bet * self.seat.luck
        played = Played._make(
            (account.id, account.rounds + 1, name, time.time(), *money, *play, adjusted)
        )
        return played, account.standing_at(name).after(
            played, self.dealer.shoe.id, self.dealer.shoe.to_keep()
        )

    def _answer(self, answer: Answer) -> None:
        self.table.answer(self.seat, answer)
        self.missed_turns = 0
        self.dealer.play_on(self)

    def _hold(self, result: m.Message) -> None:
        assert isinstance(result, m.RoundResult)
        self.result, self.settling = result, True

    def _hear(self, message: m.Message) -> None:
        assert self.onlookers
        self.heard.append(message)
        self.onlookers.see(message)

    def _tell_others(self, message: m.Message) -> None:
        self.dealer.announce(message, but=self)
