"""A sitting that also keeps each shoe's result, with its luck and without."""

from dataclasses import dataclass

from upcard.game.luck import Luck
from upcard.game.onlookers import deed
from upcard.game.settings import TableSettings
from upcard.game.worth import Worth
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.commands import Reply, read_command
from upcard_protocol.margins import ShoeSums
from upcard_protocol.money import CHIP
from upcard_protocol.moves import Move


@dataclass(slots=True)
class ShoeResult:
    rounds: int = 0
    net: float = 0
    adjusted: float = 0


class ScoredSitting(Sitting):
    def __init__(self, settings: TableSettings, chart: Chart | None = None) -> None:
        """The luck is taken out best if `chart` is what she plays. With none, it is best play."""
        super().__init__()
        self._luck = Luck(settings, Worth(settings.rules, settings.by_value, chart))
        self._infinite = not settings.decks
        self._lines: list[m.Message] = []
        self._prompt: m.Message | None = None
        self.shoe = ShoeResult()
        self.shoes = 0  # finished
        self._adjusted = ShoeSums()

    @property
    def adjusted(self) -> ShoeSums:
        if not self.shoe.rounds:
            return self._adjusted
        return self._adjusted.plus(ShoeSums.of(self.shoe.rounds, self.shoe.adjusted))

    def note(self, answer: str, taken: bool = False) -> None:
        super().note(answer, taken)
        command = read_command(answer)
        asked = isinstance(self._prompt, m.AskInsurance | m.AskSurrender)
        if (
            isinstance(command, Reply)
            if asked
            else isinstance(command, Move) and command in self.legal
        ):
            assert isinstance(command, Reply | Move)
            self._lines.append(m.Answered(deed(isinstance(self._prompt, m.AskInsurance), command)))

    def hear(self, message: m.Message) -> None:
        if isinstance(message, m.Prompt):
            self._prompt = message
        elif isinstance(message, m.NewHand):
            if self.shoe.rounds and (self._infinite or self._reshuffled):
                self.end_shoe()
        elif isinstance(message, m.RoundResult):
            self.shoe.rounds += 1
            self.shoe.net += message.net / CHIP
            self.shoe.adjusted += message.net / CHIP - self.bet * self._luck.of(self._lines)
            self._lines.clear()
        else:
            self._lines.append(message)
        super().hear(message)

    @property
    def _reshuffled(self) -> bool:
        return any(isinstance(line, m.Shuffling) for line in self._lines)

    def end_shoe(self) -> None:
        self._adjusted, self.shoe, self.shoes = self.adjusted, ShoeResult(), self.shoes + 1
