"""`game/worth.py`, tabulated for the lab kernel."""

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim.compiled import lab_tables as kernel
from upcard.sim.compiled.lab_tables import SOFT, TOTALS, Floats
from upcard.sim.lab_worth import BLACKJACK, UP, Worth
from upcard.sim.study import Study
from upcard_protocol.cards import CHOICE_TOTALS, VALUES
from upcard_protocol.chart import Chart

# Her later bets, as a blend of those at the counts around the present one.
_NEARBY = np.hanning(9) / np.hanning(9).sum()


def none() -> kernel.Worth:
    return kernel.Worth(np.zeros((0, 11)), np.zeros((0, 0, 0)), np.zeros(0), np.zeros(0))


def of(settings: TableSettings, study: Study, chart: Chart, bets: Floats) -> kernel.Worth:
    worth = Worth(settings.rules, settings.by_value, chart)
    opened = np.zeros((11, 11, 11))
    for upcard, first, second in np.ndindex(10, 10, 10):
        opened[upcard + 1, first + 1, second + 1] = worth.opened(
            first + 1, second + 1, UP + upcard + 1
        )
    later_bets = np.convolve(np.pad(bets, len(_NEARBY) // 2, "edge"), _NEARBY, "valid")
    foresight = later_bets * study.spots / (kernel.CARDS_A_HAND * (study.seats + 1))
    return kernel.Worth(_rows(worth), opened, _slopes(settings, chart, worth.round), foresight)


def _rows(worth: Worth) -> Floats:
    rows = np.zeros((kernel.ROWS, 11))
    rows[kernel.FIRST_ROW] = worth.first_row()
    for upcard in VALUES:
        for first in VALUES:
            rows[kernel.UPCARD_ROWS + first] = worth.upcard_row(first)
            rows[kernel.SECOND_ROWS + 11 * first + upcard] = worth.second_row(first, upcard)
            for resplits in range(min(3, worth.rules.max_splits)):
                place = kernel.SPLIT_ROWS + (resplits * 11 + first) * 11 + upcard
                rows[place] = worth.split_row(first, UP + upcard, resplits)
        for total in CHOICE_TOTALS:
            place = upcard * TOTALS + total + SOFT
            rows[kernel.HIT_ROWS + place] = worth.hit_row(total, UP + upcard)
            rows[kernel.DOUBLE_ROWS + place] = worth.double_row(total, UP + upcard)
    facings = {TOTALS + upcard: UP + upcard for upcard in VALUES}
    facings |= {total + SOFT: total for total in CHOICE_TOTALS if total in worth.rules.dealer_hits}
    for at, total in enumerate([BLACKJACK, *range(16, 22)]):
        for place, facing in facings.items():
            rows[kernel.DEALER_ROWS + at * (TOTALS + 11) + place] = worth.dealer_row(total, facing)
    return rows


def _slopes(settings: TableSettings, chart: Chart, round_worth: float) -> Floats:
    """They are centred, so that a full shoe comes to 0."""
    stock = np.array(settings.by_value, dtype=np.float64)
    if settings.shuffle_every_hand or not settings.decks:
        return np.zeros(11)
    shares, nudge = stock / stock.sum(), 1e-4
    nudged = (Worth(settings.rules, (shares + nudge * one).tolist(), chart) for one in np.eye(10))
    slopes = np.array([(each.round - round_worth) / nudge for each in nudged])
    return np.array([0, *(slopes - slopes @ shares)])
