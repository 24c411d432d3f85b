"""A seat's play, as the rest of the table sees it."""

from upcard.game.seat import Hand, Listener, Seat
from upcard.game.turn import INSURANCE
from upcard_protocol import messages as m
from upcard_protocol.commands import Answer, Reply

_OUTCOMES = {m.Wins: "wins", m.Pushes: "pushes", m.Loses: "loses", m.Surrenders: "surrenders"}


def deed(insuring: bool, answer: Answer) -> str:
    """An answer, in a word that needs no question."""
    if answer is Reply.YES:
        return "insure" if insuring else "surrender"
    return "decline" if answer is Reply.NO else str(answer)


class Onlookers:
    """Give it what the seat hears and what she answers. It tells the others what they can see."""

    def __init__(self, seat: Seat, tell: Listener) -> None:
        self._seat, self._tell = seat, tell
        self._settled: list[Hand] = []  # those that they have been told of

    def see_answer(self, answer: Answer) -> None:
        seat = self._seat
        if isinstance(answer, int):
            self._settled.clear()
            self._tell(m.SeatBet(seat.number, answer))
        else:
            self._tell(m.SeatMove(seat.number, deed(seat.turn is INSURANCE, answer)))

    def see(self, message: m.Message) -> None:
        number = self._seat.number
        match message:
            case m.PlayerCard(card, hand_id):
                self._tell(m.SeatCard(card, number, hand_id or 1))
            case m.NewSplitHand(new_id, card):
                self._tell(m.SeatSplit(number, new_id, card))
            case m.RoundResult(net):
                self._tell(m.SeatResult(number, net))
            case m.Wins() | m.Pushes() | m.Loses() | m.Surrenders():
                hand = next(h for h in self._seat.hands if h.outcome and h not in self._settled)
                self._settled.append(hand)
                outcome = _OUTCOMES[type(message)]
                self._tell(m.SeatOutcome(number, hand.id or 1, outcome, hand.total))
