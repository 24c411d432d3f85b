"""The dealer's odds, for many slightly different shoes at once. Nearly all the time goes here.

The odds of a final hand depend only on its multiset: the number of orders in which he would draw
it, times a falling factorial for each value, over one for the shoe. The hands that he stands on
form a prefix tree of those factors. It is walked once for a block of shoes, with the shoes in the
innermost loop, which compiles to vector instructions.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.shoe import Floats
from upcard.kernels import kernel
from upcard_protocol.cards import AFTER, VALUES, total_of
from upcard_protocol.rules import Rules

STANDING_TOTALS = 5  # 17 to 21. A natural is not among them, and a bust is what remains.
_LANES = 128  # shoes in a block: enough to pay for the loop, and few enough to stay in cache

_Drawn = tuple[tuple[int, ...], int]  # his draws, highest first, and the total that they make


class Tree(NamedTuple):
    """`nodes` are in depth-first order. Each multiplies its parent by one of the `factors`."""

    # depth, factor, whether it has children, total - 17, orders (0 if he does not stand here)
    nodes: NDArray[np.uint32]
    factors: NDArray[np.uint32]  # value - 1, and how many of them he has drawn already


def _standing_hands(upcard: int, hole: int, rules: Rules) -> Counter[_Drawn]:
    """In how many orders he draws each multiset that he stands on."""
    standing: Counter[_Drawn] = Counter()
    drawing: Counter[_Drawn] = Counter({((), total_of([upcard, hole] if hole else [upcard])): 1})
    while drawing:
        hands, drawing = drawing, Counter()
        for (drawn, total), orders in hands.items():
            for value in VALUES:
                after = AFTER[total][value]
                if after <= 21 and (drawn or hole or after != -21):
                    pile = drawing if after in rules.dealer_hits else standing
                    pile[tuple(sorted((*drawn, value), reverse=True)), after] += orders
    return standing


@cache
def tree(upcard: int, h17: bool, hole: int = 0) -> Tree:
    """With a `hole` card known, from a total that he draws to."""
    standing = {
        drawn: (abs(total) - 17, orders)
        for (drawn, total), orders in _standing_hands(upcard, hole, Rules(h17=h17)).items()
    }
    factors: dict[tuple[int, int], int] = {}
    parents = {drawn[:end] for drawn in standing for end in range(1, len(drawn))}
    nodes = []
    for path in sorted(parents | standing.keys()):
        factor = factors.setdefault((path[-1] - 1, path.count(path[-1]) - 1), len(factors))
        nodes.append((len(path), factor, path in parents, *standing.get(path, (0, 0))))
    return Tree(np.array(nodes, dtype=np.uint32), np.array(list(factors), dtype=np.uint32))


@kernel
def fill_odds(
    nodes: NDArray[np.uint32],
    factors: NDArray[np.uint32],
    shoes: Floats,
    step: float,
    rows: NDArray[np.int32],
    odds: Floats,
) -> None:
    """Puts the odds of 17 to 21 for `shoes[i]` in `odds[rows[i]]`."""
    deepest = int(nodes[:, 0].max())
    counts = np.zeros((11, _LANES))  # the last row is their sum
    factor = np.empty((len(factors), _LANES))
    per_card = np.empty((deepest, _LANES))
    product = np.empty((deepest, _LANES))  # down to each depth, and over the cards then left
    sums = np.empty((STANDING_TOTALS, _LANES))

    for first in range(0, len(rows), _LANES):
        used = min(_LANES, len(rows) - first)
        # Whole vectors only. A count known at compile time would be unrolled, not vectorised.
        lanes = (used + 15) // 16 * 16
        for lane in range(used):
            size = 0.0
            for value in range(10):
                counts[value, lane] = shoes[first + lane, value]
                size += shoes[first + lane, value]
            counts[10, lane] = size
        for row in range(len(factors)):
            of, gone = factors[row, 0], step * factors[row, 1]
            for lane in range(lanes):
                factor[row, lane] = counts[of, lane] - gone
        for drawn in range(deepest):
            for lane in range(lanes):
                per_card[drawn, lane] = 1.0 / max(counts[10, lane] - step * drawn, 1.0)
        for lane in range(lanes):
            product[0, lane] = per_card[0, lane]
        sums[:] = 0.0

        for node in range(len(nodes)):
            depth, last, total = nodes[node, 0], nodes[node, 1], nodes[node, 3]
            parent, orders = np.uint32(depth - 1), float(nodes[node, 4])
            if orders and nodes[node, 2]:
                for lane in range(lanes):
                    so_far = product[parent, lane] * factor[last, lane]
                    sums[total, lane] += orders * so_far
                    product[depth, lane] = so_far * per_card[depth, lane]
            elif orders:
                for lane in range(lanes):
                    sums[total, lane] += orders * product[parent, lane] * factor[last, lane]
            else:
                for lane in range(lanes):
                    next_card = factor[last, lane] * per_card[depth, lane]
                    product[depth, lane] = product[parent, lane] * next_card

        for lane in range(used):
            for end in range(STANDING_TOTALS):
                odds[rows[first + lane], end] = sums[end, lane]
