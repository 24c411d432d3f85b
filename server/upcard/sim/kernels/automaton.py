"""A lone player's usual round as one table, so that a card costs one look-up and little else.

All the lanes take the card at one place before any takes the next. A lane *halts* when its round
is over, or at a question for the count, whose choice is then looked up as a card would be. A round
with a split, or one that passes the ready cards, halts with `NO_ENDING`. `round.py` plays it from
its start, and the lane then waits until the others have passed its cards.

`sim/arrays/automaton.py` derives it from the round's own tables, so it holds no rules of its own.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.choices import count_in_round
from upcard.sim.kernels.game import NO_CARD, Counts, Records
from upcard.sim.kernels.integers import signed, uint8, uint32, unsigned
from upcard.sim.kernels.lane_lists import LaneList, enlist, list_between
from upcard.sim.kernels.shoes import Dealing, Places, Shoes
from upcard.sim.kernels.strategy import choice_by_count
from upcard.sim.kernels.table import NO_ENDING, Lanes, Table

_ONE_SEAT = uint8(1)
_CARDS_IN_A_DEAL = 4
# Of the lanes in one mask, at one place.
_USUALLY_OVER = 16
_USUALLY_BUSY = 8
_USUALLY_ASKING = 4
_USUALLY_LEFT = 1

# The first steps are the same in every game. A lane is idle once its shoe is over.
IDLE = 0
FIRST_WAITING = 1
PLAYERS = 2  # She, and the stand-in for a round that she sits out.

QUESTION = np.dtype([("code", np.uint16), ("column", np.uint16)])


class Automaton(NamedTuple):
    after: NDArray[np.uint16]  # By step times `width`, plus the card. With none, it is empty.
    width: int
    first_over: int  # Such a step is this plus the round's ending.
    first_question: int
    questions: Records  # `QUESTION`, by step.


class Walk(NamedTuple):
    steps: NDArray[np.uint16]  # By lane. Any lanes that only fill up a mask are idle.
    began: Places  # By lane, as in a `ROUND`.
    # Room to work in.
    keys: NDArray[np.uint32]
    listed: LaneList


@lean_kernel
def begin_round(walk: Walk, lane: int, player: int, place: int, dealt: int) -> None:
    """At that place. With so many cards dealt to the other lanes, this one may have to wait."""
    walk.began[lane] = place
    walk.steps[lane] = FIRST_WAITING + player + PLAYERS * (place - dealt)


@lean_kernel
def go_on(walk: Walk, shoes: Shoes, lane: int, player: int, dealt: int) -> None:
    """With the next round, unless the cut card is out."""
    walk.began[lane] = dealt
    walk.steps[lane] = FIRST_WAITING + player if dealt < shoes.cut[lane] else IDLE


@lean_kernel
def advance(
    automaton: Automaton,
    dealing: Dealing,
    walk: Walk,
    lanes: Lanes,
    place: int,
    lane_count: int,
    tags: Counts | None,
) -> bool:
    """Deals the card at this place in so many lanes, and says whether any was not idle.

    With no `tags`, she keeps no count.
    """
    shoes = lanes.shoes
    if place < min(max(shoes.cut[0], _CARDS_IN_A_DEAL), dealing.ready):
        _advance_all(automaton, walk, shoes.cards[place], lane_count, tags, lanes.running)
        return True
    return _advance_busy(automaton, walk, shoes, unsigned(place), tags, lanes.running)


@shared_kernel
def _advance_all(
    automaton: Automaton,
    walk: Walk,
    cards: NDArray[np.uint8],
    lanes: int,
    tags: Counts | None,
    running: Counts,
) -> None:
    # A loop of its own is vectorised, which leaves the next one less to do.
    for lane in range(lanes):
        walk.keys[lane] = uint32(walk.steps[lane] * automaton.width) + cards[lane]
    for lane in range(lanes):
        walk.steps[lane] = automaton.after[walk.keys[lane]]
        if tags is not None:
            running[lane] += tags[cards[lane]]


@shared_kernel
def _advance_busy(
    automaton: Automaton,
    walk: Walk,
    shoes: Shoes,
    place: int,
    tags: Counts | None,
    running: Counts,
) -> bool:
    """For the shoes' ends, where many lanes are idle. `NO_CARD` leaves any round to `round.py`."""
    busy = list_between(walk.steps, FIRST_WAITING, automaton.first_over, _USUALLY_BUSY, walk.listed)
    for at in range(busy):
        lane = walk.listed[at]
        card = shoes.cards[place, lane]
        if tags is not None:
            running[lane] += tags[card]
        known = card if place < shoes.ready[lane] else uint8(NO_CARD)
        walk.steps[lane] = automaton.after[walk.steps[lane] * automaton.width + known]
    return bool(busy)


@shared_kernel
def answer(table: Table, automaton: Automaton, walk: Walk, lanes: Lanes, dealt: int) -> None:
    """Answers the lanes' questions, with so many cards dealt."""
    first, end = automaton.first_question, len(automaton.questions)
    asking = list_between(walk.steps, first, end, _USUALLY_ASKING, walk.listed)
    # An answer may lead to another question. It waits for the next pass, since a branch on each
    # answer would keep the lanes' look-ups from overlapping.
    while asking:
        for at in range(asking):
            lane = walk.listed[at]
            began, running = signed(walk.began[lane]), lanes.running[lane]
            step = walk.steps[lane]
            question = automaton.questions[step]
            count, _ = count_in_round(
                table, lanes, _ONE_SEAT, lane, running, began, dealt, question.column
            )
            choice = choice_by_count(table.strategy.by_count, signed(question.code), count)
            walk.steps[lane] = automaton.after[step * automaton.width + unsigned(choice)]
        asked, asking = asking, unsigned(0)
        for at in range(asked):
            lane = walk.listed[at]
            asking = enlist(walk.listed, asking, lane, walk.steps[lane] >= first)


@lean_kernel
def list_over(automaton: Automaton, walk: Walk) -> int:
    """As `listed`: the lanes whose round has come to an ending. It gives their number."""
    first = automaton.first_over + NO_ENDING + 1
    return list_between(walk.steps, first, automaton.first_question, _USUALLY_OVER, walk.listed)


@lean_kernel
def list_to_play(automaton: Automaton, walk: Walk, lanes: Lanes) -> int:
    """Lists the lanes whose round is left to `round.py`. They are idle until it is played."""
    step = automaton.first_over + NO_ENDING
    left = list_between(walk.steps, step, step + 1, _USUALLY_LEFT, lanes.to_play)
    for at in range(left):
        lane = lanes.to_play[at]
        lanes.rounds[lane].began = walk.began[lane]
        walk.steps[lane] = IDLE
    return left
