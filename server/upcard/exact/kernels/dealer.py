"""The dealer's odds, for many slightly different shoes at once. Most of the time goes here.

The odds of a final hand depend only on which values it holds. They are the number of orders in
which he would draw it, times the *ways* to pick those cards from the shoe, over the ways to pick
so many cards at all. Two things are shared, so that few of those products are needed:

- A hand's ways are those of its high cards times those of its aces and twos. A thousand hands
  have about two hundred such *parts*, so the parts are worked out first.
- The shoes come in *families*, which differ only in how many cards of one value are gone. The
  hands are added up once for a family, without that value. Each is made as long as the longest
  with any cards at all, so each shoe weighs only one sum for each number of that value drawn.

Every innermost loop runs over a block of families, and so compiles to vector instructions.
"""

from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.kernels.player import Places, Records
from upcard.exact.shoe import Floats
from upcard.kernels import kernel, lean_kernel
from upcard_protocol.caches import cached
from upcard_protocol.rules.cards import VALUES
from upcard_protocol.steps import give_way

NO_COLUMN = -1
NO_ROW = -1
_LANES = 64  # A block of so many families pays for the loop, and still stays in the cache.
_AT_ONCE = 4  # `_weigh` takes so many terms in each pass over the lanes.
_HIGHEST_LOW_CARD = 2  # Dividing a hand here makes the fewest parts.
_VALUES = len(VALUES)
_NO_CARDS = 0  # The number of the empty part.

# A part is an earlier part and one more card, of whose value the earlier one holds `drawn`.
_PART = np.dtype([(name, np.uint32) for name in ("earlier", "value", "drawn")])
_HAND = np.dtype(
    [
        ("high", np.uint32),
        ("low", np.uint32),
        ("orders", np.float64),
        ("copies", np.uint8, _VALUES),
    ],
    align=True,
)


class Drawing(NamedTuple):
    """How the dealer draws, by the numbers of his states. It is all that his odds depend on."""

    with_card: tuple[tuple[int, ...], ...]
    draws: tuple[bool, ...]
    column: tuple[int, ...]  # Where a state's odds are added up, if he stops on it.
    columns: int


class _Drawn(NamedTuple):
    values: tuple[int, ...]  # The highest comes first.
    state: int


class _Hand(NamedTuple):
    """The fields of a `_HAND`."""

    high: int
    low: int
    orders: int
    copies: list[int]


class Draws(NamedTuple):
    """Every set of cards that he can draw and then stand, whose odds are wanted."""

    parts: Records
    hands: Records  # In order of column, and then of size.
    firsts: Places  # Where the hands of each column and size begin.
    in_order: Places  # By value: the hands' numbers, with each such run in order of its copies.


class Families(NamedTuple):
    """The shoes whose odds are wanted."""

    counts: Floats  # By family and value, with none of `varied` gone.
    varied: int  # The value's place in `counts`.
    rows: NDArray[np.int32]  # Where to put the odds, by family and the cards gone.
    step: float  # A count falls by this when a card is drawn.


def _standing_hands(drawing: Drawing, start: int, ruled_out: tuple[int, ...]) -> Counter[_Drawn]:
    """In how many orders he draws each multiset whose odds are wanted."""
    standing: Counter[_Drawn] = Counter()
    unfinished = Counter({_Drawn((), start): 1} if drawing.draws[start] else {})
    while unfinished:
        hands = unfinished
        unfinished = Counter()
        for (drawn, state), orders in hands.items():
            for value in VALUES:
                if not drawn and value in ruled_out:
                    continue
                after = drawing.with_card[state][value]
                if drawing.draws[after] or drawing.column[after] != NO_COLUMN:
                    pile = unfinished if drawing.draws[after] else standing
                    pile[_Drawn(tuple(sorted((*drawn, value), reverse=True)), after)] += orders
    return standing


class _Parts:
    def __init__(self) -> None:
        self.rows = [(_NO_CARDS, 0, 0)]
        self._numbers: dict[tuple[int, ...], int] = {(): _NO_CARDS}

    def number_of(self, values: tuple[int, ...]) -> int:
        if values not in self._numbers:
            earlier = values[:-1]
            self.rows.append((self.number_of(earlier), values[-1], earlier.count(values[-1])))
            self._numbers[values] = len(self.rows) - 1
        return self._numbers[values]


@cached
def draws_from(drawing: Drawing, start: int, ruled_out: tuple[int, ...] = ()) -> Draws:
    """His first card from `start` has none of the values that are ruled out."""
    give_way()
    parts = _Parts()
    alike: dict[tuple[int, int], list[_Hand]] = {}  # By column and size.
    for (values, state), orders in sorted(_standing_hands(drawing, start, ruled_out).items()):
        high = parts.number_of(tuple(value for value in values if value > _HIGHEST_LOW_CARD))
        low = parts.number_of(tuple(value for value in values if value <= _HIGHEST_LOW_CARD))
        hand = _Hand(high, low, orders, copies=list(map(values.count, VALUES)))
        alike.setdefault((drawing.column[state], len(values)), []).append(hand)

    most_cards = max((size for _, size in alike), default=0)
    hands: list[_Hand] = []
    firsts = np.zeros((drawing.columns, most_cards + 2), dtype=np.uint32)
    for column, size in product(*map(range, firsts.shape)):
        firsts[column, size] = len(hands)
        hands += alike.get((column, size), [])
    records = np.array(hands, dtype=_HAND)
    runs = np.searchsorted(firsts.ravel(), np.arange(len(hands)), side="right")
    in_order = np.array([np.lexsort((copies, runs)) for copies in records["copies"].T], np.uint32)
    return Draws(np.array(parts.rows, dtype=_PART), records, firsts, in_order)


class _Block(NamedTuple):
    """Room to work in. The last index of each array is a lane, which holds one family."""

    counts: Floats  # By value, after the sum of all that are not varied.
    ways: Floats  # By part.
    # By column, and by the varied cards among those drawn: the ways to draw all the others.
    by_copies: Floats
    sums: Floats  # By column, and last the ways to draw any cards at all. Spare until `_weigh`.


@kernel
def fill_odds(draws: Draws, families: Families, odds: Floats) -> None:
    """Puts the odds of each column in each of the families' rows."""
    columns, sizes = draws.firsts.shape
    most_cards = sizes - 2
    width = _whole_vectors(min(_LANES, len(families.rows)))
    block = _Block(
        counts=np.empty((_VALUES + 1, width)),
        ways=np.empty((len(draws.parts), width)),
        by_copies=np.empty((columns, most_cards + _AT_ONCE, width)),
        sums=np.empty((columns + 1, width)),
    )
    for first in range(0, len(families.rows), _LANES):
        rows = families.rows[first : first + _LANES]
        lanes = _whole_vectors(len(rows))
        wanted = _gone_from_any(rows)
        fewest_cards = _fill_counts(families, first, block.counts, lanes)
        _fill_ways(draws.parts, families, block, lanes)
        _clear(block.by_copies)
        for size in range(most_cards + 1):
            for column in range(columns):
                by_copies = block.by_copies[column]
                start, stop = draws.firsts[column, size], draws.firsts[column, size + 1]
                if start > draws.firsts[column, 0]:
                    _add_any_card(by_copies, size, block, families.step, lanes)
                numbers = draws.in_order[families.varied, start:stop]
                _add_hands(by_copies, draws.hands, numbers, families.varied, block.ways, lanes)
            # A shoe that has no more cards than these gets its odds now.
            if size == most_cards or fewest_cards < families.step * (wanted.stop + size):
                for gone in wanted:
                    _weigh(block, size, families, gone, lanes)
                    _put_in_rows(block.sums, rows, gone, odds)


@lean_kernel
def _whole_vectors(lanes: int) -> int:
    """A count known at compile time would be unrolled, not vectorised."""
    return (lanes + 15) // 16 * 16


@lean_kernel
def _gone_from_any(rows: NDArray[np.int32]) -> range:
    """It holds each number of cards gone whose odds are wanted in any of these families."""
    fewest = rows.shape[1]
    most = 0
    for family in range(len(rows)):
        for gone in range(rows.shape[1]):
            if rows[family, gone] != NO_ROW:
                fewest = min(fewest, gone)
                most = max(most, gone)
    return range(fewest, most + 1)


@lean_kernel
def _fill_counts(families: Families, first: int, counts: Floats, lanes: int) -> float:
    """Returns the fewest cards in any family. The last family fills any spare lanes."""
    fewest = np.inf
    for lane in range(lanes):
        family = families.counts[min(first + lane, len(families.counts) - 1)]
        size = 0.0
        for at in range(_VALUES):
            counts[at + 1, lane] = family[at]
            size += family[at]
        counts[0, lane] = size - family[families.varied]
        fewest = size if size < fewest else fewest
    return fewest


@lean_kernel
def _fill_ways(parts: Records, families: Families, block: _Block, lanes: int) -> None:
    ways = block.ways
    for lane in range(lanes):
        ways[_NO_CARDS, lane] = 1.0
    for at in range(1, len(parts)):
        part = np.uint32(at)
        earlier = parts[part].earlier
        value = parts[part].value
        gone = families.step * parts[part].drawn
        if value == families.varied + 1:
            for lane in range(lanes):
                ways[part, lane] = ways[earlier, lane]
        else:
            for lane in range(lanes):
                ways[part, lane] = ways[earlier, lane] * (block.counts[value, lane] - gone)


@lean_kernel
def _clear(by_copies: Floats) -> None:
    for at in range(by_copies.size):
        by_copies.flat[at] = 0.0


@lean_kernel
def _add_any_card(by_copies: Floats, size: int, block: _Block, step: float, lanes: int) -> None:
    """Brings every smaller hand up to this size, so that all hands have the same denominator.

    The card is either one more varied card, or one of the others that the hand has left.
    """
    # Reading the row before, in place of this copy of it, would keep the loop from vectorising.
    with_one_fewer = block.sums[0]
    for lane in range(lanes):
        with_one_fewer[lane] = 0.0
    for copies in range(size + 1):
        drawn = step * (size - 1 - copies)
        for lane in range(lanes):
            ways = by_copies[copies, lane]
            by_copies[copies, lane] = with_one_fewer[lane] + ways * (block.counts[0, lane] - drawn)
            with_one_fewer[lane] = ways


@lean_kernel
def _add_hands(
    by_copies: Floats, hands: Records, numbers: Places, varied: int, ways: Floats, lanes: int
) -> None:
    """Two hands that go into the same sum share a pass over it."""
    at = 0
    while at < len(numbers):
        # The fields are read first, or the compiler must fear that a sum could overwrite them.
        hand = hands[numbers[at]]
        copies, high, low, orders = hand.copies[varied], hand.high, hand.low, hand.orders
        at += 1
        if at < len(numbers) and hands[numbers[at]].copies[varied] == copies:
            hand = hands[numbers[at]]
            next_high, next_low, next_orders = hand.high, hand.low, hand.orders
            at += 1
            for lane in range(lanes):
                by_copies[copies, lane] += (
                    orders * ways[high, lane] * ways[low, lane]
                    + next_orders * ways[next_high, lane] * ways[next_low, lane]
                )
        else:
            for lane in range(lanes):
                by_copies[copies, lane] += orders * ways[high, lane] * ways[low, lane]


@lean_kernel
def _weigh(block: _Block, size: int, families: Families, gone: int, lanes: int) -> None:
    """Fills `block.sums`, for the shoes that lack so many varied cards."""
    step = families.step
    left = families.counts[0, families.varied] - step * gone
    for column in range(len(block.sums)):
        start = 1.0 if column == len(block.by_copies) else 0.0
        for lane in range(lanes):
            block.sums[column, lane] = start
    all_ways = block.sums[len(block.by_copies)]
    for drawn in range(size):
        for lane in range(lanes):
            all_ways[lane] *= block.counts[0, lane] + (left - step * drawn)

    none = 1.0
    for copies in range(0, size + 1, _AT_ONCE):
        one = none * (left - step * copies)
        two = one * (left - step * (copies + 1))
        three = two * (left - step * (copies + 2))
        for column in range(len(block.by_copies)):
            sums = block.sums[column]
            ways = block.by_copies[column, copies:]
            for lane in range(lanes):
                sums[lane] += (none * ways[0, lane] + one * ways[1, lane]) + (
                    two * ways[2, lane] + three * ways[3, lane]
                )
        none = three * (left - step * (copies + 3))


@lean_kernel
def _put_in_rows(sums: Floats, rows: NDArray[np.int32], gone: int, odds: Floats) -> None:
    columns = len(sums) - 1
    for lane in range(len(rows)):
        row = rows[lane, gone]
        all_ways = sums[columns, lane]
        if row != NO_ROW and all_ways > 0:
            for column in range(columns):
                # With one division, an ending that is certain has odds of exactly 1.
                odds[np.uint32(row), column] = sums[column, lane] / all_ways
