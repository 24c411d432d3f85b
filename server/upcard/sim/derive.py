"""Basic strategy by experiment, assuming nothing.

It starts from a chart that always stands. For each cell it deals that hand again and again, tries
each move, and writes in the best. Cells come in an order in which every hand that a move can lead
to is already settled. Where margins overlap, the moves in doubt get four times the rounds.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count

from upcard.game.settings import TableSettings
from upcard.rule_tables import rule_tables
from upcard.sim.flat import FlatRun
from upcard.sim.workers.chunks import CHUNK, chunk_state, origin
from upcard_protocol.chart.chart import (
    PAIR_ROWS,
    ROWS,
    TOTAL_CELLS,
    UPCARDS,
    Chart,
    pair_row,
    total_row,
)
from upcard_protocol.reports.report import Tally
from upcard_protocol.rules.cards import DECK, VALUES, total_of, value_name
from upcard_protocol.rules.moves import HIT, SPLIT, STAND, SURRENDER, Move
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Position
from upcard_protocol.settings.model import Given, SettingError

FIRST_ROUNDS = 80_000
# Hard 9 and below can turn soft, so they wait for the soft hands. Pairs need all the rest.
ORDER = (
    *map(total_row, (*range(20, 9, -1), *range(-20, -11), *range(9, 3, -1))),
    *PAIR_ROWS,
)
_TRIALS = {TOTAL_CELLS[cell][0]: cell for cell in ("s", "h", "d", "rh")}
_CELLS = {wishes: cell for cell, wishes in TOTAL_CELLS.items()}
NO_SPLIT = "no split"


@dataclass(frozen=True)
class Finding:
    row: str
    upcard: int
    cell: str
    decided: bool  # the best move's margin clears every other's
    tallies: dict[str, Tally]  # by move; the dealer's naturals count


def derive(settings: TableSettings, most_rounds: int, workers: int) -> Iterator[Finding]:
    """Each cell as it is settled, a row at a time. The upcards of a row run side by side."""
    _refuse_rules_with_later_rows(settings.rules)
    rows = {row: ("n" if row in PAIR_ROWS else "s",) * len(UPCARDS) for row in ROWS}
    start = origin(settings.shoe.rng_seed)
    pool = ThreadPoolExecutor(workers)
    try:
        for number, row in enumerate(ORDER):
            chart = Chart(dict(rows))
            trials = [
                _Trial(settings, chart, row, upcard, chunk_state(start, (10 * number + at) << 20))
                for at, upcard in enumerate(UPCARDS)
            ]
            findings = list(pool.map(lambda trial: trial.run(most_rounds), trials))
            rows[row] = tuple(finding.cell for finding in findings)
            yield from findings
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _refuse_rules_with_later_rows(rules: Rules) -> None:
    """Only two-card hands are dealt, so a chart that needs more would come out wrong."""
    card = rule_card(rules)
    hands = rule_tables(rules).hands
    if not card.has_upcard:
        needed = "a chart with no upcards"
    elif rules.hole_card != "hidden":
        needed = "tables by the hole card"
    elif rules.zap_totals:
        needed = "cells for a hand before and after a zap"
    elif rules.switching:
        needed = "values to switch by"
    elif any(bonus.line.values for bonus in rules.bonuses):
        needed = "rows for bonus draws"
    elif any(hands.states[state].doubles for state in hands.with_a_choice):
        needed = "rows for what to do after a double"
    elif any(hand.is_free for hand in hands.states):
        needed = "rows for what to do with a free hand"
    elif rules.hitsoft21 or card.cards_counted() > rule_card(Rules()).cards_counted():
        needed = "rows for what to do with more cards"
    else:
        return
    raise SettingError(
        "method",
        f"these rules need {needed}, which simulate cannot find; use --method exact",
    )


def chart_of(findings: list[Finding]) -> Chart:
    cells = {(finding.row, finding.upcard): finding.cell for finding in findings}
    return Chart({row: tuple(cells[row, upcard] for upcard in UPCARDS) for row in ROWS})


class _Trial:
    def __init__(
        self, settings: TableSettings, chart: Chart, row: str, upcard: int, start: int
    ) -> None:
        self._settings = settings
        self._chart = chart
        self._start = start
        self._row = row
        self._upcard = upcard
        self._hands = self._two_card_hands()

    def run(self, most_rounds: int) -> Finding:
        cells = self._cells_to_try()
        tallies = dict.fromkeys(cells, Tally())
        in_doubt = list(cells)
        rounds = min(FIRST_ROUNDS, most_rounds)
        for attempt in count():
            for move in in_doubt:
                tallies[move] += self._play(cells[move], rounds - tallies[move].hands, attempt)
            in_doubt = self._contenders(tallies)
            if len(in_doubt) == 1 or rounds >= most_rounds:
                break
            rounds = min(4 * rounds, most_rounds)
        return Finding(self._row, self._upcard, self._cell(tallies), len(in_doubt) == 1, tallies)

    def _two_card_hands(self) -> dict[tuple[int, int], int]:
        """This row's hands, each with its number of ways. Pairs only where there is no other."""
        stock = self._settings.stock
        held = {value: sum(stock[card] for card in DECK if card.value == value) for value in VALUES}
        step = bool(self._settings.rules.decks)
        held[self._upcard] -= step
        ways = {
            (low, high): held[low] * (held[high] - step * (low == high))
            for low in VALUES
            for high in VALUES[low - 1 :]
            if self._row in (total_row(total_of((low, high))), low == high and pair_row(low))
        }
        ways = {hand: count for hand, count in ways.items() if count > 0}
        if not ways or held[self._upcard] + step <= 0:
            cell = f"{self._row} against {value_name(self._upcard)}"
            raise SettingError("removed_cards", f"this shoe cannot deal {cell}; use --method exact")
        return {hand: count for hand, count in ways.items() if hand[0] != hand[1]} or ways

    def _cells_to_try(self) -> dict[str, str]:
        hand = next(iter(self._hands))
        pair = self._row in PAIR_ROWS
        card = rule_card(self._settings.rules)
        legal = card.legal_moves(Position(card.hand_of(*hand), self._upcard))
        if not pair:
            return {move: cell for move, cell in _TRIALS.items() if move in legal}
        # If its total says to surrender, not splitting already tries that.
        by_total = self._chart.move(total_of(hand), None, self._upcard, legal)
        tried: dict[str, str] = {NO_SPLIT: "n", SPLIT: "y", SURRENDER: "ry"}
        wanted = (NO_SPLIT, *(move for move in legal if move is not by_total))
        return {move: cell for move, cell in tried.items() if move in wanted}

    def _play(self, cell: str, rounds: int, attempt: int) -> Tally:
        """Every move is dealt the same cards, which sharpens the comparison."""
        chart = Chart({self._row: (cell,) * len(UPCARDS)}).over(self._chart)
        total = Tally()
        ways_left = sum(self._hands.values())
        for at, ((low, high), ways) in enumerate(self._hands.items()):
            share = rounds * ways // ways_left
            rounds = rounds - share
            ways_left = ways_left - ways
            given = {
                "cards": [value_name(value) for value in (low, self._upcard, high)],
                "hands": max(share, 1),
                "new_hand_reset_cards": True,
                "quit_when_arranged_cards_run_out": False,
            }
            engine = FlatRun(
                self._settings.read([Given(*item) for item in given.items()], self._settings), chart
            )
            for number, done in enumerate(range(0, share, CHUNK), (8 * attempt + at) << 12):
                total += engine.play(min(CHUNK, share - done), chunk_state(self._start, number))
        return total

    def _contenders(self, tallies: dict[str, Tally]) -> list[str]:
        deviations = self._settings.session.error_standard_deviations
        best = max(tallies.values(), key=lambda tally: tally.mean)
        floor = best.mean - best.error(deviations)
        return [
            move for move, each in tallies.items() if each.mean + each.error(deviations) >= floor
        ]

    def _cell(self, tallies: dict[str, Tally]) -> str:
        def best(*moves: str) -> str:
            return max(moves, key=lambda move: tallies[move].mean)

        if self._row in PAIR_ROWS:
            return self._cells_to_try()[best(*tallies)]
        plain = [move for move in (STAND, HIT) if move in tallies]
        wishes = dict.fromkeys(map(Move, (best(*tallies), best(*plain))))
        return _CELLS[tuple(wishes)]
