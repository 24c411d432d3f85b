"""What the lab's kernels are given, and what they fill.

Cards are values, and results are in first bets. A hand's total is stored plus `SOFT`, so that it is
never negative.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Small = NDArray[np.uint8]
Counts = NDArray[np.int64]
Floats = NDArray[np.float64]

U = np.uint64  # An unsigned index needs no check for a negative one.
SOFT, TOTALS = 21, 64
NATURAL, BUST = 0, SOFT + 22  # the total of an ace and a ten, and the lowest that is over 21
DEALT, DRAWN_TO, RESPLITTABLE, LAST_SPLIT, RESPLITTABLE_ACES, LAST_SPLIT_ACES = range(6)
STANDS, HITS, DOUBLES, SPLITS_PAIR, SURRENDERS, BY_COUNT = range(6)
REACH = 61  # Counts are clipped to this, and stored plus it.
NEVER = 1e18  # an index that no count reaches

# A hand that has ended is 16 to 21, or one of these.
SURRENDERED, BLACKJACK, BUSTED = 14, 15, 22
# Rows of worth, after these offsets. Row 0 is for a card that is nothing to her.
FIRST_ROW, UPCARD_ROWS, SECOND_ROWS = 1, 2, 13
HIT_ROWS = SECOND_ROWS + 11 * 11
DOUBLE_ROWS = HIT_ROWS + 11 * TOTALS
SPLIT_ROWS = DOUBLE_ROWS + 11 * TOTALS
DEALER_ROWS = SPLIT_ROWS + 3 * 11 * 11  # by her total from 15, then by his total, or his upcard
ROWS = DEALER_ROWS + 7 * (TOTALS + 11)

# What is added up: for each count, for her hands, and for each shoe.
ROUNDS, NET, SQUARES, ADJUSTED, WAGED = range(5)
COUNTED = (
    *("losses", "pushes", "wins", "busts_player", "busts_player_all", "busts_dealer"),
    *("blackjacks_player", "blackjacks_dealer"),
)
WON, LOWEST, STEPS, TO_NEXT_STEP, LIFETIME = range(5)  # in `Sums.life`
# In `Shoe.marks`. The last two are places at which the discards went back in, or 0.
READY, LOOSE, BEGAN, RESHUFFLED, FIRST_RESHUFFLED = range(5)
CARDS_A_HAND = 2.7


class Game(NamedTuple):
    after: Small  # for `after`
    moves: NDArray[np.uint16]  # by `cell_of`: basic strategy's, then hers
    by_count: Small  # where a move is `BY_COUNT` plus a row of this: its moves, lowest count first
    turning_points: Floats  # for each of those rows: the counts at which the next move takes over
    early_surrender: NDArray[np.bool_]  # by upcard
    hole_card: bool
    lowest_hit: int
    max_splits: int
    draws_after_bust: bool
    always_insures: bool
    seats: int
    spots: int  # the last seats, which are hers


class Counting(NamedTuple):
    tags: Counts
    start: int
    point: int  # of the running count
    size: int  # of the shoe, as far as she knows
    divides: bool
    insures_from: float  # a count that is not floored
    bets: Floats  # in chips, by count
    pays: Floats  # for a natural, on that bet


class Worth(NamedTuple):
    rows: Floats  # none if the luck is left in
    opened: Floats  # by upcard, first card and second
    slopes: Floats  # what a round's worth gains by each value's share of the shoe
    foresight: Floats  # by count: the chips that ride on that, for each card before the cut


class Shortcut(NamedTuple):
    """`plain.py`'s automaton, for one seat with the luck left in."""

    next: NDArray[np.uint16]  # plus 1 where a state is not for a card
    cells: NDArray[np.int32]  # for each such state: its cell in basic strategy, or -1 for a split
    chips: Floats  # won, by count, by insurance (none, lost, won) and by outcome. Maybe none.
    divisors: Floats  # of 52 times the running count, by the cards seen
    sits_out: bool
    insures: bool  # by the count


class Dealing(NamedTuple):
    stock: Floats  # their number, then each value's
    infinite: bool
    always_shuffles: bool
    penetration: float
    sigma: float
    burnt: int


class Shoe(NamedTuple):
    pool: Small  # the cards, of which the first `LOOSE` are not yet in `order`
    order: Small  # the first `READY` are drawn
    running: Counts  # before each of those
    rows: NDArray[np.uint16]  # of worth, for each
    marks: Counts
    unseen: Floats
    hands: Small  # each that has ended: its total, its stake and its seat
    nets: Floats  # by seat
    log: NDArray[np.uint64]  # of the shortcut's rounds: each one's outcome, end and running count


class Sums(NamedTuple):
    by_count: Floats
    tally: Counts
    outcomes: Counts  # of the shortcut's rounds, which are in nothing above; as `Shortcut.chips`
    life: Floats  # for the bankroll in play
    shoes: Floats  # a `ShoeSums`
    seats: Floats  # rounds with two seats or more; and the first two's results, and their product
    paths: Floats  # for each lifetime: the chips won at even steps, then the lowest point by each


class Deal(NamedTuple):
    began: int  # the place of its first card
    seats: int
    hers: int  # the first of the seats whose results are wanted
    counts: bool  # they are hers indeed, and play by the count


class End(NamedTuple):
    at: int  # the place after its last card
    dealer_from: int  # the place of his first draw
    hands: int
    dealer: int
    natural: bool
    insured: bool
    gave_up: int  # a bit for each seat that surrendered before the peek
