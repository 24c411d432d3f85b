"""What `upcard count` finds, as JSON has it. Edges and gains are shares of a bet."""

from typing import Literal

from pydantic import BaseModel, Field

from upcard.queries.answers import GameName
from upcard.studies.count.tags import By


class Judged(BaseModel):
    """One count. A figure that is null has its reason in the answer's `reasons`."""

    count: str
    tags: list[float] | None = Field(description="Ace to ten. Null if they go by rank or suit.")
    named_tags: dict[str, float] = Field(description="As the table `tags` of a count file.")
    true_count: bool = Field(description="False for a running count.")
    betting_correlation: float
    edge_per_point: float = Field(description="What a point for each deck unseen adds to her edge.")
    insurance_correlation: float | None = None
    playing_efficiency: float | None = None
    true_count_efficiency: float | None = Field(
        None, description="The same if its tags are kept as a true count, as published figures are."
    )
    playing_gain: float | None = Field(None, description="Of its best indices, to a flat bettor.")
    score: float | None = Field(None, description="0 if no bets within the spread win.")
    score_margin: float | None = Field(None, description="Three standard errors.")
    win_per_100: float | None = Field(None, description="In units, for 100 rounds dealt.")
    win_margin: float | None = None
    ramp: str | None = Field(None, description="The bets with that SCORE.")
    plays: Literal["derived", "own"] | None = Field(None, description="The indices behind it.")


class BestTags(BaseModel):
    level: int
    by: By
    tags: dict[str, int]
    correlation: float
    tags_by_value: dict[str, int] | None = Field(
        description="The best ten, which are easier to keep. Null if values tell nothing."
    )
    correlation_by_value: float


class Judgement(Judged):
    """The first count's figures, and then every count's."""

    rules: str
    game_name: GameName
    bet: str | None = Field(description="The side bet, or null for the main bet.")
    edge: float = Field(description="Hers, from a full shoe, with best play.")
    effects: dict[str, float] = Field(description="The change in it as one card leaves.")
    penetration: float | None
    spread: int | None
    perfect_gain: float | None = Field(description="Of perfect play, to a flat bettor.")
    reasons: dict[str, str]
    best: BestTags | None
    counts: list[Judged]
