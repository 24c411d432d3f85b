"""The analyser's answers, as JSON and OpenAPI have them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from upcard_protocol.rules.moves import Move

_ZAPPED = "The discards; only if a zap has dealt the hand."
GameName = Annotated[str, Field(description="The built-in game that the rules make, or `custom`.")]


def _if_legal() -> Any:
    return Field(None, description="Only if the move is legal.", exclude_if=lambda ev: ev is None)


def _if_offered_early() -> Any:
    return Field(
        None,
        description="Surrendering before the peek, on the scale of the other values; only if "
        "it is offered. `best` takes it into account.",
        exclude_if=lambda ev: ev is None,
    )


def _if_told() -> Any:
    return Field(
        None,
        description="What is told of the hole card; only if anything is.",
        exclude_if=lambda told: told is None,
    )


def _if_chart_is_empty() -> Any:
    return Field(
        None, description="Only if the chart has no rows.", exclude_if=lambda text: text is None
    )


def _if_any(empty: object, description: str) -> Any:
    return Field(empty, description=description, exclude_if=lambda value: not value)


class Analysis(BaseModel):
    """What every answer begins with."""

    model_config = ConfigDict(defer_build=True)  # A command gives only one kind.

    rules: str = Field(description="The rules in force, as a line that `rules` reads back.")
    game_name: GameName
    shoe: list[int] | None = Field(description="Ten counts, ace to ten; null if infinite.")


class SplitAnswer(Analysis):
    pair: str
    zapped: str = _if_any("", _ZAPPED)
    upcard: str
    hole: str | None = _if_told()
    strategy: str
    ev: float = Field(description="The sum over k of xh[k] * evx[k] + ph[k] * ev_pair[k].")
    expected_hands: float = Field(description="The mean number of hands that the split makes.")
    xh: list[float] = Field(description="The multiplier of evx, with k more pair cards gone.")
    ph: list[float] = Field(description="The multiplier of ev_pair.")
    evx: list[float] = Field(description="The value of one split hand that is not split again.")
    ev_pair: list[float] = Field(description="The same, when its second card is a pair card.")
    evn: list[float] = Field(description="The same, when its second card is not a pair card.")
    alternatives: dict[Move, float] = Field(description="The value of each other legal move.")
    early_surrender: float | None = _if_offered_early()
    best: Move


class HandAnswer(Analysis):
    hand: str
    zapped: str = _if_any("", _ZAPPED)
    upcard: str
    hole: str | None = _if_told()
    strategy: str
    stand: float | None = _if_legal()
    hit: float | None = _if_legal()
    double: float | None = _if_legal()
    split: float | None = _if_legal()
    surrender: float | None = _if_legal()
    zap: float | None = _if_legal()
    early_surrender: float | None = _if_offered_early()
    best: Move
    dealer: dict[str, float] = Field(
        description="His odds of 17 to 21, blackjack and bust; and of a trick, under dealertrick."
    )
    push_on_22: float | None = _if_any(
        None, "The part of `bust` that is a 22; only if that pushes this hand."
    )
    ended: str = _if_any("", "Why she has no choice; only if the rules have ended the hand.")


class ValuedHand(BaseModel):
    hand: str
    ev: float


class SwitchAnswer(Analysis):
    upcard: str
    hole: str | None = _if_told()
    strategy: str
    keep: float = Field(description="The value of both hands as dealt, for a bet of 1 on each.")
    switch: float = Field(description="The same, with their second cards swapped.")
    best: Literal["keep", "switch"]
    kept_hands: list[ValuedHand]
    switched_hands: list[ValuedHand]


class RoundAnswer(Analysis):
    strategy: str
    ev: float = Field(description="From before the deal, for each unit staked, without insurance.")
    by_upcard: dict[str, float] = Field(description="The same, given each upcard, if he has one.")
    insurance: float | None = Field(
        description="What insuring adds, given an ace up; null if it is never offered."
    )
    warning: str | None = _if_chart_is_empty()


class RemovalAnswer(Analysis):
    strategy: str
    ev: float = Field(description="The round's value with the whole shoe.")
    removal: dict[str, float] = Field(description="Its change as one card of each value leaves.")
    warning: str | None = _if_chart_is_empty()


class NetOdds(BaseModel):
    net: float = Field(description="In first bets.")
    frequency: float = Field(description="The odds that a round ends with it.")


class DistributionAnswer(Analysis):
    strategy: Literal["basic", "chart"]
    ev: float = Field(description="A round's mean net, in first bets, without insurance.")
    variance: float = Field(description="That of the net.")
    stake: float = Field(description="Her own money's mean in a round, with doubles and splits.")
    distribution: list[NetOdds] | None = Field(
        description="Lowest net first. Null if a pair may be resplit from a finite shoe."
    )
    warning: str | None = _if_chart_is_empty()


class Departure(BaseModel):
    hand: str
    upcard: str
    hole: str = _if_any("", "What is told of the hole card, if anything is.")
    chart: Move
    best: Move
    gain: float


_SWITCH_VALUES = (
    "Only with switching. By row and upcard, a hand's value in hundredths of a bet. "
    "Switch if that makes the two hands' sum higher."
)


class ChartTable(BaseModel):
    """The same keys as the whole answer has, for one thing told of the hole card."""

    chart: dict[str, dict[str, str]]
    values: dict[str, dict[str, dict[Move, float]]]
    switch_values: dict[str, dict[str, int]] = _if_any({}, _SWITCH_VALUES)


class StrategyAnswer(Analysis):
    ev: float = Field(description="The value of a round played by this chart.")
    chart: dict[str, dict[str, str]] = Field(description="Each cell, by row and upcard.")
    values: dict[str, dict[str, dict[Move, float]]] = Field(
        description="By row and upcard, each first move's mean value over the two-card hands."
    )
    exceptions: list[Departure] = Field(description="Two-card hands that do better off the chart.")
    switch_values: dict[str, dict[str, int]] = _if_any({}, _SWITCH_VALUES)
    by_hole: dict[str, ChartTable] = _if_any(
        {},
        "Only if the hole card's size or value is told: a table for each. `chart` and `values` "
        "are then empty.",
    )
    by_dealer_total: dict[str, dict[str, str]] = _if_any(
        {},
        "Only if the hole card is shown: the cells of `by_hole`, by row and by the dealer's "
        "total, from 4 to 20 and from AA to A9.",
    )
