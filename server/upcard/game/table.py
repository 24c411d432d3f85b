"""A table: one shoe, its seats, and round after round.

Whoever runs it calls `open_round` when no round is open, and `answer` for a seat that has a
prompt. An answer is checked in full before anything moves.
"""

from collections import Counter
from collections.abc import Sequence

from upcard.game.round import Play, Round
from upcard.game.seat import Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.shoe import OutOfCards, Shoe
from upcard_protocol import messages as m
from upcard_protocol.cards import Card
from upcard_protocol.commands import Answer, Reply
from upcard_protocol.money import CHIP, write_money
from upcard_protocol.moves import Move, Position, objection
from upcard_protocol.refusals import Code, Refusal

MOST_SEATS = 7
_ASK_BET, _SHUFFLING = m.AskBet(), m.Shuffling()


class Table:
    def __init__(self, settings: TableSettings, listeners: Sequence[Listener]) -> None:
        if not 1 <= len(listeners) <= MOST_SEATS:
            raise ValueError(f"a table has 1 to {MOST_SEATS} seats")
        self.settings = settings
        self.seats = [Seat(number, settings, tell) for number, tell in enumerate(listeners, 1)]
        self._announce = listeners[0] if len(listeners) == 1 else self._tell_all
        self.shoe = Shoe(settings, on_shuffle=lambda: self._announce(_SHUFFLING))
        self.round = Round(settings, self.shoe, self.seats, self._announce)
        self._lowest, self._highest = settings.minimum_bet, settings.highest_bet
        self._flat_bet, self._last_round = settings.flat_bet, settings.hands
        self._bets_awaited = 0
        self.rounds_opened = 0
        self._play: Play | None = None  # while cards are out
        self.closed = False  # the rounds, or the arranged cards, have all been played

    def unseen(self) -> Counter[Card]:
        """What no player has seen since the shuffle."""
        hole = self.round.hole if self._play and self.shoe.size else None
        return self.shoe.unseen() + Counter([hole] if hole else [])

    def open_round(self) -> None:
        """Asks for bets. With flat bets, refuses if a seat cannot afford hers."""
        if self._flat_bet:
            for seat in self.seats:
                self._check_bet(seat, self._lowest)
        self.shoe.begin_round()
        self.rounds_opened += 1
        self._bets_awaited = len(self.seats)
        for seat in self.seats:
            seat.tell(m.NewHand(self.rounds_opened, seat.bankroll))
            seat.prompt = _ASK_BET
        if self._flat_bet:
            for seat in self.seats:
                self.answer(seat, self._lowest)

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Answers the seat's prompt and plays on to the next, or raises `Refusal`."""
        if seat.options is not None:
            if answer not in seat.options.moves:
                raise self._objection(seat, answer)
        elif seat.prompt is _ASK_BET and isinstance(answer, int):
            self._check_bet(seat, answer)
            seat.bet = answer * CHIP
            seat.bankroll -= seat.bet
            self._bets_awaited -= 1
            if not self._bets_awaited:
                self._play = self.round.play()
        elif seat.prompt in (None, _ASK_BET) or not isinstance(answer, Reply):
            raise self._objection(seat, answer)
        seat.answer = answer
        seat.prompt = seat.options = None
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

    def _check_bet(self, seat: Seat, chips: int) -> None:
        if chips < self._lowest:
            notice = "bet_negative" if chips < 0 else "command_invalid" if chips else "bet_zero"
            raise Refusal(Code.BET_TOO_LOW, f"the lowest bet is {self._lowest}", notice)
        if chips > self._highest:
            raise Refusal(Code.BET_TOO_HIGH, f"the highest bet is {self._highest}", "bet_maximum")
        if seat.bankroll - chips * CHIP < seat.floor:
            left = write_money(max(0, int(seat.bankroll - seat.floor)))
            raise Refusal(Code.CANNOT_AFFORD, f"there is only {left} left to stake", "bet_maximum")

    def _objection(self, seat: Seat, answer: Answer) -> Refusal:
        if seat.options and isinstance(answer, Move):
            found = objection(self.settings, Position(*self.round.position(seat)), answer)
            assert found, "a move that is not among the options has an objection"
            return found
        return Refusal(Code.WRONG_ANSWER, wanted(seat))

    def _tell_all(self, message: m.Message) -> None:
        for seat in self.seats:
            seat.tell(message)


def wanted(seat: Seat) -> str:
    """What would answer the seat's prompt."""
    if seat.options:
        return f"answer with one of: {' '.join(seat.options.moves)}"
    if seat.prompt is None:
        return "wait for your turn"
    return "bet a whole number of chips" if seat.prompt is _ASK_BET else "answer yes or no"
