"""Shuffles the shoes of all the lanes at once, in vector instructions.

No card is moved. A shoe is only its *edges*, the running sums of its counts. A *pick* below its
size falls between two edges, which names a card, and takes one off every edge above it.

Each inner loop runs over the lanes, with no branch, and that is what the compiler vectorises. The
arrays are flat, with rows of `LANES`, so that it can tell that no two rows overlap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.chance import LOW, normal, number_at
from upcard.sim.kernels.game import Cards
from upcard.sim.kernels.integers import signed, uint32, unsigned
from upcard.sim.kernels.shoes import LANES, Dealing, Shoes

PICKS_AT_ONCE = 4  # One random number gives so many.
EDGES_AT_ONCE = 3  # So many stay in registers while those picks pass them.
_SHORT = np.int16
# AVX2 compares only signed numbers. With this taken off, those of any shoe fit 16 bits.
_OFFSET = 1 << 15

Shorts = NDArray[np.int16]


class Shuffler(NamedTuple):
    """Room to work in."""

    numbers: NDArray[np.uint64]
    words: NDArray[np.uint32]  # A view of `numbers`.
    edges: Shorts  # A row for each card from the lowest in the shoe, and spare ones.
    picks: Shorts
    drawn: Shorts


@shared_kernel
def shuffle(
    dealing: Dealing, shoes: Shoes, shuffler: Shuffler, state: int, first: int, lanes: int
) -> None:
    """Fills so many lanes, with the shoes from number `first` on."""
    for lane in range(lanes):
        shoes.keys[lane] = number_at(state, first + lane)
    lowest, loose = _set_edges(dealing, shuffler.edges, lanes)
    for done in range(0, len(dealing.shuffled), PICKS_AT_ONCE):
        place = signed(dealing.shuffled[done])
        _pick(shuffler, shoes.keys, place, loose - dealing.step * done, dealing.step, lanes)
        if dealing.step:  # Given as a constant, it makes a quicker loop.
            _draw(shuffler, len(dealing.loose) - 1 - lowest, lowest, _SHORT(1), lanes)
        else:
            _draw(shuffler, len(dealing.loose) - 1 - lowest, lowest, _SHORT(0), lanes)
        for turn in range(PICKS_AT_ONCE):
            _lay(shoes.cards[dealing.shuffled[done + turn]], shuffler.drawn[turn * LANES :], lanes)

    for place in range(min(dealing.ready, len(dealing.script))):
        for lane in range(lanes if dealing.script[place] else 0):
            shoes.cards[place, lane] = dealing.script[place]
    cut = _cut(dealing, dealing.penetration)
    for lane in range(lanes):
        shoes.ready[lane] = dealing.ready
        shoes.cut[lane] = cut
    for lane in range(lanes if dealing.sigma else 0):
        deviation = dealing.sigma * normal(number_at(shoes.keys[lane], signed(-1)))
        shoes.cut[lane] = _cut(dealing, dealing.penetration + deviation)


@lean_kernel
def _cut(dealing: Dealing, share: float) -> int:
    return max(int(min(share, 1.0) * dealing.size + 1e-9) - dealing.burnt, 1)


@lean_kernel
def _set_edges(dealing: Dealing, edges: Shorts, lanes: int) -> tuple[int, int]:
    """Gives the lowest card of the shoe, and the number of loose cards."""
    lowest = 1
    while lowest + 1 < len(dealing.loose) and not dealing.loose[lowest]:
        lowest += 1
    loose = 0
    for row in range(len(dealing.loose) - lowest + EDGES_AT_ONCE):
        loose += dealing.loose[lowest + row] if lowest + row < len(dealing.loose) else 0
        for lane in range(lanes):
            edges[unsigned(row * LANES + lane)] = loose - _OFFSET
    return lowest, loose


@lean_kernel
def _pick(
    shuffler: Shuffler, keys: NDArray[np.uint64], place: int, left: int, step: int, lanes: int
) -> None:
    """The next picks of every lane, from `left` cards."""
    numbers = shuffler.numbers
    for lane in range(lanes):
        numbers[lane] = number_at(keys[lane], place)
    least = uint32(LOW)
    for lane in range(lanes):
        one, other = _scale(shuffler, left, step, lane)
        least = min(least, one, other)
    if least >= left * left:  # In six decks, it is so in all but one call of a hundred.
        return
    # As in Lemire's method, a word is unfair if it leaves less than these.
    first_unfair = (1 << 32) % (left * (left - step))
    second_unfair = (1 << 32) % ((left - 2 * step) * (left - 3 * step))
    for lane in range(lanes):
        while True:
            one, other = _scale(shuffler, left, step, lane)
            if one >= first_unfair and other >= second_unfair:
                break
            numbers[lane] = number_at(numbers[lane], signed(1))


@lean_kernel
def _scale(shuffler: Shuffler, left: int, step: int, lane: int) -> tuple[int, int]:
    """Each of two words gives two picks, as a fraction gives digits. It gives what is left over."""
    one = unsigned(shuffler.words[2 * lane])
    other = unsigned(shuffler.words[2 * lane + 1])
    for turn in range(2):
        one = (one & unsigned(LOW)) * unsigned(uint32(left - step * turn))
        other = (other & unsigned(LOW)) * unsigned(uint32(left - step * (turn + 2)))
        shuffler.picks[turn * LANES + lane] = _SHORT(one >> unsigned(32)) - _OFFSET
        shuffler.picks[(turn + 2) * LANES + lane] = _SHORT(other >> unsigned(32)) - _OFFSET
    return uint32(one), uint32(other)


@lean_kernel
def _draw(shuffler: Shuffler, edges: int, lowest: int, step: np.int16, lanes: int) -> None:
    """A pick names the highest card, less one for each edge that is above it."""
    picks, drawn = shuffler.picks, shuffler.drawn
    highest = lowest + edges + -edges % EDGES_AT_ONCE  # Every spare edge is above every pick.
    for turn in range(PICKS_AT_ONCE):
        for lane in range(lanes):
            drawn[turn * LANES + lane] = highest
    for first in range(0, edges, EDGES_AT_ONCE):
        rows = shuffler.edges[first * LANES :]
        for lane in range(lanes):
            low, middle, high = rows[lane], rows[LANES + lane], rows[2 * LANES + lane]
            for turn in range(PICKS_AT_ONCE):
                pick, card = picks[turn * LANES + lane], drawn[turn * LANES + lane]
                low, card = _pass(low, pick, card, step)
                middle, card = _pass(middle, pick, card, step)
                high, card = _pass(high, pick, card, step)
                drawn[turn * LANES + lane] = card
            rows[lane], rows[LANES + lane], rows[2 * LANES + lane] = low, middle, high


@lean_kernel
def _pass(edge: np.int16, pick: np.int16, card: np.int16, step: np.int16) -> tuple[np.int16, ...]:
    """The edge and the card, once this pick has been set against the edge."""
    is_above = _SHORT(pick < edge)
    return _SHORT(edge - step * is_above), _SHORT(card - is_above)


@lean_kernel
def _lay(cards: Cards, drawn: Shorts, lanes: int) -> None:
    for lane in range(lanes):
        cards[lane] = drawn[lane]
