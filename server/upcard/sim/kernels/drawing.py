"""The loop that deals most cards. It goes through a list of lanes, with no branch on a card."""

from upcard.kernels import shared_kernel
from upcard.sim.kernels.game import Counts
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.lane_lists import enlist
from upcard.sim.kernels.shoes import in_lanes
from upcard.sim.kernels.steps import Drawing
from upcard.sim.kernels.table import Lanes, Takers


@shared_kernel
def draw(
    steps: Drawing,
    tags: Counts | None,
    lanes: Lanes,
    drawing: int,
    takers: Takers | None,
) -> None:
    """Deals to so many lanes that are listed as `drawing`, until their steps take no more cards."""
    cards = in_lanes(lanes.shoes.cards)
    while drawing:
        listed, drawing = drawing, unsigned(0)
        for at in range(listed):
            lane = lanes.drawing[at]
            round = lanes.rounds[lane]
            place = round.dealt
            card = cards[place, lane]
            if takers is not None:
                taker = takers.noted[place - round.began, lane]
                taker.state = takers.state[round.step]
                taker.splits = 0
            round.step = step = steps.after[card, round.step]
            round.dealt = place + 1
            if tags is not None:
                lanes.tags[lane] += tags[card]
            drawing = enlist(lanes.drawing, drawing, lane, step >= steps.first_drawing)
