"""Deals whole shoes to one player, and keeps what was left as each round began."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.game import Floats
from upcard.sim.kernels.integers import uint8, unsigned
from upcard.sim.kernels.lane_lists import enlist
from upcard.sim.kernels.round import play_rounds
from upcard.sim.kernels.settling import Counters, Payouts, settle
from upcard.sim.kernels.shuffling import shuffle
from upcard.sim.kernels.table import Lanes, Lineup, Table


class Dealt(NamedTuple):
    first_shoe: int  # Its number.
    # By shoe, and by the round's number in it.
    left: NDArray[np.int16]  # And by value. It holds the full shoe before the first round.
    nets: Floats  # It holds NaN where there is no round.


@shared_kernel
def deal(
    table: Table, payouts: Payouts, lanes: Lanes, counters: Counters, state: int, dealt: Dealt
) -> None:
    seats = uint8(table.game.hands_dealt)
    lineup = Lineup(seats, uint8(0), uint8(0))
    last_deal = table.dealing.size - 2 * seats - 3  # Fewer cards could not be valued.
    for first in range(0, len(dealt.nets), len(lanes.rounds)):
        shoes = min(len(lanes.rounds), len(dealt.nets) - first)
        shuffle(table.dealing, lanes.shoes, lanes.shuffler, state, dealt.first_shoe + first, shoes)
        for lane in range(shoes):
            lanes.to_play[lane] = lane
            lanes.rounds[lane].began = 0
            lanes.running[lane] = table.counting.start
        number, living = 0, unsigned(shoes)
        while living:
            playing = lanes.to_play[:living]
            play_rounds(table, lanes, lineup, playing, None)
            living = unsigned(0)
            for lane in playing:
                round, split_hands = lanes.rounds[lane], lanes.split_hands[lane]
                net = settle(payouts, unsigned(0), round, split_hands, lineup, counters).net
                dealt.nets[first + lane, number] = net
                _go_on(table, lanes, lane, dealt.left[first + lane, number:])
                goes_on = round.dealt < lanes.shoes.cut[lane] and round.dealt <= last_deal
                living = enlist(playing, living, lane, goes_on)
            number += 1


@lean_kernel
def _go_on(table: Table, lanes: Lanes, lane: int, left: NDArray[np.int16]) -> None:
    """`left` begins with the round that is over."""
    round = lanes.rounds[lane]
    for value in range(left.shape[1]):
        left[1, value] = left[0, value]
    for place in range(round.began, round.dealt):
        left[1, table.game.values[lanes.shoes.cards[place, lane]] - 1] -= 1
    lanes.running[lane] += lanes.tags[lane]
    round.began = round.dealt
