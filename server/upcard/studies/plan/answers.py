"""A plan, as JSON and OpenAPI have it. Money is in chips."""

from typing import Literal

from pydantic import BaseModel, Field

from upcard.queries.answers import GameName

Way = Literal["every round", "back-counting"]
Play = Literal["clean", "with mistakes", "with cover", "with mistakes and cover"]


class AtACount(BaseModel):
    count: int
    frequency: float = Field(description="The share of all rounds that begin at this count.")
    edge: float = Field(description="What a bet of 1 wins, on a smooth curve through the counts.")
    bet: int | None = Field(description="On each spot. It is 0 if she sits out.")
    spots: int


class AfterHours(BaseModel):
    """Her win, if she plays from the whole bankroll, and stops only if that is lost."""

    hours: float
    low: float = Field(description="One player in twenty wins less than this.")
    median: float
    high: float = Field(description="One in twenty wins more.")


class SideAtACount(BaseModel):
    count: int
    frequency: float = Field(description="The share of all rounds: she is in, at this count.")
    edge: float = Field(description="What a stake of 1 wins.")


class SidePlan(BaseModel):
    """A side bet, staked beside a plan's main bets. If it is never staked, its figures are null."""

    bet: str
    count: str = Field(description="The counting system that it goes by, as it was given.")
    has_own_count: bool
    true_count: bool
    verdict: str
    worth_staking: bool = Field(description="With it she wins more within her risk, or is safer.")
    edge_from: int | None = Field(description="It has an edge from this count, if from any.")
    from_count: int | None = Field(None, description="Stake it at this count, or a higher one.")
    stake: int | None = Field(None, description="On each spot.")
    played: float | None = Field(None, description="The share of rounds that she stakes it in.")
    edge: float | None = Field(None, description="Its win over the sum of its stakes.")
    win_per_hour: float | None = Field(None, description="Its own.")
    win_margin: float | None = Field(None, description="Three standard errors of that.")
    meets_risk: bool | None = Field(None, description="The two bets together do.")
    bankroll_needed: int | None = Field(None, description="If they do not, with this they would.")
    ramp: str | None = Field(None, description="Her main bets, when she stakes it too.")
    total_win_per_hour: float | None = Field(None, description="Of the two bets together.")
    deviation_per_hour: float | None = Field(None, description="Of the two bets together.")
    score: float | None = Field(None, description="Of the two bets together.")
    score_ramp: str | None = Field(None, description="The SCORE is of these bets, as a plan's is.")
    score_stake: int | None = None
    score_from_count: int | None = None
    risk_of_ruin: float | None = Field(None, description="Of the two bets together.")
    added_win_per_hour: float | None = Field(None, description="Over the main bet's plan alone.")
    added_score: float | None = None
    added_risk: float | None = None
    by_count: list[SideAtACount]


class Cost(BaseModel):
    """A ramp, played cleanly, or with her mistakes or her cover."""

    play: Play
    ramp: str = Field(description="The plan's; or, if it has none, that of the safest bets.")
    win_per_hour: float
    cost_per_hour: float = Field(description="Clean play wins so much more.")
    cost_margin: float = Field(description="Three standard errors of that.")
    score: float
    risk_of_ruin: float


class Plan(BaseModel):
    """One way to play one game. If no bets are found within the risk, their figures are null."""

    game: str = Field(description="The entry of `compare` that it is for, or empty.")
    rules: str
    game_name: GameName
    penetration: float
    count: str = Field(description="The counting system, as it was given.")
    true_count: bool = Field(description="Its counts are true ones; if false, running ones.")
    starting_count: float = Field(description="The running count at the shuffle.")
    way: Way
    enter_at: int | None = Field(description="A back-counter comes in at this count.")
    leave_below: int | None = Field(description="She leaves at any lower count than this.")
    own_ramp: bool = Field(description="The bets are those that she gave, and not the best.")
    meets_risk: bool
    ramp: str | None = Field(None, description="The bets, as the setting `ramp` takes them.")
    win_per_hour: float | None = None
    win_margin: float | None = Field(None, description="Three standard errors of that.")
    deviation_per_hour: float | None = None
    n0: float | None = Field(None, description="In rounds dealt.")
    score: float | None = Field(None, description="That of `score_ramp`.")
    score_ramp: str | None = Field(
        None, description="`ramp`; or, if that is held down by her limit, the best for SCORE."
    )
    risk_of_ruin: float | None = None
    trip_risk: float | None = Field(None, description="Of losing the trip's bankroll in its hours.")
    trip_low: float | None = Field(None, description="One trip in twenty wins less than this.")
    trip_median: float | None = None
    trip_high: float | None = Field(None, description="One trip in twenty wins more than this.")
    goal_odds: float | None = Field(None, description="Of reaching the goal before ruin.")
    goal_hours: float | None = Field(None, description="The mean time, for those who reach it.")
    by_hours: list[AfterHours] = Field([], description="Into the long run; only for her own game.")
    edge: float | None = Field(None, description="Her win over the sum of her bets.")
    average_bet: float | None = Field(None, description="Over all her spots, when she plays.")
    played: float = Field(description="The share of rounds that she bets in.")
    least_risk: float | None = Field(
        description="That of the safest bets, or of her own; null if they do not win."
    )
    bankroll_needed: int | None = Field(description="With this much, those keep to the risk.")
    rounds: int = Field(description="So many were simulated for it.")
    by_count: list[AtACount]
    costs: list[Cost] = Field([], description="With mistakes or cover; only for her own game.")
    side: SidePlan | None = Field(None, description="Every other figure is for the main bet alone.")


class PlanAnswer(Plan):
    """It begins with the plan that was asked for, which is also the first of `plans`."""

    verdict: str = Field(description="In a sentence or two.")
    bankroll: float
    minimum_bet: int
    risk: float = Field(description="The most risk of ruin that was allowed.")
    rounds_per_hour: float
    trip_hours: float
    trip_bankroll: float
    goal: float
    plans: list[Plan] = Field(
        description="Each game: by her own ramp, played in every round, and back-counted."
    )
