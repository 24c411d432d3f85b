"""The multipliers that turn the values of single hands into the value of a whole split.

With k further pair cards gone, let EVx[k] be the value of drawing to one pair card and never
resplitting, and EVPair[k] the value of playing a pair as it lies. A split is worth the sum of
xh[k] * EVx[k] + ph[k] * EVPair[k]. It rests on one identity: drawing "anything but a pair card" is
drawing anything, less drawing a pair card. So only pair cards are ever taken out of the shoe.

The published recursion is exponential in the number of splits. But every path to k has the same
odds but for its sign, those of k pair cards in a row. So the signed paths are counted once, in
integers and for every shoe, and a multiplier is a count times those odds, rounded once.
"""

from functools import cache, lru_cache
from itertools import zip_longest
from math import prod
from typing import NamedTuple

Counts = tuple[int, ...]  # by k


class Multipliers(NamedTuple):
    xh: list[float]
    ph: list[float]
    expected_hands: float
    magnified: float  # The sum of their sizes, by which they can magnify a rounding error.
    further_cards: float  # The same sum, with each size multiplied by its k.


def _sum(*terms: Counts) -> Counts:
    return tuple(map(sum, zip_longest(*terms, fillvalue=0)))


@cache
def _paths(waiting: int, resplits: int) -> tuple[Counts, Counts]:
    """The counts for EVx and EVPair, with `waiting` hands that still need a second card."""
    if not waiting or not resplits:
        return (waiting,), (0,)

    def of_kind(kind: int, own: Counts) -> Counts:
        resplit = _paths(waiting + 1, resplits - 1)[kind]
        rest = _paths(waiting - 1, resplits)[kind]
        # The rest, after a card that is no pair card: after any card, less after a pair card.
        return _sum(own, (0, *resplit), rest, (0, *(-count for count in rest)))

    return of_kind(0, own=(1,)), of_kind(1, own=(0, -1))


@lru_cache(maxsize=64)  # A round asks the same under most upcards.
def multipliers(splits: int, pair_cards: int, others: int, infinite: bool) -> Multipliers:
    """For a shoe with the pair and the upcard dealt. The lists end where k can go no higher."""
    x_paths, pair_paths = _paths(2, splits - 1)
    length = 2 * splits - 1 if infinite else min(2 * splits - 1, pair_cards + 1)
    step = 0 if infinite else 1

    # The odds of k pair cards in a row are ways[k] / whole, exactly.
    sizes = [max(pair_cards + others - step * k, 1) for k in range(length)]
    whole = prod(sizes)
    ways = [whole]
    for k, size in enumerate(sizes):
        ways.append(ways[-1] // size * (pair_cards - step * k))

    xh = [count * way for count, way in zip(x_paths, ways[:length], strict=False)]
    # A pair played as it lies holds one more pair card than those that are gone.
    ph = [count * way for count, way in zip((*pair_paths[1:], 0), ways[1:], strict=False)]
    by_k = [abs(x) + abs(p) for x, p in zip(xh, ph, strict=True)]
    return Multipliers(
        [x / whole for x in xh],
        [p / whole for p in ph],
        expected_hands=sum(xh + ph) / whole,
        magnified=sum(by_k) / whole,
        further_cards=sum(k * size for k, size in enumerate(by_k)) / whole,
    )
