"""The cards' weights, against the value of a chart that makes the mistakes."""

from dataclasses import replace
from functools import cache

import pytest

from upcard import exact, lab
from upcard.basic_chart import basic_chart
from upcard.studies.drills.answering import answer_flash_cards, answer_index_plays
from upcard.studies.drills.questions import FlashCardsQuestion, IndexPlaysQuestion
from upcard_protocol.rules.cards import Card
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.states import Position
from upcard_protocol.settings.model import Given, SettingError

MOVE_OF = {"h": "hit", "s": "stand", "d": "double", "y": "split"}
BLACKJACKS = [game for game in GAMES if game not in ("siete-y-medio", "switch")]


def question(kind=FlashCardsQuestion, **fields):
    return kind.read([Given(*field) for field in fields.items()])


@cache
def asked(**fields):
    return answer_flash_cards(question(**fields))


def with_row(chart, row, cell):
    """In every column of every table."""
    rows = {name: (cell,) * len(each) if name == row else each for name, each in chart.rows.items()}
    tables = {hole: with_row(table, row, cell) for hole, table in chart.by_hole.items()}
    return replace(chart, rows=rows, by_hole=tables)


def given_up(fields, change):
    rules = question(**fields).rules
    chart = basic_chart(rules)
    return exact.round_ev(rules, None, chart).ev - exact.round_ev(rules, None, change(chart)).ev


def lost_on_row(fields, row, cell):
    cards = [card for card in asked(**fields).cards if card.row == row and not card.offer]
    return sum(card.losses[MOVE_OF[cell]] for card in cards)


def check_row(fields, row, cell, within):
    lost = given_up(fields, lambda chart: with_row(chart, row, cell))
    assert lost > 1e-6
    assert lost_on_row(fields, row, cell) == pytest.approx(lost, rel=within)


@pytest.mark.long
@pytest.mark.parametrize(
    "fields",
    [*({"game": game} for game in BLACKJACKS), {"rules": "es"}, {"decks": 1, "rules": "enhc,es10"}],
    ids=str,
)
def test_a_rows_mistakes_in_any_game(fields):
    for row, cell in (("h19", "h"), ("p8", "h")):
        check_row(fields, row, cell, within=0.01)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "row", "cell"),
    [("spanish-21", "b68spades", "s"), ("spanish-21", "h16d1", "s"), ("free-bet", "h17f", "h")],
)
def test_a_mistake_in_a_further_row(game, row, cell):
    check_row({"game": game}, row, cell, within=0.02)


@pytest.mark.long
def test_switching():
    fields = {"game": "switch", "decks": 0}
    check_row(fields, "h17", "h", within=1e-3)
    lost = given_up(
        fields, lambda c: replace(c, switch_values=dict.fromkeys(c.switch_values, (0,) * 10))
    )
    cards = [card for card in asked(**fields).cards if card.offer == "switch"]
    assert sum(card.losses["no"] for card in cards) == pytest.approx(lost, rel=1e-3)


def test_siete_y_medio():
    check_row({"game": "siete-y-medio"}, "6", "h", within=1e-9)


def test_insurance_loses_what_round_ev_says():
    (card,) = (card for card in asked(decks=6).cards if card.offer == "insurance")
    assert (card.right, card.frequency) == ("no", pytest.approx(1 / 13))
    assert card.costs["yes"] == pytest.approx(-exact.round_ev(question(decks=6).rules).insurance)


@pytest.mark.long
@pytest.mark.parametrize("game", BLACKJACKS)
def test_each_example_is_played_as_its_card_says(game):
    rules = question(game=game).rules
    rule, cards = rule_card(rules), asked(game=game).cards
    assert len({card.id for card in cards}) == len(cards)
    for card in cards:
        for deal in card.examples:
            held, his = (
                [Card(name) for name in each if name] for each in (deal.hands[0].cards, deal.dealer)
            )
            assert {*held, *his} <= {*rule.deck}
            if not (deal.after or card.offer):
                upcard, hole = [*(each.value for each in his), 0, 0][:2]
                position = Position(
                    rule.hand_of(*map(rule.face_of, held)), upcard, hole=deal.hole or hole
                )
                assert basic_chart(rules).move_at(position, rule) == card.right
                assert {*rule.legal_moves(position)} == {*card.costs}


@pytest.mark.long
@pytest.mark.parametrize(
    "fields", [{"count": "zen", "decks": 2}, {"count": "ko", "game": "pontoon"}], ids=str
)
def test_keeping_to_the_chart_loses_what_the_plays_gain(fields):
    answer = asked(**fields, shoes=50, best=6, ramp="flat")
    derived = lab.indices(**fields, shoes=50, best=6, ramp="flat", seed=0)
    assert answer.indices == derived["indices"]
    basic = {
        (card.row, card.column): card.right for card in asked(**{**fields, "count": ""}).cards[::-1]
    }
    for play, gain in derived["gains"].items():
        cards = [card for card in answer.cards if card.play == play]
        lost = sum(card.losses[basic[card.row, card.column]] for card in cards)
        assert lost == pytest.approx(gain, rel=0.1), play


def moves(**fields):
    fields = {"count": "hi-lo", "indices": "illustrious-18,fab-4", "rules": "s17,ls"} | fields
    answer = answer_index_plays(question(IndexPlaysQuestion, **fields))
    return [(each.count, each.move) for each in answer.moves]


def test_a_hands_moves_by_the_count():
    assert moves(hand="T,2", upcard=3) == [(None, "hit"), (2, "stand")]
    assert moves(hand="T,5", upcard="T") == [(None, "hit"), (0, "surrender")]
    assert moves(hand="T,5", upcard="T", moves="hit,stand") == [(None, "hit"), (4, "stand")]
    assert moves(hand="8,8", upcard="T") == [(None, "split")]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"moves": "hit,split"}, "moves: .* never let this hand split"),
        ({"moves": "double"}, "moves: every hand may hit or stand"),
        ({"hole": "small"}, "hole: the dealer never tells that"),
        ({"hole": 7}, "hole: the dealer never tells that"),
        ({"ramp": "flat"}, "ramp: it is for derived plays"),
        ({"penetration": "50%"}, "penetration: it is for derived plays"),
    ],
)
def test_what_a_hands_moves_would_ignore(fields, said):
    with pytest.raises(SettingError, match=said):
        moves(hand="T,2", upcard=3, **fields)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"count": "hi-lo", "game": "siete-y-medio"}, "a count is for blackjack"),
        ({"count": "hi-lo", "decks": 0}, "cannot be counted"),
        ({"count": "zen", "indices": "fab-4"}, "not for other tags"),
        ({"count": "hi-lo", "indices": "fab-4", "game": "free-bet"}, "ordinary blackjack"),
        ({"count": "hi-lo", "indices": "plays.toml"}, "is not one of"),
        ({"count": "hi-lo", "indices": "fab-4", "best": 3}, "derived plays"),
        ({"count": "hi-lo", "game": "zappit", "shoes": 300}, "the most is 50"),
        ({"count": "hi-lo", "shoes": 301}, "300"),
        ({"count": "0,1,1,1,1,0,0,0,0,-1,-1,-2,0"}, "go by rank or suit"),
        ({"best": 5}, "needs a count"),
    ],
)
def test_what_cannot_be_drilled(fields, said):
    with pytest.raises(SettingError, match=said):
        question(**fields)
