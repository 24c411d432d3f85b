"""Who plays when the only player passes, so that she can watch the shoe run down."""

from collections.abc import Callable
from decimal import Decimal

from upcard.game.onlookers import Onlookers
from upcard.game.round import ACE_UP, Play, Round
from upcard.game.seat import Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.turn import INSURANCE
from upcard_protocol.cards import ACE, Card
from upcard_protocol.chart import Chart
from upcard_protocol.commands import Answer, Reply
from upcard_protocol.money import CHIP
from upcard_protocol.moves import SURRENDER, Position, legal_moves

SEAT = 2


class StandIn:
    """Bets the minimum, plays the chart, never insures, and never runs out of chips."""

    def __init__(self, settings: TableSettings, chart: Chart, announce: Listener) -> None:
        self._settings, self._chart = settings, chart
        rich = settings.model_copy(update={"bankroll": Decimal(0), "credit": None})
        self._seat = Seat(SEAT, rich, lambda message: self._onlookers.see(message))
        self._onlookers: Onlookers = Onlookers(self._seat, announce)

    def play(self, round: Round, draw: Callable[[], Card]) -> Play:
        """A whole round, which waits for nobody."""
        seat, chips = self._seat, self._settings.minimum_bet
        self._onlookers.see_answer(chips)
        seat.bet = chips * CHIP
        seat.bankroll -= seat.bet
        for _ in round.play([seat], draw):
            seat.answer = self._choose(round.upcard)
            self._onlookers.see_answer(seat.answer)
        yield from ()

    def _choose(self, upcard: int) -> Answer:
        turn, hand = self._seat.turn, self._seat.hand
        assert turn
        if turn is INSURANCE:
            return Reply.NO
        first, second, *more = (card.value for card in hand.cards)
        pair = first if first == second and not more else None
        position = turn.position or Position(hand.total, upcard, pair=pair is not None)
        legal = legal_moves(self._settings, position)
        move = self._chart.move(hand.total, pair, ACE if upcard == ACE_UP else upcard, legal)
        if turn.position:
            return move
        return Reply.YES if move is SURRENDER else Reply.NO
