"""Every hand that has not bust, as a multiset of values, and the moves that each may make.

A strategy is an array of move bits, one entry for each hand. Where an entry has several bits,
the best of them is played. So "best play" and "this fixed play" are the same computation.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from upcard_protocol.cards import VALUES, total_of
from upcard_protocol.moves import DOUBLE, HIT, STAND, Position, legal_moves
from upcard_protocol.rules import Rules

Strategy = NDArray[np.uint8]

# A move's column among a hand's values, and its bit in a strategy. Ties go to the earlier.
MOVES = (STAND, HIT, DOUBLE)
BITS = {move: 1 << column for column, move in enumerate(MOVES)}
BUST = -1


def _all_hands() -> list[tuple[int, ...]]:
    hands: list[tuple[int, ...]] = [()]
    for value in VALUES:
        for hand in hands:  # which grows, so that a value can repeat
            if sum(hand) + value <= 21:
                hands.append((*hand, value))
    return sorted(hands, key=sum)


# Fewest points first, so a hand comes before every hand that it can become.
HANDS = _all_hands()
_NUMBERS = {hand: number for number, hand in enumerate(HANDS)}


def number_of(values: Iterable[int]) -> int:
    return _NUMBERS.get(tuple(sorted(values)), BUST)


AFTER = np.array(
    [[number_of((*hand, v)) if sum(hand) + v <= 21 else BUST for v in VALUES] for hand in HANDS],
    dtype=np.int16,
)
CARDS = np.array([[hand.count(value) for value in VALUES] for hand in HANDS], dtype=np.uint8)
TOTALS = np.array([total_of(hand) for hand in HANDS], dtype=np.int8)
SIZES = np.array([len(hand) for hand in HANDS], dtype=np.uint8)


@lru_cache(maxsize=256)
def free_play(rules: Rules, split: bool = False, aces: bool = False) -> Strategy:
    """Every move that the rules allow, short of splitting and surrender."""
    strategy = np.full(len(HANDS), BITS[STAND], dtype=np.uint8)
    for total in range(-20, 21):
        for two_cards in (True, False):
            position = Position(total, 0, two_cards, splits=split, split_aces=aces)
            bits = sum(BITS.get(move, 0) for move in legal_moves(rules, position))
            strategy[(total == TOTALS) & ((SIZES == 2) == two_cards)] = bits
    strategy[SIZES < 2] = BITS[HIT]
    return strategy
