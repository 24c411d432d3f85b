"""The luck in a round that has been played, as `game/luck.py` defines it."""

from upcard.kernels import lean_kernel
from upcard.sim.compiled.lab_round import after
from upcard.sim.compiled.lab_tables import (
    BLACKJACK,
    BUSTED,
    DEALER_ROWS,
    FIRST_RESHUFFLED,
    FIRST_ROW,
    SECOND_ROWS,
    SOFT,
    TOTALS,
    UPCARD_ROWS,
    Deal,
    End,
    Floats,
    Game,
    Shoe,
    Worth,
)


@lean_kernel
def weighed(row: Floats, unseen: Floats) -> float:
    """Times the cards unseen. Two short sums are quicker than one long one."""
    low = high = 0.0
    for value in range(1, 6):
        low += unseen[value] * row[value]
        high += unseen[value + 5] * row[value + 5]
    return low + high


@lean_kernel
def _surprise(row: Floats, card: int, unseen: Floats, ruled_out: int) -> float:
    """`unseen[0]` is their number."""
    total, size = weighed(row, unseen), unseen[0]
    if ruled_out:
        apart = unseen[ruled_out] * row[ruled_out]
        total, size = total - (total - apart) / (size - unseen[ruled_out]), size - 1
    return float(row[card] - total / size)


@lean_kernel
def _see(unseen: Floats, card: int, step: float) -> None:
    unseen[card] -= step
    unseen[0] -= step


@lean_kernel
def _players_luck(
    shoe: Shoe, worth: Worth, first: int, last: int, step: float, ruled_out: int
) -> float:
    """Of the players' cards between those places."""
    luck = 0.0
    for at in range(first, min(last, shoe.marks[FIRST_RESHUFFLED] or last)):
        card = shoe.order[at]
        if shoe.rows[at]:
            luck += _surprise(worth.rows[shoe.rows[at]], card, shoe.unseen, ruled_out * int(step))
        _see(shoe.unseen, card, step)
    return luck


@lean_kernel
def _dealers_luck(shoe: Shoe, worth: Worth, hers: int, ended: int, facing: int, card: int) -> float:
    luck = 0.0
    for hand in range(ended):
        total, stake, seat = shoe.hands[hand, 0], shoe.hands[hand, 1], shoe.hands[hand, 2]
        if seat >= hers and BLACKJACK <= total < BUSTED:
            row = worth.rows[DEALER_ROWS + (total - BLACKJACK) * (TOTALS + 11) + facing]
            if total > BLACKJACK or facing > TOTALS:
                luck += stake * _surprise(row, card, shoe.unseen, 0)
    return luck


@lean_kernel
def luck_of(game: Game, worth: Worth, shoe: Shoe, deal: Deal, end: End, step: float) -> float:
    order, unseen, cut_short = shoe.order, shoe.unseen, shoe.marks[FIRST_RESHUFFLED] or end.at + 1
    upcard, seconds = order[deal.began + deal.seats], deal.began + deal.seats + 1
    shoe.rows[deal.began : seconds + deal.seats] = 0
    for seat in range(deal.hers, deal.seats):
        first = order[deal.began + seat]
        shoe.rows[deal.began + seat] = FIRST_ROW
        shoe.rows[seconds + seat] = SECOND_ROWS + 11 * first + upcard
    luck = _players_luck(shoe, worth, deal.began, seconds - 1, step, 0)
    for seat in range(deal.hers, deal.seats if seconds <= cut_short else 0):
        luck += _surprise(worth.rows[UPCARD_ROWS + order[deal.began + seat]], upcard, unseen, 0)
    luck += _players_luck(shoe, worth, seconds - 1, seconds + deal.seats, step, 0)

    hole = seconds + deal.seats
    partner = (11 - upcard) * (game.hole_card and (upcard == 1 or upcard == 10))
    if partner and hole < cut_short:
        surprise = (order[hole] == partner) - unseen[partner] / unseen[0]
        for seat in range(deal.hers, deal.seats):
            first, second = order[deal.began + seat], order[seconds + seat]
            gain = 1.5 * end.insured - (first * second != 10 or first + second != 11)
            gain -= worth.opened[upcard, first, second]
            luck += gain * surprise * (1 - (end.gave_up >> seat & 1))
    luck += _players_luck(shoe, worth, hole + game.hole_card, end.dealer_from, step, partner)

    facing, dealer = TOTALS + upcard, after(game, SOFT, upcard)
    if game.hole_card and end.dealer_from <= cut_short and order[hole] != partner:
        size, set_aside = unseen[0], unseen[partner] * (partner > 0)
        unseen[partner] -= set_aside
        unseen[0] -= set_aside
        luck += _dealers_luck(shoe, worth, deal.hers, end.hands, facing, order[hole])
        unseen[partner] += set_aside
        unseen[0] = size
    if game.hole_card:
        facing = dealer = after(game, dealer, order[hole])
        _see(unseen, order[hole], step)
    for at in range(end.dealer_from, min(end.at, cut_short)):
        luck += _dealers_luck(shoe, worth, deal.hers, end.hands, facing, order[at])
        facing = dealer = after(game, dealer, order[at])
        _see(unseen, order[at], step)
    return luck
