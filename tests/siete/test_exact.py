"""The analyser against the naive twin, and its questions over HTTP."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.twins import naive_siete as naive
from upcard import exact
from upcard_protocol import Move, Rules, SettingError
from upcard_protocol.siete.chart import CHOICE_TOTALS, SieteChart

GAME = {"game": "siete-y-medio"}
SMALL = {"A": 2, "2": 1, "3": 2, "4": 1, "6": 1, "7": 1, "K": 4}
SMALLEST = {"A": 1, "2": 1, "4": 1, "7": 1, "K": 2}  # It has just 15 points.


def counts(shoe):
    return [shoe.get(rank, 0) for rank in "A23456789K"]


def chart(hits):
    return SieteChart.of({t: Move.HIT if hits(t) else Move.STAND for t in CHOICE_TOTALS})


@pytest.mark.parametrize("shoe", [SMALL, SMALLEST, {"7": 3}, {"K": 30}])
@pytest.mark.parametrize(("pays", "stands"), [(2, 5), (Fraction(3, 2), 7.5), (5, 0.5)])
def test_a_round_by_best_play_and_by_a_chart(shoe, pays, stands):
    rules = Rules(**GAME, siete_pays=pays, siete_stands=stands)
    for hits in None, lambda total: total < 7.5, lambda total: total % 1 or total < 3:
        expected = naive.Game(shoe, pays=pays, stands=stands, hits=hits).round()
        found = exact.round_ev(rules, counts(shoe), chart(hits) if hits else "cdz").ev
        assert found == pytest.approx(float(expected), abs=1e-13)


@pytest.mark.parametrize("shoe", [SMALL, SMALLEST])
def test_the_distribution_of_a_round(shoe):
    """Her odds of winning with 7.5 are what it adds to pay that one bet more."""

    def hits(total):
        return total < 5

    plain, usual = (naive.Game(shoe, pays=pays, hits=hits).round() for pays in (1, 2))
    wins = (1 + plain) / 2
    odds = {-1: 1 - wins, 1: wins - (usual - plain), 2: usual - plain}
    found = exact.distribution(Rules(**GAME), counts(shoe), chart(hits))
    assert found.odds == pytest.approx(odds, abs=1e-13)
    assert found.variance == pytest.approx(1 + 3 * odds[2] - usual**2, abs=1e-13)
    basic = exact.basic_strategy(Rules(**GAME), counts(shoe))
    assert exact.distribution(Rules(**GAME), counts(shoe)).ev == pytest.approx(basic.ev, abs=1e-13)


@pytest.mark.parametrize("decks", [0, 1, 2])
@pytest.mark.parametrize("hand", ["5", "3KKK", "2A4K"])
def test_a_hand(decks, hand):
    deck = dict.fromkeys("A234567", 4 * (decks or 1)) | {"K": 12 * (decks or 1)}
    expected = naive.Game(deck, infinite=not decks).moves(hand)
    found = exact.hand_ev(",".join(hand), None, Rules(**GAME, decks=decks))
    assert found.moves == pytest.approx({m: float(ev) for m, ev in expected.items()}, abs=1e-13)
    assert sum(found.dealer.values()) == pytest.approx(1)


@pytest.mark.long
def test_the_effects_of_removal():
    found = exact.removal(Rules(**GAME), counts(SMALL))
    whole = naive.Game(SMALL).round()
    after = [naive.Game(SMALL | {rank: n - 1}).round() for rank, n in SMALL.items()]
    assert list(found.effects) == [1, 2, 3, 4, 6, 7, 10]
    assert list(found.effects.values()) == pytest.approx([float(ev - whole) for ev in after])


@pytest.mark.parametrize("shoe", [None, counts(SMALL), counts({"7": 3})])
def test_no_other_chart_beats_basic_strategy_on_the_close_totals(shoe):
    rules = Rules(**GAME)
    basic = exact.basic_strategy(rules, shoe)
    close = (3.5, 4, 4.5, 5)
    rivals = [
        SieteChart.of(dict(zip(close, moves, strict=True))).over(basic.chart)
        for moves in product((Move.HIT, Move.STAND), repeat=len(close))
    ]
    best = max(exact.round_ev(rules, shoe, rival).ev for rival in rivals)
    assert basic.ev == pytest.approx(best, abs=1e-13)


def test_from_an_infinite_shoe_the_chart_is_best_play():
    rules = Rules(**GAME, decks=0)
    basic = exact.basic_strategy(rules)
    assert (basic.ev, basic.exceptions) == (pytest.approx(exact.round_ev(rules).ev), [])


def test_python_is_refused_a_split():
    with pytest.raises(SettingError, match="is for blackjack"):
        exact.split_ev(4, 6, Rules(**GAME))


def test_a_hand_of_one_card_over_http(server):
    answer = server.http("/hand-ev", GAME | {"hand": "5", "strategy": "cdz"}).json
    assert answer["shoe"] == [4, 4, 4, 4, 4, 4, 4, 0, 0, 12]
    # A 5 can win only if he busts.
    assert answer["stand"] == pytest.approx(2 * answer["dealer"]["bust"] - 1)
    assert answer["best"] == "stand"


@pytest.mark.parametrize("form", ["txt", "csv"])
def test_the_chart_loads_again(server, form):
    answer = server.http("/strategy", GAME).json
    text = server.http("/strategy", GAME | {"format": form}).text
    assert server.http("/round-ev", body=GAME | {"chart": text}).json["ev"] == answer["ev"]
    assert "".join(row["none"] for row in answer["chart"].values()) == "hhhhhhhshsssss"
    refused = server.http("/round-ev", body={"chart": text})
    assert (refused.status, refused.json["field"]) == (422, "chart")


def test_the_chart_as_a_page(server):
    page = server.http("/strategy", GAME | {"format": "html"}).text
    assert "<th>4.5" in page and "A,4: hit, not stand" in page


@pytest.mark.parametrize(
    ("path", "query", "field", "cause"),
    [
        ("/split-ev", {"pair": "4", "upcard": "6"}, "game", "no splits"),
        ("/side-ev", {"bet": "perfect-pairs"}, "game", "side bets"),
        ("/hand-ev", {"hand": "3", "upcard": "6"}, "upcard", "face down"),
        ("/hand-ev", {"hand": "8"}, "hand", "has no 8"),
        ("/hand-ev", {"hand": "7,A"}, "hand", "over 7.5"),
        ("/hand-ev", {"hand": "A,A,A,A,A"}, "shoe", "too few"),
        ("/round-ev", {"shoe": "4,4,4,4,4,4,4,4,4,16"}, "shoe", "has no 8"),
        ("/round-ev", {"shoe": "0,0,0,0,0,0,2,0,0,1"}, "shoe", "too small"),
        ("/round-ev", {"chart": "h16" + " s" * 10}, "chart", "is for blackjack"),
    ],
)
def test_a_refusal(server, path, query, field, cause):
    answer = server.http(path, GAME | query)
    assert (answer.status, answer.json["field"]) == (422, field)
    assert cause in answer.json["detail"]
