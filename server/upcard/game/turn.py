"""What a seat is being asked. Turns are frozen and shared, so each is worked out once."""

from dataclasses import dataclass
from functools import cache, lru_cache

from upcard_protocol import messages as m
from upcard_protocol.commands import PASS, Answer, Reply
from upcard_protocol.moves import Move, Position, legal_moves
from upcard_protocol.rules import Rules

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
EARLY_SURRENDER, INSURANCE = _question(m.AskSurrender()), _question(m.AskInsurance())


@cache
def _offer(moves: tuple[Move, ...]) -> tuple[m.Options, str]:
    return m.Options(moves), f"answer with one of: {' '.join(moves)}"


class Plays(dict[tuple[int | bool, ...], Turn | None]):
    """The turn for a `Position`'s fields, or None if the hand has no choice to make."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __missing__(self, fields: tuple[int | bool, ...]) -> Turn | None:
        if len(self) >= MOST_TURNS_KEPT:
            self.clear()
        position = Position._make(fields)
        options, wanted = _offer(legal_moves(self._rules, position))
        prompt = m.AskPlay(position.total, position.upcard)
        turn = Turn((options, prompt), (prompt,), options.moves, wanted, position)
        return self.setdefault(fields, turn if len(options.moves) > 1 else None)


plays_under = lru_cache(maxsize=32)(Plays)
