"""A designer's file is read as the commands read it, and a form's changes keep what she wrote."""

import random
import re

import pytest

from upcard.files.settings import with_files_read
from upcard.game.settings import GameSettings, TableSettings
from upcard.queries.design.question import DesignQuestion, answer_design
from upcard_protocol.rules.games import GAMES, text_of
from upcard_protocol.rules.rules import WORDS, Rules
from upcard_protocol.settings.assignments import read_assignments
from upcard_protocol.settings.model import Given, SettingError, Undo
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import read_bet

UNTIDY = [
    """\
# Hers.
game = "spanish-21"  # It began as this.
N-Decks = 8  # Eight!
hit_soft_17 = "no"
charlie6 = true  # A favourite.
rules = [
    "2rsp, 6:5",  # The casino insists.
    "redouble",
]

[bonuses]  # Hers again.
"6-7-8 Spades" = 5  # Rare.
777 = "none"
""",
    """\
dany = true  # Why not?
rules = '4decks,ls,678@2:1'  # Terse.

[[side_bets]]  # Hers too.
name = "aces"
lines.ace-up = { pays = 11, upcard.rank = "A" }  # Generous.
""",
]
TYPED = [
    *("decks=2", "max_splits=0", "min_stand=14", "free_splits=A-9", "zap_totals=none"),
    *("double_cards=4", "blackjack_pays=7:5", "free_doubles=10,11", "charlie=5"),
]
CHANGES = [
    *TYPED,
    *(f"rules={word}" for word, (_, value) in WORDS.items() if not isinstance(value, Undo)),
    "rules=6:5",
    "rules=insurance5:2",
]


def ask(**fields):
    return answer_design(DesignQuestion.read(Given(*pair) for pair in fields.items()))


def comments(text):
    return re.findall("#.*", text)


def check_changes(text, changes):
    before = GameSettings.read(read_assignments(ask(text=text).design.table, GameSettings))
    answer = ask(text=text, changes="\n".join(changes))
    assert comments(answer.text) == comments(text)
    try:
        wanted = GameSettings.read([Given(*each.split("=")) for each in changes], before).rules
    except SettingError as clash:
        assert clash.cause in answer.mistake.cause and answer.mistake.line
    else:
        assert answer.design.rules == str(wanted), answer.text


@pytest.mark.parametrize("text", [*UNTIDY, *map(text_of, GAMES)], ids=["table", "line", *GAMES])
def test_changes_are_made_and_every_comment_stays(text):
    chance = random.Random(text)
    for _ in range(3):
        check_changes(text, [chance.choice(TYPED), chance.choice(CHANGES[len(TYPED) :])])


@pytest.mark.long
@pytest.mark.parametrize("text", [*UNTIDY, *map(text_of, GAMES)], ids=["table", "line", *GAMES])
def test_every_change(text):
    for change in CHANGES:
        check_changes(text, [change])


@pytest.mark.parametrize("text", [*UNTIDY, text_of("super-fun-21"), text_of("blackjack")])
@pytest.mark.parametrize("bonuses", ["none", "678@3:2 777@4:1 natural-suited@2:1"])
def test_the_bonuses_become_just_those_given(text, bonuses):
    answer = ask(text=text, changes=f"bonuses={bonuses}")
    assert Rules.parse(answer.design.rules).bonuses == Rules(bonuses=bonuses).bonuses
    assert comments(answer.text) == comments(text)


def test_only_what_is_changed_is_rewritten():
    changed = ask(start="free-bet", changes="rules=s17,npush22\nfree_doubles=10-11").text
    assert changed == (
        text_of("free-bet").replace("h17", "s17").replace(" push22", "").replace("9-11", "10-11")
    )
    bet = 'name = "a"\n[Lines.Two_Eights]  # Rare.\nPays = 20  # Too low?\nplayer.cards = "8 8"\n'
    assert ask(text=bet, changes="two-eights=61:2").text == bet.replace("20", '"61:2"')
    assert ask(text=bet, changes="two-eights=30.5").text == bet.replace("20", "30.5")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("decks = 6\nrules = h17\n", 2, "this is not valid TOML: Invalid value; a value needs q"),
        ("decks = 6\nblackjack_pays = 6:5", 2, ".* a value needs quotes"),
        ("decks = 6\nrules = \u201ch17\u201d\n", 2, ".* plain quotes"),
        ('decks = 6\nrules = "h17\u201d', 2, ".* plain quotes"),
        ("decks\u00a0= 6\n", 1, ".* an unseen character"),
        ('rules = "\u201c" 6  # \u00a0\u201d\n', 1, "this is not valid TOML: [^;]*$"),
        ("decks =  # Six?\n", 1, "this is not valid TOML: Invalid value$"),
        ("decks = 6\ndecks = 2\n", 2, "this is not valid TOML: Cannot overwrite a value$"),
        ('decks = 6\r\nrules = ["h17",\r\n\r\n', 2, "this is not valid TOML"),
        ('\ufeff# A\ndecks = 6\nrules = "h18"', 3, "rules: 'h18' is not a rule"),
        ('name = "Mine"\ndecks = 6', 1, "name: no such setting"),
        ('decks = 6\nside_bets = ["/etc/hosts"]', 2, "side_bets: .* cannot be opened from here"),
        ('\ngame = "mine.toml"', 2, "game: 'mine.toml' is not one of"),
        ('[[side_bets]]\nname = "a"\nlines.b.pays = 1\nlines.b.plyer.pair = true', 4, "lines.b.pl"),
        ('name = "a"\n[lines.b]\nplayer.pair = true\npays = "$5"', 4, "lines.b.pays: .* money"),
        ('name = "a"\n\n[lines.b]\nplayer.pair = true', 3, "lines.b: pays is missing"),
        ('name = "a"', None, "lines is missing"),
        ("# Nothing yet.", None, "it sets no rules"),
    ],
)
def test_a_mistake_has_its_line_and_leaves_the_text_alone(text, line, cause):
    answer = ask(text=text, changes="decks=1")
    assert (answer.design, answer.mistake.line) == (None, line)
    assert re.match(cause, answer.mistake.cause)
    assert answer.text.splitlines() == text.removeprefix("\ufeff").splitlines()


@pytest.mark.parametrize(
    "text", [*UNTIDY, *map(text_of, GAMES), 'side_bets = "buster"\npays_buster.six-cards = "none"']
)
def test_any_table_is_made_to_deal_what_the_commands_read(text, tmp_path):
    (file := tmp_path / "mine.toml").write_text(text)
    wanted = GameSettings.read(with_files_read([Given("game", str(file))]))
    used = TableSettings(game="pontoon", charlie=5, side_bets="buster", pays_buster="five-cards:9")
    table = TableSettings.read(read_assignments(ask(text=text).design.table, TableSettings), used)
    assert (table.rules, table.side_betting.offered) == (wanted.rules, wanted.side_betting.offered)


@pytest.mark.parametrize("bet", SIDE_BETS.values(), ids=SIDE_BETS)
def test_a_bet_on_one_line_is_written_out(bet):
    assert read_bet(ask(start=bet.text).text) == bet


def test_a_games_settings_are_written_out():
    bet = ask(start="buster", changes="six-cards=13").design.side_bets[0].bet
    design = ask(start=f"rules=s17 2decks push22 side_bets={bet},over-13").design
    assert design.rules == str(Rules.parse("s17 2decks push22"))
    assert [each.bet for each in design.side_bets] == [bet, "over-13"]


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({}, "either text or start"),
        ({"text": "decks = 1", "start": "buster"}, "either text or start"),
        ({"text": "#" * 16_001}, "at most 16,000 characters"),
        ({"start": "config/upcard.toml"}, "not a built-in game or side bet"),
        ({"start": "game=config/upcard.toml"}, "is not one of blackjack"),
        ({"start": "zappit", "changes": "dekcs=2"}, "'dekcs' is not a rule"),
        ({"start": "zappit", "changes": "rules=h17,s17"}, "contradict"),
        ({"start": "zappit", "changes": "decks=2\ndecks=3"}, "given twice"),
        ({"start": "buster", "changes": "decks=2"}, "has no line 'decks'"),
        ({"start": "buster", "dealt_in": "game=switch"}, "this game deals four"),
    ],
)
def test_a_refusal(fields, refusal):
    with pytest.raises(SettingError, match=refusal):
        ask(**fields)
