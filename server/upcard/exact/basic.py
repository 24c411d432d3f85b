"""Basic strategy: the best chart that looks only at a hand's total, or at its pair.

A cell is judged over every hand that meets it, each weighted by its odds of arising. Those odds
depend on the chart, so this starts from best play and improves the chart until it stays as it is.
Hands that follow a split are played by the chart, but carry no weight in it.
"""

from dataclasses import dataclass

import numpy as np

from upcard.exact import hands
from upcard.exact.deals import DEALS, NATURAL, PAIRS, Deals, first_options
from upcard.exact.first_moves import NOTICEABLE, Departure, FirstMoves
from upcard.exact.matchup import PLAYED, Solved
from upcard.exact.round import deals_by_upcard, value_round
from upcard.exact.shoe import Floats, Shoe
from upcard_protocol.cards import CHOICE_TOTALS, total_of
from upcard_protocol.chart import (
    PAIR_ROWS,
    ROWS,
    TOTAL_CELLS,
    UPCARDS,
    Chart,
    pair_row,
    total_row,
)
from upcard_protocol.moves import SURRENDER, Move
from upcard_protocol.rules import Rules

_MOST_PASSES = 10
_RARELY = 1e-9  # the weight of a pair that is split, so that hard 4 and soft 12 have one
_WITH_TOTAL = {total: np.flatnonzero(total == hands.TOTALS) for total in CHOICE_TOTALS}
_DEALT_TOTALS = hands.TOTALS[hands.TWO_CARDS]


@dataclass(frozen=True)
class BasicStrategy:
    chart: Chart
    ev: float  # of a round played by the chart
    # By row and upcard: each first move's mean value over the two-card hands of that cell.
    values: dict[str, dict[int, dict[Move, float]]]
    exceptions: list[Departure]


def derive(rules: Rules, shoe: Shoe) -> BasicStrategy:
    columns = {upcard: _Column(deals) for upcard, deals in deals_by_upcard(rules, shoe)}
    chart = Chart(
        {
            row: tuple((columns[up].cells if up in columns else _UNREACHED)[row] for up in UPCARDS)
            for row in ROWS
        }
    )
    values: dict[str, dict[int, dict[Move, float]]] = {row: {} for row in ROWS}
    exceptions: list[Departure] = []
    for upcard in filter(columns.__contains__, UPCARDS):
        first_moves = columns[upcard].first_moves
        exceptions += first_moves.departures(chart)
        for row, moves in first_moves.by_row(chart).items():
            values[row][upcard] = moves
    return BasicStrategy(chart, value_round(rules, shoe, chart).ev, values, exceptions)


# For a cell that this shoe cannot produce: play as the dealer does.
_UNREACHED = {row: "n" if row in PAIR_ROWS else "h" if int(row[1:]) < 17 else "s" for row in ROWS}


class _Column:
    """The chart's cells under one upcard."""

    def __init__(self, deals: Deals) -> None:
        self._deals, self._matchup = deals, deals.matchup
        self.upcard, rules = deals.matchup.upcard, deals.matchup.rules
        self.cells = dict(_UNREACHED)
        self._options = first_options(rules, self.upcard)

        free = hands.free_play(rules)
        play = self._matchup.solve(hands.EMPTY, free).best_of(free)
        for _ in range(_MOST_PASSES):
            before = dict(self.cells)
            solved = self._matchup.solve(hands.EMPTY, play, moves=free)
            self._choose_totals(solved, self._matchup.spread(play, self._played_on()))
            play = hands.chart_play(self._chart(), self.upcard, rules)
            self._choose_pairs(self._matchup.solve(hands.EMPTY, play, moves=free))
            if self.cells == before:
                break

    def _chart(self) -> Chart:
        return Chart({row: [cell] * len(UPCARDS) for row, cell in self.cells.items()})

    def _unsplit_odds(self) -> Floats:
        odds = self._deals.odds.copy()
        for pair, at in PAIRS.items():
            odds[at] *= 1 if self.cells[pair_row(pair)] == "n" else _RARELY
        odds[NATURAL] = 0
        return odds

    def _played_on(self) -> Floats:
        """By hand, the odds of being dealt and neither split nor surrendered."""
        kept = [move is not SURRENDER for move in self._deals.first_moves(self._chart())]
        dealt = np.zeros(len(hands.HANDS))
        dealt[hands.TWO_CARDS] = self._unsplit_odds() * kept
        return dealt

    def _first_values(self, solved: Solved) -> dict[Move, Floats]:
        values = dict(zip(hands.MOVES, self._deals.unsplit(solved).T, strict=False))
        return values | {SURRENDER: self._deals.surrender}

    def _choose_totals(self, solved: Solved, odds: Floats) -> None:
        first, dealt = self._first_values(solved), self._unsplit_odds()
        odds[hands.TWO_CARDS] = 0
        for total, members in _WITH_TOTAL.items():
            two_cards = dealt * (total == _DEALT_TOTALS)
            if two_cards.any() or odds[members].any():
                later = dict(zip(hands.MOVES, odds[members] @ solved.of(members)[0], strict=False))
                legal = self._options[int(np.argmax(total == _DEALT_TOTALS))]
                worth = {
                    cell: two_cards @ first[wishes[0]] + later[wishes[-1]]
                    for cell, wishes in TOTAL_CELLS.items()
                    if wishes[0] in legal
                }
                # With no longer hands to settle it, the second wish is what two cards would do.
                for cell in worth:
                    worth[cell] += _RARELY * two_cards @ first[TOTAL_CELLS[cell][-1]]
                self.cells[total_row(total)] = max(worth, key=worth.__getitem__)

    def _choose_pairs(self, solved: Solved) -> None:
        deals, chart = self._deals, self._chart()
        first = self._first_values(solved)
        splits = {pair: deals.split(pair, chart) for pair in deals.pairs()}
        self.first_moves = FirstMoves(deals, first, splits)
        played = deals.unsplit(solved)[:, PLAYED]
        for pair, split in splits.items():
            at = PAIRS[pair]
            surrenders = deals.may_surrender and deals.surrender[at] > split
            by_total = TOTAL_CELLS[self.cells[total_row(total_of(DEALS[at]))]][0]
            unsplit = first[by_total][at] if by_total is SURRENDER else played[at]
            # `ry` is also the only way to surrender a pair whose total plays on, as 7,7 may.
            if surrenders and (split > played[at] or deals.surrender[at] > unsplit + NOTICEABLE):
                self.cells[pair_row(pair)] = "ry"
            else:
                self.cells[pair_row(pair)] = "y" if split > unsplit else "n"
