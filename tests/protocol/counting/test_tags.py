"""Tags by value, by rank, by suit and by card."""

import pickle
import random

import pytest

from upcard.files.counts import CountSettings, count_file
from upcard.files.settings import with_files_read
from upcard_protocol import SettingError
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.tags import by_card, read_tags
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.cards import DECK, Card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.staking import SidePlay

ROYALS = "0 0 0 0 0 0 0 0 0 0 0 -1 -2"


def tagged(tags):
    return {card: tag / 100 for card, tag in by_card(tags).items() if tag}


def cards(ranks, tag, suits="CDHS"):
    return {card: tag for card in DECK if card.rank in ranks and card.suit in suits}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"Q": -2}, cards("TJQK", -2)),  # As it was before tags could go by rank.
        ({"10": -2, "k": -2, "11": 1}, cards("TJQK", -2) | cards("A", 1)),
        ({"T": 0, "J": 0, "Q": -1, "K": -2}, cards("Q", -1) | cards("K", -2)),
        (ROYALS, cards("Q", -1) | cards("K", -2)),
        ({"T": -2, "qh": -10}, cards("TJQK", -2) | {"QH": -10}),
        ({"10♥": 0.5}, {"TH": 0.5}),
        ({"Hearts": -3, "2H": 0}, cards("A3456789TJQK", -3, "H")),
    ],
)
def test_what_is_meant(written, meant):
    assert tagged(read_tags(written)) == meant


def test_tags_that_could_go_by_value_do():
    assert read_tags("-1 1 1 1 1 1 0 0 0 -1 -1 -1 -1") == read_tags("-1 1 1 1 1 1 0 0 0 -1")
    assert len(read_tags({f"5{suit}": 1 for suit in "CDHS"})) == 10


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"tags": {"Q": -2, "QH": -10}}, "give one tag to T, .* or add T and J and K"),
        ({"tags": {"T": -1, "Q": -2}}, "or add J and K"),
        ({"tags": {"hearts": 1, "Q": -2}}, "both a rank and a suit"),
        ({"tags": {"QH": 1, "qh": 2}}, "qh has two tags"),
        ({"tags": {"QX": 1}}, "'QX' is not a rank, a suit or a card"),
        ({"tags": {"H": 1}}, "'H' is not a rank"),
        ({"tags": "1 " * 11 + "0"}, "has 12"),
        ({"tags": ROYALS, "red_sevens": 1}, "red_sevens: with these tags"),
    ],
)
def test_what_is_unclear_is_refused(values, cause):
    with pytest.raises(SettingError, match=cause):
        Count.read(Given(*pair) for pair in values.items())


@pytest.mark.parametrize("seed", range(12))
def test_a_written_file_reads_back(tmp_path, seed):
    rng = random.Random(seed)
    group = [lambda c: c.rank, lambda c: c.suit, str][seed % 3]
    tags = {group(card): rng.randint(-8, 8) / 2 for card in DECK}
    apart = dict.fromkeys(rng.sample(DECK, seed % 4), 9)
    count = Count(tags={card: tags[group(card)] for card in DECK} | apart, rounding="round")
    (tmp_path / "mine.toml").write_text(count_file(count, Rules(), "Mine.", {"16 T stand": 0}))
    again = CountSettings(count=tmp_path / "mine.toml").system()
    assert (again.tags, again.rounding, len(again.indices.plays)) == (count.tags, "round", 1)


@pytest.mark.parametrize(
    "text",
    ["A,2,10,J,Q,K\n0,0,0,0,-1,-2", "Card,Tag\nTens,0\nJack,0\nQueens,-1\nKing,-2"],
)
def test_a_table_may_go_by_rank(tmp_path, text):
    (tmp_path / "tags.csv").write_text(text)
    assert CountSettings(count=tmp_path / "tags.csv").system().tags == read_tags(ROYALS)


def test_in_a_table_a_name_for_all_the_tens_is_not_one_rank(tmp_path):
    (tmp_path / "tags.csv").write_text("10-K,-1\nJ,0\nQ,0\nK,0")
    with pytest.raises(Mistake, match="J has two tags"):
        CountSettings(count=tmp_path / "tags.csv").system()


def test_a_short_deck_is_evened_out_by_the_cards_that_it_has():
    """Without its pip tens, a deck of these tags adds up to -4."""
    rules = Rules.parse("2decks").changed(game="spanish-21")
    counted = Count(tags="0 0 0 0 0 0 0 0 0 1 0 0 -1").under(rules)
    deck = [card for card in DECK if card.rank != "T"]
    assert sum(map(counted.tag, deck)) == 0
    assert counted.tag(Card("KH")) - counted.tag(Card("QH")) == -counted.point


def side_play(**values):
    return SidePlay.read(with_files_read(Given(*pair) for pair in values.items()))


def test_each_side_bet_may_have_its_own_count(tmp_path):
    file = tmp_path / "my hearts.toml"
    file.write_text('ramp = "flat"\nrounding = "round"\n[tags]\nhearts = -1')
    for written in (
        f"21+3:{file},buster:{ROYALS.replace(' ', ',')}",
        {"21+3": file, "Buster": ROYALS.split()},
    ):
        play = side_play(side="21+3,buster,over-13", side_count=written)
        hearts, royals, none = (each.own_count for each in play.stakings.values())
        assert tagged(hearts.count.tags) == cards("A23456789TJQK", -1, "H")
        assert (royals.count.tags, none) == (read_tags(ROYALS), None)
        assert play.changed() == play == pickle.loads(pickle.dumps(play))
    kept = hearts.beside(Count(tags=ROYALS, deck_estimate="half", rounding="truncate"))
    assert (kept.deck_estimate, kept.rounding) == ("half", "round")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"side_count": "hi-lo", "side": "none"}, "side_count: it needs a side bet"),
        ({"side_count": "hi-low"}, "side_count: 'hi-low' is not one of .* hi-lo"),
        ({"side_count": "1,-1"}, "side_count: it needs ten"),
        ({"side_count": "over-13:ko"}, "'over-13' is not one of her side bets"),
        ({"side_count": "ramp.toml"}, "ramp.toml: ramp: it is for the main bet"),
    ],
)
def test_mistakes_in_a_side_count(tmp_path, monkeypatch, values, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ramp.toml").write_text('ramp = "2:4"\n[tags]\nhearts = -1')
    with pytest.raises(SettingError, match=cause):
        side_play(**{"side": "buster"} | values)


def test_a_setting_opens_no_file(tmp_path):
    (tmp_path / "mine.toml").write_text("[tags]\nhearts = -1")
    with pytest.raises(SettingError, match=r"side_count: .* is not one of"):
        SidePlay.read([Given("side", "buster"), Given("side_count", tmp_path / "mine.toml")])


def test_a_running_count_stays_one_on_a_deck_that_balances_it():
    counted = CountSettings(count="ko").system().under(Rules().changed(missing_pips=2))
    assert not counted.divides and counted.start == -20 * counted.point
