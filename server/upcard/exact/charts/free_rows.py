"""A basic strategy's rows for free hands, which only a free split can make.

A free hand cannot lose money, so a push is worth no more than a loss, and it is played only to win.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from upcard.exact.charts.first_moves import Pool
from upcard.exact.charts.later_rows import RARELY, Weighted, first_legal, row_key
from upcard.exact.deals import PAIRS, dealt_hands
from upcard.exact.graph import ROOT
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Floats
from upcard_protocol.chart.chart import TOTAL_CELLS
from upcard_protocol.chart.rows import RowKey
from upcard_protocol.rules.moves import SPLIT, Move
from upcard_protocol.steps import in_steps

Legal = tuple[Move, ...]


@dataclass
class _Sums:
    """Sums over a row's hands that have the same legal moves, weighted by their odds."""

    odds: float = 0.0  # Without the rounds that the peek ends.
    values: dict[Move, float] = field(default_factory=lambda: defaultdict(float))


class FreeRow:
    """One row's hands in one column."""

    def __init__(self) -> None:
        self.sums: dict[Legal, _Sums] = defaultdict(_Sums)

    @property
    def legal(self) -> Legal:
        """The moves of the hands that have most, which are those of two cards."""
        return max(self.sums, key=len)

    @property
    def cell(self) -> str:
        def worth(cell: str) -> float:
            played = (sums.values[first_legal(cell, legal)] for legal, sums in self.sums.items())
            # With no longer hands to settle it, the second wish is what two cards would do.
            return sum(played) + RARELY * self.sums[self.legal].values[TOTAL_CELLS[cell][-1]]

        cells = (cell for cell, wishes in TOTAL_CELLS.items() if set(wishes) <= set(self.legal))
        return max(cells, key=worth)

    @property
    def mean_values(self) -> dict[Move, float]:
        sums = self.sums[self.legal]
        return {move: value / sums.odds for move, value in sums.values.items()}


def free_rows(pool: Pool) -> dict[RowKey, FreeRow]:
    table = pool.first.matchup.tables.hands
    rows: dict[RowKey, FreeRow] = defaultdict(FreeRow)
    for matchup, solved, odds in _free_hands(pool):
        graph = solved.graph
        moves = table.moves_against[matchup.upcard]
        goes_on = 1 - matchup.ruled_out_odds(graph.hands)
        for state in in_steps(np.unique(graph.states)):
            legal = tuple(move for move in moves[state] if move is not SPLIT)
            nodes = np.flatnonzero((graph.states == state) & (odds * goes_on > 0))
            if len(legal) < 2 or not table.states[state].is_free or not len(nodes):
                continue
            sums = rows[row_key(table, state)].sums[legal]
            sums.odds += float(odds[nodes] @ goes_on[nodes])
            values = solved.of(nodes)
            for move in legal:
                sums.values[move] += float(odds[nodes] @ values[move])
    return dict(rows)


def _free_hands(pool: Pool) -> Iterator[Weighted]:
    """For each pair that splits free, the free hand at best play."""
    for deals, weight in zip(pool.members, pool.weights, strict=True):
        matchup = deals.matchup
        for pair in deals.pairs():
            _, new = matchup.card.split(dealt_hands(matchup.card)[PAIRS[pair]])
            if new.is_free:
                graph = matchup.graph_of((pair,), new)
                solved = matchup.solve_split(graph, matchup.legal(graph), pair, range(1, 2))
                odds = weight * deals.odds[PAIRS[pair]] * _odds_of_nodes(matchup, solved)
                yield Weighted(matchup, solved, odds)


def _odds_of_nodes(matchup: Matchup, solved: Solved) -> Floats:
    graph = solved.graph
    start = np.zeros(len(graph.nodes))
    start[ROOT] = 1
    legal = matchup.legal(graph)
    by_best_play = matchup.spread(graph, solved.best_of(legal), start)
    return by_best_play + RARELY * matchup.spread(graph, legal, start)
