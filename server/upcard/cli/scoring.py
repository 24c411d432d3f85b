"""A sitting that also keeps each shoe's result, with its luck and without."""

from collections import deque
from dataclasses import dataclass

from upcard.game.luck import measure_luck
from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.game.worth import Worth
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.margins import ShoeSums
from upcard_protocol.money import CHIP


@dataclass(slots=True)
class ShoeResult:
    rounds: int = 0
    net: float = 0
    adjusted: float = 0


class ScoredSitting(Sitting):
    """Her results come from the dealer's lines, and her luck from his table in this process."""

    def __init__(self, table: Table, seat: Seat, chart: Chart | None = None) -> None:
        """The luck is taken out best if `chart` is what she plays. With none, it is best play."""
        super().__init__()
        settings = table.settings
        measure_luck(table, Worth(settings.rules, settings.by_value, chart))
        # With flat bets the table may finish several rounds before she hears of the first.
        self._luck_by_round: deque[float] = deque()
        tell_result = seat.tell_result

        def note_luck(result: m.Message) -> None:
            self._luck_by_round.append(seat.luck)
            tell_result(result)

        seat.tell_result = note_luck
        self._infinite = not settings.decks
        self._shuffled = False  # The dealer has shuffled since her last round ended.
        self.shoe = ShoeResult()
        self.shoes = 0  # These are the shoes that are finished.
        self._adjusted = ShoeSums()

    @property
    def adjusted(self) -> ShoeSums:
        if not self.shoe.rounds:
            return self._adjusted
        return self._adjusted.plus(ShoeSums.of(self.shoe.rounds, self.shoe.adjusted))

    def hear(self, message: m.Message) -> None:
        match message:
            case m.Shuffling():
                self._shuffled = True
            case m.NewHand() if self.shoe.rounds and (self._infinite or self._shuffled):
                self.end_shoe()
            case m.RoundResult(net):
                # A program that sends `set` or `join` moves to a table whose luck is left in.
                luck = self._luck_by_round.popleft() if self._luck_by_round else 0.0
                self.shoe.rounds += 1
                self.shoe.net += net / CHIP
                self.shoe.adjusted += net / CHIP - self.bet * luck
                self._shuffled = False
        super().hear(message)

    def end_shoe(self) -> None:
        self._adjusted = self.adjusted
        self.shoe = ShoeResult()
        self.shoes += 1
