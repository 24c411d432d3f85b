"""The rule card, as the kernels look it up. `sim/arrays/game.py` fills it in.

- A card is the number of its face. The first ten faces are the values, and the rest have suits.
- A seat here is dealt one hand. A player who is dealt two has two seats, side by side.
- A *column* is what the players know of the dealer's hand. The first ten are an upcard alone, and
  the rest are an upcard with what he has told of the hole card. Where the upcard is dealt face
  down, he always peeks, and every hand is then played in one column that says nothing of it.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Record = Any
Records = NDArray[Any]
Cards = NDArray[np.uint8]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

CARD_COLUMNS = 11  # In a table by value, the first place is unused.
NO_CARD = 0
NO_CARDS = 0  # The state of an empty hand, the player's and the dealer's alike.
NO_PLAY = 0  # The column of a round that ends at the peek.


class Choice(IntEnum):
    """To an offer, anything but `SURRENDER` or `INSURE` means no."""

    STAND = 0
    SURRENDER = 1
    INSURE = 2
    # The rest take a card.
    HIT = 3
    DOUBLE = 4
    SPLIT = 5
    ZAP = 6  # It leaves no cards, and every strategy hits until there are two.


HAND_RULES = np.dtype(
    [
        ("after_move", np.uint16, len(Choice)),  # Before any card. A split leaves this in play.
        ("split_off", np.uint16),
        ("alike", np.uint16),  # The first state that has all the same results.
        ("has_choice", np.bool_),
        ("waits_for", np.uint8),  # Once it is finished.
    ],
    align=True,
)
UPCARD_RULES = np.dtype(
    [("early_surrender", np.bool_), ("insurance", np.bool_), ("peeks", np.bool_)]
)
COLUMN_RULES = np.dtype(
    [
        ("hole_shown", np.bool_),
        ("hole_narrowed", np.bool_),  # It is face down, and is known not to have some values.
    ]
)
RESULT = np.dtype([("stake", np.uint16), ("bust", np.bool_)], align=True)


class Hands(NamedTuple):
    """A player's hand, by its state."""

    rules: Records  # `HAND_RULES`.
    with_card: NDArray[np.uint16]
    switched: NDArray[np.uint16]  # By its two cards: a hand that switching has made.


class Dealer(NamedTuple):
    """His hand, by its state."""

    with_card: NDArray[np.uint8]
    draws_for: NDArray[np.uint8]  # He takes a card if a hand waits for this much, or more.
    natural: Flags


class Game(NamedTuple):
    values: NDArray[np.uint8]  # By card.
    hands: Hands
    dealer: Dealer
    upcards: Records  # `UPCARD_RULES`, by value.
    columns: Records  # `COLUMN_RULES`.
    has_upcard: bool
    takes_hole_card: bool
    max_splits: int
    hands_dealt: int  # To each player. With two, she may switch their second cards.
