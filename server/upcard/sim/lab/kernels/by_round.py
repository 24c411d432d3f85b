"""Plays one round in each of a list of lanes, with any seats, bets and measures, and logs it."""

from typing import NamedTuple

from upcard.kernels import shared_kernel
from upcard.sim.kernels.counting import convert
from upcard.sim.kernels.game import Counts, Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.lane_lists import LaneList, enlist
from upcard.sim.kernels.round import play_rounds
from upcard.sim.kernels.table import NO_ENDING, Lanes, Lineup, Table, Takers
from upcard.sim.lab.kernels.betting import Betting
from upcard.sim.lab.kernels.log import Log, enter
from upcard.sim.lab.kernels.luck import Meter, measure_luck
from upcard.sim.lab.kernels.side_bets import Side
from upcard.sim.lab.kernels.side_stakes import stake_and_draw
from upcard_protocol.rules.cards import ACE


class Play(NamedTuple):
    table: Table
    betting: Betting


@shared_kernel
def play_and_log(
    play: Play,
    lanes: Lanes,
    log: Log,
    playing: LaneList,
    side: Side | None,
    takers: Takers | None,
    meter: Meter | None,
) -> int:
    """Keeps in `playing` the lanes that have another round, and gives their number."""
    table, betting = play
    for each in range(len(betting.lineups)):
        alike = playing
        if len(betting.lineups) > 1:  # Only rounds with the same seats can go in step.
            alike = log.alike[: _gather(betting.rows, log, playing, each)]
        seats = betting.lineups[each]
        play_rounds(table, lanes, Lineup(seats[0], seats[1], seats[2]), alike, takers)
    if side is not None:
        for lane in playing:
            row, running = betting.rows[log.rows[lane]], log.side_running[lane]
            counts = log.side_counts[log.lengths[lane], lane]
            stake_and_draw(table, side, lanes, lane, row, running, counts)
    if meter is not None:
        measure_luck(meter, lanes, log, betting.rows, playing)
    if betting.ace_seen:
        _count_aces(table, lanes, playing, log.aces_seen)
    living = _end_rounds(lanes, log, playing)
    find_rows(play, lanes, log, playing[:living])
    return living


@shared_kernel
def find_rows(play: Play, lanes: Lanes, log: Log, playing: LaneList) -> None:
    """For the rounds that are about to begin."""
    counting, betting, each = play.table.counting, play.betting, log.conversions
    for at in range(len(playing)):
        lane = playing[at]
        seen = lanes.rounds[lane].began
        running = lanes.running[lane]
        if len(lanes.mistakes.miscounts):
            running += lanes.mistakes.miscounts[seen, lane]
        corrected = counting.deck_size * running + counting.corrections[seen]
        if betting.ace_seen:
            corrected += betting.ace_corrections[seen] + betting.ace_seen * log.aces_seen[lane]
        each.corrected[at] = corrected
        each.divisors[at] = counting.divisors[seen]
    convert(each, unsigned(len(playing)), counting.rounding)
    for at in range(len(playing)):
        lane = playing[at]
        log.rows[lane] = betting.next_row[log.rows[lane], each.counts[at]]


@shared_kernel
def _gather(rows: Records, log: Log, playing: LaneList, lineup: int) -> int:
    length = unsigned(0)
    for lane in playing:
        length = enlist(log.alike, length, lane, rows[log.rows[lane]].lineup == lineup)
    return length


@shared_kernel
def _count_aces(table: Table, lanes: Lanes, playing: LaneList, aces_seen: Counts) -> None:
    for lane in playing:
        for place in range(lanes.rounds[lane].began, lanes.rounds[lane].dealt):
            aces_seen[lane] += table.game.values[lanes.shoes.cards[place, lane]] == ACE


@shared_kernel
def _end_rounds(lanes: Lanes, log: Log, playing: LaneList) -> int:
    kept = log.rounds_kept[0]
    living = unsigned(0)
    for at in range(len(playing)):
        lane = playing[at]
        round = lanes.rounds[lane]
        log.kept_at[log.lengths[lane], lane] = kept
        log.rounds[kept] = round
        kept += unsigned(log.keeps_all | (round.step == NO_ENDING))
        enter(log, lane, round.step)
        lanes.running[lane] += lanes.tags[lane]
        round.began = round.dealt
        round.first_split += round.splits
        living = enlist(playing, living, lane, round.dealt < lanes.shoes.cut[lane])
    log.rounds_kept[0] = kept
    return living
