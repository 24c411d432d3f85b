"""Counting as people do it, against sums that can be done by hand."""

from fractions import Fraction

import pytest

from tests.support.simulating.counts import for_bets, for_plays
from upcard_protocol.counting.count_choice import CountChoice
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_sets import FAB_4, ILLUSTRIOUS_18
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given, SettingError

SHORT_DECK = (4,) * 9 + (12,)


def chosen(count="hi-lo", **values):
    return CountChoice.read(Given(*pair) for pair in (values | {"count": count}).items()).system()


@pytest.mark.parametrize(
    ("estimate", "unseen", "decks"),
    [
        ("exact", 143, Fraction(11, 4)),
        ("half", 143, 3),
        ("half", 142, Fraction(5, 2)),
        ("half", 5, Fraction(1, 2)),
        ("whole", 130, 3),
        ("whole", 129, 2),
        ("whole", 5, 1),
    ],
)
def test_the_decks_left_are_judged_to_the_nearest_and_never_as_none(estimate, unseen, decks):
    seen = {5: 6, 8: 312 - unseen - 6}
    assert for_plays(chosen(deck_estimate=estimate), seen, 6) == Fraction(6) / decks


@pytest.mark.parametrize(
    ("rounding", "wholes"),
    [("floor", [-2, -1, 0, 1]), ("Truncate", [-1, 0, 0, 1]), ("round", [-1, 0, 1, 2])],
)
def test_each_way_to_make_the_count_whole(rounding, wholes):
    """With two decks left, the counts are -1.5, -0.5, 0.5 and 1.5."""
    count = chosen(rounding=rounding)
    shoes = [{10: 3, 8: 49}, {10: 1, 8: 51}, {5: 1, 8: 51}, {5: 3, 8: 49}]
    assert [for_bets(count, seen, 3) for seen in shoes] == wholes
    exact = [-1.5, -0.5, 0.5, 1.5] if rounding == "floor" else wholes
    assert [for_plays(count, seen, 3) for seen in shoes] == exact


@pytest.mark.parametrize(
    ("written", "start"), [(0, 0), ("+10", 10), ("-4/deck", -24), ("-4 per deck", -24)]
)
def test_a_starting_count_of_her_own(written, start):
    count = chosen("ko", starting_count=written)
    assert for_bets(count, {7: 2}, 6) == start + 2
    whole_shoe = {value: 6 * cards for value, cards in enumerate(SHORT_DECK, 1)}
    assert for_bets(count, whole_shoe, 6, SHORT_DECK) == start + 24


def test_red_7_starts_at_minus_two_a_deck_and_ends_at_0():
    shoe = chosen("Red 7").of_shoe(6)
    assert [shoe.for_bets({7: 3}, {"7D": red}) for red in (0, 2)] == [-12, -10]
    assert shoe.for_bets({**dict.fromkeys(range(1, 10), 24), 10: 96}, {"7D": 6, "7H": 6}) == 0


def test_an_ace_side_count_moves_her_bet_and_not_her_plays():
    count = chosen("hi-opt-2", ace_side_count=2)
    three_aces_rich = {1: 1, 4: 2, 8: 49}
    assert for_plays(count, three_aces_rich, 3) == 4 / 2
    assert for_bets(count, three_aces_rich, 3) == (4 + 2 * 3) / 2
    roughly = chosen("hi-opt-2", ace_side_count=2, deck_estimate="whole")
    assert for_bets(roughly, {1: 6, 8: 35}, 3) == 2 * (6 - 8) / 2


def test_a_short_deck_is_evened_out_by_the_decks_that_she_thinks_are_left():
    """She starts at -4 a deck, divides by her estimate, and adds 4."""
    seen = {5: 20, 10: 5, 8: 60}
    count = for_plays(chosen(deck_estimate="whole"), seen, 6, SHORT_DECK)
    assert count == Fraction(-24 + 15, 4) + 4


def test_thresholds_and_spots():
    assert chosen().thresholds is None
    assert chosen(sit_out_below=-1).thresholds == chosen(enter_at=-1).thresholds == (-1, -1)
    back = chosen(enter_at=2, leave_below=0, two_spots_from=3)
    assert [back.thresholds.is_in(at, False) for at in (1, 2)] == [False, True]
    assert [back.thresholds.is_in(at, True) for at in (-1, 0)] == [False, True]
    assert [back.spots(at) for at in (2, 3)] == [1, 2]


@pytest.mark.parametrize("tags", ["-1,1,1,1,1,1,0,0,0,-1", [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1.0]])
def test_ten_tags_and_a_mapping_of_indices(tags):
    assert chosen(tags, indices=FAB_4) == Count(tags=tags, indices=FAB_4)


@pytest.mark.parametrize("names", ["illustrious-18,fab-4", "Fab 4, Illustrious 18"])
def test_named_indices_add_up(names):
    assert chosen(indices=names).plays_under(Rules(h17=False)).written() == ILLUSTRIOUS_18 | FAB_4


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"count": "mine.toml"}, "count: 'mine.toml' is not one of"),
        ({"count": "1,1,-1"}, "it needs ten"),
        ({"indices": "mine.toml"}, "indices: 'mine.toml' is not one of"),
        ({"leave_below": 0}, "it needs enter_at"),
        ({"enter_at": 0, "leave_below": 1}, "it is above enter_at"),
        ({"enter_at": 1, "sit_out_below": 0}, "it cannot go with enter_at"),
        ({"rounding": "up"}, "not one of floor, truncate, round"),
        ({"deck_estimate": "quarter"}, "not one of exact, half, whole"),
        ({"starting_count": "low"}, "'low' is not a number"),
        ({"count": "", "ace_side_count": 2}, "it needs a count"),
    ],
)
def test_refusals(values, cause):
    with pytest.raises(SettingError, match=cause):
        chosen(**values)
