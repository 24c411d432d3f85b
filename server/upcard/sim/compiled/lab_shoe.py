"""The lab's shoe keeps its order, with the running count at every card."""

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.compiled.chance import Noise, below, cut_card
from upcard.sim.compiled.lab_tables import (
    BEGAN,
    FIRST_RESHUFFLED,
    LOOSE,
    REACH,
    READY,
    RESHUFFLED,
    Counting,
    Dealing,
    Shoe,
    U,
)


@lean_kernel
def shuffle(shoe: Shoe, noise: Noise, dealing: Dealing, counting: Counting) -> int:
    """Gives the number of cards in front of the cut card."""
    size, marks = len(shoe.pool), shoe.marks
    marks[READY], marks[LOOSE], marks[RESHUFFLED], shoe.running[0] = 0, size, 0, counting.start
    marks[FIRST_RESHUFFLED] = 0
    for value in range(11):
        shoe.unseen[value] = dealing.stock[value]
    if dealing.always_shuffles:
        return 1
    return cut_card(noise, size, dealing.penetration, dealing.sigma, dealing.burnt)


@lean_kernel
def draw(shoe: Shoe, noise: Noise, dealing: Dealing, counting: Counting, at: int) -> int:
    if at == shoe.marks[READY]:
        deal_ahead(shoe, noise, dealing, counting, 1)
    return int(shoe.order[U(at)])


@lean_kernel
def deal_ahead(shoe: Shoe, noise: Noise, dealing: Dealing, counting: Counting, cards: int) -> None:
    pool, marks = shoe.pool, shoe.marks
    at, loose = marks[READY], marks[LOOSE]
    burnt = 0 if marks[RESHUFFLED] else dealing.burnt
    if loose == burnt:
        loose, burnt = _take_discards(shoe, dealing), 0
        marks[FIRST_RESHUFFLED] = marks[FIRST_RESHUFFLED] if marks[RESHUFFLED] else at
        marks[RESHUFFLED], shoe.running[at] = at, counting.start
    running = shoe.running[at]
    marks[READY] = at + min(cards, loose - burnt)
    for place in range(at, marks[READY]):
        drawn = U(below(noise, loose))
        card = pool[drawn]
        if not dealing.infinite:
            loose -= 1
            pool[drawn], pool[U(loose)] = pool[U(loose)], card
        running += counting.tags[card]
        shoe.order[U(place)], shoe.running[U(place + 1)] = card, running
    marks[LOOSE] = loose


@lean_kernel
def _take_discards(shoe: Shoe, dealing: Dealing) -> int:
    """Every card that is not on the table is loose again; or, if there is none, every card."""
    pool, loose = shoe.pool, len(shoe.pool)
    for card in shoe.order[shoe.marks[BEGAN] : shoe.marks[READY]]:
        for at in range(loose):
            if pool[at] == card:
                loose -= 1
                pool[at], pool[loose] = pool[loose], card
                break
    return loose or len(pool)


@lean_kernel
def count_at(shoe: Shoe, counting: Counting, at: int, hole: int) -> float:
    """With `at` cards dealt, of which the one at `hole`, if that is not -1, is face down."""
    running, unseen = shoe.running[at], counting.size - at + shoe.marks[RESHUFFLED]
    if hole >= shoe.marks[RESHUFFLED]:
        running, unseen = running - counting.tags[shoe.order[hole]], unseen + 1
    point = counting.point * (max(unseen, 1) if counting.divides else 52)
    return float(52 * running / point)


@lean_kernel
def floored(count: float) -> int:
    """The count's place in the arrays that run over whole counts."""
    return int(min(max(np.floor(count), -REACH), REACH)) + REACH
