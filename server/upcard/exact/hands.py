"""Every hand that has not bust, as a multiset of values, and the moves that each may make.

A strategy is an array of move bits, one entry for each hand. Where an entry has several bits,
the best of them is played. So "best play" and "this fixed play" are the same computation.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from upcard_protocol.cards import CHOICE_TOTALS, VALUES, total_of
from upcard_protocol.chart import Chart
from upcard_protocol.moves import DOUBLE, HIT, STAND, Move, Position, legal_moves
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
EMPTY = number_of(())
TWO_CARDS = np.flatnonzero(SIZES == 2)


@lru_cache(maxsize=256)
def _legal(rules: Rules, split: bool, aces: bool) -> dict[tuple[int, bool], list[Move]]:
    """By total, and by whether the hand is two cards: its moves, but for split and surrender."""
    positions = [
        Position(total, 0, two_cards, splits=split, split_aces=aces)
        for total in CHOICE_TOTALS
        for two_cards in (False, True)
    ]
    return {
        (each.total, each.two_cards): [move for move in legal_moves(rules, each) if move in BITS]
        for each in positions
    }


def _strategy(choices: Mapping[tuple[int, bool], Iterable[Move]]) -> Strategy:
    bits = np.full((43, 2), BITS[STAND], dtype=np.uint8)  # soft totals index from the end
    for (total, two_cards), moves in choices.items():
        bits[total, int(two_cards)] = sum(BITS[move] for move in moves)
    strategy: Strategy = bits[TOTALS, (SIZES == 2).astype(np.intp)]
    strategy[SIZES < 2] = BITS[HIT]
    return strategy


@lru_cache(maxsize=256)
def free_play(rules: Rules, split: bool = False, aces: bool = False) -> Strategy:
    return _strategy(_legal(rules, split, aces))


def chart_play(
    chart: Chart, upcard: int, rules: Rules, split: bool = False, aces: bool = False
) -> Strategy:
    legal = _legal(rules, split, aces)
    strategy = _strategy(
        {hand: [chart.move(hand[0], None, upcard, moves)] for hand, moves in legal.items()}
    )
    # A pair's row may say how to play it unsplit, and need not agree with its total's row.
    for pair in VALUES:
        total = total_of((pair, pair))
        move = chart.move(total, pair, upcard, legal[total, True], rules.das)
        strategy[number_of((pair, pair))] = BITS[move]
    return strategy
