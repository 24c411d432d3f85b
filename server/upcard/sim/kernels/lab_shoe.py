"""The lab's shoe keeps its order, with the running count at every card."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import Noise, cut_card, fill_below
from upcard.sim.kernels.round import Cards, Counts, Floats, Record

_U = np.uint64  # An unsigned index needs no check for a negative one.

REACH = 61  # A whole count is clipped to this, and stored plus it.
WHOLE_COUNTS = 2 * REACH + 1
NO_PLACE = -1


class Whole(IntEnum):
    """How she makes her count a whole number."""

    FLOOR = 0
    TRUNCATE = 1
    ROUND = 2


MARKS = np.dtype(
    [
        ("ready", np.int64),  # So many cards of `order` have been drawn.
        ("loose", np.int64),  # So many at the start of `pool` have not.
        ("round_began", np.int64),
        ("reshuffled", np.int64),  # The discards last went back in at this place, or it is 0.
        ("aces_seen", np.int64),  # Of the finished rounds, if she keeps a side count.
        ("is_in", np.int64),  # A back-counter has come into this shoe, and has not left.
    ]
)


class Dealing(NamedTuple):
    stock: Floats  # The number of cards, and then that of each value.
    infinite: bool
    always_shuffles: bool
    penetration: float
    sigma: float
    burnt: int


class Counting(NamedTuple):
    tags: Counts  # By card.
    start: int
    deck_size: int
    # By the cards seen, as in `ShoeCount`.
    divisors: Floats
    corrections: Counts
    ace_corrections: Counts  # While no ace has been seen.
    ace_seen: int  # Each that has been changes them by this.
    rounding: int  # A `Whole`.
    # By whole count.
    bets: Floats  # In chips, once she has come in.
    spots: Counts
    # Whole counts, stored plus `REACH`. They are 0 where `bets` alone says it all.
    enter_at: int
    leave_below: int


class CountedShoe(NamedTuple):
    pool: Cards
    order: Cards
    running: Counts  # The running count before each card of `order`.
    picks: NDArray[np.uint32]  # Each card of `order` was drawn from this place in `pool`.
    marks: Record
    unseen: Floats  # Laid out as `Dealing.stock`, and kept only where luck is measured.


@lean_kernel
def shuffle(shoe: CountedShoe, noise: Noise, dealing: Dealing, counting: Counting) -> int:
    """Gives the number of cards in front of the cut card."""
    shoe.marks.ready = shoe.marks.reshuffled = 0
    shoe.marks.aces_seen = shoe.marks.is_in = 0
    shoe.marks.loose = len(shoe.pool)
    shoe.running[0] = counting.start
    for value in range(len(shoe.unseen)):
        shoe.unseen[value] = dealing.stock[value]
    if dealing.always_shuffles:
        return 1
    return cut_card(noise, len(shoe.pool), dealing.penetration, dealing.sigma, dealing.burnt)


@lean_kernel
def card_at(shoe: CountedShoe, noise: Noise, dealing: Dealing, counting: Counting, at: int) -> int:
    if at == shoe.marks.ready:
        deal_ahead(shoe, noise, dealing, counting, 1)
    card: int = shoe.order[_U(at)]
    return card


@lean_kernel
def have_ready(
    shoe: CountedShoe, noise: Noise, dealing: Dealing, counting: Counting, cards: int
) -> None:
    """Draws until so many have been, unless the discards would have to go back in."""
    if shoe.marks.ready < cards and shoe.marks.loose > dealing.burnt:
        deal_ahead(shoe, noise, dealing, counting, cards - shoe.marks.ready)


@lean_kernel
def deal_ahead(
    shoe: CountedShoe, noise: Noise, dealing: Dealing, counting: Counting, cards: int
) -> None:
    """Draws as many of these cards as it can before the discards would have to go back in."""
    marks = shoe.marks
    burnt = 0 if marks.reshuffled else dealing.burnt
    if marks.loose == burnt:
        marks.loose = _take_discards(shoe)
        burnt = 0
        marks.reshuffled = marks.ready
        shoe.running[marks.ready] = counting.start
    _draw(shoe, noise, counting.tags, min(cards, marks.loose - burnt), 0 if dealing.infinite else 1)


@shared_kernel
def _draw(shoe: CountedShoe, noise: Noise, tags: Counts, cards: int, step: int) -> None:
    """With a `step` of 0 the cards stay in the pool, in which they only change places."""
    pool = shoe.pool
    first = _U(shoe.marks.ready)
    end = first + _U(cards)
    loose = _U(shoe.marks.loose)
    fill_below(noise, shoe.picks[first:end], shoe.marks.loose, step)
    running = shoe.running[first]
    for place in range(first, end):
        drawn = shoe.picks[place]
        card = pool[drawn]
        pool[drawn] = pool[loose - _U(1)]
        pool[loose - _U(1)] = card
        loose -= _U(step)
        running += tags[card]
        shoe.order[place] = card
        shoe.running[place + _U(1)] = running
    shoe.marks.ready = end
    shoe.marks.loose = loose


@shared_kernel
def _take_discards(shoe: CountedShoe) -> int:
    """Every card that is not on the table is loose again; or, if there is none, every card."""
    pool = shoe.pool
    loose = len(pool)
    for card in shoe.order[shoe.marks.round_began : shoe.marks.ready]:
        for at in range(loose):
            if pool[at] == card:
                loose -= 1
                pool[at] = pool[loose]
                pool[loose] = card
                break
    return loose or len(pool)


@lean_kernel
def count_of(counting: Counting, running: int, seen: int) -> float:
    return _divided(counting, counting.deck_size * running, seen)


@lean_kernel
def _divided(counting: Counting, scaled: int, seen: int) -> float:
    count = float((scaled + counting.corrections[_U(seen)]) / counting.divisors[_U(seen)])
    return rounded(count, counting.rounding)


@lean_kernel
def rounded(count: float, rounding: int) -> float:
    if rounding == Whole.FLOOR.value:
        return count
    if rounding == Whole.TRUNCATE.value:
        return float(np.trunc(count))
    return float(np.floor(count + 0.5))


@lean_kernel
def count_for_bet(shoe: CountedShoe, counting: Counting, at: int) -> int:
    """Between rounds, with `at` cards dealt. It is a whole count, stored plus `REACH`."""
    aces = counting.ace_corrections[_U(at)] + counting.ace_seen * shoe.marks.aces_seen
    return floored(_divided(counting, counting.deck_size * shoe.running[_U(at)] + aces, at))


@lean_kernel
def count_at(shoe: CountedShoe, counting: Counting, at: int, first: int, hole: int) -> float:
    """With `at` cards dealt. Those at `first` and `hole` are face down, unless `NO_PLACE`."""
    running = shoe.running[at]
    seen = at - shoe.marks.reshuffled
    for place in (first, hole):
        if place >= shoe.marks.reshuffled:
            running -= counting.tags[shoe.order[place]]
            seen -= 1
    return count_of(counting, running, seen)


@lean_kernel
def floored(count: float) -> int:
    """The count's place in the arrays that run over whole counts."""
    # The narrow type tells the compiler that it is never negative.
    return int(np.uint8(min(max(np.floor(count), -REACH), REACH) + REACH))
