"""Plays a lone counter's shoes through the automaton, and logs each round's row and ending.

She must make no mistakes, count no aces apart, and need no more of a round than its ending.
"""

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.automaton import (
    Automaton,
    Walk,
    advance,
    answer,
    begin_round,
    go_on,
    list_over,
    list_to_play,
)
from upcard.sim.kernels.counting import convert
from upcard.sim.kernels.game import Counts
from upcard.sim.kernels.integers import signed, uint32, unsigned
from upcard.sim.kernels.table import Lanes
from upcard.sim.lab.kernels.by_round import Play, play_and_log
from upcard.sim.lab.kernels.log import Log, enter


@lean_kernel
def play_by_card(
    play: Play, automaton: Automaton, walk: Walk, lanes: Lanes, log: Log, shoes: int
) -> None:
    table, rows = play.table, play.betting.rows
    tags = table.counting.tags
    dealt = signed(0)
    for lane in range(shoes):
        begin_round(walk, lane, rows[log.rows[lane]].player, dealt, dealt)
    while advance(automaton, table.dealing, walk, lanes, dealt, shoes, tags):
        dealt += 1
        answer(table, automaton, walk, lanes, dealt)
        _end_usual_rounds(play, automaton, walk, lanes, log, dealt)
        left = lanes.to_play[: list_to_play(automaton, walk, lanes)]
        if not len(left):
            continue
        for lane in left:
            _take_back(tags, lanes, lane, signed(walk.began[lane]), dealt)
        for lane in left[: play_and_log(play, lanes, log, left, None, None, None)]:
            began = signed(lanes.rounds[lane].began)
            begin_round(walk, unsigned(lane), rows[log.rows[lane]].player, began, dealt)
            _take_back(tags, lanes, lane, dealt, began)


@lean_kernel
def _take_back(tags: Counts, lanes: Lanes, lane: int, first: int, end: int) -> None:
    """The automaton and the round each count the cards at these places, and only one may."""
    for place in range(first, end):
        lanes.running[lane] -= tags[lanes.shoes.cards[unsigned(place), lane]]


@shared_kernel
def _end_usual_rounds(
    play: Play, automaton: Automaton, walk: Walk, lanes: Lanes, log: Log, dealt: int
) -> None:
    counting, betting, each = play.table.counting, play.betting, log.conversions
    correction, divisor = counting.corrections[dealt], counting.divisors[dealt]
    over = list_over(automaton, walk)
    for at in range(over):
        lane = walk.listed[at]
        enter(log, lane, uint32(walk.steps[lane] - automaton.first_over))
        each.corrected[at] = lanes.running[lane]
    for at in range(over):
        each.corrected[at] = counting.deck_size * each.corrected[at] + correction
        each.divisors[at] = divisor
    convert(each, over, counting.rounding)
    for at in range(over):
        lane = walk.listed[at]
        log.rows[lane] = row = betting.next_row[log.rows[lane], each.counts[at]]
        go_on(walk, lanes.shoes, lane, betting.rows[row].player, dealt)
