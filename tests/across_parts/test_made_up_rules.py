"""Rules that no setting has, written on the card: each is valued, or is refused by name."""

import random
from fractions import Fraction
from typing import NamedTuple

import pytest

from tests.support.simulating.engines import assert_engines_agree
from tests.support.talk import arranged, random_game_chart, starting, table_settings
from upcard.exact import Unanswerable, basic_strategy, hand_ev, round_ev, split_ev, switch_ev
from upcard.rule_tables import rule_tables
from upcard_protocol import Move, Rules, SettingError
from upcard_protocol.caches import budget
from upcard_protocol.rules.cards import ACE, TEN
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.states import DealerState, MoveRule, Objection, Outcome, Payout
from upcard_protocol.wire.refusals import Code

CHART = random_game_chart(random.Random(2))
NO = Objection(Code.WRONG_ANSWER, "this table does not allow it")
PUSH = Payout(Outcome.PUSHES, 0)


@pytest.fixture
def write(monkeypatch, no_kept_charts):
    """Puts rules on the card. Each is given the card's usual answer, and then the question."""

    def write(rules):
        for name, rule in rules.items():
            usual = getattr(RuleCard, name)

            def answer(card, *question, rule=rule, usual=usual):
                usual = getattr(usual, "func", usual)
                return rule(usual(card, *question), *question)

            monkeypatch.setattr(RuleCard, name, answer if callable(usual) else property(answer))
        budget.empty()

    yield write
    monkeypatch.undo()
    budget.empty()


def remembering_suits(values, cards=2):
    """A hand keeps its suits while it has so few cards, all of these values."""

    def with_card(after, hand, value, suit=""):
        suits = hand.suits + suit
        matter = len(set(suits)) == 1 or after.same_value
        if matter and hand.cards < len(suits) <= cards and value in values:
            return after._replace(suits=suits)
        for_a_bonus = value not in values and (after.bonus_cards or after.same_value)
        return after if for_a_bonus else after._replace(suits="")

    return {"with_card": with_card, "suited_values": lambda usual: sorted({*usual, *values})}


def paying(pays, when):
    return {"win_pays": lambda usual, hand: pays if when(hand) else usual}


def barring(move, when):
    return {f"against_{move}": lambda usual, position: NO if when(position) else usual}


def allowing(move, when):
    return {f"against_{move}": lambda usual, position: None if when(position) else usual}


def paid(payout, when):
    return {"payout": lambda usual, hand, dealer: payout if when(hand, dealer) else usual}


def losing(when):
    def outcome(usual, hand, dealer):
        is_open = not (hand.natural or hand.surrendered or dealer.natural or dealer.bust)
        return Outcome.LOSES if is_open and when(usual, dealer) else usual

    return {"outcome": outcome}


def keeping_the_bonus(doubled, hand):
    return doubled._replace(bonus_cards=hand.bonus_cards, suits=hand.suits)


def noting_a_first_seven(after, hand, value, *suit):
    return after if hand.cards else after._replace(extra_hand=value == 7)


def taking_22_for_21(after, *question):
    return after._replace(total=21) if after.total == 22 else after


def only_doubling_11(usual, position, move):
    return NO if move in (Move.STAND, Move.HIT) and position.hand.total == 11 else usual


class Dealer(NamedTuple):
    total: int
    one_card: bool
    natural: bool
    cards: int
    noted: int

    points = DealerState.points
    bust = DealerState.bust
    trick = DealerState.trick


def noting(note):
    """The dealer's hand remembers one more number."""

    def with_card(after, dealer, value):
        return Dealer(*after, note(getattr(dealer, "noted", 0), dealer, value))

    return {"dealer_with_card": with_card}


def noted(dealer):
    return getattr(dealer, "noted", 0)


COUNTING_HIS_CARDS = noting(lambda cards, dealer, value: min(cards + 1, 5))
NOTING_A_LOW_UPCARD = noting(lambda low, dealer, value: low if dealer.total else int(value < 5))
ACES_AND_TENS = remembering_suits((ACE, TEN))
SUITED_NATURAL = ACES_AND_TENS | paying(2, lambda hand: hand.natural and hand.suit)
SUITED_21 = ACES_AND_TENS | paying(4, lambda hand: hand.points == 21 and hand.suit)
SUITED_13 = remembering_suits((ACE, 2)) | paying(5, lambda hand: hand.total == -13 and hand.suit)
DOUBLES_BY_UPCARD = barring("doubling", lambda position: position.upcard > 5)
ANY_SURRENDER = allowing("surrendering", lambda position: True)

VALUED = {
    "a suited natural": (SUITED_NATURAL, {}),
    "a suited natural with no hole card": (SUITED_NATURAL, {"rules": "enhc 1decks"}),
    "a suited natural in Switch": (SUITED_NATURAL, {"game": "switch", "decks": 0}),
    "a suited natural in Spanish 21": (SUITED_NATURAL, {"game": "spanish-21"}),
    "a suited 21, split or switched": (SUITED_21, {"rules": "switching rsa 2decks"}),
    "a suited soft 13, which has a choice": (SUITED_13, {"rules": "ls 1decks"}),
    "diamonds that beat his natural": (
        ACES_AND_TENS
        | paid(Payout(Outcome.WINS, 9), lambda hand, _: hand.natural and hand.suit == "D"),
        {"game": "double-exposure"},
    ),
    "a bonus after a double": (
        {"doubled": keeping_the_bonus}
        | paying(20, lambda hand: len(hand.bonus_cards) == 3 and hand.suit),
        {"rules": "678-suited@2:1 redouble"},
    ),
    "doubles only against some upcards": (DOUBLES_BY_UPCARD, {"rules": "dany"}),
    "the same, with the hole card shown": (DOUBLES_BY_UPCARD, {"game": "double-exposure"}),
    "splits only against some upcards": (barring("splitting", lambda at: at.upcard > 6), {}),
    "no hit against a six": (barring("hitting", lambda position: position.upcard == 6), {}),
    "surrender at any time": (ANY_SURRENDER, {"rules": "ls"}),
    "a 21 of four cards": (
        {"cards_counted": lambda usual, *_: 5}
        | paying(2, lambda hand: hand.points == 21 and hand.cards == 4),
        {},
    ),
    "he stops at five cards, and then wins": (
        COUNTING_HIS_CARDS
        | {"dealer_draws": lambda usual, dealer: usual and noted(dealer) < 5}
        | losing(lambda usual, dealer: noted(dealer) == 5),
        {},
    ),
    "a tie loses to a low upcard": (
        NOTING_A_LOW_UPCARD
        | losing(lambda usual, dealer: usual is Outcome.PUSHES and noted(dealer)),
        {"game": "double-exposure", "tieslose": False},
    ),
}
QUICK = ("a suited natural",)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in QUICK else pytest.mark.long) for name in VALUED]
)
def test_the_analyser_agrees_with_the_simulator(write, name):
    rules, values = VALUED[name]
    usual = round_ev(table_settings(**values).rules, strategy=CHART).ev
    write(rules)
    value = assert_engines_agree(CHART, rounds=300_000 if name in QUICK else 2_000_000, **values)
    assert abs(value - usual) > 1e-4


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in VALUED if "switch" not in name.lower()])
def test_from_an_infinite_shoe_the_chart_is_nearly_best_play(write, name):
    """It falls short only where best play sees suits that no row tells apart."""
    rules, values = VALUED[name]
    write(rules)
    game = table_settings(**values).rules.model_copy(update={"decks": 0, "max_splits": 0})
    shortfall = round_ev(game).ev - basic_strategy(game).ev
    assert shortfall > 1e-4 if rules is SUITED_13 else abs(shortfall) < 1e-12


@pytest.mark.long
@pytest.mark.parametrize("decks", [0, 1, 6])
def test_a_suited_natural_adds_half_a_bet_to_a_quarter_of_her_winning_naturals(write, decks):
    rules = Rules(decks=decks, max_splits=0)
    cards, aces, tens, gone = (52 * decks, 4 * decks, 16 * decks, 1) if decks else (52, 4, 16, 0)
    hers = Fraction(2 * aces * tens, cards * (cards - gone))
    his = Fraction(2 * (aces - gone) * (tens - gone), (cards - 2 * gone) * (cards - 3 * gone))
    usual = round_ev(rules).ev
    write(SUITED_NATURAL)
    assert round_ev(rules).ev - usual == pytest.approx(hers * (1 - his) / 8, abs=1e-15)


def test_a_hand_is_valued_with_its_suits(write):
    usual = hand_ev("A,2", 6).moves
    busts = hand_ev("A,2", 6).dealer["bust"]
    write(SUITED_13)
    assert hand_ev("AS,2H", 6).moves == pytest.approx(usual)
    assert hand_ev("A,2", 6).moves == pytest.approx(usual)
    assert hand_ev("2S,AS", 6).moves == pytest.approx(usual | {"stand": usual["stand"] + 4 * busts})


@pytest.mark.long
def test_a_switch_is_valued_with_its_suits(write):
    write(SUITED_NATURAL)
    assert switch_ev("AS,KS", "AH,KD", 9).kept == (2, 1)


@pytest.mark.long
def test_ev_at_a_table_knows_the_suits_of_a_split_hand(write):
    write(SUITED_13)

    def standing(card):
        talk = arranged(f"2S,6D,2H,9C,{card}", decks=0)
        talk.say("1")
        talk.say("split")
        (line,) = starting("ev", talk.say("ev"))
        return float(dict(word.split("=") for word in line.split()[1:])["stand"])

    assert standing("AS") == pytest.approx(hand_ev("2S,AS", 6, "0decks").moves["stand"], abs=1e-8)
    assert standing("AH") == pytest.approx(hand_ev("2S,AH", 6, "0decks").moves["stand"], abs=1e-8)


def test_a_split_hand_surrenders_where_that_is_best(write):
    usual = split_ev(8, TEN, "ls").ev, split_ev(8, 6, "ls").ev
    write(ANY_SURRENDER)
    assert split_ev(8, TEN, "ls").ev > usual[0] + 1e-3
    assert split_ev(8, 6, "ls").ev == pytest.approx(usual[1])


def test_a_split_that_is_not_allowed_has_no_value(write):
    write(barring("splitting", lambda position: position.upcard == ACE))
    assert "split" not in hand_ev("8,8", ACE).moves
    with pytest.raises(Unanswerable, match=NO.cause):
        split_ev(8, ACE)


@pytest.mark.long
def test_the_dealers_odds_add_up_his_endings_of_one_total(write):
    usual = hand_ev("T,8", 2).dealer
    write(
        COUNTING_HIS_CARDS | paid(PUSH, lambda hand, dealer: not hand.bust and noted(dealer) == 4)
    )
    assert hand_ev("T,8", 2).dealer == pytest.approx(usual)


BEYOND_THE_ANALYSER = {
    "paid alike on any total": paid(PUSH, lambda hand, dealer: hand.total == 22),
    "any total, whatever he draws": paid(PUSH, lambda hand, dealer: hand.bust and dealer.bust),
    "a surrender to be paid alike": paid(
        PUSH, lambda hand, dealer: hand.surrendered and dealer.bust
    ),
    "all of his naturals": NOTING_A_LOW_UPCARD
    | paid(PUSH, lambda _, dealer: dealer.natural and noted(dealer)),
    "always hidden": {"told_of": lambda usual, upcard, hole: hole if hole == 5 else usual},
    "in either order": {"with_card": noting_a_first_seven},
    "the usual cards to bust": {"with_card": taking_22_for_21},
    "a switched hand": {"switched": lambda hand, *_: hand._replace(from_split=True)},
    "like its first": {
        "costs_nothing": lambda usual, hand, move: move is Move.SPLIT and not hand.from_split
    },
    "not to depend on suits": ACES_AND_TENS
    | barring("doubling", lambda position: position.hand.suit),
    "only to a hand of two cards": remembering_suits((5, 6, 7), 3)
    | paying(2, lambda hand: len(hand.suits) == 3),
    "neither a surrender": ACES_AND_TENS
    | paid(PUSH, lambda hand, _: hand.surrendered and hand.suit),
    "worth the same": remembering_suits((5, TEN)) | paying(2, lambda hand: hand.suit),
    "does not handle `swap`": {"moves": lambda usual: usual | {"swap": MoveRule(lambda _: NO)}},
}
BEYOND_THE_TABLES = {
    "stand or hit": {"objection": only_doubling_11},
    "only pairs": allowing(
        "splitting", lambda position: position.hand.total == 15 and not position.hand.from_split
    ),
    "until `max_splits`": barring("splitting", lambda position: position.splits > 1),
    "on the hole card": barring("doubling", lambda position: position.hole == 5),
    "peek for every natural": {
        "ruled_out_by_peek": lambda usual, upcard: usual if upcard == ACE else ()
    },
}


@pytest.mark.parametrize("need", BEYOND_THE_ANALYSER)
def test_the_analyser_refuses_what_it_cannot_value(write, need):
    write(BEYOND_THE_ANALYSER[need])
    with pytest.raises(SettingError, match=f"^rules: .*{need}"):
        round_ev("ls switching" if "switch" in need else "ls")


@pytest.mark.parametrize("need", BEYOND_THE_TABLES)
def test_the_tables_refuse_what_they_have_no_place_for(write, need):
    write(BEYOND_THE_TABLES[need])
    with pytest.raises(SettingError, match=f"^rules: the simulator and the analyser need .*{need}"):
        rule_tables(Rules(hole_card="shown" if "hole" in need else "hidden"))


@pytest.mark.parametrize(
    ("question", "setting"), [("win_pays", "decks"), ("against_doubling", "blackjack_pays")]
)
def test_a_table_that_games_share_cannot_depend_on_how_they_differ(
    write, monkeypatch, question, setting
):
    usual = getattr(RuleCard, question)

    def answer(card, about):
        return getattr(card.rules, setting) != 1 and usual(card, about)

    write({})
    monkeypatch.setattr(RuleCard, question, answer)
    with pytest.raises(SettingError, match=f"depend on `{setting}`"):
        rule_tables(Rules())


def test_any_hand_that_is_paid_as_a_natural_gets_the_tables_payout(write, monkeypatch):
    usual = RuleCard.win_pays

    def win_pays(card, hand):
        is_natural = hand.split_aces and hand.points == 21
        return card.rules.blackjack_pays if is_natural else usual(card, hand)

    write({})
    monkeypatch.setattr(RuleCard, "win_pays", win_pays)
    tables = rule_tables(Rules(blackjack_pays="6:5"))
    for hand, numbers in zip(tables.hands.states, tables.payout_numbers, strict=True):
        assert tuple(tables.payouts[number] for number in numbers) == tables.card.payouts(hand)
    assert Payout(Outcome.WINS, Fraction(6, 5)) in tables.payouts


@pytest.mark.long
def test_the_tables_refuse_too_many_states_of_the_dealers_hand(write):
    write(noting(lambda pips, dealer, value: (pips + value**2) % 17))
    with pytest.raises(SettingError, match="dealer's hand"):
        rule_tables(Rules())
