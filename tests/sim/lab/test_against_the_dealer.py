"""On the same cards, the lab kernel and the network bot make the same bets and plays."""

import json
import random
from dataclasses import replace
from functools import partial

import pytest

from tests.support.server import upcard
from tests.support.side_bets.simulated_side_bets import BETS
from tests.support.simulating.compiled_games import as_real_cards, cases, rules_and_chart
from tests.support.simulating.lanes import dealing_again, shoes_of, watching_shoes
from tests.support.talk import (
    fitted,
    random_count,
    random_game_chart,
    table_settings,
    with_random_insurance,
)
from upcard.basic_chart import basic_chart
from upcard.files.counts import CountSettings
from upcard.game.onlookers import Onlookers
from upcard.game.seat import Seat
from upcard.game.stand_in import StandIn
from upcard.game.table import Table
from upcard.host.tables.side_offers import side_offers
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.studies.dealer.in_process import LocalDealer, play_bot
from upcard.studies.dealer.scoring import ScoredSitting
from upcard_clients.bots.built_in import ChartBot, CountingBot
from upcard_clients.bots.players import BotPlayer
from upcard_clients.bots.side_bettor import with_side_bet
from upcard_clients.sitting import Sitting
from upcard_protocol import messages as m
from upcard_protocol.counting.counts import Count, Ramp
from upcard_protocol.counting.side_count import SideCount
from upcard_protocol.rules.cards import DECK
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.staking import SidePlay
from upcard_protocol.wire.commands import read_command

ROUNDS = 80


def at_the_dealers_values(lab):
    """His do not follow the shoe."""
    if lab.worth:
        lab.worth.lean[:] = 0
    return lab


def in_the_kernel(table, chart, basic, count, seed, rounds=ROUNDS, luck_free=True, **options):
    """Its findings from one deep shoe, and a table's settings that deal those cards again."""
    settings = table_settings(**table, penetration=1)
    card = rule_card(settings.rules)
    rounds //= card.hands_dealt
    lab = Lab(
        settings, LabOptions(luck_free=luck_free, distribution=True, **options), chart, basic, count
    )
    found = at_the_dealers_values(lab).play(rounds, seed)
    assert found.shoes.shoes == 1
    by_round = luck_free or count.ace_side_count or lab.sides or max(lab.spots.values()) > 1
    by_round = by_round or card.hands_dealt * options.get("seats", 1) > 1
    assert bool(lab.automaton and len(lab.automaton.after)) == (not by_round)
    apart = DECK if lab.sides else tuple(count.extras)
    cards = as_real_cards(shoes_of(lab.table.dealing, seed)[0], card, apart)
    again = {"cards": cards, "new_hand_reset_cards": False, "hands": rounds, "penetration": 1}
    adjusted = sum(lab.bets[at] * sums.adjusted for at, sums in lab.played_by_count(found).items())
    return found, adjusted, table | again


def random_table(kind, rng):
    """With it come her chart, and that of the other players."""
    rules, chart = rules_and_chart(kind, rng)
    table = with_random_insurance(rules, rng, 0.3) | {
        "decks": 12,
        "dealer_draws_even_if_player_busted": rng.random() < 0.3,
        "minimum_bet": rng.choice([1, 5]),
        "maximum_bet": 40,
    }
    return table, chart, fitted(random_game_chart(rng), table_settings(**rules).rules)


def dealer_with_stand_in(settings, basic):
    dealer = LocalDealer(settings)
    dealer.table.stand_in = StandIn(settings, basic, dealer.table.announce)
    return dealer


def alike(found, sitting):
    assert replace(found.tally, squares=0) == replace(sitting.tally, squares=0)
    assert found.tally.squares == pytest.approx(sitting.tally.squares)
    assert found.nets == sitting.nets


@pytest.mark.parametrize(("kind", "seed"), cases(1, 24))
def test_alone(kind, seed):
    rng = random.Random(seed)
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    found, adjusted, table = in_the_kernel(values, chart, basic, count, seed)
    dealer = dealer_with_stand_in(table_settings(**table), basic)
    sitting = ScoredSitting(dealer.table, dealer.seat, chart)
    play_bot(CountingBot(count, chart, basic=None), dealer, sitting)
    alike(found, sitting)
    assert adjusted == pytest.approx(sitting.adjusted.y, abs=1e-9)


@pytest.mark.parametrize(("kind", "seed"), cases(2, 30))
def test_with_the_luck_left_in(kind, seed):
    """A lone hand then goes through the automaton."""
    rng = random.Random(seed)
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    found, by_count, table = in_the_kernel(values, chart, basic, count, seed, luck_free=False)
    dealer = dealer_with_stand_in(table_settings(**table), basic)
    sitting = Sitting()
    play_bot(CountingBot(count, chart, basic=None), dealer, sitting)
    alike(found, sitting)
    # With the luck left in, the sums by count and by shoe are both the plain result.
    assert by_count * 1000 == pytest.approx(sitting.tally.net)
    assert found.shoes.y * 1000 == pytest.approx(sitting.tally.net)


@pytest.mark.parametrize("luck_free", [True, False])
@pytest.mark.parametrize("rules", ["es10 winbj insurance7:3", "switching insurance5:2"])
@pytest.mark.long
def test_insurance_with_no_hole_card(rules, luck_free):
    """The shoe is rich in aces, and she insures from its first count, with bets of many sizes."""
    rng = random.Random(1)
    chart = random_game_chart(rng)
    count = CountSettings(count="hi-lo", insure_at=0, ramp="-1:2 0:3 1:7").system()
    values = {"rules": f"enhc {rules}", "decks": 12}
    values["removed_cards"] = [rank + suit for rank in "789" for suit in "CDHS"] * 12
    gains = []
    for seed in range(6):  # She may well never insure in one short run.
        found, adjusted, table = in_the_kernel(values, chart, chart, count, seed, 60, luck_free)
        dealer = dealer_with_stand_in(table_settings(**table), chart)
        sitting = ScoredSitting(dealer.table, dealer.seat, chart)
        play_bot(CountingBot(count, chart, basic=None), dealer, sitting)
        alike(found, sitting)
        assert adjusted == pytest.approx(
            sitting.adjusted.y if luck_free else sitting.tally.net / 1000
        )
        uninsured, *_ = in_the_kernel(
            values | {"no_insurance": True}, chart, chart, count, seed, 60, luck_free
        )
        gains.append(found.tally.net - uninsured.tally.net)
    assert any(gains)


@pytest.mark.parametrize(("kind", "seed"), cases(1, 24))
@pytest.mark.parametrize("luck_free", [True, False])
def test_from_shoe_to_shoe_when_each_runs_out(kind, seed, luck_free):
    """The discards then go back in during a round, and her count begins again."""
    rng = random.Random(seed)
    values, chart, basic = random_table(kind, rng)
    burnt = rng.choice([0, 1, 6])
    values |= {"decks": 1, "penetration": 1, "burnt_cards": burnt}
    count = random_count(rng, has_upcard=not chart.has_one_column)
    options = LabOptions(luck_free=luck_free, distribution=True)
    lab = at_the_dealers_values(Lab(table_settings(**values), options, chart, basic, count))
    lab._usual_in_a_shoe = lambda: 1  # One batch then has all the shoes.
    with watching_shoes() as shoes:
        found = lab.play(150, seed)
    assert max(map(len, shoes[: found.shoes.shoes - 1])) > lab.table.dealing.runs_out
    with dealing_again(shoes, lab._arrays.number_of, burnt):
        dealer = dealer_with_stand_in(table_settings(**values, hands=150), basic)
        sitting = ScoredSitting(dealer.table, dealer.seat, chart)
        play_bot(CountingBot(count, chart, basic=None), dealer, sitting)
    alike(found, sitting)
    if luck_free:
        played = lab.played_by_count(found)
        adjusted = sum(lab.bets[at] * sums.adjusted for at, sums in played.items())
        assert adjusted == pytest.approx(sitting.adjusted.y, abs=1e-9)


def at_a_shared_table(settings, bots, chart):
    """Each bot's sitting, in the order of their seats."""
    players = list(map(BotPlayer, bots))
    sittings, onlookers = [], []

    def tell(line, but=None):
        for sitting in sittings:
            if sitting is not but:
                sitting.hear(line)

    def hear(at, line):
        sittings[at].hear(line)
        onlookers[at].see(line)

    table = Table(settings, tell)
    for at in range(len(bots)):
        seat = table.sit(Seat(at + 1, settings, partial(hear, at)))
        sittings.append(ScoredSitting(table, seat, chart))
        onlookers.append(Onlookers(seat, partial(tell, but=sittings[at])))
    tell(m.RulesInForce(settings.rules))
    tell(m.Limits(settings.stakes.minimum_bet, settings.stakes.highest_bet))
    for line in side_offers(settings):
        tell(line)
    while not table.closed:
        table.open_round()
        while seat := next((each for each in table.seats if each.turn), None):
            sitting = sittings[seat.number - 1]
            for line in seat.turn.lines:
                sitting.hear(line)
            sitting.note(answer := players[seat.number - 1].answer_now(line, sitting))
            table.answer(seat, read_command(answer))
    return sittings


@pytest.mark.parametrize(("kind", "seed"), cases(0, 20))
@pytest.mark.long
def test_on_the_last_spots_of_several_seats(kind, seed):
    rng, seats = random.Random(seed), 2 + seed % 6
    spots = rng.randint(1, seats) if seed % 3 else 1
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    if spots == seats:  # A shared table has no stand-in for when nobody bets.
        always = dict.fromkeys(("sit_out_below", "enter_at", "leave_below"))
        count = count.model_copy(update=always | {"ramp": Ramp.read("-1:2 3:50")})
    found, adjusted, values = in_the_kernel(
        values, chart, basic, count, seed, 150 // (seats + 1), seats=seats, spots=spots
    )
    settings = table_settings(**values)
    bots = [CountingBot(count, chart, None) for _ in range(spots)]
    others = [ChartBot(basic, None)] * (seats - spots)
    hers = at_a_shared_table(settings, others + bots, chart)[-spots:]
    if spots == 1:
        alike(found, hers[0])
    for name in ("net", "waged", "wins", "pushes", "losses", "busts_player", "blackjacks_player"):
        assert getattr(found.tally, name) == sum(getattr(each.tally, name) for each in hers), name
    assert adjusted == pytest.approx(sum(each.adjusted.y for each in hers), abs=1e-9)


@pytest.mark.parametrize(("kind", "seed"), cases(1, 16))
def test_with_a_second_spot_from_a_count_upwards(kind, seed):
    rng = random.Random(seed)
    seats = 2 + seed % 3
    values, chart, basic = random_table(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    count = count.model_copy(update={"two_spots_from": rng.randint(-1, 1)})
    found, adjusted, values = in_the_kernel(
        values, chart, basic, count, seed, 150 // (seats + 2), seats=seats
    )
    others = [ChartBot(basic, None)] * (seats - 1)
    bots = [CountingBot(count, chart, None, spot) for spot in (1, 2)]
    hers = at_a_shared_table(table_settings(**values), others + bots, chart)[-2:]
    for name in ("net", "waged", "wins", "pushes", "losses", "busts_player", "blackjacks_player"):
        assert getattr(found.tally, name) == sum(getattr(each.tally, name) for each in hers), name
    assert adjusted == pytest.approx(sum(each.adjusted.y for each in hers), abs=1e-9)


def with_random_side_bets(kind, rng):
    """A table that offers a few, its charts, and how she stakes them."""
    values, chart, basic = random_table(kind, rng)
    if table_settings(**values).rules.switching:
        return with_random_side_bets("house", rng)
    names = rng.sample(list(BETS), rng.choice([1, 2, 5]))
    play = {
        "side": [BETS[name] for name in names],
        "side_stake": {name: rng.randint(5, 9) for name in names},
        "side_from": {name: rng.choice([None, -1, 0, 1]) for name in names},
        "side_count": {name: random_side_count(rng) for name in names if rng.random() < 0.6},
    }
    return values | {"side_bets": play["side"]}, chart, basic, play


def random_tags(rng):
    """By rank, by suit or by card. They nearly balance, so that a count crosses 0."""
    group = rng.choice([lambda card: card.rank, lambda card: card.suit, str])
    groups = sorted(set(map(group, DECK)))
    tags = [rng.randint(1, 6) / 2 for _ in groups[: len(groups) // 2]]
    tags = rng.sample([*tags, *(-tag for tag in tags), *[0] * (len(groups) % 2)], len(groups))
    return {card: tags[groups.index(group(card))] for card in DECK}


def random_side_count(rng):
    habits = {
        "tags": random_tags(rng),
        "true_count": rng.choice([None, True, False]),
        "starting_count": rng.choice([None, None, 1]),
        "deck_estimate": rng.choice([None, "half"]),
        "rounding": rng.choice([None, "round", "truncate"]),
    }
    return SideCount.of("mine", [Given(*pair) for pair in habits.items()])


@pytest.mark.parametrize(("kind", "seed"), cases(1, 8))
def test_a_main_count_by_rank_or_suit(kind, seed):
    rng = random.Random(seed)
    values, chart, basic = random_table(kind, rng)
    others = random_count(rng, has_upcard=not chart.has_one_column)
    count = Count(tags=random_tags(rng), ramp="-1:2 0:3 1:7", indices=others.indices)
    found, _, table = in_the_kernel(values, chart, basic, count, seed, luck_free=bool(seed % 2))
    sitting = Sitting()
    dealer = dealer_with_stand_in(table_settings(**table), basic)
    play_bot(CountingBot(count, chart, basic=None), dealer, sitting)
    alike(found, sitting)


@pytest.mark.parametrize(("kind", "seed"), cases(2, 20))
def test_side_bets(kind, seed):
    rng = random.Random(seed)
    values, chart, basic, play = with_random_side_bets(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    luck_free = bool(seed % 2)
    found, adjusted, table = in_the_kernel(values, chart, basic, count, seed, 70, luck_free, **play)
    dealer = dealer_with_stand_in(table_settings(**table), basic)
    sitting = Sitting()
    play_bot(with_side_bet(CountingBot(count, chart, None), SidePlay(**play)), dealer, sitting)
    alike(found, sitting)
    if luck_free:  # The cards that he draws only for a side bet bring the main bet no luck.
        dealer = dealer_with_stand_in(table_settings(**table), basic)
        assert adjusted == pytest.approx(main_bets_adjusted(dealer, count, chart, play), abs=1e-9)


def main_bets_adjusted(dealer, count, chart, play):
    sitting = ScoredSitting(dealer.table, dealer.seat, chart)
    dealer.table.round.side_bets.luck = None
    play_bot(with_side_bet(CountingBot(count, chart, None), SidePlay(**play)), dealer, sitting)
    return sitting.adjusted.y - float(sitting.report().get("side_net", 0))


@pytest.mark.parametrize(("kind", "seed"), cases(1, 10))
def test_side_bets_on_several_spots_against_one_dealer(kind, seed):
    rng = random.Random(seed)
    seats, spots = 3 + seed % 3, 2
    values, chart, basic, play = with_random_side_bets(kind, rng)
    count = random_count(rng, has_upcard=not chart.has_one_column)
    found, _, values = in_the_kernel(
        values, chart, basic, count, seed, 20, bool(seed % 2), seats=seats, spots=spots, **play
    )
    bots = [with_side_bet(CountingBot(count, chart, None), SidePlay(**play)) for _ in range(spots)]
    others = [ChartBot(basic, None)] * (seats - spots)
    hers = at_a_shared_table(table_settings(**values), others + bots, chart)[-spots:]
    assert found.tally.net == sum(each.tally.net for each in hers)


def test_through_the_command_and_a_socket(server):
    flags = {"count": "hi-lo", "indices": "illustrious-18", "ramp": "1:2,2:5", "sit_out_below": -2}
    chart = basic_chart(table_settings(decks=8).rules)
    found, _, table = in_the_kernel(
        {"decks": 8}, chart, chart, CountSettings(**flags).system(), 5, rounds=68
    )
    table["cards"] = ",".join(table["cards"])
    done = upcard(
        "bot",
        "--json",
        "--url",
        server.tcp_url,
        *(f"--{k}={v}" for k, v in (table | flags).items()),
    )
    report = json.loads(done.stdout)
    assert len(found.by_count) > 4
    assert (report["bankroll"] * 1000, report["total_money_waged"] * 1000) == (
        found.tally.net,
        found.tally.waged,
    )
