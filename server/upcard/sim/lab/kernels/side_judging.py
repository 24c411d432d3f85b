"""Judges the side bets of a logged round.

Every bet is judged in every round, so that its edge is known at counts where she does not stake it.
"""

from math import isnan, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.kernels.chance import below, number_at
from upcard.sim.kernels.game import Counts, Record, Records
from upcard.sim.kernels.integers import signed
from upcard.sim.kernels.shoes import Dealing, Shoes, card_at, card_picked
from upcard.sim.lab.kernels.shoe_sums import add_shoe, floats
from upcard.sim.lab.kernels.side_bets import (
    ANY,
    Left,
    Side,
    fill,
    mean_after_card,
    mean_after_first_cards,
    state_after_upcard,
    take_out,
)

SIDE_AT_COUNT = floats("rounds", "net", "adjusted", "squares", "products")
IN_SHOE = floats("stakes", "adjusted")


class SideSums(NamedTuple):
    """These run over the side bets, and are for a stake of 1."""

    by_counts: Records  # `SIDE_AT_COUNT`, by bet, row and its count, staked there or not.
    paid: Counts  # By bet, its count and its last state: her spots, in the rounds that she bets in.
    shoes: Records  # `SHOE_SUMS`, with stakes in place of rounds. The last is of all the bets.
    rounds_staked: Counts  # Its one entry is the rounds in which she staked any.


class Judging(NamedTuple):
    side: Side
    dealing: Dealing
    takes_hole_card: bool
    sums: SideSums
    # Room to work in.
    left: Left
    in_shoe: Records  # `IN_SHOE`, by bet.


class SideWon(NamedTuple):
    chips: float
    adjusted: float


class _Layout(NamedTuple):
    """Where a round's cards are."""

    lane: int
    began: int
    hole: int  # His second card.
    draws: int  # His third.
    end: int


class _Judged(NamedTuple):
    state: int
    adjusted: float


@lean_kernel
def begin_shoe(judging: Judging) -> None:
    if len(judging.left.cards):
        fill(judging.left, judging.side)


@lean_kernel
def judge(
    judging: Judging,
    shoes: Shoes,
    round: Record,
    lane: int,
    which: int,
    row: Record,
    counts: NDArray[np.uint8],
    main_net: float,
) -> SideWon:
    """Call it for each round of a shoe, in order. `counts` are those that the bets went by."""
    side, sums = judging.side, judging.sums
    cards = shoes.cards[:, lane]
    began, draws, end = signed(round.began), signed(round.dealer_draws), signed(round.dealt)
    layout = _Layout(signed(lane), began, draws, draws + 1, end)
    if judging.takes_hole_card:
        layout = _Layout(signed(lane), began, began + 2 * row.seats + 1, draws, end)
    # If she sits out, the one seat that is judged stands for all her spots.
    share = row.spots / (row.seats - row.first_seat)
    chips = adjusted_chips = staked = 0.0
    for bet in range(len(side.bets)):
        count = counts[bet]
        mean = _foresee(judging, side.bets[bet])
        net = adjusted = 0.0
        for seat in range(row.first_seat, row.seats):
            state = state_after_upcard(side, bet, cards, began, row.seats, seat)
            judged = _judge(judging, shoes, layout, state, mean)
            net += share * side.worth[judged.state]
            adjusted += share * judged.adjusted
            sums.paid[bet, count, judged.state] += row.bet > 0
        at_count = sums.by_counts[bet, which, count]
        at_count.rounds += 1
        at_count.net += net
        at_count.adjusted += adjusted
        at_count.squares += net * net
        at_count.products += net * main_net
        stake = side.stakes[bet, count] if row.bet else 0.0
        if stake:
            judging.in_shoe[bet].stakes += row.spots
            judging.in_shoe[bet].adjusted += adjusted
            chips += stake * net
            adjusted_chips += stake * adjusted
            staked += stake
    sums.rounds_staked[0] += staked > 0
    if len(judging.left.cards):
        take_out(judging.left, side, cards[began:end])
    return SideWon(chips, adjusted_chips)


@lean_kernel
def end_shoe(judging: Judging) -> None:
    bets, in_shoe, shoes = judging.side.bets, judging.in_shoe, judging.sums.shoes
    units = adjusted = 0.0
    for bet in range(len(bets)):
        won = in_shoe[bet]
        add_shoe(shoes[bet], won.stakes, won.adjusted)
        units += bets[bet].units * won.stakes
        adjusted += bets[bet].units * won.adjusted
        won.stakes = won.adjusted = 0
    add_shoe(shoes[len(bets)], units, adjusted)


@lean_kernel
def _foresee(judging: Judging, bet: Record) -> float:
    """The bet's mean worth after the first cards. It is NaN where their luck is left in."""
    dealing, left = judging.dealing, judging.left
    if not len(left.cards):
        return nan
    if dealing.step and left.kinds[ANY] - dealing.burnt < bet.cards_to_foresee:
        return nan
    terms = judging.side.terms[bet.first_term : bet.end_term]
    return mean_after_first_cards(terms, left.kinds, float(dealing.step))


@lean_kernel
def _judge(judging: Judging, shoes: Shoes, layout: _Layout, state: int, mean: float) -> _Judged:
    """For a stake of 1, from the state after the upcard."""
    side, dealing, left = judging.side, judging.dealing, judging.left
    if state >= side.first_undecided:
        state = side.after[state, _dealers_card(dealing, shoes, layout, layout.hole)]
    luck = 0.0 if isnan(mean) else side.worth[state] - mean
    place = layout.draws
    while state >= side.first_undecided:
        after = side.after[state]
        state = after[_dealers_card(dealing, shoes, layout, place)]
        if len(left.cards) and place < dealing.runs_out:
            gone = shoes.cards[layout.began : place, layout.lane]
            luck += side.worth[state]
            luck -= mean_after_card(side.worth, after, left, gone, float(dealing.step))
        place += 1
    return _Judged(state, side.worth[state] - luck)


@lean_kernel
def _dealers_card(dealing: Dealing, shoes: Shoes, layout: _Layout, place: int) -> int:
    """If no stake made him take it, it is the one that he would have, and it stays in the shoe."""
    if place < max(layout.end, dealing.runs_out):
        return card_at(dealing, shoes, layout.lane, layout.began, place)
    # Any will do for one of the discards.
    number = number_at(shoes.keys[layout.lane], -1 - place)
    return card_picked(dealing.stock, below(number, dealing.size))
