"""What the compiled round plays by, and what it keeps of each lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.counting import Counting, Mistakes
from upcard.sim.kernels.game import Counts, Game, Record, Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.lane_lists import LaneList
from upcard.sim.kernels.shoes import Dealing, Shoes
from upcard.sim.kernels.shuffling import Shuffler
from upcard.sim.kernels.steps import Steps
from upcard.sim.kernels.strategy import Strategy

MOST_FIRST_HANDS = 14  # Each of seven players may be dealt two.
ROUND = np.dtype(
    [
        ("step", np.uint32),  # Of the hand in play. At last it is the round's ending.
        # Places in the shoe. Only the first is read before play.
        ("began", np.uint16),
        ("her_draws", np.uint16),  # The cards in play before this one went to other players.
        ("dealer_draws", np.uint16),
        ("settled", np.uint16),  # Any cards from here on were drawn only for a side bet.
        ("dealt", np.uint16),
        ("first_split", np.uint16),  # In its lane's `split_hands`. This too is read before play.
        ("splits", np.uint16),
        # These have a bit for each seat that did so.
        ("insured", np.uint16),
        ("surrendered_early", np.uint16),
        ("dealer", np.uint8),  # His state, the hole card included.
        ("column", np.uint8),
        ("waits_for", np.uint8),  # The most that any finished hand or insurance waits for.
        ("last_to_split", np.uint8),  # A seat, counted from 1.
        ("states", np.uint16, MOST_FIRST_HANDS),  # Of each seat's first hand.
    ],
    align=True,
)
NO_ENDING = 0  # The rest are in `sim/arrays/endings.py`.
SPLIT_HAND = np.dtype([("state", np.uint16), ("seat", np.uint8)], align=True)
TAKER = np.dtype([("state", np.uint16), ("splits", np.uint8)], align=True)


class Takers(NamedTuple):
    """Which hand took each card in play. Only luck needs to know."""

    state: NDArray[np.uint16]  # As in `Steps`.
    noted: Records  # `TAKER`, by the card's place in its round, and by lane.


class Table(NamedTuple):
    game: Game
    strategy: Strategy
    counting: Counting
    dealing: Dealing
    steps: Steps
    ending_of: Records  # By whether she insured, her hand's state, and the dealer's.


class Lineup(NamedTuple):
    """Give each as a `uint8`, which tells the compiler that no index made from it is negative."""

    seats: int
    first_seat: int  # The results of this seat and those after it are wanted.
    first_studied: int  # The seats before this one are the other player's.


class Lanes(NamedTuple):
    shoes: Shoes
    rounds: Records  # `ROUND`, by lane.
    split_hands: Records  # `SPLIT_HAND`, by lane.
    # By lane: the running count as its round began, and the tags of that round's cards, face down
    # or not.
    running: Counts
    tags: Counts
    mistakes: Mistakes
    # Room to work in.
    shuffler: Shuffler
    drawing: LaneList
    stopped: LaneList
    stopped_at: NDArray[np.uint32]  # The step of each.
    short: LaneList
    to_play: LaneList  # For the callers of `play_rounds`, which does not itself change it.


class Hand(NamedTuple):
    state: int
    seat: int


@lean_kernel
def hand_at(round: Record, split_hands: Records, seats: int, at: int) -> Hand:
    """Each seat's first hand comes first, and those that were split off follow."""
    if at < seats:
        return Hand(round.states[at], at)
    split_off = split_hands[round.first_split + at - seats]
    return Hand(split_off.state, unsigned(split_off.seat))


@lean_kernel
def has_seat(bits: int, seat: int) -> bool:
    """It is false for the place of a split hand in `hand_at`."""
    return bool(seat < MOST_FIRST_HANDS and bits >> seat & unsigned(1))
