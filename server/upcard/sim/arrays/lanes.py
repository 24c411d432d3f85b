"""How a table's shoes are dealt, and the room that the kernels play them in."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from upcard.game.settings import TableSettings
from upcard.game.shoe import cut_card_place
from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.automaton import Automaton, Walk
from upcard.sim.kernels.counting import Mistakes
from upcard.sim.kernels.game import NO_CARD, Cards
from upcard.sim.kernels.lane_lists import IN_A_MASK
from upcard.sim.kernels.shoes import LANES, Dealing, Shoes
from upcard.sim.kernels.shuffling import EDGES_AT_ONCE, PICKS_AT_ONCE, Shuffler
from upcard.sim.kernels.table import ROUND, SPLIT_HAND, Lanes
from upcard_protocol.rules.cards import TEN

NO_SCRIPT: Cards = np.zeros(0, dtype=np.uint8)
_DEVIATIONS_DEALT = 2  # Past so many, the cards before a cut card are dealt one at a time.
_LANES_BY_ROUND = 192  # Whole rounds take more of the cache than the automaton's steps do.
_CACHE_LINE = 64
_MOST_PLACES = 1 << 20  # Over all the lanes. It bounds the memory for hundreds of decks.


def dealing_of(
    settings: TableSettings,
    arrays: GameArrays,
    seats: int,
    always_shuffles: bool,
    script: Cards = NO_SCRIPT,
) -> Dealing:
    """`seats` are the most that are dealt to, with two for a player of two hands."""
    stock = np.zeros(len(arrays.game.values), dtype=np.int64)
    for card, copies in arrays.numbers_of(settings.stock).items():
        stock[card] = copies
    size = int(stock.sum())
    step = int(bool(settings.rules.decks))
    loose = stock - step * np.bincount(script[script != NO_CARD], minlength=len(stock))
    cut = settings.shoe.cut
    burnt = step * cut.number_of_burnt_cards
    penetration, sigma = (0.0, 0.0) if always_shuffles else (cut.penetration, cut.penetration_sigma)
    if not step and not always_shuffles:  # Its cut card changes nothing, so it comes late.
        penetration, sigma = 1.0, 0.0

    usual_cut = max(cut_card_place(penetration + _DEVIATIONS_DEALT * sigma, size) - burnt, 1)
    depth = (size if sigma else usual_cut) + arrays.longest_round(seats)
    assert depth <= np.iinfo(np.uint16).max, "places and edges are kept in 16 bits"
    runs_out = min(size - burnt, depth) if step else depth
    is_random = np.ones(runs_out, dtype=np.bool_)
    is_random[: len(script)] = script[:runs_out] == NO_CARD
    # Nearly every round takes fewer cards than this adds.
    shuffled = np.flatnonzero(is_random)[: usual_cut + 3 * seats + 6 + PICKS_AT_ONCE - 1]
    shuffled = shuffled[: len(shuffled) - len(shuffled) % PICKS_AT_ONCE]
    return Dealing(
        stock=stock,
        loose=loose,
        size=size,
        step=step,
        script=script,
        penetration=penetration,
        sigma=sigma,
        burnt=burnt,
        runs_out=runs_out,
        shuffled=shuffled.astype(np.uint16),
        ready=int(shuffled[-1]) + 1 if len(shuffled) else 0,
        depth=depth,
    )


def most_rounds_in_a_shoe(dealing: Dealing, cards_in_deal: int) -> int:
    cut = dealing.size if dealing.sigma else cut_card_place(dealing.penetration, dealing.size)
    return -(-max(cut - dealing.burnt, 1) // cards_in_deal)


def lanes_for(automaton: Automaton | None) -> int:
    return LANES if automaton and len(automaton.after) else _LANES_BY_ROUND


def empty_lanes(dealing: Dealing, wanted: int) -> Lanes:
    """There may be fewer than are `wanted`. She makes no mistakes in them."""
    lane_count = max(min(wanted, _MOST_PLACES // dealing.depth), 1)
    cards = aligned(dealing.depth * LANES, np.uint8).reshape(-1, LANES)
    cards[:] = TEN  # A round may read some that are not ready.
    shoes = Shoes(
        cards=cards,
        keys=aligned(lane_count, np.uint64),
        cut=np.zeros(lane_count, dtype=np.uint16),
        ready=np.zeros(lane_count, dtype=np.uint16),
        pool=np.zeros_like(dealing.stock),
    )
    numbers = aligned(LANES, np.uint64)
    shuffler = Shuffler(
        numbers=numbers,
        words=numbers.view(np.uint32),
        edges=aligned((len(dealing.stock) + EDGES_AT_ONCE) * LANES, np.int16),
        picks=aligned(PICKS_AT_ONCE * LANES, np.int16),
        drawn=aligned(PICKS_AT_ONCE * LANES, np.int16),
    )
    return Lanes(
        shoes,
        np.zeros(lane_count, dtype=ROUND),
        np.empty((lane_count, dealing.depth), dtype=SPLIT_HAND),
        np.zeros(lane_count, dtype=np.int64),
        np.zeros(lane_count, dtype=np.int64),
        Mistakes(
            np.zeros(lane_count, dtype=np.uint64), 0, np.zeros((0, lane_count), dtype=np.int64)
        ),
        shuffler,
        *np.zeros((5, lane_count + IN_A_MASK), dtype=np.uint32),
    )


def empty_walk(lanes: Lanes) -> Walk:
    lane_count = len(lanes.rounds)
    return Walk(
        steps=aligned(lane_count + -lane_count % IN_A_MASK, np.uint16),
        began=np.zeros(lane_count, dtype=np.uint16),
        keys=aligned(lane_count, np.uint32),
        listed=np.zeros(lane_count + IN_A_MASK, dtype=np.uint32),
    )


def aligned(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that begin at a line of the cache, so that no vector of them straddles two."""
    size = length * np.dtype(dtype).itemsize
    room = np.zeros(size + _CACHE_LINE, dtype=np.uint8)
    return room[-room.ctypes.data % _CACHE_LINE :][:size].view(dtype)
