"""What a seat is being asked. Turns are frozen and shared, so each is worked out once."""

from dataclasses import dataclass
from functools import cache, lru_cache

from upcard_protocol import messages as m
from upcard_protocol.commands import PASS, Answer, Reply
from upcard_protocol.moves import Move
from upcard_protocol.rule_card import HandState, Position, RuleCard

MOST_TURNS_KEPT = 4096


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    lines: tuple[m.Message, ...]  # the prompt, after its options if it has any
    quiet_lines: tuple[m.Prompt]  # with `verbose` off
    answers: tuple[Answer, ...]  # besides a bet
    wanted: str  # for a player who answered something else
    position: Position | None = None  # at `play?`


def _question(prompt: m.Prompt) -> Turn:
    return Turn((prompt,), (prompt,), tuple(Reply), "answer yes or no")


BET = Turn((m.AskBet(),), (m.AskBet(),), (PASS,), "bet a whole number of chips, or pass")
EARLY_SURRENDER = _question(m.AskSurrender())
INSURANCE = _question(m.AskInsurance())


@cache
def _offer(moves: tuple[Move, ...]) -> tuple[m.Options, str]:
    return m.Options(moves), f"answer with one of: {' '.join(moves)}"


class Turns(dict[tuple[HandState, int, int, bool], Turn | None]):
    """The turn for a position, or None if the hand has no choice to make.

    A key is a `Position`'s fields, because a plain tuple is several times quicker to make.
    """

    def __init__(self, rules: RuleCard) -> None:
        self._rules = rules

    def __missing__(self, fields: tuple[HandState, int, int, bool]) -> Turn | None:
        if len(self) >= MOST_TURNS_KEPT:
            self.clear()
        position = Position._make(fields)
        options, wanted = _offer(self._rules.legal_moves(position))
        upcard_total = self._rules.dealer_showing(position.upcard).total
        prompt = m.AskPlay(position.hand.total, upcard_total)
        turn = Turn((options, prompt), (prompt,), options.moves, wanted, position)
        return self.setdefault(fields, turn if len(options.moves) > 1 else None)


turns_under = lru_cache(maxsize=32)(Turns)
