"""Cover, the usual slips, and how often mistakes come."""

from itertools import pairwise
from math import sqrt

import pytest

from upcard.basic_chart import basic_chart
from upcard_protocol.chart.decision import Decision
from upcard_protocol.counting.real_play import Cover, Mistakes, RealPlay, misplayed
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Position
from upcard_protocol.settings.model import Given, SettingError


@pytest.mark.parametrize(
    ("cover", "raising", "lowering"),
    [
        ("none", [100, 100, 100], [10, 10, 10]),
        ("raise-after-win", [30, 30, 100], [10, 10, 10]),
        ("lower-after-loss", [100, 100, 100], [10, 30, 30]),
        ("at-most-double", [60, 60, 60], [10, 10, 10]),
        ("Raise_After_Win, at-most-double", [30, 30, 60], [10, 10, 10]),
        ("usual", [30, 30, 60], [10, 30, 30]),
    ],
)
def test_her_bet_after_30_is_lost_pushed_or_won(cover, raising, lowering):
    cover = Cover.read(cover)
    assert [cover.bet(100, 30, net) for net in (-15, 0, 45)] == raising
    assert [cover.bet(10, 30, net) for net in (-15, 0, 45)] == lowering
    assert (cover.bet(0, 30, 30), cover.bet(100, 0, 0)) == (0, 100)  # out, and in again
    assert Cover.read(str(cover)) == cover


@pytest.mark.parametrize(
    ("cards", "upcard", "slip"),
    [
        ((6, 5), 6, "hit"),
        ((1, 7), 4, "stand"),
        ((8, 8), 6, "stand"),
        ((4, 4), 6, "hit"),
        ((10, 5), 10, "hit"),
        ((10, 3), 6, "hit"),
        ((10, 3), 9, "stand"),
        ((1, 7), 10, "stand"),
        ((5, 3), 10, "hit"),
        ((10, 7), 10, "stand"),
        ((10, 10), 6, "stand"),
    ],
)
def test_the_usual_slip(cards, upcard, slip):
    rules = Rules.parse("ls")
    card = rule_card(rules)
    decision = Decision.at(Position(card.hand_of(*cards), upcard), card)
    assert misplayed(basic_chart(rules).decide, decision) == slip


def test_mistakes_come_at_their_rates_and_begin_again_with_each_shoe():
    mistakes = Mistakes(RealPlay(counting_mistakes="10%", playing_mistakes="1/20"), seed=1)
    steps, lapses, ends = [], 0, set()
    for _ in range(50):
        mistakes.shuffle()
        off = [mistakes.points_off(seen) for seen in range(201)]
        assert off[0] == 0
        ends.add(off[-1])
        steps += [after - before for before, after in pairwise(off)]
        lapses += sum(map(mistakes.has_lapse, range(200)))
    assert set(steps) == {-1, 0, 1} and len(ends) > 8
    for times in steps.count(1), steps.count(-1), lapses:
        assert times == pytest.approx(500, abs=4 * sqrt(500))


@pytest.mark.parametrize("written", ["2%", "0.02", 0.02, "1/50", " 2 % "])
def test_a_rate_as_people_write_it(written):
    assert RealPlay(playing_mistakes=written).written() == {"playing_mistakes": 0.02}


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("counting_mistakes", "1", "not clearly a rate"),
        ("playing_mistakes", "0.5", "not clearly a rate"),
        ("playing_mistakes", "-1%", "not clearly a rate"),
        ("playing_mistakes", "101%", "not clearly a rate"),
        ("cover", "raise-after-wins", "the nearest is raise-after-win"),
        ("cover", "none,usual", "none cannot go with a rule"),
    ],
)
def test_refusals(name, value, cause):
    with pytest.raises(SettingError, match=f"{name}: .*{cause}"):
        RealPlay.read([Given(name, value)])
