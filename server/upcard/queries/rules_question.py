"""The question of how a game and its side bets are played. It needs no kernels."""

from typing import Self

from pydantic import BaseModel, Field

from upcard.families import parts_of
from upcard.game.settings import GameSettings
from upcard.queries.answers import GameName
from upcard_protocol.families import family_of, game_of
from upcard_protocol.rules.house_rules import unusual_in
from upcard_protocol.side_bets.bet import SideBet


class LineInWords(BaseModel):
    name: str
    pays: float = Field(description="To 1.")
    words: str = Field(description="The cards that make it.")


class BetInWords(BaseModel):
    name: str
    title: str
    summary: str = Field(description="What it is a bet on, and the most and the least it pays.")
    terms: list[str] = Field(description="Sentences on all but its lines.")
    lines: list[LineInWords]
    text: str = Field(description="Its file, as one line that `side_bets` and `bet` read back.")

    @classmethod
    def of(cls, bet: SideBet) -> Self:
        return cls(
            name=bet.name,
            title=bet.title,
            summary=bet.summary,
            terms=bet.how_it_is_played,
            lines=[
                LineInWords(name=line.name, pays=float(line.pays), words=line.words)
                for line in bet.lines
            ],
            text=bet.text,
        )


class RulesAnswer(BaseModel):
    rules: str = Field(description="The rules in force, as a line that `rules` reads back.")
    game_name: GameName
    in_words: dict[str, list[str]] = Field(description="All of the rules: sentences, by heading.")
    unusual: list[str] = Field(description="What would surprise a player of the usual game.")
    side_bets: list[BetInWords]


class RulesQuestion(GameSettings):
    """A game and its side bets, in words for a player."""


def answer_rules(question: RulesQuestion) -> RulesAnswer:
    rules = question.rules
    return RulesAnswer(
        rules=str(rules),
        game_name=game_of(rules),
        in_words=parts_of(rules).rules_in_words(rules),
        unusual=unusual_in(rules) if family_of(rules).follows_rule_card else [],
        side_bets=list(map(BetInWords.of, question.side_betting.offered.values())),
    )
