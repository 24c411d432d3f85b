"""A player who settles each hand by the words alone agrees with the dealer, under any rules."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest

from upcard_protocol import Rules, SettingError
from upcard_protocol.families import family_of
from upcard_protocol.rules.cards import ACE, TEN
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.in_words import rules_in_words
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.rules import HOUSE_RULES

OTHERS = ["charlie5", "charlie6", "trick3:1", "6:5", "5-card-21@3:1", "enhc", "holeshown"]
HANDS = [
    *([TEN, low] for low in (ACE, 6, 7, 8, TEN)),
    [ACE, ACE],
    [TEN, 5, 6],
    [TEN, 5, 5],
    [TEN, 5, 7],
    [2, 3, 4, 5, 4],
    [2, 3, 4, 5, 7],
    [2, 2, 3, 3, 4, 4],
]


def mixes():
    chance = random.Random(1)
    for _ in range(60):
        with suppress(SettingError):
            yield Rules.parse(" ".join(chance.sample([*HOUSE_RULES, *OTHERS], 7)))


def verdict(sentence, card, hand, his):
    """What one sentence makes of a hand, if it fits. One that is not known fails the test."""
    has_bonus = card.bonus(hand) is not None
    if said := re.fullmatch(
        r"Your natural beats any hand but his natural, .* it (\w+)\.", sentence
    ):
        return hand.natural and (said[1] if his.natural else "wins")
    if said := re.fullmatch(r"A hand of (\d) cards, a Charlie, wins(, unless .*)?\.", sentence):
        return hand.cards >= int(said[1]) and not (said[2] and hand.doubles) and "wins"
    if said := re.fullmatch(r"His 22 pushes, so the stake comes back(, but loses .*)?\.", sentence):
        beats = hand.points == 21 or (hand.pair in (TEN, ACE) and not hand.from_split)
        return his.total == 22 and ("wins" if said[1] and beats else "pushes")
    if said := re.match(r"A tie (\w+)", sentence):
        return said[1]
    by_totals = (
        "wins" if his.bust or hand.points > his.points else hand.points < his.points and "loses"
    )
    return {
        "A bust loses, even if he then busts.": hand.bust and "loses",
        "His natural beats any other hand, even a 21.": his.natural and "loses",
        "Your 21 wins.": hand.points == 21 and "wins",
        "Your 21 wins if it earns a bonus.": has_bonus and "wins",
        "His five cards beat your hand, unless they are bust.": his.trick and "loses",
        "Your five cards win.": hand.cards >= 5 and "wins",
        "Your hand wins if he busts or has less, and loses if he has more.": by_totals,
    }[sentence]


def pays(said, hand):
    if hand.natural:
        odds = re.search(r"his natural, and pays (\d+:\d+)", said)
    else:
        odds = hand.cards >= 5 and re.search(r"or (\d+:\d+) with five cards", said)
    return Fraction(odds[1].replace(":", "/")) if odds else 1


def check(rules):
    card = RuleCard(rules)
    _, *sentences = rules_in_words(rules)["Who wins, and what is paid"]
    hands = [card.hand_of(*cards) for cards in HANDS]
    hands.append(card.with_card(card.doubled(card.hand_of(2, 2, 3, 4)), 7))
    hands += (card.with_card(card.split(card.hand_of(each, each))[0], TEN) for each in (ACE, TEN))
    for hand in hands:
        if not card.bonus(hand):
            assert pays(" ".join(sentences), hand) == card.win_pays(hand), (str(rules), hand)
        for his in card.endings:
            said = next(filter(None, (verdict(each, card, hand, his) for each in sentences)))
            assert said == card.outcome(hand, his), (str(rules), hand, his)


@pytest.mark.parametrize("game", [g for g in GAMES if family_of(Rules(game=g)).follows_rule_card])
def test_in_each_built_in_game(game):
    check(Rules(game=game))


@pytest.mark.long
def test_under_any_mix_of_rules():
    every = list(mixes())
    assert len(every) > 25
    for rules in every:
        check(rules)
