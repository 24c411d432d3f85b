import pickle
import random

import pytest

from tests.support.twins import naive_side_bets as naive
from upcard_protocol import Card, SettingError
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.reading import read_bet
from upcard_protocol.side_bets.settings import PayTables, read_side_bets


def pay_table(bet, written=()):
    return PayTables.read([Given(f"pays_{bet}", written)]).applied_to(bet)


def net(table, cards, natural=False):
    first, second, upcard = map(Card, cards.split())
    return table.judge((first, second), (upcard, Card("KS" if natural else "2S"))).net


@pytest.mark.parametrize(
    ("bet", "cards", "expected"),
    [
        ("21-plus-3", "2H 9H KH", 9),
        ("21-plus-3", "3C AH 2D", 9),
        ("21-plus-3", "KC AH QD", 9),
        ("21-plus-3", "KC AH 2D", -1),
        ("21-plus-3", "7C 7H 7D", 9),
        ("21-plus-3", "TC KH KD", -1),
        ("perfect-pairs", "7C 7C 2D", 25),
        ("perfect-pairs", "7C 7S 2D", 12),
        ("perfect-pairs", "7C 7H 2D", 6),
        ("perfect-pairs", "KC QC KC", -1),
        ("lucky-ladies", "QH QH 2D", 125),
        ("lucky-ladies", "QD QD 2D", 19),
        ("lucky-ladies", "AS 9S 2D", 9),
        ("lucky-ladies", "QH QD 2D", 4),
        ("lucky-ladies", "AS AS 8D", -1),
    ],
)
def test_the_usual_payouts(bet, cards, expected):
    assert net(pay_table(bet), cards) == expected


@pytest.mark.parametrize("bet", naive.PAYS)
def test_every_two_cards_make_the_line_that_the_twin_says(bet):
    table = pay_table(bet, naive.PAYS[bet])
    rng = random.Random(1)
    for first in naive.DECK:
        for second in naive.DECK:
            upcard, hole = rng.choices(naive.DECK, k=2)
            (line,) = table.judge(
                (Card(first), Card(second)), (Card(upcard), Card(hole))
            ).lines or [None]
            assert line == naive.LINE_OF[bet](first, second, upcard, hole)


def test_the_best_line_is_the_one_that_pays_most():
    assert net(pay_table("21-plus-3", "flush:20"), "2H 3H 4H") == 20
    assert net(pay_table("lucky-ladies"), "QH QH AS", natural=True) == 1000
    assert net(pay_table("lucky-ladies", "queens-and-natural:none"), "QH QH AS", True) == 125
    assert net(pay_table("perfect-pairs", "any-pair:none"), "7C 7H 2D") == -1


@pytest.mark.parametrize(
    "written",
    [
        "suited-pair:1000,any-pair:5.5",
        "Suited_Pair: 1,000:1  any-pair = 5.50",
        ["suited-pair:1e3", "any-pair:5.5"],
        {"suited pair": 1000, "any_pair": 5.5},
    ],
)
def test_a_pay_table_has_many_spellings_and_reads_back(written):
    table = PayTables(pays_perfect_pairs=written).pays_perfect_pairs
    assert str(table) == "suited-pair:1000 coloured-pair:12 any-pair:5.5"
    assert (
        PayTables(pays_perfect_pairs=str(table)).pays_perfect_pairs
        == table
        == pickle.loads(pickle.dumps(table))
    )


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("25,12,6", "'25' is not LINE:ODDS, as in suited-pair:25"),
        ("colored-pair:3", "the nearest is coloured-pair"),
        ("any-pair:-1", "any-pair: '-1' is not a number from 0 to 100,000"),
        ("any-pair:1e9", "from 0 to 100,000"),
        ("any-pair:0.0001", "at most 3 decimals"),
        ("any-pair:1 any-pair:2", "twice"),
        ("any-pair:none coloured-pair:none suited-pair:none", "at least one line"),
    ],
)
def test_a_wrong_pay_table_is_refused_with_its_cause(written, cause):
    with pytest.raises(SettingError, match=cause):
        pay_table("perfect-pairs", written)


def test_a_pay_table_pays_no_more_than_a_bets_text_may_say():
    highest = pay_table("match-the-dealer", "match:50000")
    assert read_bet(highest.text) == highest
    with pytest.raises(SettingError, match="together could pay over 100000"):
        pay_table("match-the-dealer", "match:50001")


def test_the_names_of_bets():
    assert read_side_bets("21+3, Lucky_Ladies 21-plus-3") == ("21-plus-3", "lucky-ladies")
    assert read_side_bets("none") == ()
    with pytest.raises(ValueError, match="the nearest is perfect-pairs"):
        read_side_bets("perfect-pair")
