"""Many shoes, side by side. Each has a *lane*, and a *place* counts from its top card.

`shuffling.py` deals every shoe as far as play usually goes. The rare round that goes further gets
its cards here, one at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import below, number_at
from upcard.sim.kernels.game import Cards, Counts

LANES = 448  # With more, a batch outgrows the caches. With fewer, its loops are too short.

Places = NDArray[np.uint16]


class Dealing(NamedTuple):
    stock: Counts  # By card.
    loose: Counts  # The same, without the arranged cards.
    size: int
    step: int  # A count falls by this when a card is drawn. In an infinite shoe it is 0.
    script: Cards  # The arranged cards at the top of each shoe, in which `NO_CARD` is a random one.
    penetration: float  # It is 0 if each round has a fresh shoe.
    sigma: float
    burnt: int  # Being unseen, these only shorten the shoe.
    runs_out: int  # For a card to be dealt at this place, the discards must go back in.
    shuffled: Places  # These get their random cards at the shuffle.
    ready: int  # Every place before this one then has its card.
    depth: int  # No round could reach this place.


class Shoes(NamedTuple):
    cards: Cards  # By place and lane.
    # By lane.
    keys: NDArray[np.uint64]
    cut: Places  # No round begins here, or later.
    ready: Places  # The cards from here on are left over from another shoe.

    pool: Counts  # Room for `deal_more` to work in.


@lean_kernel
def in_lanes(cards: Cards) -> Cards:
    """The same cards. Knowing their width, the compiler can find one with no multiplying."""
    assert cards.shape[1] == LANES
    return cards


@lean_kernel
def shuffled_at(dealing: Dealing, began: int, place: int) -> int:
    """Where the cards were last shuffled before this place, in a round that `began` there.

    When the discards too have run out, new decks are opened, so that a round can always end.
    """
    if place < dealing.runs_out:
        return 0
    return max(place - (place - began) % dealing.size, dealing.runs_out)


@lean_kernel
def card_at(dealing: Dealing, shoes: Shoes, lane: int, began: int, place: int) -> int:
    """For the round that `began` there."""
    if place >= shoes.ready[lane]:
        deal_more(dealing, shoes, lane, began, place + 1)
    return int(shoes.cards[place, lane])


@shared_kernel
def deal_more(dealing: Dealing, shoes: Shoes, lane: int, began: int, end: int) -> None:
    """Makes the cards before `end` ready, for the round that `began` there."""
    pool = shoes.pool
    left = 0
    for place in range(shoes.ready[lane], end):
        if place < len(dealing.script) and dealing.script[place]:
            shoes.cards[place, lane] = dealing.script[place]
            continue
        if not left or place == dealing.runs_out:
            left = _fill_pool(dealing, shoes, lane, began, place)
        card = card_picked(pool, below(number_at(shoes.keys[lane], place), left))
        shoes.cards[place, lane] = card
        pool[card] -= dealing.step
        left -= dealing.step
    shoes.ready[lane] = end


@lean_kernel
def card_picked(pool: Counts, pick: int) -> int:
    card = 1
    while pick >= pool[card]:
        pick -= pool[card]
        card += 1
    return card


@lean_kernel
def _fill_pool(dealing: Dealing, shoes: Shoes, lane: int, began: int, place: int) -> int:
    """With the cards that this place's is drawn from. It gives their number."""
    pool = shoes.pool
    for card in range(len(pool)):
        pool[card] = dealing.stock[card]
    if not dealing.step:
        return dealing.size
    first_out = 0 if place < dealing.runs_out else place - (place - began) % dealing.size
    for out in range(first_out, place):
        pool[shoes.cards[out, lane]] -= 1
    for later in range(place, len(dealing.script)):
        pool[dealing.script[later]] -= 1
    left = 0
    for card in range(1, len(pool)):
        left += pool[card]
    return left
