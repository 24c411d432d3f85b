"""The cards that the simulator dealt, for the real dealer to deal again."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from upcard.game import chance
from upcard.game.shoe import Shoe
from upcard.sim import flat
from upcard.sim.arrays.lanes import empty_lanes
from upcard.sim.kernels.shoes import deal_more
from upcard.sim.kernels.shuffling import shuffle
from upcard.sim.lab import scratch
from upcard_protocol.rules.cards import DECK


def shoes_of(dealing, state, count=1, depth=None):
    """A chunk's first shoes, as rows. Play changes no card, until the discards return."""
    depth = depth or dealing.runs_out
    lanes = empty_lanes(dealing, min(count, 400))
    shoes = []
    for first in range(0, count, len(lanes.rounds)):
        in_batch = min(len(lanes.rounds), count - first)
        shuffle(dealing, lanes.shoes, lanes.shuffler, np.uint64(state), first, in_batch)
        for lane in range(in_batch if depth > dealing.ready else 0):
            deal_more(dealing, lanes.shoes, lane, 0, depth)
        shoes.append(lanes.shoes.cards[:depth, :in_batch].T.copy())
    return np.vstack(shoes)


@contextmanager
def watching_shoes():
    """It gives a list, which then holds the cards of each lane in the last batch played."""
    made, shoes = [], []

    def noting(*arguments):
        made.append(empty_lanes(*arguments))
        return made[-1]

    with patch.object(flat, "empty_lanes", noting), patch.object(scratch, "empty_lanes", noting):
        yield shoes
    last = made[-1].shoes
    shoes += [last.cards[:ready, lane].tolist() for lane, ready in enumerate(last.ready)]


@contextmanager
def dealing_again(shoes, number_of, burnt=0):
    """The dealer's own shoe picks those cards, so he fails at one that it could not have held."""
    orders = iter(shoes)
    draw_by = Shoe._draw_by
    now = {}

    def begin(shoe, words):
        order = next(orders)
        held = Counter(number_of(DECK[place]) for place in shoe._loose)
        spare = held - Counter(order[: shoe.size - burnt])
        now.update(shoe=shoe, numbers=iter([*list(spare.elements())[:burnt], *order]))
        draw_by(shoe, words)

    def picks(words, bounds):
        for _ in bounds:
            loose = [number_of(DECK[place]) for place in now["shoe"]._loose]
            yield loose.index(next(now["numbers"]))

    with patch.object(Shoe, "_draw_by", begin), patch.object(chance, "below", picks):
        yield
