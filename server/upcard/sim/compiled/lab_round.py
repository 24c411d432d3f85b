"""One round for one to seven seats, by the chart and the count."""

import numpy as np

from upcard.kernels import lean_kernel
from upcard.sim.compiled.chance import Noise
from upcard.sim.compiled.lab_shoe import count_at, deal_ahead, draw
from upcard.sim.compiled.lab_tables import (
    BLACKJACK,
    BUST,
    BUSTED,
    BY_COUNT,
    DEALT,
    DOUBLE_ROWS,
    DOUBLES,
    DRAWN_TO,
    HIT_ROWS,
    HITS,
    NATURAL,
    READY,
    RESPLITTABLE,
    RESPLITTABLE_ACES,
    SOFT,
    SPLIT_ROWS,
    SPLITS_PAIR,
    SURRENDERED,
    SURRENDERS,
    TOTALS,
    Counting,
    Counts,
    Deal,
    Dealing,
    End,
    Game,
    Shoe,
    U,
)

_PUSHES, _BUSTS, _ALL_BUST, _DEALER_BUSTS, _NATURALS, _DEALER_NATURALS = 1, 3, 4, 5, 6, 7


@lean_kernel
def after(game: Game, total: int, card: int) -> int:
    return int(game.after[U(16 * total + card)])


@lean_kernel
def move_at(game: Game, counting: Counting, shoe: Shoe, cell: int, at: int, hole: int) -> int:
    move = int(game.moves[U(cell)])
    if move < BY_COUNT:
        return move
    return move_by_count(game, move, count_at(shoe, counting, at, hole))


@lean_kernel
def move_by_count(game: Game, move: int, count: float) -> int:
    row = U(move - BY_COUNT)
    passed = 0
    for point in range(game.turning_points.shape[1]):
        passed += count >= game.turning_points[row, point]
    return int(game.by_count[row, U(passed)])


@lean_kernel
def cell_of(counts: bool, kind: int, upcard: int, total: int, pair: bool) -> int:
    """A place in `Game.moves`."""
    return (((counts * 6 + kind) * 2 + pair) * 11 + upcard) * TOTALS + total


@lean_kernel
def _end_hand(shoe: Shoe, hand: int, total: int, stake: int, seat: int) -> int:
    row = U(hand)
    shoe.hands[row, 0], shoe.hands[row, 1], shoe.hands[row, 2] = total, stake, seat
    return hand + 1


@lean_kernel
def play_round(
    game: Game, counting: Counting, dealing: Dealing, shoe: Shoe, noise: Noise, deal: Deal
) -> End:
    order, began, seats = shoe.order, deal.began, deal.seats
    seconds = began + seats + 1
    at = seconds + seats + game.hole_card
    while shoe.marks[READY] < at:
        deal_ahead(shoe, noise, dealing, counting, at - shoe.marks[READY])
    upcard, hole = int(order[U(seconds - 1)]), at - 1 if game.hole_card else -1
    dealer = after(game, SOFT, upcard)
    if game.hole_card:
        dealer = after(game, dealer, order[U(hole)])
    insured = False
    if upcard == 1 and game.hole_card:
        by_count = deal.counts and count_at(shoe, counting, at, hole) >= counting.insures_from
        insured = game.always_insures or by_count

    hands = gave_up = 0
    if game.early_surrender[upcard]:
        for seat in range(seats):
            first, second = order[began + seat], order[seconds + seat]
            total, counts = (
                after(game, after(game, SOFT, first), second),
                deal.counts and seat >= deal.hers,
            )
            cell = cell_of(counts, DEALT, upcard, total, first == second)
            gave_up |= (move_at(game, counting, shoe, cell, at, hole) == SURRENDERS) << seat

    contested = waiting = False
    for seat in range(seats):
        first, second = int(order[U(began + seat)]), int(order[U(seconds + seat)])
        total = after(game, after(game, SOFT, first), second)
        if total == NATURAL or dealer == NATURAL or gave_up >> seat & 1:
            ending = BLACKJACK if total == NATURAL else SURRENDERED if gave_up >> seat & 1 else 16
            hands, waiting = _end_hand(shoe, hands, ending, 1, seat), waiting or total == NATURAL
            continue
        hers = seat >= deal.hers
        kind, pair, splits, unplayed = DEALT, first == second, 0, 1
        while unplayed:
            cell = cell_of(deal.counts and hers, kind, upcard, total, pair)
            move = move_at(game, counting, shoe, cell, at, hole)
            if HITS <= move <= DOUBLES:
                offset = HIT_ROWS if move == HITS else DOUBLE_ROWS
                shoe.rows[U(at)] = (offset + upcard * TOTALS + total) * hers
                card = draw(shoe, noise, dealing, counting, at)
                at, total = at + 1, after(game, total, card)
                kind, pair = DRAWN_TO, False
                if move == HITS:
                    continue
            if move == SPLITS_PAIR:
                splits, unplayed = splits + 1, unplayed + 1
            else:
                ending = (
                    min(max(abs(total - SOFT), 16), BUSTED) if move != SURRENDERS else SURRENDERED
                )
                hands = _end_hand(shoe, hands, ending, 1 + (move == DOUBLES), seat)
                contested |= move != SURRENDERS and (total < BUST or game.draws_after_bust)
                unplayed -= 1
            if unplayed:
                resplits = min(game.max_splits - splits, 2)
                shoe.rows[at] = (SPLIT_ROWS + (resplits * 11 + first) * 11 + upcard) * hers
                card = draw(shoe, noise, dealing, counting, at)
                at, total, pair = (
                    at + 1,
                    after(game, after(game, SOFT, first), card),
                    card == first,
                )
                kind = (RESPLITTABLE_ACES if first == 1 else RESPLITTABLE) + (not resplits)

    dealer_from, natural = at, dealer == NATURAL
    if not game.hole_card and (contested or (waiting and (upcard == 1 or upcard == 10))):
        dealer, at = after(game, dealer, draw(shoe, noise, dealing, counting, at)), at + 1
        natural = dealer == NATURAL
    while contested and game.lowest_hit <= dealer <= SOFT + 16:
        card = draw(shoe, noise, dealing, counting, at)
        dealer, at = after(game, dealer, card), at + 1
    return End(at, dealer_from, hands, abs(dealer - SOFT), natural, insured, gave_up)


@lean_kernel
def settle(shoe: Shoe, deal: Deal, end: End, pays: float, tally: Counts) -> tuple[float, int]:
    """Her net and her stakes; and each seat's net, in `shoe.nets`. Only her bets are tallied."""
    dealer = 22 if end.natural else 0 if end.dealer > 21 else end.dealer
    net, waged, busts, held = 0.0, 0, 0, 0
    shoe.nets[0] = shoe.nets[1] = 0.0
    for hand in range(end.hands):
        total, stake, seat = int(shoe.hands[hand, 0]), int(shoe.hands[hand, 1]), shoe.hands[hand, 2]
        result = np.sign((total if total < BUSTED else -1) - dealer)
        won = float(result * stake)
        if total < 16:
            result = -1 if total == SURRENDERED else 1 - end.natural
            won = -0.5 if total == SURRENDERED else result * pays
        shoe.nets[seat] += won
        if seat >= deal.hers:
            net, waged, held, busts = net + won, waged + stake, held + 1, busts + (total == BUSTED)
            tally[_PUSHES + result] += deal.counts
            tally[_NATURALS] += deal.counts & (total == BLACKJACK)
    if end.insured:
        for seat in range(deal.hers, deal.seats):
            net += (1.0 if end.natural else -0.5) * (1 - (end.gave_up >> seat & 1))
    if deal.counts:
        tally[_BUSTS] += busts
        tally[_ALL_BUST] += busts == held
        tally[_DEALER_BUSTS] += end.dealer > 21
        tally[_DEALER_NATURALS] += end.natural
    return net, waged
