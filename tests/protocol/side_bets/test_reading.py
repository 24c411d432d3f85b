"""A side bet's text: how it may be spelt, and what is refused."""

import re
import tomllib

import pytest

from tests.support.data import ROOT
from tests.support.side_bets.made_up_bets import TEXTS
from upcard.game.settings import TableSettings
from upcard_protocol import SettingError
from upcard_protocol.settings.assignments import read_assignments
from upcard_protocol.side_bets.built_in import SIDE_BETS, is_built_in
from upcard_protocol.side_bets.questions import QUESTIONS
from upcard_protocol.side_bets.reading import BetError, bet_from, read_bet
from upcard_protocol.side_bets.settings import read_side_bets


def one_line(asked, pays=1, head=""):
    return f'name = "mine"\n{head}\n[lines.a]\npays = {pays}\n{asked}\n'


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ('Player.Same-Color = "yes"', "player.same_colour = true"),
        ('player.cards = ["q♥", "10h"]', 'player.cards = "QH TH"'),
        ('player.rank = "King, queen"', 'player.rank = "K Q"'),
        ('upcard_and_player.total = [21, "19 - 20"]', 'player_and_upcard.total = "19-21"'),
        ('[lines.a.last]\nsuit = "Heart"', 'last.suit = "hearts"'),
    ],
)
def test_other_spellings(written, usual):
    assert read_bet(one_line(written)) == read_bet(one_line(usual))


@pytest.mark.parametrize("pays", ["2.50", '"5:2"', '"5 to 2"', '"7 for 2"', '"2.5:1"'])
def test_odds(pays):
    assert read_bet(one_line("player.pair = true", pays)).pays == {"a": 2.5}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("player.totl = 20", "lines.a.player.totl: no such key here; the nearest is total"),
        ("palyer.total = 20", "the nearest is player"),
        ("player_and_upcrad.total = 20", "names no cards"),
        ("dealer_and_hole.total = 20", "names a card twice"),
        ("player.wins = true", "not how she plays"),
        ("player.bust = true", "not how she plays"),
        ("third.rank = 7", "only her first two cards"),
        ("jackpot = 0.1", "fixed odds"),
        ('upcard = "A"', 'as in upcard.rank = "A"'),
        ("upcard.suited = true", "only of two cards or more"),
        ("upcard.value = 12", "from 1 to 11"),
        ('upcard.between = "dealer"', "must name two cards"),
        ('player.cards = "A T"', "write ten-value, or ten-rank"),
        ('player.cards = "7"', "use has"),
        ('player.has = "J Q K"', "write A/K for either"),
        ('player.has = "A-K"', 'a range of every rank; write "A K" for both'),
        ('player.has = "Red Queen"', 'write QD/QH for one card, or "Q red" for two'),
        ('player.rank = "K-2"', "is not a rank"),
        ('player.total = "20-19"', "not a number or a range"),
        ("player.total = true", "not a whole number"),
        ("player.total = []", "it is empty"),
        ("player.pair = 2", "neither true nor false"),
        ("any = { player.pair = true }", "must list its choices"),
        ("unless = {}", "asks nothing"),
        ("unless.unless.unless.unless.player.pair = true", "only 3 deep"),
        ("Pays = 2", "given twice"),
    ],
)
def test_a_mistake_is_told_with_its_line(asked, cause):
    with pytest.raises(BetError, match=r"^mine.toml:5: ") as refusal:
        read_bet(one_line(asked), "mine.toml")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "name is missing"),
        ('name = "mine"', "lines is missing"),
        ('name = "insurance"\nlines = {}', "line 1: name: the name insurance has another use"),
        ('name = "good-bye"\nlines = {}', "bots would leave"),
        ('name = "mine"\n[[lines]]\npays = 1', "line 2: lines: .* is not a table"),
        ('name = "mine"\n[lines.a]\nplayer.pair = true', "line 2: lines.a: pays is missing"),
        (one_line("player.pair = true", '"1:3"'), "line 4: .*at most 3 decimals"),
        (one_line("player.pair = true", "100_001"), "line 4: .*from 0 to 100,000"),
        (one_line("player.pair = true", "nan"), "line 4: .*not a number"),
        (one_line("player.rank = 7", "60_000", "each_card = true"), "line 3: lines: together"),
        (one_line("player.pair = tru"), "not valid TOML.*line 5"),
        (one_line("first.rank = 7", head="each_card = true"), "line 5: .*write player"),
        (one_line("upcard.rank = 7", head="each_card = true"), "line 2: .*no line asks"),
        (one_line('ladder = "b"', head="lines_add = true"), "every line is paid"),
        (one_line("any = [\n{last.rank = 7},\n]\nlast.rnak = 7"), "line 8: "),
        (one_line("player.pair = true") + "#" * 16_000, "at most 16,000 characters"),
        ("a = " + "[" * 5000, "nested more than"),
        ("a" + ".a" * 5000 + " = 1", "nested more than"),
        (one_line(f"any = [{'{last.rank = 7},' * 201}]"), "at most 200 things"),
        (one_line(f"any = [{'{player_and_upcard.same_colour = true},' * 200}]"), "at most 6,000"),
        ('name = "a"\n' + "".join(f"lines.a{n}.pays = 1\n" for n in range(41)), "1 to 40 lines"),
    ],
    ids=lambda value: value[:40],
)
def test_other_refusals(text, cause):
    with pytest.raises(BetError, match=cause):
        read_bet(text)


def test_a_table_from_json_has_the_same_limits():
    with pytest.raises(BetError, match="at most 16,000"):
        bet_from({"name": "a", "lines": {"a": {"pays": 1, "last": {"rank": [7] * 10_000}}}})


def test_the_manuals_examples():
    page = (ROOT / "docs/reference/side-bet-files.md").read_text()
    sevens, red, game = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert (len(read_bet(sevens).lines), len(read_bet(red).lines)) == (4, 2)
    assert list(TableSettings(**tomllib.loads(game)).side_betting.offered) == ["aces"]
    assert [name for name in QUESTIONS if not re.search(rf"[`.]{name}[` ]", page)] == []


def test_any_title_stays_text_on_one_line():
    bet = read_bet(one_line("last.rank = 7", head="title = '\"Señor} 🂡 \\ ?'"))
    assert bet.text.isascii()
    assert read_bet(bet.text).title == '"Señor} 🂡 \\ ?'


def test_a_built_in_bet_with_other_pays_is_still_that_bet():
    usual = SIDE_BETS["perfect-pairs"]
    assert is_built_in(usual.with_pays({"any-pair": None, "suited-pair": 30}))
    assert not is_built_in(read_bet(TEXTS["perfect-pairs"].replace("same_colour", "suited")))


def test_a_list_may_mix_names_and_texts():
    red = read_bet(TEXTS["red"]).text
    typed = "{ name = 'b', title = '} = {', lines.a = { pays = 1, last.rank = 7 } }"
    line = f"decks = 2 side_bets=21+3, {red} {typed} max_bet=5"
    table = TableSettings.read(read_assignments(line, TableSettings))
    assert list(table.side_betting.offered) == ["21-plus-3", "red", "b"]
    assert (table.rules.decks, table.stakes.maximum_bet) == (2, 5)
    assert read_side_bets(TEXTS["red"]) == (red,)
    assert read_side_bets(TEXTS["perfect-pairs"]) == ("perfect-pairs",)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"side_bets": "mine.toml"}, "cannot be opened from here"),
        ({"side_bets": ["perfect-pairs", TEXTS["perfect-pairs"].replace("25", "30")]}, "two diff"),
        ({"side_bets": list(TEXTS.values())[:17]}, "at most 16"),
        (
            {"side_bets": TEXTS["21-plus-3"].replace("9", "8"), "pays_21_plus_3": "flush:5"},
            "pays_21_plus_3: it is for the built-in",
        ),
    ],
)
def test_lists_that_are_refused(settings, cause):
    with pytest.raises(SettingError, match=cause):
        TableSettings().changed(**settings)
