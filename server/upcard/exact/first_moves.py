"""The values behind a chart's cells, and the two-card hands that do better off it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from upcard.exact.deals import DEALS, Deals, dealt_hands
from upcard.exact.shoe import Floats
from upcard_protocol.chart import PAIR_ROWS, Chart, pair_row, total_row
from upcard_protocol.moves import SPLIT, Move

NOTICEABLE = 1e-12
_ONLY_PAIRS = ("h4", "h20", "s12")  # No other two cards make these totals.


class Departure(NamedTuple):
    """Two cards that are better played otherwise than the chart says."""

    hand: tuple[int, ...]
    upcard: int
    chart: Move
    best: Move
    gain: float


class FirstMoves:
    """Each deal's first moves against one upcard, with the chart's play to follow."""

    def __init__(
        self, deals: Deals, unsplit: Mapping[str, Floats], splits: Mapping[int, float]
    ) -> None:
        self._deals = deals
        self._upcard = deals.matchup.upcard
        self._before_peek = {
            at: {move: splits[low] if move is SPLIT else unsplit[move][at] for move in options}
            for at, ((low, _), options) in enumerate(zip(DEALS, deals.options, strict=True))
            if len(options) > 1 and deals.odds[at] > 0 and deals.peeked[at] < 1
        }

    def by_row(self, chart: Chart) -> dict[str, dict[Move, float]]:
        members: dict[str, list[int]] = {}
        for at in self._before_peek:
            low, high = DEALS[at]
            row = total_row(dealt_hands(self._deals.matchup.card)[at].total)
            if low == high:
                members[pair_row(low)] = [at]
            if low != high or row in _ONLY_PAIRS or chart.cell(pair_row(low), self._upcard) == "n":
                members.setdefault(row, []).append(at)
        values = {row: self._mean(ats) for row, ats in members.items()}
        for row in values.keys() - PAIR_ROWS:
            values[row].pop(SPLIT, None)
        return values

    def departures(self, chart: Chart) -> Iterator[Departure]:
        charted = self._deals.first_moves(chart)
        for at in self._before_peek:
            values = self._mean([at])
            best = max(values, key=values.__getitem__)
            if (gain := values[best] - values[charted[at]]) > NOTICEABLE:
                yield Departure(DEALS[at], self._upcard, charted[at], best, gain)

    def _mean(self, ats: list[int]) -> dict[Move, float]:
        """The mean value of each move that these deals share, given that the peek finds nothing."""
        odds = self._deals.odds[ats]
        at_peek = self._deals.at_peek[ats]
        goes_on = odds @ (1 - self._deals.peeked[ats])
        moves = [self._before_peek[at] for at in ats]
        return {
            move: float(odds @ ([each[move] for each in moves] - at_peek) / goes_on)
            for move in moves[0]
            if all(move in each for each in moves)
        }
