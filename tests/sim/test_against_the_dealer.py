"""Given the same cards, the kernel and the dealer settle every round alike."""

import random

import pytest

from tests.support.simulating.compiled_games import as_real_cards, cases, rules_and_chart
from tests.support.simulating.lanes import dealing_again, shoes_of, watching_shoes
from tests.support.talk import dealt, random_game_chart, table_settings, with_random_insurance
from upcard.sim.flat import FlatRun
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.rule_card import rule_card

ONCE = {"new_hand_reset_cards": False, "quit_when_arranged_cards_run_out": True}


def random_table(kind, rng):
    rules, chart = rules_and_chart(kind, rng)
    table = with_random_insurance(rules, rng, 0.5) | {
        "dealer_draws_even_if_player_busted": rng.random() < 0.3,
        "minimum_bet": rng.choice([1, 5]),
    }
    return table, chart, rule_card(table_settings(**table).rules)


@pytest.mark.parametrize(("kind", "seed"), cases(6, 80, games_are_quick=True))
def test_arranged_cards(kind, seed):
    rng = random.Random(seed)
    table, chart, card = random_table(kind, rng)
    few_ranks = [each for each in card.deck if each.rank in "AK" + rng.choice("23456789")]
    for_bonuses = [each for each in card.deck if each.rank in "678" and each.suit in "HS"]
    table |= ONCE | {
        "cards": rng.choices(rng.choice([card.deck, few_ranks, for_bonuses]), k=600),
        "decks": rng.choice([0, 400]),
    }
    tally = dealt(chart, **table)
    assert FlatRun(table_settings(**table), chart).play(10**6, seed) == tally
    assert tally.hands > 5


@pytest.mark.parametrize(("kind", "seed"), cases(4, 40))
@pytest.mark.parametrize("hands", [1, 0], ids=["by round", "by card"])
def test_random_cards(kind, seed, hands):
    rng = random.Random(seed)
    table, chart, card = random_table(kind, rng)
    rounds = 1000 // card.hands_dealt
    plan = FlatRun(table_settings(**table, decks=400, hands=hands), chart)
    cards = as_real_cards(shoes_of(plan.table.dealing, seed, depth=9000)[0], card)
    tally = dealt(chart, **table | ONCE, cards=cards, decks=0, hands=rounds)
    assert plan.play(rounds, seed) == tally


@pytest.mark.parametrize(("kind", "seed"), cases(3, 20))
@pytest.mark.parametrize("hands", [1, 0], ids=["by round", "by card"])
def test_a_shoe_that_runs_out(kind, seed, hands):
    rng = random.Random(seed)
    table, chart, _ = random_table(kind, rng)
    burnt = rng.choice([0, 1, 6])
    table |= {"decks": 1, "penetration": 1, "burnt_cards": burnt}
    plan = FlatRun(table_settings(**table, hands=hands), chart)
    lengths = []
    for state in range(12):
        with watching_shoes() as shoes:
            plan._play(plan.table.dealing, state, range(1), 99, totals := plan._no_totals())
        tally = plan._tally(totals)
        with dealing_again(shoes, plan._arrays.number_of, burnt):
            assert dealt(chart, **table, hands=tally.hands) == tally
        lengths.append(len(shoes[0]))
    assert max(lengths) > plan.table.dealing.runs_out


@pytest.mark.parametrize(("kind", "seed"), cases(5, 30))
@pytest.mark.parametrize("hands", [3, 0], ids=["by round", "by card"])
def test_cards_that_repeat(kind, seed, hands):
    """Past the arranged cards there are only tens, so that every round is the same."""
    rng = random.Random(seed)
    table, chart, card = random_table(kind, rng)
    low_cards = [each for each in card.deck if each.value < 10]
    cards = rng.sample(low_cards, k=rng.randint(2, 7))
    removed = low_cards * 8
    for each in cards:
        removed.remove(each)
    table |= {"cards": cards, "removed_cards": removed, "decks": 8}
    plan = FlatRun(table_settings(**table, hands=hands), chart)
    assert plan.play(3, seed) == dealt(chart, **table, hands=3)


def test_two_hands_stop_where_the_arranged_cards_end_with_a_round():
    table = ONCE | {"game": "switch", "cards": "K K K K K K"}
    chart = random_game_chart(random.Random(1))
    chart = Chart.parse("h20 s s s s s s s s s s\npT n n n n n n n n n n").over(chart)
    tally = dealt(chart, **table)
    assert FlatRun(table_settings(**table), chart).play(10, 1) == tally
    assert tally.hands == 1
