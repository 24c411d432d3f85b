"""The terminal table, played in tmux."""

import re
import time

import pytest

from tests.support.server import PATIENCE, needs, run
from tests.support.side_bets.own_bets import saved_in

pytestmark = needs("tmux")
SPLIT = "--delay=0 --cards=8S,6D,8H,TC,3C,9H,7D,KS,9C"


@pytest.fixture
def terminal(tmp_path):
    class Terminal:
        def tmux(self, *arguments):
            return run("tmux", "-u", "-S", tmp_path / "tmux", *arguments, env={"LANG": "C.UTF-8"})

        def start(self, command):
            script = f"trap : INT; {command}; echo exit $?; read done"
            self.tmux("new", "-d", "-x", 100, "-y", 200, "-c", tmp_path, "sh", "-c", script)
            return self.wait_for(r"Bet( on each hand)?\? \[1\] >$")

        def press(self, *keys, then):
            self.tmux("send-keys", *keys)
            return self.wait_for(then)

        def wait_for(self, pattern):
            deadline = time.monotonic() + PATIENCE
            while not re.search(pattern, screen := self.tmux("capture-pane", "-p").stdout.rstrip()):
                assert time.monotonic() < deadline, screen
                time.sleep(0.05)
            return screen

        def styles(self):
            return re.findall(r"\x1b\[[\d;]*m", self.tmux("capture-pane", "-pe").stdout)

    yield (made := Terminal())
    made.tmux("kill-server")


@pytest.mark.parametrize("command", ["blackjack", "upcard play", "upcard play {ws}"])
@pytest.mark.long
def test_a_split_is_drawn_side_by_side(terminal, server, command):
    terminal.start(f"{command.format(ws=server.ws_url)} {SPLIT}")
    terminal.press("2", "Enter", then=r"s\(p\)lit >$")
    screen = terminal.press("sp", "Tab", "Enter", then=r"\(d\)ouble >$")
    assert re.search(r"▶ Hand 1  11  bet 2 +Hand 2  8", screen)
    assert re.search(r"│8♠ │3♣    │ +│8♥    │", screen)
    screen = terminal.press("d h", "Enter", then=r"Bet\? \[2\] >$")
    assert re.search(r"Hand 1  20  bet 4  wins 4 +Hand 2  25, bust  bet 2  loses 2", screen)
    assert "You win 2." in screen and terminal.styles()
    terminal.press("Up", then=r"> d h$")
    assert "Rounds played: 1. Chips won: 2." in terminal.press("C-u", "C-d", then="exit 0")


def test_each_hand_shows_its_payout_under_house_rules(terminal):
    cards = "8S,TD,8H,2H,2C,3D,6C,KS,AD"
    terminal.start(f"upcard play --delay=0 --rules=enhc,obo,redouble,rescue --cards={cards}")
    terminal.press("2 split double", "Enter", then=r"\(s\)tand \(d\)ouble su\(r\)render >$")
    screen = terminal.press("double surrender hit", "Enter", then=r"Bet\? \[2\] >$")
    assert "Hand 1  15  bet 8  surrenders 2" in screen
    assert "Hand 2  24, bust  bet 2  loses, stake back" in screen


@pytest.mark.long
def test_two_hands_are_switched_and_the_one_in_play_is_marked(terminal):
    terminal.start("upcard play --delay=0 --game=switch --cards=TS,9H,6D,7C,KH,TD,2C")
    screen = terminal.press("2", "Enter", then=r"Switch the second cards\? \(y\)es \(n\)o >$")
    assert re.search(r"│10♠│7♣    │ +│9♥ │K♥    │", screen)
    screen = terminal.press("y", "Enter", then=r"s\(p\)lit >$")
    assert re.search(r"▶ Hand 1  20  bet 2 +Hand 2  16", screen)
    assert re.search(r"│10♠│K♥    │ +│9♥ │7♣    │", screen)
    terminal.press("s", "Enter", then=r"(?s)▶ Hand 2  16.*\(d\)ouble >$")


@pytest.mark.long
@pytest.mark.parametrize(
    ("flags", "answers", "drawn"),
    [
        ("--game=down-under --cards=TS,6D,7C,8H", "2", r"Dealer  6  and a medium card \(6 to 9\)"),
        ("--game=double-exposure --cards=TS,6D,7C,8H", "2", r"(?s)Dealer  14.*│6♦ │8♥ "),
        ("--game=spanish-21 --cards=6S,9D,7S,KC,8S", "2 h", r"(?s)wins 6.*for 6-7-8 in spades"),
        ("--game=super-fun-21 --cards=AD,9S,KD,9H", "2", r"(?s)for a natural in diamonds.*win 4"),
        ("--game=switch --cards=AS,9H,6D,KC,8H", "2 n", r"Hand 1  blackjack.* ▶ Hand 2  17"),
    ],
)
def test_each_game_is_drawn(terminal, flags, answers, drawn):
    terminal.start(f"upcard play --delay=0 {flags}")
    terminal.press(answers, "Enter", then=drawn)


def test_no_colour_no_art_and_ctrl_c(terminal):
    terminal.start(f"NO_COLOR=1 blackjack --ascii_art=false {SPLIT}")
    terminal.press("Enter", then=r"s\(p\)lit >$")
    screen = terminal.press("surrender", "Enter", then=r"(?s)does not allow surrender.*>$")
    assert " 8♠   8♥" in screen and "╭" not in screen and not terminal.styles()
    terminal.press("stand", "Enter", then=r"Bet\? \[1\] >$")
    assert "hands: 1\n" in terminal.press("C-c", then="exit 0")


def test_a_side_bet_is_offered_staked_and_paid(terminal):
    screen = terminal.start("blackjack --delay=0 --cards=KH,9D,KH,TC --side_bets=perfect-pairs")
    assert "Side bet: perfect-pairs pays suited-pair 25:1, coloured-pair 12:1" in screen
    terminal.press("side perf", "Tab", " 2", "Enter", then=r"stake 2 on perfect-pairs\.\nBet\?")
    screen = terminal.press("1 s", "Enter", then=r"You win 51\.")
    assert "Your cards make suited-pair" in screen and "Your perfect-pairs pays 50." in screen


@pytest.mark.long
@pytest.mark.parametrize("command", ["blackjack", "upcard play", "upcard play {tcp}"])
def test_a_bet_from_her_own_file_is_paid_after_his_hand(terminal, server, tmp_path, command):
    saved_in(tmp_path)
    table = "--delay=0 --cards=9H,6D,7H,TD,KH,9D --side-bets=echo.toml,busts.toml"
    terminal.start(f"{command.format(tcp=server.tcp_url)} {table}")
    screen = terminal.press("side echo 4 1 hit", "Enter", then=r"You win 33\.")
    assert "Dealer  25, bust" in screen and "Your echo pays 34." in screen
    assert "The cards make same-rank, on echo.\nThe cards make all-red, on echo." in screen
