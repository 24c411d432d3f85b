"""Hands that the rules have ended, and a dealer's bust that does not pay."""

from itertools import starmap

import pytest

from upcard.exact import hand_ev
from upcard.queries.answering import answer_hand
from upcard.queries.questions import HandQuestion
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given, SettingError


@pytest.mark.parametrize(
    ("hand", "game", "ended"),
    [
        ("2,2,3,3,4", {"game": "pontoon"}, "5 cards are a trick"),
        ("2,2,3,3,4,A", {"rules": "charlie6", "upcard": 9}, "6 cards are a Charlie"),
    ],
)
def test_a_hand_at_its_last_card_says_so_and_a_longer_one_is_refused(hand, game, ended):
    def ask(cards):
        return answer_hand(HandQuestion.read(starmap(Given, {**game, "hand": cards}.items())))

    assert ask(hand).ended.startswith(ended)
    assert not ask(hand[2:]).ended
    with pytest.raises(SettingError, match=f"hand: no hand gets .* as {ended}"):
        ask(f"{hand},2")


def test_cards_may_be_given_in_any_order():
    assert hand_ev("A,T,5", 9, "0decks") == hand_ev("5,T,A", 9, "0decks")


def test_the_22_that_pushes_is_what_push22_costs_a_standing_hand():
    plain, pushed = (hand_ev("T,8", 6, Rules(decks=2, push22=on)) for on in (False, True))
    assert pushed.push_on_22 == pytest.approx(plain.moves["stand"] - pushed.moves["stand"])
    assert pushed.dealer == pytest.approx(plain.dealer)
    assert plain.push_on_22 is None
    assert hand_ev("A,T", 6, Rules(decks=2, push22=True)).push_on_22 is None
