"""The player's side: which nodes of a graph a strategy reaches, and what each is worth.

A *layer* is the shoe with that many pair cards gone, besides the hand's own cards; an unsplit hand
is in layer 0. A hand in one layer leaves the same cards as that hand plus a pair card in the layer
below, so the two share one row of the dealer's odds.

With a hole card, every value here is E[net x (the dealer has no natural)]. Only that is linear in
the draws: the player's odds stay the plain ones, and the caller divides once, at the end. Once he
has told the hole card's size, a card of another size counts for nothing in the same way, so the
kernels take it for a natural.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.exact.shoe import Floats
from upcard.kernels import lean_kernel

Small = NDArray[np.int16]
Bytes = NDArray[np.uint8]
Rows = NDArray[np.int32]
Places = NDArray[np.uint32]  # An index with no sign spares a kernel the check for a negative one.
Records = NDArray[Any]
Strategy = NDArray[np.uint8]

STAND_BIT = 1
HIT_BIT = 2
DOUBLE_BIT = 4
SURRENDER_BIT = 8
# `hit` and `double` hold the node that each card makes, or -1 from the first card that busts.
NODE = np.dtype(
    [("hand", np.uint32), ("state", np.uint32), ("hit", np.int32, 10), ("double", np.int32, 10)]
)
MOVE_FIELDS = ("stand", "hit", "double", "surrender")
BY_MOVE = np.dtype([(name, np.float64) for name in MOVE_FIELDS])
# Its shoe lacks the cards of the hand numbered `family`, and so many pair cards.
NEW_ROW = np.dtype([(name, np.uint32) for name in ("row", "family", "pair_cards")])

# Equal values differ by their rounding, which must not be what picks a move.
_TIE = 1e-14
_ACE = np.int64(0)  # Its place in a row of counts. A plain 0 would compile its callee again.


class Nets(NamedTuple):
    """What a hand in each state is paid if it stands, busts by a hit or a double, or surrenders."""

    usual: Records  # Against the dealer's ending whose odds are what the rest leave.
    natural: Records  # 0 where he peeks, so that such a deal counts for nothing.
    changes: Floats  # What each other ending adds to `usual` for a hand that stands.


class Unseen(NamedTuple):
    """The shoe, with the player's cards still in it."""

    counts: Floats
    step: float  # A count falls by this when a card is drawn.
    naturals: Floats  # 1 for each value that would give the dealer a natural.
    no_upcard: bool  # Then one of those makes it only if his other card is an ace.


@lean_kernel
def reach(
    nodes: Records,
    cards: Bytes,
    shoe: Unseen,
    moves: Strategy,
    root: int,
    reached: Places,
    places: Places,
) -> int:
    """Lists the nodes that these moves can make of `root`, and each one's place among them.

    It returns their count, which is also the place of every node that is not reached.
    """
    # Until the last loop, a place is only a mark: 1 for a node that has been found.
    for number in range(len(nodes)):
        places[number] = number == root
    count = 0
    for number in range(root, len(nodes)):
        if not places[number]:
            continue
        reached[count] = number
        count += 1
        node = nodes[number]
        hits = moves[number] & HIT_BIT
        doubles = moves[number] & DOUBLE_BIT
        if hits or doubles:
            for value in range(10):
                if node.hit[value] < 0 and node.double[value] < 0:
                    break
                if shoe.counts[value] > shoe.step * cards[node.hand, value]:
                    if hits:
                        places[node.hit[value]] = 1
                    if doubles:
                        places[node.double[value]] = 1
    for number in range(len(nodes)):
        places[number] = count
    for at in range(count):
        places[reached[at]] = at
    return count


@lean_kernel
def plan(
    nodes: Records,
    after: Small,
    without: Small,
    cards: Bytes,
    shoe: Unseen,
    moves: Strategy,
    reached: Places,
    pair: int,
    first_layer: int,
    known: NDArray[np.bool_],
    rows: Rows,
    new_rows: Records,
) -> int:
    """Fills `rows`, by place and layer, with -1 where the shoe lacks the cards.

    It lists the `NEW_ROW`s, and returns their count. A node that never stands needs no odds.
    """
    step = shoe.step
    in_shoe = shoe.counts[pair]
    count = 0
    for at in range(len(reached)):
        hand = nodes[reached[at]].hand
        stands = moves[reached[at]] & STAND_BIT
        held = cards[hand, pair]
        family = without[hand, pair]
        same = hand  # It leaves the same cards, with `absorbed` of the layer's pair cards in it.
        absorbed = 0
        for offset in range(rows.shape[1]):
            layer = first_layer + offset
            if in_shoe < step * (held + layer):
                rows[at, offset] = -1
                continue
            while absorbed < layer and after[same, pair] >= 0:
                same = np.uint32(after[same, pair])
                absorbed += 1
            row = np.uint32((layer - absorbed) * len(after) + same if step else 0)
            rows[at, offset] = row
            if stands and not known[row]:
                known[row] = True
                new = new_rows[count]
                new.row = row
                new.family = family
                new.pair_cards = held + layer
                count += 1
    return count


class _Left(NamedTuple):
    """The shoe without one hand, in one layer."""

    held: Bytes
    pair: int
    pair_cards_gone: float
    size: float
    naturals: float  # So many of its cards would give the dealer a natural.


@lean_kernel
def _count(value: int | np.int64, shoe: Unseen, left: _Left) -> float:
    count: float = shoe.counts[value] - shoe.step * left.held[value]
    return count - left.pair_cards_gone if value == left.pair else count


@lean_kernel
def _after_a_card(
    following: Rows,
    played: Floats,
    layer: int,
    places: Places,
    shoe: Unseen,
    left: _Left,
    bust_net: float,
    bust_net_against_natural: float,
) -> float:
    total = 0.0
    busts = left.size
    naturals_that_bust = left.naturals
    for value in range(10):
        if following[value] < 0:
            break
        count = _count(value, shoe, left)
        total += count * played[places[np.uint32(following[value])], layer]
        busts -= count
        naturals_that_bust -= count * shoe.naturals[value]
    against_natural = 0.0
    if left.naturals:
        both = busts * left.naturals - shoe.step * naturals_that_bust
        if shoe.no_upcard:
            aces = _count(_ACE, shoe, left)
            aces_that_bust = aces if following[_ACE] < 0 else 0.0
            both = both * aces - shoe.step * aces_that_bust * left.naturals
            both *= 2 / max(left.size - 2 * shoe.step, 1.0)
        against_natural = both / max(left.size - shoe.step, 1.0)
    total += (busts - against_natural) * bust_net + against_natural * bust_net_against_natural
    return total / left.size


@lean_kernel
def evaluate(
    nodes: Records,
    cards: Bytes,
    shoe: Unseen,
    nets: Nets,
    strategy: Strategy,
    moves: Strategy,
    reached: Places,
    places: Places,
    pair: int,
    first_layer: int,
    rows: Rows,
    odds: Floats,
    by_move: Records,
    played: Floats,
) -> None:
    """Fills `played` by place and layer, and `by_move` for the first layer. Other moves get 0."""
    layers = played.shape[1]
    shoe_size = shoe_naturals = 0.0
    for value in range(10):
        shoe_size += shoe.counts[value]
        shoe_naturals += shoe.counts[value] * shoe.naturals[value]
    nowhere = by_move[len(reached)]
    nowhere.stand = nowhere.hit = nowhere.double = nowhere.surrender = 0.0
    for layer in range(layers):
        played[len(reached), layer] = 0.0

    for at in range(len(reached) - 1, -1, -1):
        number = reached[at]
        node = nodes[number]
        valued = moves[number]
        allowed = strategy[number]
        usual = nets.usual[node.state]
        natural = nets.natural[node.state]
        changes = nets.changes[node.state]
        held = cards[node.hand]
        held_cards = 0
        for value in range(10):
            held_cards += held[value]
        held_naturals = 0.0
        if shoe_naturals:
            for value in range(10):
                held_naturals += held[value] * shoe.naturals[value]

        for layer in range(layers):
            row = rows[at, layer]
            stand = hit = double = surrender = best = 0.0
            if row >= 0:
                gone = shoe.step * (first_layer + layer)
                size = shoe_size - shoe.step * held_cards - gone
                naturals = shoe_naturals - shoe.step * held_naturals - gone * shoe.naturals[pair]
                left = _Left(held, pair, gone, size, naturals)
                natural_odds = naturals / size if naturals else 0.0
                if shoe.no_upcard:
                    natural_odds *= 2 * _count(_ACE, shoe, left) / max(size - shoe.step, 1.0)

                if valued & STAND_BIT:
                    stand = usual.stand + natural_odds * (natural.stand - usual.stand)
                    for ending in range(len(changes)):
                        stand += odds[row, ending] * changes[ending]
                if valued & HIT_BIT:
                    hit = _after_a_card(
                        node.hit, played, layer, places, shoe, left, usual.hit, natural.hit
                    )
                if valued & DOUBLE_BIT:
                    double = _after_a_card(
                        node.double, played, layer, places, shoe, left, usual.double, natural.double
                    )
                if valued & SURRENDER_BIT:
                    change = natural.surrender - usual.surrender
                    surrender = usual.surrender + natural_odds * change

                best = stand if allowed & STAND_BIT else -np.inf
                best = hit if allowed & HIT_BIT and hit > best else best
                best = double if allowed & DOUBLE_BIT and double > best else best
                best = surrender if allowed & SURRENDER_BIT and surrender > best else best
            played[at, layer] = best
            if not layer:
                found = by_move[at]
                found.stand, found.hit, found.double = stand, hit, double
                found.surrender = surrender


@lean_kernel
def narrow(strategy: Strategy, twins: Rows, places: Places, values: Records) -> None:
    """Leaves, at each node, only the move that is best at its twin."""
    for number in range(len(twins)):
        twin = twins[number]
        if twin < 0 or places[twin] == len(values) - 1:
            continue
        found = values[places[twin]]
        allowed = strategy[number]
        best = -np.inf
        for bit, value in (
            (STAND_BIT, found.stand),
            (HIT_BIT, found.hit),
            (DOUBLE_BIT, found.double),
            (SURRENDER_BIT, found.surrender),
        ):
            if allowed & bit and value > best + _TIE:
                best = value
                strategy[number] = bit


@lean_kernel
def spread(nodes: Records, cards: Bytes, shoe: Unseen, strategy: Strategy, odds: Floats) -> None:
    """Turns the odds that each node is dealt into the odds of coming to it."""
    for number in range(len(nodes)):
        node = nodes[number]
        if not odds[number] or not strategy[number] & (HIT_BIT | DOUBLE_BIT):
            continue
        size = 0.0
        for value in range(10):
            size += shoe.counts[value] - shoe.step * cards[node.hand, value]
        per_card = odds[number] / size
        for value in range(10):
            share = per_card * (shoe.counts[value] - shoe.step * cards[node.hand, value])
            if strategy[number] & HIT_BIT and node.hit[value] >= 0:
                odds[node.hit[value]] += share
            if strategy[number] & DOUBLE_BIT and node.double[value] >= 0:
                odds[node.double[value]] += share
