"""The answers, as JSON and OpenAPI have them."""

from pydantic import BaseModel, Field

from upcard.queries.answers import GameName
from upcard_protocol.rules.moves import Move


class ShownHand(BaseModel):
    cards: list[str] = Field(description="With their suits, as in TH.")
    total: float = Field(description="Negative when soft.")


class ShownDeal(BaseModel):
    hands: list[ShownHand] = Field(description="Two where she may switch, and otherwise one.")
    dealer: list[str | None] = Field(description="The upcard first. One that is face down is null.")
    hole: str | None = Field(description="The hole card's size, if he tells only that.")
    after: list[Move] = Field(description="The zap, split and doubles that the hand has had.")
    free: bool = Field(description="None of her own money is on it.")


class FlashCard(BaseModel):
    id: str = Field(description="It is the same whenever the same is asked.")
    row: str = Field(
        description="The chart's. For a switch, the better hand's; for insurance, none."
    )
    column: str = Field(description="As an index play names it: T, T small, total 16, or none.")
    offer: str | None = Field(description="The dealer's question, if it takes a yes or a no.")
    play: str | None = Field(description="The one of `indices` that decides it.")
    count: int | None = Field(description="Her count, rounded down.")
    right: str
    frequency: float = Field(description="How often it arises, for each hand that is dealt.")
    costs: dict[str, float] = Field(description="What each legal answer costs each time, in bets.")
    losses: dict[str, float] = Field(description="The edge that each gives up, if always given.")
    examples: list[ShownDeal]


class Drilled(BaseModel):
    """What both answers begin with."""

    rules: str = Field(description="The rules in force, as a line that `rules` reads back.")
    game_name: GameName
    count: str | None
    true_count: bool | None = Field(description="Whether the count is divided by the decks left.")
    indices: dict[str, int] = Field(description="As a count file has them.")


class FlashCardsAnswer(Drilled):
    cards: list[FlashCard] = Field(description="The commonest come first.")


class MoveFrom(BaseModel):
    count: int | None = Field(description="The lowest count for it; null for the first.")
    move: Move


class IndexPlaysAnswer(Drilled):
    moves: list[MoveFrom] = Field(
        description="The hand's, lowest count first. It has just one if no index decides it."
    )
