"""The part of a side bet that bears on the cards: what she stakes, and what he draws for it."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import shared_kernel
from upcard.sim.kernels.counting import floored, rounded
from upcard.sim.kernels.game import Counts, Record
from upcard.sim.kernels.integers import signed
from upcard.sim.kernels.shoes import card_at
from upcard.sim.kernels.table import Lanes, Table
from upcard.sim.lab.kernels.side_bets import Side, state_after_upcard
from upcard_protocol.rules.states import Wait


@shared_kernel
def stake_and_draw(
    table: Table,
    side: Side,
    lanes: Lanes,
    lane: int,
    row: Record,
    running: Counts,
    counts: NDArray[np.uint8],
) -> None:
    """After the main bets' play. Each bet gets its count, from the cards seen before the round."""
    game, shoes = table.game, lanes.shoes
    round = lanes.rounds[lane]
    cards = shoes.cards[:, lane]
    began = signed(round.began)
    has_one_card = not game.takes_hole_card and round.dealt == round.dealer_draws
    plays_out = owes_card = False
    for bet in range(len(side.bets)):
        rules = side.bets[bet]
        counts[bet] = row.count
        if rules.has_own_count:
            if not began:
                running[bet] = rules.start_of_count
            corrected = table.counting.deck_size * running[bet] + side.corrections[bet, began]
            counts[bet] = floored(rounded(corrected / side.divisors[bet, began], rules.rounding))
        if row.bet and side.stakes[bet, counts[bet]]:
            plays_out |= rules.plays_out
            for seat in range(row.first_seat, row.seats if has_one_card else 0):
                state = state_after_upcard(side, bet, cards, began, row.seats, seat)
                owes_card |= state >= side.first_undecided

    while owes_card or (plays_out and game.dealer.draws_for[round.dealer] <= Wait.WHOLE_HAND):
        card = card_at(table.dealing, shoes, signed(lane), began, signed(round.dealt))
        round.dealer = game.dealer.with_card[round.dealer, card]
        lanes.tags[lane] += table.counting.tags[card]
        round.dealt += 1
        owes_card = False

    for bet in range(len(side.bets)):
        if side.bets[bet].has_own_count:
            for card in cards[began : round.dealt]:
                running[bet] += side.tags[bet, card]
