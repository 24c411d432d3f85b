"""The lab's run. It shuffles a batch of shoes, plays them in step, and then adds them up in turn.

A part that a run does not need is None, and is then not compiled.
"""

from typing import NamedTuple

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.automaton import Automaton, Walk
from upcard.sim.kernels.integers import signed, unsigned
from upcard.sim.kernels.shuffling import shuffle
from upcard.sim.kernels.table import Lanes, Takers
from upcard.sim.lab.kernels.betting import WAITING
from upcard.sim.lab.kernels.by_card import play_by_card
from upcard.sim.lab.kernels.by_round import Play, find_rows, play_and_log
from upcard.sim.lab.kernels.log import Log, cut_short
from upcard.sim.lab.kernels.luck import Meter, fill_shoe
from upcard.sim.lab.kernels.pairs import add_pairs
from upcard.sim.lab.kernels.real_play import Slips, make_mistakes
from upcard.sim.lab.kernels.side_bets import Side
from upcard.sim.lab.kernels.side_judging import Judging
from upcard.sim.lab.kernels.sums import Paying, Sums, add_up


class Chunk(NamedTuple):
    rounds: int
    state: int
    usual_in_a_shoe: int  # rounds
    slips: Slips


@shared_kernel
def play_chunk(
    chunk: Chunk,
    play: Play,
    paying: Paying,
    lanes: Lanes,
    walk: Walk,
    log: Log,
    sums: Sums,
    automaton: Automaton | None,
    takers: Takers | None,
    meter: Meter | None,
    side: Side | None,
    judging: Judging | None,
) -> None:
    """The last shoe is cut short, to make so many rounds."""
    wanted = chunk.rounds
    number = signed(0)
    while wanted:
        shoes = min(len(lanes.rounds), wanted // chunk.usual_in_a_shoe + 1)
        shuffle(play.table.dealing, lanes.shoes, lanes.shuffler, chunk.state, number, shoes)
        make_mistakes(chunk.slips, lanes.mistakes, number, shoes)
        number += shoes
        living = unsigned(shoes)
        _begin_shoes(play, lanes, log, living, meter)
        if automaton is not None and len(automaton.after):
            play_by_card(play, automaton, walk, lanes, log, living)
            living = unsigned(0)
        while living:
            living = play_and_log(play, lanes, log, lanes.to_play[:living], side, takers, meter)

        shoes, rounds = cut_short(log, shoes, wanted)
        add_up(paying, lanes, log, shoes, sums, meter, judging)
        if paying.has_pairs:
            add_pairs(paying, unsigned(play.table.game.hands_dealt), lanes, log, shoes, sums.pairs)
        wanted -= rounds


@lean_kernel
def _begin_shoes(play: Play, lanes: Lanes, log: Log, shoes: int, meter: Meter | None) -> None:
    """It lists them all as `to_play`."""
    log.rounds_kept[0] = 0
    for lane in range(shoes):
        lanes.to_play[lane] = lane
        lanes.rounds[lane].began = lanes.rounds[lane].first_split = 0
        lanes.running[lane] = play.table.counting.start
        log.rows[lane] = WAITING
        log.lengths[lane] = log.aces_seen[lane] = 0
        if meter is not None:
            fill_shoe(meter, lane)
    find_rows(play, lanes, log, lanes.to_play[:shoes])
