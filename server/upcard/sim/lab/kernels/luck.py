"""The luck in a round that has just been played, as `game/luck/meter.py` defines it.

Here a position's worth also follows the shoe, which leaves less luck in. It goes through a round's
cards in the order that she saw them. If the discards go back in, the rest keep their luck.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.game import (
    CARD_COLUMNS,
    NO_CARDS,
    Cards,
    Counts,
    Floats,
    Game,
    Record,
    Records,
)
from upcard.sim.kernels.integers import signed, uint8, unsigned
from upcard.sim.kernels.lane_lists import LaneList
from upcard.sim.kernels.shoes import in_lanes
from upcard.sim.kernels.table import Lanes, hand_at, has_seat
from upcard.sim.lab.kernels.by_value import ByValue, by_value, keep_in, same, total
from upcard.sim.lab.kernels.log import Log
from upcard.sim.lab.kernels.shapes import Sorter, sort_by_shape
from upcard.sim.lab.kernels.surprises import (
    SoFar,
    luck_in,
    naturals,
    odds_among,
    odds_of_any,
    tilted_odds,
    with_luck,
    with_surprise,
    without,
)

CARDS_A_HAND = 2.7  # On average.
_CARDS_A_SEAT = 15  # With this many left for each, a round all but never empties the shoe.
_ONE = unsigned(1)
_NO_PLACE = 1 << 16

LUCK = np.dtype(
    [
        ("own", np.float64),  # Of the round's own result, for a bet of 1.
        ("later", np.float64),  # The chips that its cards add to the rest of the shoe's worth.
    ]
)


class Worth(NamedTuple):
    """`game/luck/worth.py`, as arrays."""

    rows: Floats  # As in `surprises.py`. A deal so far has the row of its number.
    her_rows: Counts  # By the splits made and her state. Add the column.
    his_rows: Counts  # By her finished state. Add his.
    insurance_rows: int  # Add the upcard.
    lean: Floats  # How far a shoe leans, for each value's share of it.
    possible: Floats  # By column: 1 for each value that the hole card may have in play.
    column_of: NDArray[np.uint8]  # By the upcard, and his state with the hole card.
    stock: Floats  # The number of cards, and then that of each value.
    cards: Floats  # By value: a 1 in its place.
    step: float  # A count falls by this with each card. In an infinite shoe it is 0.
    falls: Floats  # By value: what such a card takes off each number of `stock`.
    slopes: Floats  # What a round's worth gains by each value's share of the shoe.
    foresight: Floats  # By count, these chips ride on that gain for each card before the cut.


class Meter(NamedTuple):
    game: Game
    worth: Worth
    burnt: int
    runs_out: int  # The discards go back in at this place.
    # As in `Lanes` and `Takers`.
    cards: Cards
    split_hands: Records
    takers: Records

    unseen: Floats  # By lane, and laid out as `Worth.stock`.
    lucks: Records  # `LUCK`, laid out as `Log.entries`.
    # Room to work in.
    deals: NDArray[np.uint64]  # The number of each player's deal so far, at her first seat.
    sorter: Sorter


class _Seats(NamedTuple):
    lane: int
    first: int  # Hers are from this one to the `end`.
    end: int
    each: int  # A player has so many.
    hands: int  # With those that were split off.
    runs_out: int  # As in `Meter`.


@lean_kernel
def fill_shoe(meter: Meter, lane: int) -> None:
    for value in range(CARD_COLUMNS):
        meter.unseen[lane, value] = meter.worth.stock[value]


@shared_kernel
def measure_luck(meter: Meter, lanes: Lanes, log: Log, rows: Records, playing: LaneList) -> None:
    """A round's cards also change what the rest of the shoe is worth, and that is luck too."""
    worth = meter.worth
    sort_by_shape(meter.sorter, meter.game.columns, lanes.rounds, playing)
    for at in range(len(playing)):
        lane = unsigned(meter.sorter.lanes[at])
        round, row, unseen = lanes.rounds[lane], rows[log.rows[lane]], meter.unseen[lane]
        left = unseen[0]
        shares = by_value(unseen) * same(1 / left)
        lean = total(shares * by_value(worth.lean))
        so_far = _play_over(
            meter, round, row, lane, SoFar(by_value(unseen), left, lean, 0.0, same(0.0))
        )
        keep_in(unseen, so_far.unseen)
        unseen[0] = so_far.left

        to_cut = signed(lanes.shoes.cut[lane]) - round.began
        looks_ahead = to_cut > 1 and left - meter.burnt > _CARDS_A_SEAT * (row.seats + 1)
        gain = total(by_value(worth.slopes) * (odds_of_any(so_far) - shares))
        riding = worth.foresight[row.count] * (to_cut - CARDS_A_HAND * row.seats)
        luck = meter.lucks[log.lengths[lane], lane]
        luck.own = luck_in(so_far)
        luck.later = riding * gain if looks_ahead and round.dealt <= meter.runs_out else 0.0


@lean_kernel
def _play_over(meter: Meter, round: Record, row: Record, lane: int, so_far: SoFar) -> SoFar:
    hands = unsigned(row.seats + round.splits)
    if hands == 1 and round.dealt <= meter.runs_out:
        # Given these as constants, the compiler leaves out the loops and the tests.
        alone = _Seats(lane, unsigned(0), _ONE, _ONE, _ONE, unsigned(_NO_PLACE))
        so_far = _play(meter, round, alone, so_far)
    else:
        first, end = unsigned(row.first_seat), unsigned(row.seats)
        each, last = unsigned(meter.game.hands_dealt), unsigned(meter.runs_out)
        so_far = _play(meter, round, _Seats(lane, first, end, each, hands, last), so_far)
    for place in range(round.settled, round.dealt):
        so_far = _see(meter, so_far, _value(meter, lane, unsigned(place)))
    return so_far


@lean_kernel
def _value(meter: Meter, lane: int, place: int) -> int:
    value: int = meter.game.values[in_lanes(meter.cards)[place, lane]]
    return value


@lean_kernel
def _see(meter: Meter, so_far: SoFar, value: int) -> SoFar:
    return without(so_far, meter.worth.falls, value)


@lean_kernel
def _play(meter: Meter, round: Record, seats: _Seats, so_far: SoFar) -> SoFar:
    game, worth = meter.game, meter.worth
    so_far = _deal(meter, round, seats, so_far)
    place = round.began + seats.end + seats.end + _ONE
    upcard = _value(meter, seats.lane, round.began + seats.end)
    dealer = showing = game.dealer.with_card[NO_CARDS, upcard]
    column = upcard
    hole = _value(meter, seats.lane, place)
    if game.takes_hole_card:
        if place >= seats.runs_out:
            return so_far
        place += _ONE
        dealer = game.dealer.with_card[showing, hole]
        column = worth.column_of[upcard, dealer]
        if game.upcards[upcard].peeks:
            so_far = _peek(meter, round, seats, so_far, upcard, hole, game.dealer.natural[dealer])
        if game.columns[column].hole_shown:
            so_far = _see(meter, so_far, hole)

    for drawn in range(place, unsigned(min(round.dealer_draws, seats.runs_out))):
        value = _value(meter, seats.lane, drawn)
        if drawn >= round.her_draws:
            taker = meter.takers[drawn - round.began, seats.lane]
            row = worth.her_rows[taker.splits, taker.state] + column
            so_far = with_surprise(
                so_far, worth.rows, row, value, _odds_of_her_card(meter, so_far, column)
            )
        so_far = _see(meter, so_far, value)
    if round.dealer_draws > seats.runs_out:
        return so_far

    if game.takes_hole_card and not game.columns[column].hole_shown:
        so_far = _turn_up(meter, round, seats, so_far, upcard, hole, column)
    for drawn in range(unsigned(round.dealer_draws), unsigned(min(round.settled, seats.runs_out))):
        value, odds = _value(meter, seats.lane, drawn), odds_of_any(so_far)
        so_far = _his_card(meter, round, seats, so_far, dealer, value, odds)
        if round.insured and dealer == showing:
            so_far = _insurance(meter, round, seats, so_far, upcard, value)
        so_far = _see(meter, so_far, value)
        dealer = game.dealer.with_card[dealer, value]
    return so_far


@lean_kernel
def _deal(meter: Meter, round: Record, seats: _Seats, so_far: SoFar) -> SoFar:
    """The cards before the hole card."""
    for seat in range(seats.end):
        meter.deals[seat] = 0
        so_far = _deal_to(meter, seats, so_far, round.began + seat, seat, seat + _ONE)
    upcard = round.began + seats.end
    if meter.game.has_upcard:
        so_far = _deal_to(meter, seats, so_far, upcard, unsigned(0), seats.end)
    for seat in range(seats.end):
        so_far = _deal_to(meter, seats, so_far, upcard + _ONE + seat, seat, seat + _ONE)
    return so_far


@lean_kernel
def _deal_to(meter: Meter, seats: _Seats, so_far: SoFar, place: int, seat: int, end: int) -> SoFar:
    """A card that is part of the deal of the players from that seat on, up to `end`."""
    if place >= seats.runs_out:
        return so_far
    value = _value(meter, seats.lane, place)
    seat = max(seat, seats.first)
    while seat < end:
        player = seat & -seats.each  # With two seats each, this clears the lowest bit.
        deal = meter.deals[player]
        so_far = with_surprise(so_far, meter.worth.rows, signed(deal), value, odds_of_any(so_far))
        meter.deals[player] = unsigned(10) * deal + value
        seat += seats.each
    return _see(meter, so_far, value)


@lean_kernel
def _peek(
    meter: Meter, round: Record, seats: _Seats, so_far: SoFar, upcard: int, hole: int, natural: bool
) -> SoFar:
    """For whether he has a natural, and for what he then tells."""
    worth = meter.worth
    for seat in range(seats.first, seats.end):
        row = signed(meter.deals[seat])
        if not meter.game.has_upcard:
            odds = naturals(so_far, worth.cards) / (so_far.left * (so_far.left - worth.step))
            so_far = with_luck(so_far, (worth.rows[row, 1] - worth.rows[row, 0]) * (natural - odds))
        elif seat == seat & -seats.each and not has_seat(round.surrendered_early, seat):
            so_far = with_surprise(so_far, worth.rows, row, hole, odds_of_any(so_far))
    return _insurance(meter, round, seats, so_far, upcard, hole) if round.insured else so_far


@lean_kernel
def _insurance(
    meter: Meter, round: Record, seats: _Seats, so_far: SoFar, upcard: int, second_card: int
) -> SoFar:
    for seat in range(seats.first, seats.end):
        if has_seat(round.insured, seat):
            row = meter.worth.insurance_rows + upcard
            so_far = with_surprise(so_far, meter.worth.rows, row, second_card, odds_of_any(so_far))
    return so_far


@lean_kernel
def _odds_of_her_card(meter: Meter, so_far: SoFar, column: int) -> ByValue:
    worth = meter.worth
    if not meter.game.has_upcard:
        # These are the ways for him to hold no natural, which grow if an ace or a ten is gone.
        ways = (so_far.left - worth.step) * (so_far.left - 2 * worth.step)
        ways -= naturals(so_far, worth.cards)
        return tilted_odds(so_far, worth.cards, ways, 2 * worth.step)
    if worth.step and meter.game.columns[column].hole_narrowed:
        # One unseen card is the hole card, and it is among those that are still possible.
        hole = odds_among(so_far, worth.possible[column])
        return (so_far.unseen - hole) * same(1 / (so_far.left - 1))
    return odds_of_any(so_far)


@lean_kernel
def _turn_up(
    meter: Meter,
    round: Record,
    seats: _Seats,
    so_far: SoFar,
    upcard: int,
    hole: int,
    column: int,
) -> SoFar:
    """His cards that are face down, after play. The peek has counted a natural's luck already."""
    game, worth = meter.game, meter.worth
    showing = game.dealer.with_card[NO_CARDS, upcard]
    is_natural = game.dealer.natural[game.dealer.with_card[showing, hole]]
    if not game.has_upcard:  # His first card is turned up first, and is then as any upcard.
        if not is_natural:
            odds = tilted_odds(so_far, worth.cards, so_far.left - worth.step, -1.0)
            so_far = _his_card(meter, round, seats, so_far, uint8(NO_CARDS), upcard, odds)
        so_far = _see(meter, so_far, upcard)
        column = upcard
    if not is_natural:
        odds = odds_among(so_far, worth.possible[column])
        so_far = _his_card(meter, round, seats, so_far, showing, hole, odds)
    return _see(meter, so_far, hole)


@lean_kernel
def _his_card(
    meter: Meter,
    round: Record,
    seats: _Seats,
    so_far: SoFar,
    dealer: int,
    value: int,
    odds: ByValue,
) -> SoFar:
    """It is a surprise to each of her hands."""
    for at in range(seats.first, seats.hands):
        hand = hand_at(round, meter.split_hands[seats.lane], seats.end, at)
        if hand.seat >= seats.first:
            row = meter.worth.his_rows[hand.state] + dealer
            so_far = with_surprise(so_far, meter.worth.rows, row, value, odds)
    return so_far
