"""A count, tabulated for the lab's kernels."""

from collections.abc import Mapping

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.lab_shoe import REACH, Counting, Whole
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.shoe_count import ShoeCount
from upcard_protocol.counting.tags import TAG
from upcard_protocol.rules.cards import VALUES

WHOLE_COUNTS = range(-REACH, REACH + 1)


def count_arrays(
    arrays: GameArrays,
    settings: TableSettings,
    count: Count | None,
    bets: Mapping[int, int],
    spots: Mapping[int, int],
    most_cards: int,
) -> Counting:
    """`bets` and `spots` are by whole count."""
    decks = settings.rules.decks
    deck = arrays.card.deck_by_value
    no_count = ShoeCount((0,) * len(VALUES), TAG, 0, decks, sum(deck), divides=False)
    counted = count.under(settings.rules) if count else no_count
    tags = np.zeros(len(arrays.game.values), dtype=np.int64)
    for card in +settings.stock:
        tags[arrays.number_of(card)] = counted.tag(card)
    enter_at = leave_below = -REACH
    thresholds = count.thresholds if count and not settings.session.flat_bet else None
    if thresholds and thresholds.leave_below < thresholds.enter_at:
        enter_at, leave_below = thresholds
    seen = range(most_cards + 1)
    corrections = np.array([counted.correction(cards) for cards in seen], dtype=np.int64)
    return Counting(
        tags=tags,
        start=counted.start,
        deck_size=counted.deck_size,
        divisors=np.array([counted.divisor(cards) for cards in seen], dtype=np.float64),
        corrections=corrections,
        ace_corrections=np.array([counted.ace_correction(cards, 0) for cards in seen], np.int64),
        ace_seen=counted.ace_correction(0, 1) - counted.ace_correction(0, 0),
        rounding=Whole[counted.rounding.name].value,
        bets=np.array(list(bets.values()), dtype=np.float64),
        spots=np.array(list(spots.values()), dtype=np.int64),
        enter_at=enter_at + REACH,
        leave_below=leave_below + REACH,
    )
