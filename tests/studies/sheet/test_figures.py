"""A sheet's figures, against the other commands and against sums that share no code with them."""

from fractions import Fraction
from math import fsum

import pytest

from tests.support.sheets import agrees, figures_in, sheet_of
from upcard import exact, lab
from upcard.queries.sheet_answer import Absent, Figure
from upcard.studies.sheet.edges import gain_from_insuring
from upcard_protocol import Rules
from upcard_protocol.families import game_of
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import RULE_NAMES

QUICK = {"decks": 1, "max_splits": 1}
long = pytest.mark.long


@pytest.mark.long
def test_the_edges_are_those_of_the_other_questions():
    sheet, rules = sheet_of(**QUICK), Rules(**QUICK)
    found = exact.distribution(rules)
    assert sheet.edges.house_edge == Figure.exact(-exact.basic_strategy(rules).ev)
    assert sheet.edges.best_play == Figure.exact(-exact.round_ev(rules).ev)
    assert agrees(sheet.nets.element_of_risk, -found.ev / found.stake)
    assert sheet.nets.variance == Figure.exact(found.variance)
    assert {each.net: each.odds.value for each in sheet.nets.distribution} == found.odds
    assert sheet.nets.pushes == Figure.exact(found.odds[0])
    assert agrees(sheet.nets.wins, 1 - found.odds[0] - sheet.nets.loses.value)
    assert agrees(sheet.edges.insurance, 1 - 3 * 16 / 51)
    by_name = dict(zip("A23456789T", exact.removal(rules).effects.values(), strict=True))
    assert all(agrees(each, by_name[name]) for name, each in sheet.removal.effects.items())


def test_the_dealers_endings_are_those_of_a_plain_recursion():
    def busts(cards, left):
        total = sum(cards)
        is_soft = 1 in cards and total <= 11
        if total + 10 * is_soft >= 17 + is_soft:
            return Fraction(total > 21)
        return sum(
            Fraction(left.count(value), len(left)) * busts([*cards, value], without(left, value))
            for value in set(left)
        )

    def without(cards, value):
        at = cards.index(value)
        return cards[:at] + cards[at + 1 :]

    deck = [min(rank, 10) for rank in range(1, 14)] * 4
    endings = sheet_of(**QUICK).dealer
    for upcard in 6, 9:
        expected = busts([upcard], without(deck, upcard))
        assert agrees(endings.by_upcard[str(upcard)]["bust"], expected)
    assert agrees(endings.by_upcard["A"]["natural"], 16 / 51)
    assert agrees(endings.overall["natural"], 2 * 4 * 16 / (52 * 51))


def test_a_rule_is_worth_what_round_ev_says_without_it():
    rules = Rules(**QUICK)
    worths = {(each.rule, each.changed_to): each for each in sheet_of(**QUICK).rule_worths.rules}
    assert worths.keys() == {
        *(("decks", "6"), ("max_splits", "3"), ("max_splits", "0"), ("h17", "no"), ("das", "no")),
        *(("blackjack_pays", "6:5"), ("blackjack_pays", "1:1"), ("double", "no")),
    }
    assert Rules.parse(worths["das", "no"].rules) == rules.changed(das=False)
    for each in filter(lambda each: each.rules, worths.values()):
        assert agrees(each.worth, exact.round_ev(rules).ev - exact.round_ev(each.rules).ev)
    # Half a bet on each natural that he does not tie.
    untied = 2 * 4 * 16 / (52 * 51) * (1 - 2 * 3 * 15 / (50 * 49))
    assert agrees(worths["blackjack_pays", "1:1"].worth, untied / 2)


def test_barring_doubles_is_the_best_chart_without_them():
    """In an infinite shoe best play is a chart. Pair rows aside, its hands hit or stand."""
    sheet = sheet_of(decks=0, max_splits=0)
    (barred,) = (each for each in sheet.rule_worths.rules if each.rule == "double")
    rules = Rules(decks=0, max_splits=0)
    total = 0
    odds = {value: (4 if value == 10 else 1) / 13 for value in range(1, 11)}
    for upcard, first, second in ((u, f, s) for u in odds for f in odds for s in odds if f <= s):
        moves = exact.hand_ev([first, second], upcard, rules).moves
        gain = max(moves.values()) - max(moves.get("hit", -1), moves["stand"])
        goes_on = 1 - {1: odds[10], 10: odds[1]}.get(upcard, 0)
        total += (
            odds[upcard] * odds[first] * odds[second] * (2 - (first == second)) * goes_on * gain
        )
    assert agrees(barred.worth, total)


def test_an_infinite_shoe_says_what_it_lacks():
    sheet = sheet_of(decks=0, max_splits=0)
    assert "cannot be counted" in sheet.removal.reason == sheet.counting.reason
    assert "no cut card" in sheet.cut_card.reason and "none" in sheet.side_bets.reason
    assert {each.method for each in figures_in(sheet)} == {"exact"}


def test_insurance_that_favours_her_is_counted_in_its_worth():
    rules = Rules(decks=0, insurance_pays="5:2")
    gain = 1 / 13 * 1 / 2 * (4 / 13 * 2.5 - 9 / 13)
    assert gain_from_insuring(rules, exact.round_ev(rules)) == pytest.approx(gain)
    sheet = sheet_of(decks=0, max_splits=0, insurance_pays="5:2")
    (worth,) = (each.worth for each in sheet.rule_worths.rules if each.rule == "insurance_pays")
    assert agrees(worth, gain)
    assert agrees(sheet.edges.always_insuring, sheet.edges.house_edge.value - gain)


@long
def test_a_seed_gives_one_sheet_on_any_threads():
    game = {"decks": 1, "max_splits": 0, "side": "over-13"}
    first, same, other = (
        sheet_of(**game, **more) for more in ({"workers": 1}, {"workers": 3}, {"seed": 1})
    )
    assert first == same
    assert first.counting != other.counting and first.side_bets != other.side_bets


@long
def test_simulated_nets_agree_with_the_exact_moments_and_with_simulate():
    nets = sheet_of(hands=2e6).nets
    assert nets.variance.method == "exact" and nets.wins.method == "simulated"
    error = nets.deviation.value / 2e6**0.5
    mean = fsum(each.net * each.odds.value for each in nets.distribution)
    assert agrees(nets.mean, mean, error)
    played = lab.simulate(hands=2e6, shuffle=True, seed=5)["distribution"]
    (pushes,) = (row["frequency"] for row in played if row["net"] == 0)
    assert agrees(nets.pushes, pushes, (pushes * (1 - pushes) / 2e6) ** 0.5)


@long
def test_the_edge_to_the_cut_card_is_the_published_one():
    assert agrees(sheet_of(hands=2e6).cut_card.house_edge, 0.00641, 0.00001)


@long
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_whole_sheet(game):
    """An infinite shoe and no splits keep it quick."""
    rules = Rules(game=game, decks=0, max_splits=0)
    sheet = sheet_of(game=game, decks=0, max_splits=0)
    assert sheet.title == sheet.game_name == game_of(rules)
    absent = {name for name, part in sheet if isinstance(part, Absent)}
    assert absent == {"cut_card", "removal", "counting", "side_bets"}
    assert all((each.method == "exact") == (each.margin is None) for each in figures_in(sheet))
    for row in sheet.dealer.by_upcard.values():
        assert fsum(each.value for each in row.values()) == pytest.approx(1)
    nets = sheet.nets
    mean = fsum(each.net * each.odds.value for each in nets.distribution)
    assert agrees(nets.mean, mean, nets.deviation.value / 1e5**0.5 if nets.wins.margin else 0)
    worths = sheet.rule_worths.rules
    assert [each.rule for each in worths if isinstance(each.worth, Absent)] == []
    if not rules.siete:
        unusual = {name for name in RULE_NAMES if getattr(rules, name) != getattr(Rules(), name)}
        assert unusual <= {each.rule for each in worths}


@long
def test_a_22_that_pushes_has_its_own_column():
    assert "bust on 22" in sheet_of(game="free-bet", decks=0, max_splits=0).dealer.overall
    assert "bust on 22" not in sheet_of(game="blackjack", decks=0, max_splits=0).dealer.overall


def test_a_side_bet_has_its_lines_by_the_pays_in_force():
    settings = {"side_bets": "perfect-pairs", "pays_perfect_pairs": "suited-pair:30"}
    (bet,) = sheet_of(decks=0, max_splits=0, **settings).side_bets
    odds = {each.line: each.odds.value for each in bet.values.lines}
    expected = {"suited-pair": 1, "coloured-pair": 1, "any-pair": 2, None: 48}
    assert odds == pytest.approx({line: cards / 52 for line, cards in expected.items()})
    assert agrees(bet.values.hit_frequency, 4 / 52)
    assert agrees(bet.values.house_edge, (48 - 30 - 12 - 2 * 6) / 52)
    assert "suited-pair pays 30 to 1" in " ".join(bet.rules_in_words)
    assert "cannot be counted" in bet.counting.reason
