import random
from fractions import Fraction
from itertools import product

import pytest

from tests.support.simulating.counts import for_bets, for_plays
from tests.support.talk import (
    FIXED_STRATEGIES,
    random_chart,
    random_count,
    random_rules,
    table_settings,
)
from upcard.rule_tables import rule_tables
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.counts import COUNTS, Count, Ramp
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.counting.index_sets import ILLUSTRIOUS_18
from upcard_protocol.rules.moves import Move
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Position

MANUAL, ANY = FIXED_STRATEGIES["manual"][0], tuple(Move)


def test_two_counts_are_unbalanced_and_ko_ends_every_shoe_at_four():
    assert [name for name in COUNTS if Count(**COUNTS[name]).per_deck] == ["ko", "red-7"]
    ko, whole = Count(**COUNTS["ko"]), {value: 96 if value == 10 else 24 for value in range(1, 11)}
    assert (for_bets(ko, {}, 6), for_bets(ko, whole, 6)) == (-20, 4)


@pytest.mark.parametrize(
    ("name", "seen", "count"),
    [
        ("halves", {9: 1}, -1),
        ("hi-lo", {5: 4, 8: 4, 9: 4, 7: 4, 2: 4, 10: 6}, 4),
        ("hi-lo", dict.fromkeys(range(1, 10), 4) | {10: 16}, 0),
        ("halves", {2: 1}, 0),
        ("halves", {2: 1, 5: 1}, 2),
        ("ace-five", {5: 3, 1: 1, 10: 16}, 2),
    ],
)
def test_the_count_is_floored_and_never_divides_by_zero(name, seen, count):
    assert for_bets(Count(**COUNTS[name]), seen, decks=1) == count


@pytest.mark.parametrize(
    "written", ["-1:0 2:4", "2 : 4, -1 : 0", ["+2:4", "-1:0"], {"2": 4, "-1": 0}]
)
def test_a_ramp_however_it_is_written(written):
    ramp = Ramp.read(written)
    assert [ramp.units(count) for count in range(-2, 4)] == [1, 0, 0, 0, 4, 4]
    assert Ramp.read(str(ramp)) == ramp


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.long
def test_with_no_indices_she_plays_the_chart(seed):
    rng = random.Random(seed)
    chart, rules = random_chart(rng), table_settings(**random_rules(rng)).rules
    tables = rule_tables(rules)
    for state, upcard in product(tables.hands.with_a_choice, range(1, 11)):
        decision = Decision.at(Position(tables.hands.states[state], upcard), tables.card)
        assert IndexPlays().move(chart, 0, decision) is chart.decide(decision)
    indices = random_count(rng).indices
    assert IndexPlays.read(indices.written()) == indices


@pytest.mark.parametrize(
    ("hand", "legal", "at", "below", "above"),
    [
        ((16, None, 10), ANY[:3], 0, "hit", "stand"),
        ((13, None, 2), ANY[:3], -1, "hit", "stand"),
        ((20, 10, 5), ANY[:4], 5, "stand", "split"),
        ((10, 5, 10), ANY[:4], 4, "hit", "double"),
        ((10, None, 10), ANY[:2], 4, "hit", "hit"),
        ((16, 8, 10), ANY[:4], 0, "split", "split"),
        ((-18, None, 6), ANY[:3], 3, "double", "hit"),
        ((15, None, 9), ANY[:3], 7, "hit", "stand"),
        ((11, None, 2), ANY[:3], -9, "hit", "double"),
        ((8, None, 6), ANY[:3], 2, "hit", "double"),
        ((8, None, 6), ANY[:2], 2, "hit", "hit"),
        ((12, 6, 4), ANY[:4], -5, "hit", "split"),
        ((14, 7, 10), ANY[:4], 1, "hit", "stand"),
    ],
)
def test_an_index_decides_either_way(hand, legal, at, below, above):
    hits = {"15 9 hit below": 7, "11 2 hit below": -9, "8v6 H": "<2", "6,6 vs. 4 hit below": -5}
    plays = IndexPlays.read(ILLUSTRIOUS_18 | hits | {"a,7 v 6 Double below": 3, "77 T stand": "1+"})
    assert [plays.move(MANUAL, count, Decision(*hand, legal)) for count in (at - 1, at)] == [
        below,
        above,
    ]


def test_a_fractional_index_is_met_by_the_count_before_it_is_floored():
    count = Count(**COUNTS["hi-lo"], indices={"16 T stand": 1.3}, insure_at="1.3")
    # One point over 40 unseen cards is exactly 1.3, and over 41 it is less.
    at, short = (for_plays(count, {2: 1, 7: 4, 8: 4, 9: nines}, decks=1) for nines in (3, 2))
    assert [count.plays_under(Rules()).insures(now) for now in (short, at)] == [False, True]
    moves = [
        count.plays_under(Rules()).move(MANUAL, now, Decision(16, None, 10, ANY[:2]))
        for now in (short, at)
    ]
    assert moves == ["hit", "stand"]


def test_fractional_units_bet_whole_chips():
    count = Count(**COUNTS["hi-lo"] | {"ramp": "2:2.0,3:6.67"})
    assert [count.bet(at, 15, 1000) for at in (1, 2, 3)] == [15, 30, 100]
    assert str(count.ramp) == "2:2 3:6.67"
    with pytest.raises(ValueError, match="less than the minimum bet"):
        Ramp.read("1:0.5")


SHORT_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 12)


def short_decks(decks):
    return {value: cards * decks for value, cards in enumerate(SHORT_DECK, 1)}


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize("dealt", [0, 1, 3, 5])
def test_short_decks_dealt_whole_leave_a_count_where_whole_decks_do(name, dealt):
    count = Count(**COUNTS[name])
    whole = short_decks(dealt) | {10: 16 * dealt}
    assert for_plays(count, short_decks(dealt), 6, SHORT_DECK) == for_plays(count, whole, 6)


def test_hi_lo_on_short_decks_is_what_a_person_gets_by_starting_four_a_deck_down():
    seen = {2: 20, 5: 15, 8: 4, 10: 9}  # These leave five decks of 48.
    by_hand = Fraction(-4 * 6 + 35 - 9, 5) + 4
    assert for_plays(Count(**COUNTS["hi-lo"]), seen, 6, SHORT_DECK) == by_hand


def test_tags_that_balance_on_the_short_deck_are_divided_as_they_stand():
    count = Count(tags="-1 0 1 1 1 1 0 0 0 -1")
    assert for_plays(count, {3: 20, 5: 15, 8: 4, 10: 9}, 6, SHORT_DECK) == Fraction(26, 5)
