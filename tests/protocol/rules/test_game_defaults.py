"""`game` gives defaults, and free stakes are rules like any other."""

import pickle
from importlib.resources import files

import pytest

from tests.support.talk import Talk, starting
from upcard_protocol import Chart, Move, Rules, SettingError
from upcard_protocol.chart.decision import Decision
from upcard_protocol.rules.games import GAMES, settings_of
from upcard_protocol.settings.model import Given

FREE_BET = "ahc h17 das doa 3rsp 6decks rsa push22 freedouble9-11 freesplit1-9"


def read(*settings, base=None):
    return Rules.read([Given(*each.split("=")) for each in settings], base)


def test_every_file_is_a_listed_game_and_the_default_one_states_the_defaults():
    names = [each.name for each in files("upcard_protocol.rules.games").iterdir()]
    assert {name.removesuffix(".toml") for name in names if name.endswith(".toml")} == set(GAMES)
    assert Rules.read(settings_of("blackjack")) == Rules()


@pytest.mark.parametrize("game", GAMES)
def test_a_games_rules_line_reads_back(game):
    rules = Rules(game=game)
    assert Rules.parse(str(rules)) == rules
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize("name", ["free-bet", "Free_Bet", " free bet "])
def test_a_games_name(name):
    assert str(read(f"game={name}")) == FREE_BET


def test_an_unknown_game_is_refused_with_the_nearest():
    with pytest.raises(SettingError, match=r"game: 'freebet' is not one of .*nearest is free-bet"):
        read("game=freebet")


@pytest.mark.parametrize("order", [1, -1])
def test_any_other_setting_beats_the_game_whichever_comes_first(order):
    """`nrsa` is blackjack's default, so only its having been said can make it win."""
    settings = ["game=free-bet", "rules=s17 nrsa", "n_decks=2"][::order]
    wanted = FREE_BET.replace("h17", "s17").replace(" rsa", "").replace("6decks", "2decks")
    assert str(read(*settings)) == wanted
    one_by_one = None
    for setting in settings:
        one_by_one = read(setting, base=one_by_one)
    assert str(one_by_one) == wanted
    assert str(Rules(game="free-bet", hit_soft_17=False, rsa=False, n_decks=2)) == wanted


def test_a_later_game_takes_back_what_the_earlier_one_brought():
    talk = Talk()
    assert starting("rules", talk.say("set game=free-bet")) == [f"rules {FREE_BET}"]
    talk.say("set decks=1")
    assert starting("rules", talk.say("set game=blackjack")) == [f"rules {Rules(decks=1)}"]


@pytest.mark.parametrize(
    ("written", "values", "word"),
    [
        ("A-9", range(1, 10), "freesplit1-9"),
        ("2 to 4, 8 \u2013 k", [2, 3, 4, 8, 9, 10], "freesplit2-4/8-10"),
        (["A", 8], [1, 8], "freesplit1/8"),
    ],
)
def test_the_pairs_that_split_free(written, values, word):
    rules = Rules(free_splits=written)
    assert rules.free_splits == tuple(values)
    assert rules.words()[-1] == word
    assert Rules.parse(str(rules)) == rules


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("free_splits=2-A", "runs backwards"),
        ("free_doubles=9-30", "'30' is not a whole number from 4 to 20"),
        ("free_doubles=true", "not a whole number"),
    ],
)
def test_a_wrong_range_is_refused(setting, cause):
    with pytest.raises(SettingError, match=cause):
        read(setting)


def test_a_free_hand_has_its_own_row_and_is_split_by_the_pairs():
    rows = {"h16": "s", "h16c4": "s", "h16f": "h", "h17": "s", "p8": "y"}
    chart = Chart.parse("\n".join(f"{row} {f'{cell} ' * 10}" for row, cell in rows.items()))
    legal = (Move.HIT, Move.STAND)
    assert chart.move(16, None, 10, legal) is Move.STAND
    assert chart.decide(Decision(16, None, 10, legal, cards=4, free=True)) is Move.HIT
    assert chart.decide(Decision(17, None, 10, legal, free=True)) is Move.STAND
    assert chart.decide(Decision(16, 8, 10, (*legal, Move.SPLIT), free=True)) is Move.SPLIT
    assert chart.decide(Decision(16, 8, 10, legal, free=True)) is Move.HIT
    assert Chart.parse(str(chart)) == chart


def test_a_bonus_that_is_given_changes_only_its_own_line_of_the_games():
    usual = dict(Rules(game="spanish-21").bonuses)
    changed = dict(read("bonuses=678_Spades@5:1,777@none", "game=spanish-21").bonuses)
    assert changed == {name: pays for name, pays in usual.items() if name != "777"} | {
        "678-spades": 5
    }
    assert read("game=spanish-21", "rules=nbonuses").bonuses == ()
    assert read("rules=5-card-21@2").words()[-1] == "5-card-21@2:1"


def test_a_word_takes_back_only_its_own_choice_of_the_games():
    game = Rules(charlie=6)
    assert Rules.read([Given("charlie7", False), Given("game", game)]).charlie == 6
    assert Rules.read([Given("rules", "ncharlie6"), Given("game", game)]).charlie == 0
    assert read("game=spanish-21", "dany=false").doubling == "doa"


@pytest.mark.parametrize(
    ("game", "setting", "cause"),
    [
        ("double-exposure", "rules=enhc", "under enhc the dealer takes none"),
        ("down-under", "enhc=true", "under enhc the dealer takes none"),
        ("down-under", "rules=es", "before the hole card is told"),
        ("switch", "surrender=es10", "before she has switched"),
        ("spanish-21", "bonuses=678@1:2", "less than a plain win"),
        ("spanish-21", "bonuses=679@2:1", "the nearest is 678"),
        ("spanish-21", "bonuses=678", "is not a bonus and its pay"),
        ("blackjack", "missing_pips=J", "not a whole number from 2 to 10"),
        ("blackjack", "rules=switch", "is a game, and not a rule"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_reason(game, setting, cause):
    with pytest.raises(SettingError, match=cause):
        read(f"game={game}", setting)
