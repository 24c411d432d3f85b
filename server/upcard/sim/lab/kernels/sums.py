"""Adds up a log, shoe after shoe, as if one player had sat through them all."""

from typing import NamedTuple

import numpy as np

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.game import Counts, Floats, Record, Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.settling import Counters, Payouts, settle
from upcard.sim.kernels.table import NO_ENDING, Lanes, Lineup
from upcard.sim.lab.kernels import side_judging
from upcard.sim.lab.kernels.log import Log, logged_round
from upcard.sim.lab.kernels.luck import Meter
from upcard.sim.lab.kernels.real_play import Cover, sign_of
from upcard.sim.lab.kernels.shoe_sums import add_shoe, floats
from upcard.sim.lab.kernels.side_judging import Judging

AT_COUNT = floats("rounds", "net", "squares", "adjusted", "waged")
# What she carries from one batch to the next.
PLAYER = np.dtype(
    [
        # Of the bankroll in play.
        ("won", np.float64),
        ("lowest", np.float64),
        ("steps_taken", np.int64),  # Counted over all lives.
        ("rounds_to_next_step", np.int64),
        # Under cover: her last bet's place in `Cover.bets`, and that of its net in `SIGNS`.
        ("last_size", np.uint64),
        ("last_sign", np.uint64),
        ("side_squares", np.float64),  # What side bets add to the squares of the chips won.
        ("nets_kept", np.uint64),
    ]
)


class Paying(NamedTuple):
    payouts: Payouts  # For a bet of 1, by whole count; or under cover, by the size of her bet.
    rows: Records  # `ROW`.
    # The chips won, by row and ending. It is empty if her rounds are not to be counted by those.
    ending_chips: Floats
    cover: Cover
    unit_nets: Floats  # By result, for a bet of 1.
    has_pairs: bool  # Some rounds have more than one player.
    lifetime: int


class Sums(NamedTuple):
    endings: Counts  # By row and ending. No other sum by row, and no counter, has these rounds.
    by_row: Records  # `AT_COUNT`, for a bet of 1.
    by_size: Records  # The same by the size of her bet and the count, but only under cover.
    counters: Counters  # Of the rounds that she bets in.
    unwanted: Counters  # Of the rounds that she sits out.
    nets: Floats  # If they are wanted, the chips won in each round that is not in `endings`.
    shoes: Record  # A `SHOE_SUMS`.
    pairs: Record  # A `PAIRS`, of the first two players' results.
    player: Record  # A `PLAYER`.
    won: Floats  # For each life: the chips won at even steps.
    lowest: Floats  # The lowest points reached by each of those steps.


class _Won(NamedTuple):
    chips: float
    adjusted: float  # Their luck is taken out, if that is wanted.


@shared_kernel
def add_up(
    paying: Paying,
    lanes: Lanes,
    log: Log,
    shoes: int,
    sums: Sums,
    meter: Meter | None,
    judging: Judging | None,
) -> None:
    player = sums.player
    won, lowest, rounds_to_next_step = player.won, player.lowest, player.rounds_to_next_step
    for lane in range(unsigned(shoes)):
        if judging is not None:
            side_judging.begin_shoe(judging)
        in_shoe = 0.0
        rounds = unsigned(log.lengths[lane])
        for number in range(rounds):
            chips, adjusted = _add_round(paying, lanes, log, number, lane, sums, meter, judging)
            in_shoe += adjusted
            won += chips
            lowest = min(lowest, won)
            rounds_to_next_step -= 1
            if not rounds_to_next_step:
                won, lowest, rounds_to_next_step = _take_step(won, lowest, paying.lifetime, sums)
        add_shoe(sums.shoes, float(rounds), in_shoe)
        if judging is not None:
            side_judging.end_shoe(judging)
    player.won, player.lowest, player.rounds_to_next_step = won, lowest, rounds_to_next_step


@lean_kernel
def _add_round(
    paying: Paying,
    lanes: Lanes,
    log: Log,
    number: int,
    lane: int,
    sums: Sums,
    meter: Meter | None,
    judging: Judging | None,
) -> _Won:
    entry = log.entries[number, lane]
    row = paying.rows[entry.row]
    luck = later = 0.0
    if meter is not None:
        luck, later = meter.lucks[number, lane].own, meter.lucks[number, lane].later
    if entry.ending == NO_ENDING or not len(paying.ending_chips):
        chips, adjusted = _settle(paying, lanes, log, number, lane, luck, sums, judging)
        return _Won(chips, adjusted - later)

    # Most rounds have an ending, and one counter then does for all the sums.
    sums.endings[entry.row, entry.ending] += 1
    chips = paying.ending_chips[entry.row, entry.ending]
    if meter is None:
        return _Won(chips, chips)
    sums.by_row[entry.row].adjusted -= luck * (1 if row.bet else row.spots)
    return _Won(chips, chips - row.bet * luck - later)


@shared_kernel
def _settle(
    paying: Paying,
    lanes: Lanes,
    log: Log,
    number: int,
    lane: int,
    own_luck: float,
    sums: Sums,
    judging: Judging | None,
) -> _Won:
    cover, player = paying.cover, sums.player
    round = logged_round(log, number, lane)
    which = log.entries[number, lane].row
    row = paying.rows[which]
    size, bet = unsigned(row.count), row.bet
    if len(cover.bets):
        size = unsigned(cover.next_size[player.last_size, player.last_sign, which])
        bet = cover.bets[size]
    counters = sums.counters if bet else sums.unwanted
    lineup = Lineup(row.seats, row.first_seat, row.first_studied)
    net, staked = settle(paying.payouts, size, round, lanes.split_hands[lane], lineup, counters)
    share = 1 if bet else row.spots  # If she sits out, one seat stands for all her spots.
    _add_to(sums.by_row[which], net * share, own_luck * share, staked)

    chips, adjusted = bet * net, bet * (net - own_luck)
    if judging is not None:
        counts = log.side_counts[number, lane]
        side = side_judging.judge(
            judging, lanes.shoes, round, lane, which, row, counts, net * share
        )
        player.side_squares += side.chips * (side.chips + 2 * chips)
        chips += side.chips
        adjusted += side.adjusted
    if len(cover.bets):
        _add_to(sums.by_size[size, row.count], net, own_luck, staked)
        player.last_size = size
        player.last_sign = sign_of(chips)
    if len(sums.nets):
        sums.nets[player.nets_kept] = chips
        player.nets_kept += unsigned(1)
    return _Won(chips, adjusted)


@lean_kernel
def _add_to(at_count: Record, net: float, own_luck: float, staked: int) -> None:
    at_count.rounds += 1
    at_count.net += net
    at_count.squares += net * net
    at_count.adjusted += net - own_luck
    at_count.waged += staked


@shared_kernel
def _take_step(won: float, lowest: float, lifetime: int, sums: Sums) -> tuple[float, float, int]:
    """Notes how her bankroll stands. After a life's last step, she has a new one."""
    steps = sums.won.shape[1]
    life, step = divmod(sums.player.steps_taken, steps)
    sums.won[life, step] = won
    sums.lowest[life, step] = lowest
    sums.player.steps_taken += 1
    taken = sums.player.steps_taken
    rounds = (taken + 1) * lifetime // steps - taken * lifetime // steps
    return (won, lowest, rounds) if step + 1 < steps else (0.0, 0.0, rounds)
