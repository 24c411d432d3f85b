"""A table: one shoe, its seats, and round after round.

Whoever runs it calls `open_round` when no round is open, and `answer` for a seat that has a
prompt. An answer is checked in full before anything moves.
"""

from collections import Counter
from collections.abc import Sequence

from upcard.game.round import Play, Round, menu_for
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
    _play: Play

    def __init__(self, settings: TableSettings, listeners: Sequence[Listener]) -> None:
        if not 1 <= len(listeners) <= MOST_SEATS:
            raise ValueError(f"a table has 1 to {MOST_SEATS} seats")
        self.settings = settings
        self.seats = [Seat(number, settings, tell) for number, tell in enumerate(listeners, 1)]
        self._announce = listeners[0] if len(listeners) == 1 else self._tell_all
        self._menu = menu_for(settings.rules)
        self.shoe = Shoe(settings, on_shuffle=lambda: self._announce(_SHUFFLING))
        self._bets = range(settings.minimum_bet, settings.highest_bet + 1)
        self._bets_awaited = 0
        self.rounds_opened = 0
        self.round: Round | None = None  # while its cards are out
        self.closed = False  # the rounds, or the arranged cards, have all been played

    def unseen(self) -> Counter[Card]:
        """What no player has seen since the shuffle."""
        hole = self.round and self.shoe.size and self.round.hole
        return self.shoe.unseen() + Counter([hole] if hole else [])

    def open_round(self) -> None:
        """Asks for bets. With flat bets, refuses if a seat cannot afford hers."""
        flat_bet = self.settings.flat_bet
        if flat_bet:
            for seat in self.seats:
                self._check_bet(seat, self._bets.start)
        self.shoe.begin_round()
        self.rounds_opened += 1
        self._bets_awaited = len(self.seats)
        for seat in self.seats:
            seat.tell(m.NewHand(self.rounds_opened, seat.bankroll))
            seat.prompt = _ASK_BET
        if flat_bet:
            for seat in self.seats:
                self.answer(seat, self._bets.start)

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Answers the seat's prompt, or raises `Refusal`."""
        if seat.options is not None:
            if answer not in seat.options.moves:
                raise self._objection(seat, answer)
        elif seat.prompt is _ASK_BET:
            self._bet(seat, answer)
            return
        elif seat.prompt is None or not isinstance(answer, Reply):
            raise self._objection(seat, answer)
        seat.prompt = seat.options = None
        self._resume(answer)

    def void_round(self) -> None:
        """Gives back every stake of a round that will not be finished, and closes the table."""
        for seat in self.seats:
            seat.void_round()
        self.round, self.closed = None, True

    def _bet(self, seat: Seat, chips: Answer) -> None:
        if not isinstance(chips, int):
            raise self._objection(seat, chips)
        self._check_bet(seat, chips)
        seat.prompt = None
        seat.bet = chips * CHIP
        seat.bankroll -= seat.bet
        self._bets_awaited -= 1
        if not self._bets_awaited:
            self.round = Round(self.settings, self._menu, self.shoe, self.seats, self._announce)
            self._play = self.round.play()
            self._resume(None)

    def _resume(self, answer: Answer | None) -> None:
        try:
            self._play.send(answer)  # type: ignore[arg-type]  # None starts a generator
        except StopIteration:
            self.round = None
            self.closed = self.rounds_opened == self.settings.hands or self.shoe.has_run_out
        except OutOfCards:
            self.void_round()

    def _check_bet(self, seat: Seat, chips: int) -> None:
        bets = self._bets
        if chips < bets.start:
            notice = "bet_negative" if chips < 0 else "command_invalid" if chips else "bet_zero"
            raise Refusal(Code.BET_TOO_LOW, f"the lowest bet is {bets.start}", notice)
        if chips >= bets.stop:
            raise Refusal(Code.BET_TOO_HIGH, f"the highest bet is {bets[-1]}", "bet_maximum")
        if not seat.can_afford(chips * CHIP):
            left = write_money(max(0, int(seat.bankroll - seat.floor)))
            raise Refusal(Code.CANNOT_AFFORD, f"there is only {left} left to stake", "bet_maximum")

    def _objection(self, seat: Seat, answer: Answer) -> Refusal:
        if self.round and seat.options and isinstance(answer, Move):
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
