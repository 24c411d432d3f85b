"""A basic strategy's rows for more cards, and for after a double, where the rules call for them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.graph import BITS, Graph
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Floats
from upcard_protocol.chart import TOTAL_CELLS, UPCARDS, Chart, total_row
from upcard_protocol.chart_rows import RowKey
from upcard_protocol.moves import DOUBLE, HIT, STAND, Move

_CELLS = {wishes: cell for cell, wishes in TOTAL_CELLS.items()}
_FEWEST_CARDS_WORTH_ROWS = 4  # Under any rules, three cards are told from two by what is legal.


class Group(NamedTuple):
    """The nodes that one row decides, after a hand's first move."""

    nodes: NDArray[np.intp]
    legal: tuple[Move, ...]


@lru_cache(maxsize=32)
def groups_of(graph: Graph) -> dict[RowKey, Group]:
    """Each comes after those whose rows it would otherwise be played by."""
    table = graph.table
    counts_cards = max(hand.cards for hand in table.states) >= _FEWEST_CARDS_WORTH_ROWS
    states: dict[RowKey, list[int]] = {}
    for state in np.intersect1d(graph.states, table.with_a_choice):
        hand = table.states[state]
        if hand.cards > 2:
            # A doubled hand has at least one card for each double, which its row need not say.
            needs_cards = counts_cards and hand.cards > 2 + hand.doubles
            key = RowKey(hand.total, hand.cards if needs_cards else 2, hand.doubles)
            states.setdefault(key, []).append(state)
    return {
        key: Group(np.flatnonzero(np.isin(graph.states, states[key])), table.moves[states[key][0]])
        for key in sorted(states, key=lambda key: (key.doubles, key.cards, key.total))
    }


def mean_values(matchup: Matchup, solved: Solved, group: Group, odds: Floats) -> dict[Move, float]:
    """Each move's mean value over the group, given that the peek finds nothing."""
    weights = odds[group.nodes]
    goes_on = weights @ (1 - matchup.peek_odds(solved.graph.hands[group.nodes]))
    if goes_on <= 0:
        return {}
    values = solved.of(group.nodes)[0]
    return {move: float(weights @ values[move] / goes_on) for move in BITS if move in group.legal}


def best_cell(values: Mapping[Move, float]) -> str:
    best = max(values, key=values.__getitem__)
    if best in (HIT, STAND):
        return _CELLS[(best,)]
    otherwise = max((move for move in (STAND, HIT) if move in values), key=values.__getitem__)
    return _CELLS[best, otherwise]


def with_later_rows(
    chart: Chart, groups: Mapping[RowKey, Group], cells: Mapping[RowKey, Sequence[str | None]]
) -> Chart:
    """Adds only the rows that change a move. A cell of None may be anything."""
    for key, group in groups.items():
        if key not in cells:
            continue
        fallback = chart.later_row(*key) or (None if key.doubles else total_row(key.total))
        inherited = chart.rows[fallback] if fallback else ["s"] * len(UPCARDS)
        both = list(zip(inherited, cells[key], strict=True))
        if any(new and not _plays_alike(old, new, group.legal) for old, new in both):
            chart = Chart({**chart.rows, key.row: tuple(new or old for old, new in both)})
    return chart


def first_legal(cell: str, legal: Sequence[Move]) -> Move:
    return next((move for move in TOTAL_CELLS[cell] if move in legal), STAND)


def _plays_alike(first: str, second: str, legal: Sequence[Move]) -> bool:
    """A split hand may be barred from doubling, so the cells must agree there too."""
    without_double = [move for move in legal if move is not DOUBLE]
    return all(
        first_legal(first, moves) is first_legal(second, moves) for moves in (legal, without_double)
    )
