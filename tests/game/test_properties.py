"""Random play at random tables of one to seven seats, under what must always hold."""

import random
from collections import Counter

import pytest

from tests.support.talk import (
    BLACKJACK_GAMES,
    random_game_rules,
    random_rules,
    rules_of,
    seeds,
    table_settings,
)
from tests.support.twins import naive
from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.game.turn import BET
from upcard_protocol import messages as m
from upcard_protocol.rules.cards import DECK
from upcard_protocol.rules.moves import SPLIT, Move
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.wire.commands import Reply
from upcard_protocol.wire.refusals import Refusal

# A case is a seed for rules at random, or else names a game or a mix of the games' rules.
MIXES = [f"mix {seed}" for seed in range(8)]
MORE_MIXES = [pytest.param(f"mix {seed}", marks=pytest.mark.long) for seed in range(8, 30)]
SEEDS = [*seeds(20, 60), *BLACKJACK_GAMES, *MIXES, *MORE_MIXES]
ANY_ANSWER = [*Move, *Reply, -1, 0, 1, 2, 5, 50]


def seated(settings, heard):
    table = Table(settings, lambda line: [lines.append(line) for lines in heard])
    for number, lines in enumerate(heard, 1):
        table.sit(Seat(number, settings, lines.append))
    return table


def rules_for(seed, rng):
    if isinstance(seed, int):
        return random_rules(rng)
    return rules_of(seed) if seed in BLACKJACK_GAMES else random_game_rules(rng)


class Game:
    def __init__(self, seed, **extra):
        self.rng = rng = random.Random(seed)
        values = rules_for(seed, rng) | {
            "decks": rng.choice([1, 1, 2]),
            "penetration": rng.choice([0.5, 1]),
            "burnt_cards": rng.choice([0, 3]),
            "dealer_draws_even_if_player_busted": rng.random() < 0.3,
            "max_bet": 10,
            "seed": seed if isinstance(seed, int) else rng.randrange(10**6),
        }
        self.heard = [[] for _ in range(rng.randint(1, 7))]
        self.table = seated(table_settings(**values | extra), self.heard)

    def waiting(self):
        return next((seat for seat in self.table.seats if seat.turn), None)

    def legal_answer(self, seat):
        if seat.turn is BET:
            return self.rng.randint(1, 10)
        answers = seat.turn.answers
        return SPLIT if SPLIT in answers and self.rng.random() < 0.8 else self.rng.choice(answers)

    def turns(self, rounds):
        """Yields each seat that must answer; None as a round ends."""
        for _ in range(rounds):
            for lines in self.heard:
                lines.clear()
            self.table.open_round()
            while seat := self.waiting():
                yield seat
            yield None


def shown(lines, kinds):
    return [line.card for line in lines if isinstance(line, kinds) and line.card]


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_are_conserved(seed):
    game, discards = Game(seed), Counter()
    table = game.table
    for seat in game.turns(60):
        dealt = [shown(lines, m.PlayerCard) for lines in game.heard]
        dealer = shown(game.heard[0], m.DealerUpcard | m.HoleCard | m.DealerCard)
        face_up = Counter(card for cards in [*dealt, dealer] for card in cards)
        if any(isinstance(line, m.Shuffling) for line in game.heard[0]):
            discards.clear()
        if face_up.total() + bool(table.round.hole) > table.shoe.size:
            return  # So many hands have used every card, and he has opened new decks.
        assert table.unseen() + face_up + discards == table.settings.stock
        if seat:
            table.answer(seat, game.legal_answer(seat))
        else:
            discards += face_up


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refused_answer_changes_nothing(seed):
    clean, pestered = Game(seed, bankroll=2000, credit=0), Game(seed, bankroll=2000, credit=0)
    rng, refused = random.Random(seed), 0
    for seat, twin in zip(clean.turns(20), pestered.turns(20), strict=True):
        assert pestered.heard == clean.heard
        if not seat:
            continue
        target, wrong = rng.choice(pestered.table.seats), rng.choice(ANY_ANSWER)
        turn = target.turn
        if not turn or wrong not in (range(1, 11) if turn is BET else turn.answers):
            with pytest.raises(Refusal):
                pestered.table.answer(target, wrong)
            refused += 1
        answer = clean.legal_answer(seat)
        clean.table.answer(seat, answer)
        pestered.table.answer(twin, answer)
    assert refused


@pytest.mark.parametrize("seed", seeds(66, 200))
def test_the_hole_card_never_leaks(seed):
    """Two deals that differ only in the hole card say the same until it is shown."""
    rng = random.Random(seed)
    cards = rng.choices(DECK, k=300)
    rules = random_rules(rng)["rules"].replace("enhc", "ahc")

    def until_shown(hole):
        seats = len(Game(seed).heard)
        stacked = [*cards[: 2 * seats + 1], hole, *cards[2 * seats + 1 :]]
        game, asked = Game(seed, rules=rules, cards=stacked, decks=100), []
        for seat in game.turns(1):
            if seat:
                asked.append((seat.turn.lines, game.table.unseen().total()))
                game.table.answer(seat, game.legal_answer(seat))
        return asked, [lines[: lines.index(m.HoleCard(hole))] for lines in game.heard]

    # The peek does give away a natural, by ending the round.
    harmless = [card for card in DECK if card.value not in (1, 10)]
    first, second = rng.sample(harmless, 2)
    assert until_shown(first) == until_shown(second)


@pytest.mark.parametrize("seed", [*BLACKJACK_GAMES, *MIXES, *MORE_MIXES])
def test_a_game_tells_no_more_of_the_hole_card_than_its_rules_say(seed):
    """Two deals whose hole cards are told of alike say the same, until he turns it up."""
    rng = random.Random(seed)
    rules = rules_for(seed, rng)["rules"].replace("enhc", "ahc").replace("holeshown", "holesize")
    card = RuleCard(table_settings(rules=rules).rules)
    before_hole = 2 * card.hands_dealt * len(Game(seed).heard) + 1

    def until_shown(cards, hole):
        stacked = [*cards[:before_hole], hole, *cards[before_hole:]]
        game = Game(seed, rules=rules, cards=stacked, decks=100)
        asked = []
        for seat in game.turns(1):
            if seat:
                asked.append((seat.turn.lines, game.table.unseen_by_value()))
                game.table.answer(seat, game.legal_answer(seat))
        return asked, [lines[: [*map(type, lines)].index(m.HoleCard)] for lines in game.heard]

    for size in ("small", "medium", "large"):
        # Under these upcards no hole card makes a natural, or is shown.
        cards = rng.choices(card.deck, k=300)
        cards[before_hole // 2] = rng.choice([each for each in card.deck if 1 < each.value < 10])
        holes = {each.value: each for each in card.deck if naive.size(each.value) == size}
        first, second = rng.sample(list(holes.values()), 2)
        assert until_shown(cards, first) == until_shown(cards, second)


def test_a_round_ends_even_if_it_needs_more_cards_than_the_shoe_has():
    game = Game(3, decks=1, removed_cards=list(range(1, 44)), burnt_cards=0)
    assert game.table.shoe.size < 2 * len(game.heard) + 2
    for seat in game.turns(50):
        if seat:
            game.table.answer(seat, game.legal_answer(seat))
    assert [seat.tally.hands for seat in game.table.seats] == [50] * len(game.heard)


def test_cards_go_round_the_table_in_order():
    heard = [[], [], []]
    settings = table_settings(cards="2S 3S 4S TD 5S 6S 7S 9D")
    table = seated(settings, heard)
    table.open_round()
    for seat in reversed(table.seats):
        table.answer(seat, 1)
    assert [shown(lines, m.PlayerCard) for lines in heard] == [
        ["2S", "5S"],
        ["3S", "6S"],
        ["4S", "7S"],
    ]
    assert [bool(seat.turn) for seat in table.seats] == [True, False, False]
    assert table.round.hole == "9D"
