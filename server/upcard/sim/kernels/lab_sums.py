"""What the lab's kernels add up."""

from typing import NamedTuple

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.kernels.round import Counters, Counts, Floats, Record, Records


def _floats(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.float64) for name in names])


AT_COUNT = _floats("rounds", "net", "squares", "adjusted", "waged")
SIDE_AT_COUNT = _floats("rounds", "net", "adjusted", "squares", "products")
SIDE_NOW = np.dtype(
    [
        # Of this round.
        ("count", np.int64),  # The whole count that the bet goes by.
        ("stake", np.float64),
        ("net", np.float64),
        # Since the shuffle.
        ("running", np.int64),  # Its own count, if it has one.
        ("stakes", np.float64),
        ("adjusted", np.float64),  # Of those stakes.
    ]
)
SHOE_SUMS = _floats("shoes", "n", "y", "nn", "ny", "yy")
PAIRS = _floats("rounds", "first", "second", "products")
LIFE = np.dtype(
    [
        ("won", np.float64),
        ("lowest", np.float64),
        ("steps_taken", np.int64),  # Counted over all lives.
        ("rounds_to_next_step", np.int64),
        ("lifetime", np.int64),
    ]
)


class SideSums(NamedTuple):
    """These run over the side bets, and are for a stake of 1."""

    by_counts: Records  # `SIDE_AT_COUNT`, by bet, row and its count, staked there or not.
    paid: Counts  # By bet, its count and its last state: her spots, in the rounds that she bets in.
    now: Records  # `SIDE_NOW`.
    shoes: Records  # `SHOE_SUMS`, with stakes in place of rounds. The last is of all the bets.
    squares: Floats  # Its one entry is what they add to the squares of the chips won in a round.
    rounds_staked: Counts  # Its one entry is the rounds in which she staked any.


class Sums(NamedTuple):
    """A sum by count has a row for each whole count, and then one for each while she waits."""

    by_count: Records  # `AT_COUNT`, for a bet of 1.
    by_size: Records  # The same by the size of her bet and the count, but only under cover.
    counters: Counters  # Of the rounds that she bets in.
    unwanted: Counters  # Of the rounds that she sits out.
    outcomes: Counts  # By count and state: the automaton's rounds. No other sum has them.
    shoes: Record  # A `SHOE_SUMS`.
    pairs: Record  # A `PAIRS`, of the first two seats' results.
    life: Record  # A `LIFE`, for the bankroll in play.
    won: Floats  # For each life: the chips won at even steps.
    lowest: Floats  # The lowest points reached by each of those steps.
    side: SideSums
    nets: Floats  # If they are wanted, these are the chips won in each round, but the automaton's.
    nets_kept: Counts  # Its one entry is their number.


@lean_kernel
def keep_net(sums: Sums, chips: float) -> None:
    if len(sums.nets):
        sums.nets[sums.nets_kept[0]] = chips
        sums.nets_kept[0] += 1


@lean_kernel
def add_round(at_count: Record, net: float, luck: float, staked: int) -> None:
    at_count.rounds += 1
    at_count.net += net
    at_count.squares += net * net
    at_count.adjusted += net - luck
    at_count.waged += staked


@lean_kernel
def add_shoe(shoes: Record, rounds: float, chips: float) -> None:
    shoes.shoes += 1
    shoes.n += rounds
    shoes.y += chips
    shoes.nn += rounds * rounds
    shoes.ny += rounds * chips
    shoes.yy += chips * chips


@lean_kernel
def add_pair(sums: Sums, first: float, second: float) -> None:
    sums.pairs.rounds += 1
    sums.pairs.first += first
    sums.pairs.second += second
    sums.pairs.products += first * second


@lean_kernel
def add_side_bet(
    sums: SideSums, row: int, bet: int, spots: int, net: float, adjusted: float
) -> None:
    now = sums.now[bet]
    now.net = net
    at_count = sums.by_counts[bet, row, now.count]
    at_count.rounds += 1
    at_count.net += net
    at_count.adjusted += adjusted
    at_count.squares += net * net
    if now.stake:
        now.stakes += spots
        now.adjusted += adjusted


@lean_kernel
def add_side_products(sums: SideSums, row: int, main_net: float) -> None:
    for bet in range(len(sums.now)):
        sums.by_counts[bet, row, sums.now[bet].count].products += sums.now[bet].net * main_net


@lean_kernel
def end_side_shoe(sums: SideSums, bets: Records) -> None:
    units = adjusted = 0.0
    for bet in range(len(bets)):
        in_shoe = sums.now[bet]
        add_shoe(sums.shoes[bet], in_shoe.stakes, in_shoe.adjusted)
        units += bets[bet].units * in_shoe.stakes
        adjusted += bets[bet].units * in_shoe.adjusted
        in_shoe.stakes = in_shoe.adjusted = 0
    add_shoe(sums.shoes[len(bets)], units, adjusted)


class Life(NamedTuple):
    """The busy part of a `LIFE`, as a value that a loop can keep in registers."""

    won: float
    lowest: float
    rounds_to_next_step: int


@lean_kernel
def life_so_far(sums: Sums) -> Life:
    return Life(sums.life.won, sums.life.lowest, sums.life.rounds_to_next_step)


@lean_kernel
def keep_life(sums: Sums, life: Life) -> None:
    sums.life.won = life.won
    sums.life.lowest = life.lowest
    sums.life.rounds_to_next_step = life.rounds_to_next_step


@lean_kernel
def one_round_older(life: Life, chips: float, sums: Sums) -> Life:
    won = life.won + chips
    lowest = min(life.lowest, won)
    if life.rounds_to_next_step > 1:
        return Life(won, lowest, life.rounds_to_next_step - 1)
    steps = sums.won.shape[1]
    number, step = divmod(sums.life.steps_taken, steps)
    sums.won[number, step] = won
    sums.lowest[number, step] = lowest
    if step + 1 == steps:
        won = lowest = 0.0
    sums.life.steps_taken += 1
    taken = sums.life.steps_taken
    lifetime = sums.life.lifetime
    return Life(won, lowest, (taken + 1) * lifetime // steps - taken * lifetime // steps)
