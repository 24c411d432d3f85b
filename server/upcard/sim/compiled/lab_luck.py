"""The luck in each step of a round, as `game/luck.py` defines it.

`unseen[0]` is the number of unseen cards, and the rest are their counts by value. A row's entries
are by the value of the next card. Her seats are `first_seat` and those after it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel
from upcard.sim.compiled.round import NO_CARDS, Floats, Game, Phase, Record, Records


class Worth(NamedTuple):
    """`game/worth.py`, as arrays. With the luck left in, they are empty."""

    first: Floats
    upcard: Floats  # These rows are by her state.
    second: Floats  # These rows are by her state and the upcard.
    player: Floats  # These rows are by the resplits left, her state and the upcard.
    dealer: Floats  # These rows are by `finished` for her state, and by his state.
    finished: NDArray[np.uint8]
    peek_gain: Floats  # This is by her state and the upcard.
    insurance_gain: float
    possible: Floats  # By upcard, this is 1 for each value that the hole card may have in play.
    slopes: Floats  # This is what a round's worth gains by each value's share of the shoe.
    foresight: Floats  # By count, these chips ride on that gain for each card before the cut.


@lean_kernel
def weighed(row: Floats, unseen: Floats) -> float:
    """The row's sum over the unseen cards. Two short sums are quicker than one long one."""
    low = high = 0.0
    for value in range(1, 6):
        low += unseen[value] * row[value]
        high += unseen[value + 5] * row[value + 5]
    return low + high


@lean_kernel
def _mean_for_hole_card(row: Floats, unseen: Floats, possible: Floats) -> float:
    low = high = 0.0
    for value in range(1, 6):
        low += unseen[value] * possible[value] * row[value]
        high += unseen[value + 5] * possible[value + 5] * row[value + 5]
    return (low + high) / weighed(possible, unseen)


@lean_kernel
def _surprise(row: Floats, card: int, unseen: Floats) -> float:
    return float(row[card] - weighed(row, unseen) / unseen[0])


@lean_kernel
def _see(unseen: Floats, card: int, step: float) -> None:
    unseen[card] -= step
    unseen[0] -= step


@lean_kernel
def luck_of_card(
    round: Record,
    hands: Records,
    game: Game,
    phase: int,
    card: int,
    worth: Worth,
    unseen: Floats,
    step: float,
    first_seat: int,
) -> float:
    """For a card that the round is about to take. A count falls by `step` when its card is seen."""
    luck = 0.0
    if phase == Phase.HOLE_CARD:
        return luck
    if phase == Phase.UPCARD:
        for seat in range(first_seat, round.seats):
            luck += _surprise(worth.upcard[hands[seat].state], card, unseen)
    elif phase == Phase.DEALER_CARD:
        for at in range(round.hands):
            if hands[at].seat >= first_seat:
                row = worth.dealer[worth.finished[hands[at].state], round.dealer]
                luck += _surprise(row, card, unseen)
    elif round.seat < first_seat:
        pass
    elif phase == Phase.FIRST_CARD:
        luck = _surprise(worth.first, card, unseen)
    elif phase == Phase.SECOND_CARD:
        luck = _surprise(worth.second[hands[round.seat].state, round.upcard], card, unseen)
    else:
        resplits = np.uint64(min(game.max_splits - round.splits, len(worth.player) - 1))
        row = worth.player[resplits, hands[round.playing].state, round.upcard]
        if step and game.upcards[round.upcard].peeks:
            # One unseen card is the hole card, and it is among those that the peek left possible.
            hole = _mean_for_hole_card(row, unseen, worth.possible[round.upcard])
            luck = row[card] - (weighed(row, unseen) - hole) / (unseen[0] - 1)
        else:
            luck = _surprise(row, card, unseen)
    _see(unseen, card, step)
    return luck


@lean_kernel
def luck_of_hole_card(
    round: Record,
    hands: Records,
    game: Game,
    phase: int,
    hole: int,
    worth: Worth,
    unseen: Floats,
    step: float,
    first_seat: int,
) -> float:
    """For the peek at it, or for its being shown."""
    luck = 0.0
    possible = worth.possible[round.upcard]
    natural = game.dealer[round.dealer].natural
    if phase == Phase.PEEK:
        surprise = natural - (1 - weighed(possible, unseen) / unseen[0])
        for seat in range(first_seat, round.seats):
            gain = worth.peek_gain[hands[seat].state, round.upcard]
            luck += (gain + worth.insurance_gain * hands[seat].insured) * surprise
        return luck
    if not natural:  # The peek has counted a natural's luck already.
        showing = game.dealer[NO_CARDS].with_card[round.upcard]
        for at in range(round.hands):
            if hands[at].seat >= first_seat:
                row = worth.dealer[worth.finished[hands[at].state], showing]
                if game.upcards[round.upcard].peeks:
                    luck += row[hole] - _mean_for_hole_card(row, unseen, possible)
                else:
                    luck += _surprise(row, hole, unseen)
    _see(unseen, hole, step)
    return luck
