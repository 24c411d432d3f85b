"""What finished hands are paid, and the counters that a tally is made from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.game import Counts, Floats, Record, Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.table import Lineup, hand_at, has_seat

ROUND_COUNTS = np.dtype(
    [("all_bust", np.int64), ("insurance_won", np.int64), ("insurance_lost", np.int64)]
)


class Payouts(NamedTuple):
    result_of: NDArray[np.uint8]  # By the hand's state and the dealer's.
    results: Records  # A `RESULT` is one way that a hand can end.
    natural: NDArray[np.bool_]  # By the dealer's state.
    # What is won goes by the size of bet, since a payout may be rounded.
    nets: Floats  # By the size of bet, and by result.
    insurance_won: Floats  # By the size of bet.
    insurance_lost: float


class Counters(NamedTuple):
    results: Counts
    dealer: Counts  # By his last state.
    rounds: Record  # A `ROUND_COUNTS`.


class Settled(NamedTuple):
    net: float
    staked: int


@lean_kernel
def settle(
    payouts: Payouts,
    bet_size: int,
    round: Record,
    split_hands: Records,
    lineup: Lineup,
    counters: Counters,
) -> Settled:
    """Counts the hands whose results are wanted, and gives their net and their stakes."""
    net = 0.0
    staked = 0
    all_bust = True
    dealer = round.dealer
    seats, first_seat = unsigned(lineup.seats), unsigned(lineup.first_seat)
    for at in range(first_seat, seats + round.splits):
        hand = hand_at(round, split_hands, seats, at)
        if hand.seat < first_seat:
            continue
        result = payouts.result_of[hand.state, dealer]
        counters.results[result] += 1
        net += payouts.nets[bet_size, result]
        staked += payouts.results[result].stake
        all_bust &= payouts.results[result].bust
        if has_seat(round.insured, at):
            if payouts.natural[dealer]:
                counters.rounds.insurance_won += 1
                net += payouts.insurance_won[bet_size]
            else:
                counters.rounds.insurance_lost += 1
                net += payouts.insurance_lost
    counters.dealer[dealer] += 1
    counters.rounds.all_bust += all_bust
    return Settled(net, staked)
