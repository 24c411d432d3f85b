"""The usual play of a hand, with the rules and the chart joined in one look-up a card.

A *step* is a hand's state together with what it does next. A finished hand's step is its state.
The higher steps *stop* for `choices.py`, as where a hand splits or the count decides. The highest
take a card.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.sim.kernels.game import Records

StepTable = NDArray[np.uint32]

# The dealer's hand, once the deal and any peek are over.
OPENING = np.dtype(
    [
        ("tags", np.int32),
        ("dealer", np.uint8),
        ("column", np.uint8),
        ("has_offer", np.bool_),  # Someone may insure, or surrender early.
    ],
    align=True,
)
DEALT = np.dtype([("tags", np.int32), ("state", np.uint16)], align=True)


class Drawing(NamedTuple):
    after: NDArray[np.uint32]  # By card and step.
    first_stopped: int
    first_drawing: int


class Steps(NamedTuple):
    openings: Records  # `OPENING`, by the upcard and by the card that a hole card would be.
    dealt: Records  # `DEALT`, by a seat's two cards.

    players: Drawing
    first: StepTable  # By player, column and the hand's state.
    # By a player's step.
    state: NDArray[np.uint16]  # If it takes a card, this is after the move.
    waits_for: NDArray[np.uint8]  # It is 0 unless the hand is finished.

    dealer: Drawing
    dealers_first: StepTable  # By what the hands wait for, and by his state.
