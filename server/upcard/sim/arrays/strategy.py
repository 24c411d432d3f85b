"""Charts and index plays, as the compiled round's players take them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from upcard.rule_tables import RuleTables
from upcard.sim.kernels.game import Choice
from upcard.sim.kernels.strategy import BY_COUNT, NEVER, ByCount, Player, Strategy
from upcard_protocol.chart.chart import Chart
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.index_plays import FURTHEST_COUNT, IndexPlays
from upcard_protocol.counting.real_play import misplayed
from upcard_protocol.rules.moves import SPLIT, Move
from upcard_protocol.rules.states import Position
from upcard_protocol.steps import in_steps


class Way(NamedTuple):
    """How one player plays."""

    chart: Chart
    indices: IndexPlays = IndexPlays()
    always_insures: bool = False
    has_lapses: bool = False


def strategy_arrays(
    tables: RuleTables, own: Way, other: Way | None = None, upcards: Sequence[int] = ()
) -> Strategy:
    """With no `other`, only her own moves are filled in; with `upcards`, only against those."""
    codes = _Codes()
    card = tables.card
    upcards = upcards if upcards and card.has_upcard else card.upcards
    states = tables.hands.states
    ways = {Player.STUDIED: own, Player.OTHER: other}
    if own.has_lapses:
        ways[Player.ERRING] = own
    shape = len(ways), 1 + len(tables.columns), len(states)
    moves = np.zeros((*shape, 2), dtype=np.uint16)
    moves[:, :, tables.hands.being_redealt] = Choice.HIT
    switch_values = np.zeros(shape, dtype=np.int32)
    insurance = np.zeros(len(ways), dtype=np.uint16)
    in_play = {
        column: number
        for column, number in tables.columns.items()
        if column.upcard in upcards and column.hole in card.holes_by_told(column.upcard)
    }
    asked = {upcard: _decisions(tables, upcard) for upcard in upcards}
    for player, way in ways.items():
        if way is None:
            continue
        insurance[player] = codes.for_insurance(way)
        for column, number in in_play.items():
            for decision, places in in_steps(asked[column.upcard].items()):
                told = decision._replace(hole=column.hole)
                code = codes.for_move(way, told, errs=player is Player.ERRING)
                for state, at_limit in places:
                    moves[player, number, state, at_limit] = code
            for state in tables.hands.to_switch_between:
                switch_values[player, number, state] = way.chart.switch_value(states[state], column)
    by_count = ByCount(
        np.array(_padded([row.choices for row in codes.rows], Choice.STAND), dtype=np.uint8),
        np.array(_padded([row.turning_points for row in codes.rows], NEVER), dtype=np.float64),
    )
    return Strategy(moves, insurance, switch_values, by_count)


def _decisions(tables: RuleTables, upcard: int) -> dict[Decision, list[tuple[int, int]]]:
    """Each, with the states that ask for it, and 1 beside those that have no split left."""
    card = tables.card
    decisions: dict[Decision, list[tuple[int, int]]] = {}
    for state in in_steps(tables.hands.with_a_choice):
        position = Position(tables.hands.states[state], upcard)
        usual = at_limit = Decision.at(position, card)
        if SPLIT in tables.hands.moves[state]:
            at_limit = Decision.at(position._replace(splits=card.rules.max_splits), card)
        decisions.setdefault(usual, []).append((state, 0))
        decisions.setdefault(at_limit, []).append((state, 1))
    return decisions


class _Row(NamedTuple):
    choices: tuple[Choice, ...]
    turning_points: tuple[float, ...]


class _Codes:
    def __init__(self) -> None:
        self.rows = {_Row((Choice.STAND,), ()): 0}  # An array with no rows would have no width.

    def for_move(self, way: Way, decision: Decision, errs: bool) -> int:
        def choice(decide: Callable[[Decision], Move]) -> Choice:
            return Choice[(misplayed(decide, decision) if errs else decide(decision)).name]

        points = way.indices.turning_points(decision)
        if not points:
            return choice(way.chart.decide)
        counts = (-FURTHEST_COUNT - 1, *points)
        choices = tuple(choice(partial(way.indices.move, way.chart, at)) for at in counts)
        return self._code(_Row(choices, tuple(map(float, points))))

    def for_insurance(self, way: Way) -> int:
        if way.always_insures:
            return Choice.INSURE
        if way.indices.insurance is None:
            return Choice.STAND
        return self._code(_Row((Choice.STAND, Choice.INSURE), (float(way.indices.insurance),)))

    def _code(self, row: _Row) -> int:
        if len(set(row.choices)) == 1:
            return row.choices[0]
        return BY_COUNT + self.rows.setdefault(row, len(self.rows))


def _padded(rows: Sequence[Sequence[float]], filler: float) -> list[list[float]]:
    width = max(map(len, rows))
    return [[*row, *[filler] * (width - len(row))] for row in rows]
