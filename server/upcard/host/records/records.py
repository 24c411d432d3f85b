"""What the room shows of itself over HTTP, as JSON and OpenAPI have it. Money is in chips."""

from datetime import UTC, datetime
from math import sqrt
from typing import Literal, Self

from pydantic import BaseModel, Field

from upcard.game.settings import TableSettings
from upcard.queries.answers import GameName
from upcard.store.entries import Played, Standing
from upcard_protocol.money import CHIP
from upcard_protocol.reports.margins import likely_bet_range
from upcard_protocol.rules.rule_card import rule_card

Unranked = Literal["too_few_bets", "one_shoe", "not_an_entrant"]


class SeatTaken(BaseModel):
    seat: int
    name: str | None = Field(description="Null for a guest.")


class TableRecord(BaseModel):
    name: str
    rules: str
    game_name: GameName
    seats: int = Field(description="1 is a private table, of which each player gets her own.")
    ranked: bool
    login_needed: bool
    advice: bool
    minimum_bet: int
    maximum_bet: int
    bet_seconds: float | None = Field(description="Null if nothing is timed.")
    turn_seconds: float | None
    port: int | None = Field(description="Its own TCP port, if it has one.")
    players: list[SeatTaken] = Field(description="At a shared table.")
    side_bets: dict[str, dict[str, float]] = Field(
        description="Those on offer, each with what its lines pay to 1."
    )
    arranged_cards: bool = Field(description="The host has chosen the first cards to be dealt.")
    passing: bool = Field(description="A player may sit a round out.")
    rounds_each: int | None = Field(description="The most that an account may ever play here.")
    opens: datetime | None
    closes: datetime | None
    decisions_hidden: bool = Field(description="Its rounds are not shown until it closes.")


class Tables(BaseModel):
    tables: list[TableRecord]
    now: datetime = Field(description="By the server's clock, which opens and closes the tables.")
    registration: bool = Field(description="Anyone may make an account.")


def luck_free_margin(standing: Standing, table: TableSettings) -> float | None:
    """In thousandths of a chip. Where each round has a whole shoe, no shoe can grow rich."""
    bet_range = 0.0
    if table.rules.decks and not table.shoe.shuffle_every_hand:
        hands = rule_card(table.rules).hands_dealt
        minimum = hands * table.stakes.minimum_bet * CHIP
        bet_range = likely_bet_range(standing.squares, standing.bets, standing.dealt, minimum)
    return standing.luck_free.margin(table.session.error_standard_deviations, bet_range)


class Score(BaseModel):
    rounds: int = Field(description="Passed rounds included.")
    bets: int = Field(description="The rounds in which she had a bet.")
    watched: int = Field(description="Rounds that a shared, ranked table dealt without her.")
    net: float
    mean: float = Field(description="The net for each round.")
    margin: float | None = Field(description="The mean's; null until there are two rounds.")
    adjusted: float = Field(description="The luck-free win for each round, watched or not.")
    adjusted_margin: float | None = Field(description="Over whole shoes; null until there are two.")

    @classmethod
    def of(cls, standing: Standing, table: TableSettings, **more: object) -> Self:
        deviations = table.session.error_standard_deviations
        rounds = standing.rounds
        net = standing.net / CHIP
        spread = max(0.0, standing.squares / CHIP**2 - net * net / rounds)
        margin = deviations * sqrt(spread / (rounds - 1) / rounds) if rounds > 1 else None
        luck_free = standing.luck_free
        adjusted_margin = luck_free_margin(standing, table)
        return cls(
            rounds=rounds,
            bets=standing.bets,
            watched=standing.watched,
            net=net,
            mean=net / rounds,
            margin=margin,
            adjusted=luck_free.mean / CHIP,
            adjusted_margin=None if adjusted_margin is None else adjusted_margin / CHIP,
            **more,
        )


class Contender(Score):
    name: str
    rank: int | None = Field(None, description="By score; null until she has bet enough.")
    score: float = Field(description="It is adjusted, if she bet in all of the contest's rounds.")
    score_margin: float | None = Field(description="She is clearly ahead if she leads by more.")
    best_rank: int | None = Field(None, description="1 plus the players clearly ahead of her.")
    worst_rank: int | None = Field(None, description="The place above those clearly behind.")
    forfeits: float = Field(
        description="Taken from her score for leaving a shoe; not from her net."
    )
    unranked: Unranked | None = Field(description="Why she has no rank; null if she has one.")


class Board(BaseModel):
    name: str
    rounds_to_rank: int
    total: int = Field(description="The players on the whole board.")
    players: list[Contender] = Field(description="The ranked, then the rest by their bets.")
    found: Contender | None = Field(description="The player asked for, if she has played here.")


class Leaderboard(BaseModel):
    tables: list[Board]


class PlayerRecord(BaseModel):
    name: str
    rounds: int
    bankroll: float = Field(description="The sum of her rounds.")
    hidden: int = Field(description="Those of her rounds that are not shown until a table closes.")
    in_use: bool = Field(description="She is logged in, or a hand is waiting for her.")
    tables: dict[str, Score]


class RoundRecord(BaseModel):
    number: int = Field(description="Counted from 1, over all her tables.")
    table: str
    ended: datetime
    bet: float = Field(description="The first stake on each hand dealt; 0 if she passed.")
    net: float
    adjusted: float = Field(description="The net, with the luck of the cards taken out.")
    bankroll: float
    hands: list[list[str]] = Field(description="Each hand's cards as it ended, in order of play.")
    decisions: list[str] = Field(
        description="In order: side:NAME:CHIPS, pass, insure, switch, decline, or a move. A zap "
        "names its discards, as in zap:TH:6D."
    )
    dealer: list[str]
    others: list[str] = Field(description="The other seats' cards, as they were dealt.")

    @classmethod
    def of(cls, played: Played, **more: object) -> Self:
        return cls(
            number=played.number,
            table=played.table_name,
            ended=datetime.fromtimestamp(round(played.ended, 3), UTC),
            bet=played.bet / CHIP,
            net=played.net / CHIP,
            adjusted=played.adjusted / CHIP,
            bankroll=played.bankroll / CHIP,
            hands=[hand.split() for hand in played.hands.split("|") if hand],
            decisions=played.decisions.split(),
            dealer=played.dealer.split(),
            others=played.others.split(),
            **more,
        )


class Rounds(BaseModel):
    name: str
    rounds: list[RoundRecord]
    next: str | None = Field(description="The next page's address, also in the Link header.")
    hidden: int = Field(description="Rounds left off this page until their table closes.")


class ExportedRound(RoundRecord):
    player: str


class Export(BaseModel):
    rounds: list[ExportedRound] = Field(description="Player by player, each one's oldest first.")
