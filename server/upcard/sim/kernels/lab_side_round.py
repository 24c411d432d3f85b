"""The side bets' part of a round, which follows the main bets' play.

Every bet is judged in every round, so that its edge is known at counts where she does not stake it.
"""

from math import isnan, nan
from typing import NamedTuple

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.kernels.chance import Noise, below
from upcard.sim.kernels.lab_luck import see
from upcard.sim.kernels.lab_setup import Setup
from upcard.sim.kernels.lab_shoe import WHOLE_COUNTS, CountedShoe, card_at, floored, rounded
from upcard.sim.kernels.lab_side import (
    ANY,
    Left,
    Side,
    fill,
    mean_after_card,
    mean_after_first_cards,
    take_out,
)
from upcard.sim.kernels.lab_sums import SideSums, add_side_bet
from upcard.sim.kernels.round import Record, Records, dealer_with_card
from upcard_protocol.rules.states import Wait

_U = np.uint64  # An unsigned index needs no check for a negative one.


class Layout(NamedTuple):
    """Where a round's cards are in the shoe's order, and whose they are."""

    began: int
    draws: int  # The dealer's cards after play begin here.
    dealt: int
    seats: int
    first_seat: int  # The bets are on this seat and on each after it.
    bets: bool  # She plays those seats herself.


class SideWon(NamedTuple):
    dealt: int
    chips: float
    adjusted: float


class _Judged(NamedTuple):
    state: int
    net: float
    adjusted: float


@lean_kernel
def play_side_bets(
    setup: Setup,
    shoe: CountedShoe,
    noise: Noise,
    round: Record,
    left: Left,
    layout: Layout,
    row: int,
    spots: int,
    sums: SideSums,
) -> SideWon:
    """If she sits out, the one seat that is judged stands for all her `spots`."""
    side = setup.side
    _stake(setup, layout, row, sums)
    dealt = _dealer_plays_on(setup, shoe, noise, round, layout, sums.now)
    if len(left.cards) and layout.began == 0:
        fill(left, side)
    share = spots / (layout.seats - layout.first_seat)
    chips = adjusted_chips = 0.0
    for bet in range(len(side.bets)):
        now = sums.now[bet]
        mean = _foresee(setup, left, side.bets[bet])
        net = adjusted = 0.0
        for seat in range(layout.first_seat, layout.seats):
            state = _state_after_upcard(side, shoe, layout, bet, seat)
            judged = _judge(setup, shoe, noise, left, layout, state, mean)
            net += share * judged.net
            adjusted += share * judged.adjusted
            sums.paid[bet, now.count, judged.state] += layout.bets
        add_side_bet(sums, row, bet, spots, net, adjusted)
        chips += now.stake * net
        adjusted_chips += now.stake * adjusted
        if side.bets[bet].has_own_count:
            for card in shoe.order[layout.began : dealt]:
                now.running += side.tags[bet, card]
    if len(left.cards):
        take_out(left, side, shoe.order[layout.began : dealt])
    return SideWon(dealt, chips, adjusted_chips)


@lean_kernel
def _stake(setup: Setup, layout: Layout, row: int, sums: SideSums) -> None:
    """Each bet gets its count and its stake, from the cards that were seen before the round."""
    side = setup.side
    seen = layout.began
    stakes_any = False
    for bet in range(len(side.bets)):
        now = sums.now[bet]
        now.count = row % WHOLE_COUNTS
        if side.bets[bet].has_own_count:
            if not seen:
                now.running = side.bets[bet].start_of_count
            scaled = setup.counting.deck_size * now.running + side.corrections[bet, seen]
            now.count = floored(rounded(scaled / side.divisors[bet, seen], side.bets[bet].rounding))
        now.stake = side.stakes[bet, now.count] if layout.bets else 0.0
        stakes_any |= now.stake > 0
    sums.rounds_staked[0] += stakes_any


@lean_kernel
def _state_after_upcard(side: Side, shoe: CountedShoe, layout: Layout, bet: int, seat: int) -> int:
    first = layout.began + seat
    state: int = side.bets[bet].start
    for place in (first, first + layout.seats + 1, layout.began + layout.seats):
        state = side.after[state, shoe.order[_U(place)]]
    return state


@lean_kernel
def _dealer_plays_on(
    setup: Setup, shoe: CountedShoe, noise: Noise, round: Record, layout: Layout, now: Records
) -> int:
    """He takes the cards that only her side stakes wait for. Gives the place after the last."""
    game = setup.game
    side = setup.side
    has_one_card = not game.takes_hole_card and layout.dealt == layout.draws
    plays_out = owes_card = False
    for bet in range(len(side.bets)):
        if now[bet].stake:
            plays_out |= side.bets[bet].plays_out
            for seat in range(layout.first_seat, layout.seats if has_one_card else 0):
                state = _state_after_upcard(side, shoe, layout, bet, seat)
                owes_card |= state >= side.first_undecided
    at = layout.dealt
    while owes_card or (plays_out and game.dealer[round.dealer].draws_for <= Wait.WHOLE_HAND):
        card = card_at(shoe, noise, setup.dealing, setup.counting, at)
        if len(setup.worth.deal) and not shoe.marks.reshuffled:
            see(setup.worth, shoe.unseen, game.values[card])
        round.dealer = dealer_with_card(game, round.dealer, card)
        owes_card = False
        at += 1
    return at


@lean_kernel
def _foresee(setup: Setup, left: Left, bet: Record) -> float:
    """The bet's mean worth after the first cards. It is NaN where their luck is left in."""
    dealing = setup.dealing
    if not len(left.cards):
        return nan
    if not dealing.infinite and left.kinds[ANY] - dealing.burnt < bet.cards_to_foresee:
        return nan
    terms = setup.side.terms[bet.first_term : bet.end_term]
    return mean_after_first_cards(terms, left.kinds, setup.worth.step)


@lean_kernel
def _judge(
    setup: Setup,
    shoe: CountedShoe,
    noise: Noise,
    left: Left,
    layout: Layout,
    state: int,
    mean: float,
) -> _Judged:
    """For a stake of 1, from the state after the upcard."""
    side = setup.side
    takes_hole_card = setup.game.takes_hole_card
    if state >= side.first_undecided:
        hole = layout.began + 2 * layout.seats + 1 if takes_hole_card else layout.draws
        state = side.after[state, _dealers_card(setup, shoe, noise, hole)]
    luck = 0.0 if isnan(mean) else side.worth[state] - mean
    at = layout.draws if takes_hole_card else layout.draws + 1
    while state >= side.first_undecided:
        after = side.after[state]
        state = after[_dealers_card(setup, shoe, noise, at)]
        if len(left.cards) and at < _end_of_shoe(setup, shoe):
            gone = shoe.order[layout.began : at]
            luck += side.worth[state]
            luck -= mean_after_card(side.worth, after, left, gone, setup.worth.step)
        at += 1
    return _Judged(state, side.worth[state], side.worth[state] - luck)


@lean_kernel
def _end_of_shoe(setup: Setup, shoe: CountedShoe) -> int:
    """For a card to be dealt at this place, the discards must go back in."""
    return len(shoe.order) if setup.dealing.infinite else len(shoe.pool) - setup.dealing.burnt


@lean_kernel
def _dealers_card(setup: Setup, shoe: CountedShoe, noise: Noise, at: int) -> int:
    """If no stake made him take it, it is the one that he would have, and it stays in the shoe."""
    if at < max(shoe.marks.ready, _end_of_shoe(setup, shoe)):
        return card_at(shoe, noise, setup.dealing, setup.counting, at)
    card: int = shoe.pool[_U(below(noise, len(shoe.pool)))]  # Any will do for one of the discards.
    return card
