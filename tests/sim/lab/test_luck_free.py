"""Each check allows four standard errors, which chance exceeds once in 16,000 times."""

import random
import re
from dataclasses import replace
from itertools import product
from math import hypot, sqrt
from statistics import pvariance

import pytest

from bench import margins
from tests.support.room import CardRoom
from tests.support.simulating.compiled_games import COMPILED_GAMES
from tests.support.simulating.long_runs import total_of_run
from tests.support.talk import (
    FIXED_STRATEGIES,
    random_chart,
    random_game_chart,
    random_game_rules,
    random_rules,
    scored,
    seeds,
    starting,
    table_settings,
)
from upcard.basic_chart import basic_chart
from upcard.exact import round_ev
from upcard.files.counts import CountSettings
from upcard.game.luck.meter import measure_luck
from upcard.game.luck.worth import Worth
from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.host.session.places import ignore
from upcard.sim.flat import FlatRun
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.workers import chunks
from upcard_clients.bots.built_in import ChartBot
from upcard_protocol import Chart, Rules
from upcard_protocol.rules.cards import ACE, DECK_BY_VALUE, SUITS, TEN
from upcard_protocol.rules.hole_card import Size
from upcard_protocol.rules.offers import EARLY_SURRENDER
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.states import Face
from upcard_protocol.wire.commands import read_command

MANUAL = FIXED_STRATEGIES["manual"][0]


def lab_of(chart=MANUAL, count=None, seats=1, spots=1, luck_free=True, **values):
    options = LabOptions(luck_free=luck_free, seats=seats, spots=spots)
    return Lab(table_settings(**{"seed": 1} | values), options, chart, chart, count)


def whole(plan):
    return total_of_run(plan, 2)


def near(shoes, truth):
    return shoes.mean == pytest.approx(truth, abs=shoes.margin(4))


@pytest.mark.parametrize("name", FIXED_STRATEGIES)
@pytest.mark.parametrize(("column", "decks"), [(1, 1), (2, 6)])
@pytest.mark.long
def test_good_and_bad_charts_earn_their_exact_values(name, column, decks):
    row = FIXED_STRATEGIES[name]
    found = whole(lab_of(row[0], decks=decks, shuffle=True, hands=2e6))
    assert near(found.shoes, row[column])
    assert found.shoes.margin(1) < found.tally.error(1) / (15 if decks == 1 else 90)


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_any_chart_under_any_rules(seed):
    rng = random.Random(seed)
    chart, insures = random_chart(rng), seed % 3 == 0
    values = random_rules(rng) | {"decks": rng.choice([0, 2, 4, 8]), "always_insure": insures}
    lab = lab_of(
        chart, seats=rng.choice([1, 1, 3]), **values, shuffle=True, hands=1e6, burnt_cards=seed % 2
    )
    rules = lab.settings.rules
    exact = round_ev(rules, strategy=chart)
    if (
        insures and exact.insurance and rules.surrender == "es"
    ):  # Who has surrendered cannot insure.
        lab = lab_of(chart, **values | {"always_insure": False}, shuffle=True, hands=1e6)
    insurance = (exact.insurance or 0) / 13 * lab.settings.session.always_insure
    assert near(whole(lab).shoes, exact.ev + insurance)


@pytest.mark.parametrize("seed", seeds(3, 12))
def test_worth_is_the_infinite_shoes_value(seed):
    rng = random.Random(seed)
    rules = table_settings(**random_rules(rng) | {"max_splits": seed % 2, "decks": 0}).rules
    for chart in (random_chart(rng), None):
        exact = round_ev(rules, strategy=chart or "cdp").ev
        assert Worth(rules, DECK_BY_VALUE, chart).round == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize("shuffles", [True, False])
@pytest.mark.long
def test_the_margin_covers_the_truth_as_often_as_it_claims(shuffles):
    """In a long run, and in one of five shoes."""
    lab = lab_of(shuffle=shuffles, hands=1.6e7)
    truth = FIXED_STRATEGIES["manual"][2] if shuffles else whole(lab).shoes.mean
    for rounds in (8000, 210):
        runs = [lab.play(rounds, chunks.chunk_state(7, number)).shoes for number in range(1000)]
        for deviations, claimed, slack in (1, 0.6827, 0.059), (2, 0.9545, 0.027):
            covered = sum(abs(each.mean - truth) < each.margin(deviations) for each in runs)
            assert covered / len(runs) == pytest.approx(claimed, abs=slack)


@pytest.mark.parametrize("player", ["1 to 12", "back-counting"])
@pytest.mark.long
def test_with_a_bet_spread_and_few_shoes_the_margin_still_covers_the_truth(player):
    """With a true rate of 0.27%, more than 10 misses in 1,000 would come once in 8,000 times."""
    lab = margins.lab_for(player, at_the_dealer=True)
    runs = [margins.play(lab, 2000, number) for number in range(1000)]
    truth = lab.play(3_000_000, state=1).shoes.mean
    assert margins.share_missed(runs, "no allowance", truth) > 0.02
    for whose in ("lab", "dealer", "ranked"):
        assert margins.share_missed(runs, whose, truth) <= 0.01, whose


def test_following_the_shoe_narrows_the_margin():
    follows, ignores = lab_of(), lab_of()
    ignores.worth.lean[:] = 0
    narrow, wide = (lab.play(200_000, state=1).shoes for lab in (follows, ignores))
    assert narrow.margin(1) < 0.8 * wide.margin(1)
    assert narrow.mean == pytest.approx(wide.mean, abs=wide.margin(4))


def test_a_flat_bettors_margin_has_no_allowance_for_a_rich_shoe():
    ranges = margins.play(margins.lab_for("flat", at_the_dealer=True), 2000, 1).bet_ranges
    assert set(ranges.values()) == {0}


@pytest.mark.parametrize(
    "shoe", [{}, {"decks": 1, "penetration": 1}, {"decks": 2, "penetration_sigma": 0.1}]
)
@pytest.mark.long
def test_a_dealt_shoe_agrees_with_a_long_raw_run_of_the_other_kernel(shoe):
    adjusted = whole(lab_of(**shoe, hands=2e6)).shoes
    raw = whole(FlatRun(table_settings(**shoe, seed=2, hands=1e8), MANUAL))
    assert adjusted.mean == pytest.approx(raw.mean, abs=hypot(adjusted.margin(4), raw.error(4)))


@pytest.mark.long
def test_a_bet_spread_agrees_with_a_long_raw_run():
    count = CountSettings(count="hi-lo", indices="illustrious-18", sit_out_below=-3).system()
    found = whole(lab_of(count=count, hands=6e6))
    raw = whole(lab_of(count=count, luck_free=False, seed=2, hands=1e8)).tally
    assert found.shoes.mean == pytest.approx(
        raw.mean, abs=hypot(found.shoes.margin(4), raw.error(4))
    )
    assert found.shoes.margin(1) < found.tally.error(1) / 8 and raw.mean > 5 * raw.error(1)


@pytest.mark.long
def test_the_variance_and_covariance_are_the_published_ones():
    # Textbook charts hit a longer 16 against a ten. Ours stands, which adds 0.006 of covariance.
    chart = Chart.parse("h16 s s s s s h h rh rh rh").over(basic_chart(Rules.parse("s17 ls rsa")))
    found = whole(lab_of(chart, seats=2, spots=2, luck_free=False, rules="s17 ls rsa", hands=4e7))
    assert found.pairs.covariance == pytest.approx(0.479, abs=0.002)
    assert found.tally.variance == pytest.approx(2 * (1.303 + 0.479), abs=0.008)


@pytest.mark.parametrize(
    "values", [{"decks": 1, "rules": "es"}, {"hole_card_exposure": 0.5}, {"rules": "enhc"}]
)
@pytest.mark.long
def test_the_dealers_lines_give_a_bad_player_her_exact_value(values):
    """Here the worth is that of best play, which she does not follow."""
    chart, settings = (
        random_chart(random.Random(1)),
        table_settings(**values, shuffle=True, seed=1, hands=8000),
    )
    sitting = scored(ChartBot(chart, None), settings)
    assert near(sitting.adjusted, round_ev(settings.rules, strategy=chart).ev)
    assert sitting.adjusted.margin(1) < sitting.tally.error(1) / 2


EACH_HOUSE_RULE = [
    "charlie5 dany rescue redouble push22 tieslose win21 winbj enhc obo",
    *(
        pytest.param(words, marks=pytest.mark.long)
        for words in (
            *("push22", "tieslose", "win21", "winbj", "charlie5", "charlie6", "charlie7"),
            *("dany", "rescue", "redouble", "enhc obo"),
        )
    ),
]


@pytest.mark.parametrize("words", EACH_HOUSE_RULE)
@pytest.mark.long
def test_a_house_rule_leaves_the_result_unbiased_and_the_margin_tight(words):
    """Values that ignored a rule would add no bias, so only the margin would show them."""
    rules = Rules.parse(words)
    chart = basic_chart(rules)
    exact = round_ev(rules, strategy=chart).ev
    found = whole(lab_of(chart, rules=words, shuffle=True, hands=1e6))
    assert near(found.shoes, exact)
    assert found.shoes.margin(1) < found.tally.error(1) / 50

    settings = table_settings(rules=words, shuffle=True, seed=1, hands=3000)
    sitting = scored(ChartBot(chart, None), settings, chart)
    assert near(sitting.adjusted, exact)
    assert sitting.adjusted.margin(1) < sitting.tally.error(1) / 50


@pytest.mark.parametrize("seats", [1, 3])
async def test_a_ranked_table_stores_the_luck_of_the_cards_that_were_dealt(tmp_path, seats):
    """The rounds are dealt again at a table of the test's own, from the cards that were shown."""
    game = {"decks": 20, "rules": "es", "burnt_cards": 1}
    toml = f"[tables.arena]\nseats = {seats}\ndecks = 20\nrules = 'es'\nburnt_cards = 1\nseed = 1"
    room, rng = CardRoom(tmp_path, toml), random.Random(1)
    players = [await room.member(f"p{number}", "arena") for number in range(seats)]
    lines, answers = [], []
    while len(room.stored("p0")) < 40:
        player = next(each for each in players if each.prompt)
        answers.append(starting("answered", await player.play_a_turn(rng))[0].split()[1])
        if seats == 1 and players[0].prompt == "bet?" and rng.random() < 0.3:
            lines += players[0].lines
            await players[0].say("quit")
            players[0] = await room.return_of(players[0], "arena")

    cards = in_order_drawn(lines + players[0].lines)
    settings = table_settings(**game, cards=cards, new_hand_reset_cards=False)
    table, stored = Table(settings, ignore), room.stored("p0")
    measure_luck(table, Worth(settings.rules, settings.by_value))
    first, *_ = [table.sit(Seat(number, settings, ignore)) for number in range(seats)]
    answers = iter(answers)
    for played in stored:
        table.open_round()
        while seat := next((each for each in table.seats if each.turn), None):
            word = next(answers)
            asked = {"insure": "yes", "decline": "no"}
            if seat.turn.offer is EARLY_SURRENDER:
                asked["surrender"] = "yes"
            table.answer(seat, read_command(asked.get(word, word)))
        assert played.adjusted == pytest.approx(played.net - played.bet * first.luck)
    (standing,) = room.ledger.account("p0").standings
    assert sum(each.adjusted for each in stored) == pytest.approx(standing.adjusted)
    assert standing.adjusted != standing.net


def in_order_drawn(lines):
    cards = []
    for word, *rest in map(str.split, lines):
        if word == "card_dealer_hole":
            cards[cards.index(None)] = rest[0]
        elif word.startswith("card_"):
            cards.append(rest[0] if rest else None)
    return cards


# ---- The games' own rules


@pytest.mark.parametrize("seed", seeds(0, 6))
def test_worth_is_the_infinite_shoes_value_under_the_games_rules(seed):
    """The worth knows no suits, so these shoes have no bonus for them."""
    rng = random.Random(seed)
    values = random_game_rules(rng) | {"max_splits": seed % 2, "decks": 0}
    words = [word for word in values["rules"].split() if not re.search("suited|spades", word)]
    settings = table_settings(**values | {"rules": " ".join(words)})
    for chart in (random_game_chart(rng), None):
        exact = round_ev(settings.rules, strategy=chart or "cdp").ev
        worth = Worth(settings.rules, settings.by_value, chart)
        assert worth.round / worth.card.hands_dealt == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.long
def test_any_chart_under_any_mix_of_the_games_rules(seed):
    rng = random.Random(seed)
    values = random_game_rules(rng) | {"decks": rng.choice([0, 2, 4, 8])}
    chart = random_game_chart(rng)
    lab = lab_of(chart, seats=rng.choice([1, 1, 3]), **values, shuffle=True, hands=1e6)
    exact = round_ev(lab.settings.rules, strategy=chart).ev
    assert near(whole(lab).shoes, lab.hands_dealt(0) * exact)


def variance_from_suited_naturals(rules):
    """The estimate knows no suits, so this much of a round's luck stays in."""
    card = rule_card(rules)
    naturals = (card.hand_of(Face(ACE, a), Face(TEN, b)) for a, b in product(SUITS, repeat=2))
    return 2 * 4 / 52 * 16 / 51 * pvariance([float(card.win_pays(hand)) for hand in naturals])


@pytest.mark.parametrize("game", COMPILED_GAMES)
@pytest.mark.long
def test_each_game_is_unbiased_and_its_margin_tight(game):
    """In one deck, wrong odds for a card would show the most."""
    chart = basic_chart(Rules(game=game))
    for decks, times_tighter in (1, 12), (6, 40):
        lab = lab_of(chart, game=game, decks=decks, shuffle=True, hands=2e6)
        exact = lab.hands_dealt(0) * round_ev(lab.settings.rules, strategy=chart).ev
        found = whole(lab)
        assert near(found.shoes, exact)
        left_in = sqrt(variance_from_suited_naturals(lab.settings.rules) / found.tally.hands)
        assert found.shoes.margin(1) < hypot(found.tally.error(1) / times_tighter, left_in)


@pytest.mark.long
def test_a_peek_at_two_cards_adds_no_bias_where_naturals_are_common():
    """Of these 32 cards, 20 are aces and tens, so finding no natural shifts every draw's odds."""
    removed = [rank + suit for rank in "34679" for suit in "CDHS"]
    chart = basic_chart(Rules(game="pontoon"))
    lab = lab_of(chart, game="pontoon", decks=1, removed_cards=removed, shuffle=True, hands=2e6)
    exact = round_ev(lab.settings.rules, lab.settings.by_value, chart).ev
    shoes = whole(lab).shoes
    assert near(shoes, exact) and shoes.margin(4) < 0.0005


@pytest.mark.parametrize("game", ["down-under", "switch"])
@pytest.mark.long
def test_a_hole_card_shown_by_accident_adds_no_bias_to_a_game(game):
    """She plays by tables that do not tell a shown card from its size."""
    chart = basic_chart(Rules(game=game))
    chart = replace(chart, by_hole={size: chart.against(size) for size in Size})
    settings = table_settings(game=game, hole_card_exposure=0.5, shuffle=True, seed=1, hands=6000)
    sitting = scored(ChartBot(chart, None), settings, chart)
    exact = round_ev(settings.rules, strategy=chart).ev * (2 if settings.rules.switching else 1)
    assert near(sitting.adjusted, exact)
    assert sitting.adjusted.margin(1) < sitting.tally.error(1) / 8
