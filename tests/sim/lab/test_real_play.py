"""Mistakes and cover in the lab: against the bot on the same cards, and in the long run."""

import random
from math import sqrt
from statistics import mean, stdev

import pytest

from tests.sim.lab.test_against_the_dealer import (
    alike,
    at_a_shared_table,
    at_the_dealers_values,
    dealer_with_stand_in,
    random_table,
    with_random_side_bets,
)
from tests.support.simulating.compiled_games import as_real_cards, cases
from tests.support.simulating.lanes import dealing_again, shoes_of, watching_shoes
from tests.support.talk import random_count, table_settings
from upcard.basic_chart import basic_chart
from upcard.files.counts import CountSettings
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.workers.chunks import chunk_state
from upcard.studies.dealer.in_process import play_bot
from upcard.studies.dealer.scoring import ScoredSitting
from upcard_clients.bots.built_in import ChartBot, CountingBot
from upcard_clients.bots.side_bettor import with_side_bet
from upcard_clients.sitting import Sitting
from upcard_protocol.counting.real_play import CoverRule, RealPlay
from upcard_protocol.rules.cards import DECK
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.side_bets.staking import SidePlay

SLOPPY = {"counting_mistakes": "40%", "playing_mistakes": "30%"}


def random_real_play(rng, seed):
    """Each setting comes alone, and with the others."""
    cover = {"cover": rng.choice(["usual", ",".join(rng.sample([*CoverRule], rng.randint(1, 2)))])}
    return [SLOPPY | cover, cover, *({name: SLOPPY[name]} for name in SLOPPY)][seed % 4]


def one_deep_shoe(values, chart, basic, count, seed, rounds=70, **options):
    """The lab, its findings, and a table that deals those cards again."""
    settings = table_settings(**values, penetration=1)
    card = rule_card(settings.rules)
    rounds //= card.hands_dealt
    lab = Lab(settings, LabOptions(distribution=True, **options), chart, basic, count)
    found = at_the_dealers_values(lab).play(rounds, seed)
    assert found.shoes.shoes == 1
    apart = DECK if lab.sides else tuple(count.extras)
    again = {"new_hand_reset_cards": False, "hands": rounds, "penetration": 1}
    cards = as_real_cards(shoes_of(lab.table.dealing, seed)[0], card, apart)
    return lab, found, table_settings(**values, **again, cards=cards)


@pytest.mark.parametrize(("kind", "seed"), cases(1, 12))
def test_the_bot_makes_the_same_bets_and_mistakes(kind, seed):
    rng = random.Random(seed)
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    real = random_real_play(rng, seed)
    luck_free = rng.random() < 0.5
    lab, found, table = one_deep_shoe(
        values, chart, basic, count, seed, luck_free=luck_free, **real
    )
    dealer = dealer_with_stand_in(table, basic)
    sitting = ScoredSitting(dealer.table, dealer.seat, chart)
    play_bot(CountingBot(count, chart, None, None, RealPlay(**real), seed), dealer, sitting)
    alike(found, sitting)
    by_count = [(lab.bets[at], sums) for at, sums in lab.played_by_count(found).items()]
    adjusted = sum(bet * sums.adjusted for bet, sums in found.covered.by_bet.items() or by_count)
    assert adjusted == pytest.approx(sitting.adjusted.y if luck_free else found.tally.net / 1000)


@pytest.mark.parametrize(("kind", "seed"), cases(0, 3))
@pytest.mark.long
def test_a_side_bet_is_part_of_the_win_or_loss(kind, seed):
    rng = random.Random(seed)
    values, chart, basic, side = with_random_side_bets(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    real = SLOPPY | {"cover": "usual"}
    if SidePlay(**side).side_count:  # It does not go with miscounts.
        del real["counting_mistakes"]
    _, found, table = one_deep_shoe(values, chart, basic, count, seed, **real, **side)
    bot = CountingBot(count, chart, None, None, RealPlay(**real), seed)
    sitting = Sitting()
    play_bot(with_side_bet(bot, SidePlay(**side)), dealer_with_stand_in(table, basic), sitting)
    alike(found, sitting)


@pytest.mark.parametrize(("kind", "seed"), cases(0, 4))
@pytest.mark.long
def test_at_a_table_of_several_seats(kind, seed):
    rng = random.Random(seed)
    seats, spots = 3 + seed % 3, 1 + seed % 2
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    real = SLOPPY | {"cover": "usual" if spots == 1 else "none"}
    _, found, table = one_deep_shoe(
        values, chart, basic, count, seed, 24, seats=seats, spots=spots, **real
    )
    bots = [CountingBot(count, chart, None, None, RealPlay(**real), seed) for _ in range(spots)]
    hers = at_a_shared_table(table, [ChartBot(basic, None)] * (seats - spots) + bots, chart)[
        -spots:
    ]
    for name in ("net", "waged", "wins", "pushes", "losses", "busts_player"):
        assert getattr(found.tally, name) == sum(getattr(each.tally, name) for each in hers), name


def hi_lo(table=None, habits=None, **options):
    settings = table_settings(**table or {})
    chart = basic_chart(settings.rules)
    count = CountSettings(count="hi-lo", indices="illustrious-18", **habits or {}).system()
    return Lab(settings, LabOptions(**options), chart, chart, count)


@pytest.mark.parametrize("habits", [{}, {"enter_at": 1, "leave_below": -1}], ids=str)
def test_the_bot_and_the_lab_agree_from_shoe_to_shoe(habits):
    table = {"decks": 1, "minimum_bet": 5}
    real = SLOPPY | {"cover": "usual"}
    lab = hi_lo(table, habits, distribution=True, **real)
    found = lab.play(60, 7)
    assert found.shoes.shoes > 6
    _, _, chart, _, count = lab.recipe
    sitting = Sitting()
    with dealing_again(shoes_of(lab.table.dealing, 7, 20).tolist(), lab._arrays.number_of):
        dealer = dealer_with_stand_in(table_settings(**table, hands=60), chart)
        play_bot(CountingBot(count, chart, None, None, RealPlay(**real), 7), dealer, sitting)
    alike(found, sitting)


@pytest.mark.long
def test_cover_and_mistakes_leave_the_shoes_as_they_were():
    clean, covered, sloppy = (
        hi_lo(luck_free=True, **real) for real in ({}, {"cover": "usual"}, SLOPPY)
    )
    # Under cover her sums are added up in another order, by the size of her bet.
    assert covered.play(3000, 1).by_count == {
        count: pytest.approx(sums, abs=1e-11)
        for count, sums in clean.play(3000, 1).by_count.items()
    }
    with watching_shoes() as her_shoes:
        hers = clean.play(30, 1)
    with watching_shoes() as his_shoes:
        his = sloppy.play(30, 1)
    assert hers.tally != his.tally
    assert her_shoes[0][:234] == his_shoes[0][:234]


@pytest.mark.parametrize("seats", [{}, {"seats": 3, "spots": 2}], ids=str)
@pytest.mark.long
def test_the_luck_that_is_taken_out_has_a_mean_of_0(seats):
    lab = hi_lo(luck_free=True, cover="usual", **SLOPPY, **seats)
    batches = [lab.play(100_000, chunk_state(1, at)) for at in range(40)]
    luck = [found.tally.net / 1000 - found.shoes.y for found in batches]
    assert abs(mean(luck)) < 4 * stdev(luck) / sqrt(len(luck))
