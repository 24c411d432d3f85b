from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest

from tests.support.simulating.lanes import shoes_of
from tests.support.talk import FIXED_STRATEGIES, chi_squared, table_settings
from upcard.sim.arrays.lanes import empty_lanes
from upcard.sim.flat import FlatRun
from upcard.sim.kernels.shuffling import shuffle
from upcard.sim.workers import chunks
from upcard_protocol.rules.cards import DECK

STAND = FIXED_STRATEGIES["stand"][0]
STATE = chunks.origin(1)


def dealing(**table):
    return FlatRun(table_settings(**table, hands=1), STAND).table.dealing


def only(*cards):
    return {"decks": 1, "removed_cards": [card for card in DECK if card not in cards]}


def test_every_order_of_a_small_shoe_is_as_likely():
    """Its first four cards come with the shuffle, and the last two one at a time."""
    six = dealing(**only("AS", "6S", "7S", "8S", "9S", "KS"), penetration=1)
    assert (six.ready, six.runs_out) == (4, 6)
    orders = Counter(map(tuple, shoes_of(six, STATE, 20_000).tolist()))
    every_order = list(permutations([1, 6, 7, 8, 9, 10]))
    assert set(orders) == set(every_order)
    assert chi_squared(orders, every_order) < 869  # p = 0.0001, 719 degrees


def test_every_card_is_as_likely_at_every_depth():
    shoes = shoes_of(dealing(decks=1, penetration=1), STATE, 4000)
    assert (np.sort(shoes) == sorted(card.value for card in DECK)).all()
    places = Counter(cell for shoe in shoes.tolist() for cell in enumerate(shoe) if cell[1] < 10)
    assert chi_squared(places, list(product(range(52), range(1, 10)))) < 590  # p = 0.0001, 467


def test_the_cards_of_an_infinite_shoe_owe_nothing_to_each_other():
    three_values = [card for card in DECK if card.value in (4, 5, 9)]
    shoes = shoes_of(dealing(**only(*three_values) | {"decks": 0}), STATE, 2000, depth=40)
    fives = Counter(map(tuple, shoes.reshape(-1, 5).tolist()))
    assert chi_squared(fives, list(product((4, 5, 9), repeat=5))) < 333  # p = 0.0001, 242 degrees


def test_a_shoe_is_the_same_in_any_lane():
    usual = dealing()
    lanes = empty_lanes(usual, 1)
    shuffle(usual, lanes.shoes, lanes.shuffler, np.uint64(STATE), 450, 1)
    among_others = shoes_of(usual, STATE, 451, usual.ready)[-1]
    assert (lanes.shoes.cards[: usual.ready, 0] == among_others).all()


def test_no_pick_is_favoured_where_many_words_are_unfair():
    """Without rejection, two picks from so many cards would be uneven by half.

    Each pair of picks would then come of one word or of two, so their words would repeat more.
    """
    large = dealing(decks=1000, shuffle=True)
    lanes = empty_lanes(large, 400)
    size, pairs = large.size, []
    done = large._replace(shuffled=large.shuffled[:4])
    for first in range(0, 20_000, 400):
        shuffle(done, lanes.shoes, lanes.shuffler, np.uint64(STATE), first, 400)
        picks = lanes.shuffler.picks.reshape(4, -1)[:2, :400].astype(np.int64) + (1 << 15)
        pairs += (picks[0] * (size - 1) + picks[1]).tolist()
    ways = size * (size - 1)
    words = Counter(-(-((pair + 1) << 32) // ways) + (-(pair << 32) // ways) for pair in pairs)
    share_of_two = (1 << 32) / ways - 1
    assert words[2] / len(pairs) == pytest.approx(share_of_two, abs=4 * 0.5 / len(pairs) ** 0.5)


def test_arranged_cards_are_in_their_places_and_nowhere_else():
    shoes = shoes_of(dealing(decks=1, cards="AS XX AH AD XX XX AC"), STATE, 400, depth=52)
    assert (np.nonzero(shoes == 1)[1].reshape(-1, 4) == [0, 2, 3, 6]).all()
    assert len(set(shoes[:, 1])) == 9


def test_the_cut_card_varies_as_it_is_set_to():
    varied = dealing(penetration=0.6, penetration_sigma=0.05, burnt_cards=2)
    lanes = empty_lanes(varied, 400)
    cuts = []
    for first in range(0, 4000, 400):
        shuffle(varied, lanes.shoes, lanes.shuffler, np.uint64(STATE), first, 400)
        cuts += lanes.shoes.cut.tolist()
    deviation = 0.05 * 312
    assert np.mean(cuts) == pytest.approx(0.6 * 312 - 2.5, abs=4 * deviation / 4000**0.5)
    assert np.std(cuts) == pytest.approx(deviation, rel=4 / 8000**0.5)
