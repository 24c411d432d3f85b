"""A bot that fails is named, and spoils the match for no other."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.server import UPCARD, upcard

pytestmark = pytest.mark.long

CLASSES = """
import os, sys, time

class Splitter:
    def play(self, view): return "split"

class Raiser:
    def play(self, view): return 1 / 0

class Exiter:
    def play(self, view): sys.exit(3)

class Crasher:
    def play(self, view): os._exit(4)

class Spinner:
    def play(self, view):
        while True:
            try:
                sum(range(10**15))
            except BaseException:
                pass

class Hanging:
    def bet(self, view):
        time.sleep(0.01)  # Its turn ends with its first shoe, and the next bot may begin.
        if view.shuffles > 3:
            print("hanging", flush=True)
            time.sleep(100)
        return 1
    def play(self, view): return "stand"

class Tiring:
    rounds = 0
    def bet(self, view):
        self.rounds += 1
        time.sleep(0.01)
        return 1 if self.rounds < 98 else 1 / 0
    def play(self, view): return "hit" if view.total < 21 else "stand"

class Outlasting:
    rounds = 0
    def bet(self, view):
        self.rounds += 1
        return 1 if self.rounds < 115 else 1 / 0
    def play(self, view): return "stand"

class Passer:
    def bet(self, view):
        print("I pass")
        return 0
    def play(self, view): return "stand"
"""
FLAGS = ("--hands", 100, "--decks", 1, "--seed", 1, "--answer-seconds", 2)


def match(folder, *arguments):
    (folder / "mine.py").write_text(CLASSES)
    (folder / "broken.py").write_text("class Bot(")
    return upcard("match", *arguments, *FLAGS, cwd=folder)


def assert_only_these_fail(folder, causes, *arguments):
    done = match(folder, *arguments, "mimic", "no-bust", "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert [each["name"] for each in report["failures"]] == list(causes)
    for failure in report["failures"]:
        assert causes[failure["name"]] in failure["cause"]
        assert f"{failure['name']} stopped after {failure['hands']} rounds: " in done.stderr
    alone = match(folder, "mimic", "no-bust", "--json")
    assert alone.returncode == 0
    assert report | {"failures": []} == json.loads(alone.stdout)


@pytest.mark.parametrize(
    "causes",
    [
        {"mine:Splitter": "the dealer refused 'split'", "mine:Raiser": "ZeroDivisionError"},
        {"mine:Exiter": "exited with status 3", "mine:Crasher": "exited with status 4"},
        {"mine:Spinner": "no answer in 2 seconds", "broken:Bot": "SyntaxError"},
    ],
    ids=" ".join,
)
def test_a_class_that_fails_is_named_and_left_out(tmp_path, causes):
    assert_only_these_fail(tmp_path, causes, *causes)


def test_a_program_that_fails_is_named_and_left_out(tmp_path):
    unflushed = "import sys; out = open(1, 'w'); [out.write('1\\n') for _ in sys.stdin]"
    causes = {
        shlex.join([sys.executable, "-c", unflushed]): "flush its output",
        "yes split": "the last was 'split'",
        "yes hands": "without finishing a round",
        "true": "before the match's end",
        "false": "status 1",
        "no-such-program": "cannot run",
    }
    assert_only_these_fail(tmp_path, causes, *(f"--exec={command}" for command in causes))


def test_a_match_in_which_every_bot_fails_says_so(tmp_path):
    done = match(tmp_path, "--exec", "true", "--exec", "false")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("stopped after 0 rounds") == 2


def test_a_bot_that_never_plays_has_no_rank(tmp_path):
    bots = ("mine:Passer", "always-stand", "mimic")
    report = json.loads(match(tmp_path, *bots, "--json").stdout)
    assert [bot["rank"] for bot in report["bots"]] == [None, 2, 1]
    assert [bot["bets"] / bot["hands"] for bot in report["bots"]] == [0, 1, 1]
    table = match(tmp_path, *bots).stdout
    assert table.index("mimic") < table.index("always-stand") < table.index("mine:Passer")


@pytest.mark.parametrize("workers", [2, 5])
def test_a_seed_gives_one_report_with_any_workers(tmp_path, workers):
    """The first fails late, and the second then sets the length with fewer shoes than it played."""
    bots = ("mine:Tiring", "always-stand", "mine:Outlasting", "mimic", "no-bust", "--json")
    one = match(tmp_path, *bots, "--workers", 1)
    assert [each["name"] for each in json.loads(one.stdout)["failures"]] == ["mine:Tiring"]
    assert match(tmp_path, *bots, "--workers", workers).stdout == one.stdout


@pytest.mark.parametrize("signal_it", [os.kill, os.killpg])
def test_ctrl_c_ends_every_bot_quietly(tmp_path, signal_it):
    (tmp_path / "mine.py").write_text(CLASSES)
    sleeper = "--exec=sh -c 'echo sleeping >&2; exec sleep 100'"
    flags = "--workers=3", "--hands=1e9", "--answer-seconds=100"
    with subprocess.Popen(
        [UPCARD, "match", "mimic", "mine:Hanging", sleeper, *flags],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert {process.stderr.readline(), process.stderr.readline()} == {
            b"hanging\n",
            b"sleeping\n",
        }
        signal_it(process.pid, signal.SIGINT)
        # Every bot has this pipe open, so it ends only once they all have.
        assert process.communicate(timeout=30) == (None, b"")
        assert process.returncode == 130
