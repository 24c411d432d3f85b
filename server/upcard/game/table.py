"""A table: one shoe, its seats, and round after round.

Whoever runs it calls `open_round` when no round is open, and `answer` for a seat whose turn it is.
An answer is checked in full before anything moves.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from upcard.game.round import Play, Round
from upcard.game.seat import Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.shoe import OutOfCards, Shoe
from upcard.game.turn import BET
from upcard_protocol import messages as m
from upcard_protocol.cards import Card
from upcard_protocol.commands import Answer
from upcard_protocol.money import CHIP, write_money
from upcard_protocol.moves import Move, objection
from upcard_protocol.refusals import Code, Refusal

MOST_SEATS = 7


class Table:
    def __init__(self, settings: TableSettings, listeners: Sequence[Listener]) -> None:
        if not 1 <= len(listeners) <= MOST_SEATS:
            raise ValueError(f"a table has 1 to {MOST_SEATS} seats")
        self.settings = settings
        self.seats = [Seat(number, settings, tell) for number, tell in enumerate(listeners, 1)]
        announce = listeners[0] if len(listeners) == 1 else self._tell_all
        self.round = Round(settings, self.seats, announce)
        self.shoe = Shoe(settings, partial(announce, m.Shuffling()), self.round.cards_on_table)
        self._lowest, self._highest = settings.minimum_bet, settings.highest_bet
        self._flat_bet, self._last_round = settings.flat_bet, settings.hands
        self._bets_awaited = 0
        self._play: Play | None = None  # while cards are out
        self.rounds_opened = 0
        self.closed = False  # the rounds, or the arranged cards, have all been played

    def unseen(self) -> Counter[Card]:
        """What no player has seen since the shuffle."""
        hole = self.round.hole if self.shoe.size else None
        return self.shoe.unseen() + Counter([hole] if hole else [])

    def open_round(self) -> None:
        """Asks for bets. With flat bets, refuses if a seat cannot afford hers."""
        if self._flat_bet:
            for seat in self.seats:
                if seat.bankroll - self._lowest * CHIP < seat.floor:
                    raise self._objection_to_bet(seat, self._lowest)
        self.shoe.begin_round()
        self.rounds_opened += 1
        for seat in self.seats:
            seat.tell(m.NewHand(self.rounds_opened, seat.bankroll))
            seat.turn = BET
            self._bets_awaited += 1
        if self._flat_bet:
            for seat in self.seats:
                self.answer(seat, self._lowest)

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Answers the seat's turn and plays on to the next, or raises `Refusal`."""
        turn = seat.turn
        if turn is BET and type(answer) is int:
            stake = answer * CHIP
            left = seat.bankroll - stake
            if not self._lowest <= answer <= self._highest or left < seat.floor:
                raise self._objection_to_bet(seat, answer)
            seat.bet, seat.bankroll = stake, left
            self._bets_awaited -= 1
            if not self._bets_awaited:
                self._play = self.round.play(self.shoe.draw)
        elif turn is None or answer not in turn.answers:
            raise self._objection(seat, answer)
        seat.answer, seat.turn = answer, None
        try:
            if self._play is not None and next(self._play, None) is None:
                self._play = None
                self.closed = self.rounds_opened == self._last_round or self.shoe.has_run_out
        except OutOfCards:
            self.void_round()

    def void_round(self) -> None:
        """Gives back every stake of a round that will not be finished, and closes the table."""
        for seat in self.seats:
            seat.void_round()
        self._play, self.closed = None, True

    def _objection_to_bet(self, seat: Seat, chips: int) -> Refusal:
        if chips < self._lowest:
            notice = "bet_negative" if chips < 0 else "command_invalid" if chips else "bet_zero"
            return Refusal(Code.BET_TOO_LOW, f"the lowest bet is {self._lowest}", notice)
        if chips > self._highest:
            return Refusal(Code.BET_TOO_HIGH, f"the highest bet is {self._highest}", "bet_maximum")
        left = write_money(max(0, seat.bankroll - seat.floor))
        return Refusal(Code.CANNOT_AFFORD, f"there is only {left} left to stake", "bet_maximum")

    def _objection(self, seat: Seat, answer: Answer) -> Refusal:
        turn = seat.turn
        if turn and turn.position and isinstance(answer, Move):
            found = objection(self.settings, turn.position, answer)
            assert found, "a move that is not among the options has an objection"
            return found
        return Refusal(Code.WRONG_ANSWER, turn.wanted if turn else "wait for your turn")

    def _tell_all(self, message: m.Message) -> None:
        for seat in self.seats:
            seat.tell(message)
