"""Side bets as the lab's kernels know them: each is a machine that reads real cards.

A machine reads her first card, her second, the upcard, and then the rest of the dealer's hand.

A bet's luck has two parts, and each has a mean of 0. That of the first four cards is what they make
the bet worth, less the exact mean of that before the deal. That of each later card is what it makes
the bet worth, less the mean of that over the cards that it was drawn from.

Two cards are of one *kind* if neither the rules nor her counts tell them apart. Her stakes go
by the kinds that are left, so the first mean need go by no more, and takes far fewer sums.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel
from upcard.sim.kernels.game import Cards, Counts, Floats, Records
from upcard.sim.kernels.integers import unsigned

FIRST_CARDS = 4  # Her two and the dealer's two.
ANY = 0  # The kind that every card is of. It stands for a card that a bet does not look at.

BET = np.dtype(
    [
        ("start", np.uint32),
        ("first_term", np.uint32),
        ("end_term", np.uint32),
        ("cards_to_foresee", np.int32),  # With fewer left, the first cards' luck is left in.
        ("units", np.int64),  # Her stake, in the largest unit that divides all her side stakes.
        ("plays_out", np.bool_),  # While it is staked, the dealer finishes his hand.
        ("has_own_count", np.bool_),
        ("start_of_count", np.int64),
        ("rounding", np.int64),  # A `Whole`.
    ],
    align=True,
)
# A bet's exact mean is a sum of these: each a weight, times the odds of drawing its kinds.
TERM = np.dtype(
    [
        ("weight", np.float64),
        ("gone", np.float64, FIRST_CARDS),  # So many of each kind have been drawn before it.
        ("kinds", np.uint8, FIRST_CARDS),
    ],
    align=True,
)


class Left(NamedTuple):
    """The cards of a shoe, counted in two ways. It is empty where luck is not measured."""

    cards: Floats
    kinds: Floats


class Side(NamedTuple):
    """The states of all the bets are numbered together."""

    bets: Records  # `BET`.
    stakes: Floats  # In chips, by bet and by the whole count that it goes by.
    # By bet, and then as in `Counting`. They are for a bet with a count of its own.
    tags: Counts
    divisors: Floats
    corrections: Counts
    after: NDArray[np.uint32]  # By state and card.
    first_undecided: int
    worth: Floats  # By state, for a stake of 1. Once the bet is decided, it is the net.
    terms: Records  # `TERM`.
    kinds: Cards  # By card.
    stock: Floats  # By card.


@lean_kernel
def state_after_upcard(
    side: Side, bet: int, cards: Cards, began: int, seats: int, seat: int
) -> int:
    """`cards` are one lane's."""
    state: int = side.bets[bet].start
    for place in (began + seat, began + seat + seats + 1, began + seats):
        state = side.after[state, cards[unsigned(place)]]
    return state


@lean_kernel
def fill(left: Left, side: Side) -> None:
    for kind in range(len(left.kinds)):
        left.kinds[kind] = 0
    for card in range(len(left.cards)):
        left.cards[card] = side.stock[card]
        left.kinds[side.kinds[card]] += side.stock[card]
        left.kinds[ANY] += side.stock[card]


@lean_kernel
def take_out(left: Left, side: Side, cards: Cards) -> None:
    for card in cards:
        left.cards[card] -= 1
        left.kinds[side.kinds[card]] -= 1
    left.kinds[ANY] -= len(cards)


@shared_kernel
def mean_after_first_cards(terms: Records, kinds: Floats, step: float) -> float:
    """A count falls by `step` with each card that is drawn. In an infinite shoe it is 0."""
    total = 0.0
    for at in range(len(terms)):
        term = terms[at]
        ways = term.weight
        for card in range(FIRST_CARDS):
            ways *= kinds[term.kinds[card]] - term.gone[card]
        total += ways
    deals = 1.0
    for card in range(FIRST_CARDS):
        deals *= kinds[ANY] - step * card
    return total / deals


@shared_kernel
def mean_after_card(
    worth: Floats, after: NDArray[np.uint32], left: Left, gone: Cards, step: float
) -> float:
    """`after` is one state's row. The card is any of `left` but those that are `gone`."""
    total = 0.0
    for card in range(len(after)):
        total += left.cards[card] * worth[after[card]]
    for card in gone:
        total -= step * worth[after[card]]
    return float(total / (left.kinds[ANY] - step * len(gone)))
