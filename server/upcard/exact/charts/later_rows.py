"""A basic strategy's rows for more cards, and for after a double, where the rules call for them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.graph import BITS, Graph
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Floats
from upcard.rule_tables import HandTable
from upcard_protocol.caches import cached
from upcard_protocol.chart.chart import TOTAL_CELLS, UPCARDS, Chart, total_row
from upcard_protocol.chart.rows import RowKey
from upcard_protocol.rules.moves import DOUBLE, HIT, STAND, Move, default_move, is_asked
from upcard_protocol.steps import in_steps

_CELLS = {wishes: cell for cell, wishes in TOTAL_CELLS.items()}
# The weight of a hand that the chart avoids, so that even its cell is chosen on merit.
RARELY = 1e-9
_FEWEST_CARDS_WORTH_ROWS = 4  # Under any rules, three cards are told from two by what is legal.


class Group(NamedTuple):
    """The nodes that one row decides, after a hand's first move."""

    nodes: NDArray[np.intp]
    legal: tuple[Move, ...]


@cached
def _counts_cards(table: HandTable) -> bool:
    return max(hand.cards for hand in table.states) >= _FEWEST_CARDS_WORTH_ROWS


def row_key(table: HandTable, state: int) -> RowKey:
    """The most exact row that a basic strategy could have for this state."""
    hand = table.states[state]
    # A doubled hand has at least one card for each double, which its row need not say.
    # Nor is a soft 21 of two cards ever played, so a longer one has no other row.
    needs_cards = (_counts_cards(table) or hand.total == -21) and hand.cards > 2 + hand.doubles
    return RowKey(hand.total, hand.cards if needs_cards else 2, hand.doubles, hand.is_free)


@cached
def groups_of(graph: Graph, upcard: int) -> dict[RowKey, Group]:
    table = graph.table
    moves = table.moves_against[upcard]
    states: dict[RowKey, list[int]] = {}
    for state in np.unique(graph.states):
        if table.states[state].cards > 2 and is_asked(moves[state]):
            states.setdefault(row_key(table, state), []).append(state)
    return {
        key: Group(
            np.flatnonzero(np.isin(graph.states, alike)),
            tuple(move for move in moves[alike[0]] if all(move in moves[each] for each in alike)),
        )
        for key, alike in in_steps(states.items())
    }


class Weighted(NamedTuple):
    """A solved graph, with the odds of coming to each node."""

    matchup: Matchup
    solved: Solved
    odds: Floats

    def worth(self, group: Group, move: Move) -> float:
        """What the move adds to the round, over the group's hands."""
        return float(self.odds[group.nodes] @ self.solved.of(group.nodes)[move])

    def goes_on(self, group: Group) -> float:
        ruled_out = self.matchup.ruled_out_odds(self.solved.graph.hands[group.nodes])
        return float(self.odds[group.nodes] @ (1 - ruled_out))


def mean_values(graphs: Sequence[Weighted], group: Group) -> dict[Move, float]:
    """Each move's mean value over the group, given that the peek finds nothing."""
    goes_on = sum(each.goes_on(group) for each in graphs)
    if goes_on <= 0:
        return {}
    moves = (move for move in BITS if move in group.legal)
    return {move: sum(each.worth(group, move) for each in graphs) / goes_on for move in moves}


def best_cell(values: Mapping[Move, float]) -> str:
    best = max(values, key=values.__getitem__)
    if best in (HIT, STAND):
        return _CELLS[(best,)]
    otherwise = max((move for move in (STAND, HIT) if move in values), key=values.__getitem__)
    return _CELLS[best, otherwise]


def with_later_rows(
    chart: Chart,
    legal: Mapping[RowKey, Collection[Move]],
    cells: Mapping[RowKey, Sequence[str | None]],
) -> Chart:
    """Adds only the rows that change a move. A cell of None may be anything."""
    # Each row comes after those that its hands would otherwise be played by.
    for key in in_steps(sorted(cells, key=RowKey.precedence)):
        fallback = chart.later_row(*key) or (None if key.doubles else total_row(key.total))
        inherited = chart.rows.get(fallback or "", ["s"] * len(UPCARDS))
        both = list(zip(inherited, cells[key], strict=True))
        if any(new and not _plays_alike(old, new, legal[key]) for old, new in both):
            chart = Chart({**chart.rows, key.row: tuple(new or old for old, new in both)})
    return chart


def first_legal(cell: str, legal: Collection[Move]) -> Move:
    return next((move for move in TOTAL_CELLS[cell] if move in legal), default_move(legal))


def _plays_alike(first: str, second: str, legal: Collection[Move]) -> bool:
    """A split hand may be barred from doubling, so the cells must agree there too."""
    if STAND in TOTAL_CELLS[first] and STAND not in legal:  # It would mislead a reader.
        return False
    without_double = [move for move in legal if move is not DOUBLE]
    return all(
        first_legal(first, moves) is first_legal(second, moves) for moves in (legal, without_double)
    )
