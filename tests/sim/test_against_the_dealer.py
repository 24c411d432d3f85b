"""Given the same cards, the kernel and the dealer settle every round alike."""

import random

import pytest

from tests.support.talk import dealt, random_chart, random_rules, seeds, table_settings
from upcard.sim.plan import Plan
from upcard_protocol.cards import DECK, value_name

ONCE = {"new_hand_reset_cards": False, "quit_when_arranged_cards_run_out": True}


def random_table(rng):
    return random_rules(rng) | {
        "always_insure": rng.random() < 0.3,
        "dealer_draws_even_if_player_busted": rng.random() < 0.3,
        "minimum_bet": rng.choice([1, 5]),
    }


@pytest.mark.parametrize("seed", seeds(40, 120))
def test_arranged_cards(seed):
    rng = random.Random(seed)
    table, chart = random_table(rng), random_chart(rng)
    few_ranks = [card for card in DECK if card.rank in "AT" + rng.choice("23456789")]
    table |= ONCE | {
        "cards": rng.choices(rng.choice([DECK, few_ranks]), k=600),
        "decks": rng.choice([0, 200]),
    }
    tally = dealt(chart, **table)
    assert Plan(table_settings(**table), chart).play(10**6, seed) == tally
    assert tally.hands > 10


@pytest.mark.parametrize("seed", seeds(13, 40))
def test_the_automaton(seed):
    """The kernel leaves its shoe in the order that it was dealt, for the dealer to deal again."""
    rng = random.Random(seed)
    table, chart, rounds = random_table(rng), random_chart(rng), 1000
    plan = Plan(table_settings(**table, decks=400), chart)
    shoe = plan.shoe()
    tally = plan.play(rounds, seed, shoe=shoe)
    cards = [value_name(value) for value in shoe[: 8 * rounds]]
    assert tally == dealt(chart, **table | ONCE, cards=cards, decks=0, hands=rounds)


@pytest.mark.parametrize("seed", seeds(10, 30))
@pytest.mark.parametrize("hands", [3, 0], ids=["card by card", "tabulated"])
def test_cards_that_repeat(seed, hands):
    """Past the arranged cards there are only tens, so that every round is the same."""
    rng = random.Random(seed)
    table, chart = random_table(rng), random_chart(rng)
    cards = rng.sample([card for card in DECK if card.value < 10], k=rng.randint(2, 7))
    removed = [card for card in DECK if card.value < 10] * 8
    for card in cards:
        removed.remove(card)
    table |= {"cards": cards, "removed_cards": removed, "decks": 8}
    plan = Plan(table_settings(**table, hands=hands), chart)
    assert plan.play(3, seed) == dealt(chart, **table, hands=3)
