"""The dealer's odds, for many slightly different shoes at once. Nearly all the time goes here.

The odds of a final hand depend only on its multiset: the number of orders in which he would draw
it, times a falling factorial for each value, over one for the shoe. The hands that he stands on
form a prefix tree of those factors. It is walked once for a block of shoes, with the shoes in the
innermost loop, which compiles to vector instructions.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.player import Records
from upcard.exact.shoe import Floats
from upcard.kernels import kernel
from upcard_protocol.cards import VALUES

NO_COLUMN = -1
_LANES = 128  # A block of so many shoes pays for the loop, and still stays in the cache.

# `orders` is 0 where he does not stand, and `column` is then unused.
_NODE = np.dtype(
    [(name, np.uint32) for name in ("depth", "factor", "has_children", "column", "orders")]
)
# `value` is counted from 0, and `drawn` is how many of that value he has drawn already.
_FACTOR = np.dtype([("value", np.uint32), ("drawn", np.uint32)])


class Drawing(NamedTuple):
    """How the dealer draws, by the numbers of his states. It is all that his odds depend on."""

    with_card: tuple[tuple[int, ...], ...]
    draws: tuple[bool, ...]
    column: tuple[int, ...]  # This is where a state's odds are added up, if he stops on it.
    columns: int


class _Drawn(NamedTuple):
    values: tuple[int, ...]  # The highest comes first.
    state: int


class Tree(NamedTuple):
    """`nodes` are in depth-first order. Each multiplies its parent by one of the `factors`."""

    nodes: Records
    factors: Records
    depth: int


def _standing_hands(drawing: Drawing, start: int) -> Counter[_Drawn]:
    """In how many orders he draws each multiset whose odds are wanted."""
    standing: Counter[_Drawn] = Counter()
    unfinished = Counter({_Drawn((), start): 1} if drawing.draws[start] else {})
    while unfinished:
        hands = unfinished
        unfinished = Counter()
        for (drawn, state), orders in hands.items():
            for value in VALUES:
                after = drawing.with_card[state][value]
                if drawing.draws[after] or drawing.column[after] != NO_COLUMN:
                    pile = unfinished if drawing.draws[after] else standing
                    pile[_Drawn(tuple(sorted((*drawn, value), reverse=True)), after)] += orders
    return standing


@lru_cache(maxsize=256)
def tree_from(drawing: Drawing, start: int) -> Tree:
    standing = {
        drawn.values: (drawing.column[drawn.state], orders)
        for drawn, orders in _standing_hands(drawing, start).items()
    }
    factors: dict[tuple[int, int], int] = {}
    parents = {drawn[:end] for drawn in standing for end in range(1, len(drawn))}
    nodes = []
    for path in sorted(parents | standing.keys()):
        factor = factors.setdefault((path[-1] - 1, path.count(path[-1]) - 1), len(factors))
        nodes.append((len(path), factor, path in parents, *standing.get(path, (0, 0))))
    depth = max(map(len, standing), default=0)
    return Tree(np.array(nodes, dtype=_NODE), np.array(list(factors), dtype=_FACTOR), depth)


@kernel
def fill_odds(
    tree: Tree, shoes: Floats, step: float, rows: NDArray[np.int32], odds: Floats
) -> None:
    """Puts the odds of each column for `shoes[i]` in `odds[rows[i]]`."""
    nodes, factors, deepest = tree
    counts = np.zeros((11, _LANES))  # The last row is their sum.
    factor = np.empty((len(factors), _LANES))
    per_card = np.empty((deepest, _LANES))
    product = np.empty((deepest, _LANES))  # It runs down to each depth, over the cards then left.
    sums = np.empty((odds.shape[1], _LANES))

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
            of = factors[row].value
            gone = step * factors[row].drawn
            for lane in range(lanes):
                factor[row, lane] = counts[of, lane] - gone
        for drawn in range(deepest):
            for lane in range(lanes):
                per_card[drawn, lane] = 1.0 / max(counts[10, lane] - step * drawn, 1.0)
        for lane in range(lanes):
            product[0, lane] = per_card[0, lane]
        sums[:] = 0.0

        for node in nodes:
            depth = node.depth
            parent = np.uint32(depth - 1)
            last = node.factor
            column = node.column
            orders = float(node.orders)
            if orders and node.has_children:
                for lane in range(lanes):
                    so_far = product[parent, lane] * factor[last, lane]
                    sums[column, lane] += orders * so_far
                    product[depth, lane] = so_far * per_card[depth, lane]
            elif orders:
                for lane in range(lanes):
                    sums[column, lane] += orders * product[parent, lane] * factor[last, lane]
            else:
                for lane in range(lanes):
                    next_card = factor[last, lane] * per_card[depth, lane]
                    product[depth, lane] = product[parent, lane] * next_card

        for lane in range(used):
            for end in range(odds.shape[1]):
                odds[rows[first + lane], end] = sums[end, lane]
