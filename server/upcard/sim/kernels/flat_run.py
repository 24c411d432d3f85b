"""A run of one player with a flat bet."""

from typing import NamedTuple

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.automaton import (
    Automaton,
    Walk,
    advance,
    begin_round,
    go_on,
    list_over,
    list_to_play,
)
from upcard.sim.kernels.game import Counts, Floats
from upcard.sim.kernels.integers import signed, uint8, unsigned
from upcard.sim.kernels.lane_lists import LaneList, enlist
from upcard.sim.kernels.round import play_rounds
from upcard.sim.kernels.settling import Counters, Payouts, settle
from upcard.sim.kernels.shuffling import shuffle
from upcard.sim.kernels.strategy import Player
from upcard.sim.kernels.table import NO_ENDING, Lanes, Lineup, Table

_SHE = Player.STUDIED.value


class Flat(NamedTuple):
    table: Table
    automaton: Automaton
    payouts: Payouts
    most_in_a_shoe: int  # rounds
    # The run ends at a round that needs the card at this place. The automaton would not notice.
    stop: int


class Totals(NamedTuple):
    endings: Counts  # How many rounds had each. The other two are of the rounds with none.
    counters: Counters
    squares: Floats  # It has one entry.


@shared_kernel
def play(
    flat: Flat,
    lanes: Lanes,
    walk: Walk,
    state: int,
    shoes: tuple[int, int],
    most: int,
    totals: Totals,
) -> int:
    """Plays so many rounds, from the shoes in this range of numbers. Gives how many it could."""
    played = 0
    number, end = shoes
    while played < most and number < end and lanes.rounds[0].dealt <= flat.stop:
        # To stop many shoes early would favour their first rounds, so only a lone one ever is.
        lane_count = min(len(lanes.rounds), end - number, (most - played) // flat.most_in_a_shoe)
        lane_count = max(lane_count, 1)
        shuffle(flat.table.dealing, lanes.shoes, lanes.shuffler, state, number, lane_count)
        number += lane_count
        for lane in range(lane_count):
            lanes.rounds[lane].began = 0
            lanes.to_play[lane] = lane
            begin_round(walk, lane, _SHE, 0, 0)
        if len(flat.automaton.after):
            played += _play_by_card(flat, lanes, walk, unsigned(lane_count), most - played, totals)
        else:
            played += _play_by_round(flat, lanes, unsigned(lane_count), most - played, totals)
    return played


@lean_kernel
def _play_by_round(flat: Flat, lanes: Lanes, living: int, most: int, totals: Totals) -> int:
    played = 0
    while living and played < most:
        playing = lanes.to_play[:living]
        living = _play_rounds(flat, lanes, playing, totals)
        if lanes.rounds[0].dealt > flat.stop:
            break
        played += len(playing)
    return played


@lean_kernel
def _play_by_card(
    flat: Flat, lanes: Lanes, walk: Walk, lane_count: int, most: int, totals: Totals
) -> int:
    automaton, dealing = flat.automaton, flat.table.dealing
    played = place = 0
    while played < most and advance(automaton, dealing, walk, lanes, place, lane_count, None):
        place += 1
        played += _end_usual_rounds(automaton, walk, lanes, place, totals.endings)
        left = list_to_play(automaton, walk, lanes)
        if left:
            played += signed(left)
            for at in range(_play_rounds(flat, lanes, lanes.to_play[:left], totals)):
                lane = lanes.to_play[at]
                begin_round(walk, lane, _SHE, lanes.rounds[lane].began, place)
    return played


@shared_kernel
def _end_usual_rounds(
    automaton: Automaton, walk: Walk, lanes: Lanes, dealt: int, endings: Counts
) -> int:
    """Gives their number."""
    over = list_over(automaton, walk)
    for at in range(over):
        lane = walk.listed[at]
        endings[unsigned(walk.steps[lane]) - automaton.first_over] += 1
        go_on(walk, lanes.shoes, lane, _SHE, dealt)
    return signed(over)


@shared_kernel
def _play_rounds(flat: Flat, lanes: Lanes, playing: LaneList, totals: Totals) -> int:
    """Keeps in `playing` the lanes that have another round, and gives their number."""
    lineup = Lineup(uint8(flat.table.game.hands_dealt), uint8(0), uint8(0))
    play_rounds(flat.table, lanes, lineup, playing, None)
    living = unsigned(0)
    for lane in playing:
        round = lanes.rounds[lane]
        if round.dealt > flat.stop:
            break
        if round.step == NO_ENDING:
            split_hands = lanes.split_hands[lane]
            net = settle(flat.payouts, unsigned(0), round, split_hands, lineup, totals.counters).net
            totals.squares[0] += net * net
        else:
            totals.endings[round.step] += 1
        round.began = round.dealt
        living = enlist(playing, living, lane, round.dealt < lanes.shoes.cut[lane])
    return living
