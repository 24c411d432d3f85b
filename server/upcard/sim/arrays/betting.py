"""Her bets and her seats at each count, tabulated for the lab's kernels."""

from collections.abc import Mapping

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.kernels.counting import REACH
from upcard.sim.kernels.game import Records
from upcard.sim.kernels.strategy import Player
from upcard.sim.lab.kernels.betting import ROW, ROWS, WAITING, Betting
from upcard_protocol.counting.counts import Count


def row_arrays(
    bets: Mapping[int, int], spots: Mapping[int, int], others: int, hands_dealt: int
) -> Records:
    """`bets` and `spots` are by whole count. So many `others` are dealt to before her."""
    rows = np.zeros(ROWS, dtype=ROW)
    rows["bet"][:WAITING] = list(bets.values())
    rows["count"] = np.arange(ROWS) % len(WHOLE_COUNTS)
    rows["spots"] = 2 * list(spots.values())
    is_in = rows["bet"] > 0
    rows["seats"] = hands_dealt * np.where(is_in, others + rows["spots"], max(others, 1))
    rows["first_seat"] = hands_dealt * np.where(is_in, others, max(others, 1) - 1)
    rows["first_studied"] = np.where(is_in, rows["first_seat"], rows["seats"])
    rows["player"] = np.where(is_in, Player.STUDIED, Player.OTHER)
    return rows


def betting_arrays(
    rows: Records, settings: TableSettings, count: Count | None, most_cards: int
) -> Betting:
    seats = np.c_[rows["seats"], rows["first_seat"], rows["first_studied"]]
    lineups, numbers = np.unique(seats, axis=0, return_inverse=True)
    rows = rows.copy()
    rows["lineup"] = numbers.ravel()

    enter_at = leave_below = -REACH
    thresholds = count.thresholds if count and not settings.session.flat_bet else None
    if thresholds and thresholds.leave_below < thresholds.enter_at:
        enter_at, leave_below = thresholds
    least = np.where(np.arange(ROWS) < WAITING, leave_below, enter_at)[:, None]
    next_row = np.arange(len(WHOLE_COUNTS)) + WAITING * (least > WHOLE_COUNTS)
    ace_corrections, ace_seen = [], 0
    if count and (counted := count.under(settings.rules)).ace:
        ace_corrections = [counted.ace_correction(cards, 0) for cards in range(most_cards + 1)]
        ace_seen = counted.ace_correction(0, 1) - counted.ace_correction(0, 0)
    return Betting(
        rows=rows,
        lineups=np.ascontiguousarray(lineups),
        next_row=next_row.astype(np.uint8),
        ace_corrections=np.array(ace_corrections, dtype=np.int64),
        ace_seen=ace_seen,
    )
