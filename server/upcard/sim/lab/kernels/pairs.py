"""The sums that say how the first two players' results go together."""

from upcard.kernels import shared_kernel
from upcard.sim.kernels.game import Record
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.table import Lanes
from upcard.sim.lab.kernels.log import Log, logged_round
from upcard.sim.lab.kernels.shoe_sums import floats
from upcard.sim.lab.kernels.sums import Paying

PAIRS = floats("rounds", "first", "second", "products")


@shared_kernel
def add_pairs(paying: Paying, each: int, lanes: Lanes, log: Log, shoes: int, pairs: Record) -> None:
    """A player is dealt `each` hands."""
    nets, result_of = paying.unit_nets, paying.payouts.result_of
    rounds = firsts = seconds = products = 0.0
    for number in range(unsigned(len(log.entries))):
        for lane in range(unsigned(shoes)):
            if number >= log.lengths[lane]:
                continue
            round = logged_round(log, number, lane)
            seats = unsigned(paying.rows[log.entries[number, lane].row].seats)
            if seats == each:
                continue
            first = nets[result_of[round.states[0], round.dealer]]
            second = nets[result_of[round.states[each], round.dealer]]
            if each > 1:
                first += nets[result_of[round.states[1], round.dealer]]
                second += nets[result_of[round.states[3], round.dealer]]
            for place in range(round.first_split, round.first_split + round.splits):
                hand = lanes.split_hands[lane, place]
                net = nets[result_of[hand.state, round.dealer]]
                first += net * (hand.seat < each)
                second += net * (each <= hand.seat < each + each)
            rounds += 1
            firsts += first
            seconds += second
            products += first * second
    pairs.rounds += rounds
    pairs.first += firsts
    pairs.second += seconds
    pairs.products += products
