"""A count, tabulated for the kernels."""

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.counting import REACH, Counting, Whole
from upcard_protocol.counting.shoe_count import ShoeCount

WHOLE_COUNTS = range(-REACH, REACH + 1)


def count_arrays(
    arrays: GameArrays, settings: TableSettings, count: ShoeCount | None, most_cards: int
) -> Counting:
    """With no count, it is 0 for ever."""
    tags = np.zeros(len(arrays.game.values), dtype=np.int64)
    seen = range(most_cards + 1)
    if count is None:
        return Counting(
            tags,
            0,
            len(arrays.card.deck),
            np.ones(len(seen)),
            np.zeros(len(seen), np.int64),
            Whole.FLOOR.value,
        )
    for card in +settings.stock:
        tags[arrays.number_of(card)] = count.tag(card)
    return Counting(
        tags=tags,
        start=count.start,
        deck_size=count.deck_size,
        divisors=np.array([count.divisor(cards) for cards in seen], dtype=np.float64),
        corrections=np.array([count.correction(cards) for cards in seen], dtype=np.int64),
        rounding=Whole[count.rounding.name].value,
    )
