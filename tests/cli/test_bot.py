import json
import shlex
import signal
import socket
import subprocess
import sys

import pytest
import yaml

from tests.support.data import MANUAL_CHART
from tests.support.server import UPCARD, Server, environment, upcard

MIMIC = """
import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == "play?":
        print("hit" if abs(int(rest[0])) < 17 or rest[0] == "-17" else "stand", flush=True)
    elif word.endswith("?"):
        print("1" if word == "bet?" else "no", flush=True)
    elif word == "bye":
        open("farewell", "w").close()
"""


def report(server, *arguments, url=None, **options):
    done = upcard("bot", *arguments, "--url", url or server.tcp_url, "--json", **options)
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert result.pop("rounds_per_second") > 0
    return result


@pytest.mark.parametrize(
    ("name", "exact"),
    [
        ("always-stand", -0.157207185679),
        ("no-bust", -0.078411321584),
        ("mimic", -0.058944430161),
        (MANUAL_CHART, -0.006328628062),
    ],
    ids=["stand", "no-bust", "mimic", "chart"],
)
def test_a_bot_loses_what_it_should(server, name, exact):
    result = report(server, name, "--hands=1.2e4", "--shuffle", "--seed=1")
    assert result["hands"] == 12_000
    assert result["mean"] == pytest.approx(exact, abs=result["error"])


def test_a_program_plays_as_the_same_bot_in_python_does(server, tmp_path):
    (tmp_path / "my bot.py").write_text(MIMIC)
    game = ["--hands", 300, "--seed", 5, "--decks", 1]
    command = shlex.join([sys.executable, "my bot.py"])
    expected = report(server, "mimic", *game)
    assert report(server, "--exec", command, *game, url=server.ws_url, cwd=tmp_path) == expected
    assert (tmp_path / "farewell").exists()


def test_a_program_need_not_read(server):
    game = ["--hands=300", "--seed=5", "--flat-bet", "--no-insurance"]
    assert report(server, "--exec", "yes stand", *game) == report(server, "always-stand", *game)


def test_a_class_is_loaded_from_the_current_folder(server, tmp_path):
    source = "class Bold:\n def bet(self, view): return 5\n def play(self, view): return 'double'\n"
    (tmp_path / "mine.py").write_text(source)
    game = ["--hands=3", "--cards", "6S 6D 5H TC TS TD"]
    done = upcard("bot", "mine:Bold", "--url", server.ws_url, *game, cwd=tmp_path)
    result = yaml.safe_load(done.stdout)
    assert (result["bankroll"], result["total_money_waged"]) == (30, 30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mimc"], "try mimic"),
        ([], "name one bot"),
        (["nowhere:Bot"], "cannot import 'nowhere'"),
        (["bs.txt"], "bs.txt: no such file"),
        (["mimic", "--table", "vegas"], "no table is named 'vegas'"),
        (["--exec", "no-such-program"], "cannot run"),
        (["--exec", "false"], "exited with status 1"),
        (["--exec", "yes what"], "commands in a row were refused"),
    ],
)
def test_a_mistake_gives_one_line(server, tmp_path, arguments, message):
    done = upcard("bot", *arguments, "--url", server.tcp_url, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr


def test_no_server_gives_one_line():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = upcard("bot", "mimic", "--url", f"127.0.0.1:{unused.getsockname()[1]}")
    assert "connection refused" in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("stopped", ["bot", "server"])
def test_an_interrupted_run_still_reports(tmp_path, stopped):
    source = "class B:\n def play(self, view):\n  print('playing', flush=True)\n  return 'stand'\n"
    (tmp_path / "talker.py").write_text(source)
    with Server() as server:
        command = [UPCARD, "bot", "talker:B", "--url", server.tcp_url]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=tmp_path, env=environment(), **pipes) as bot:
            for _ in range(5):
                bot.stdout.readline()
            (bot if stopped == "bot" else server.process).send_signal(signal.SIGINT)
            output, errors = bot.communicate(timeout=30)
    assert yaml.safe_load(output[output.index("---") :])["hands"] >= 4
    assert errors == (
        "" if stopped == "bot" else "upcard: the dealer stopped: the server is stopping\n"
    )
