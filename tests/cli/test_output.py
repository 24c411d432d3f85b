"""What a command does when its output is redirected, or cannot be written."""

import os
import resource
import subprocess
import sys

import pytest

from tests.support.server import UPCARD, environment, needs, run, upcard
from upcard_clients.bots.players import command_words


@pytest.mark.parametrize(
    "command",
    [
        "upcard --help",
        "upcard games",
        "upcard side-ev 21+3 --json",
        "upcard simulate --player mimic --credit 50 --hands 5 --json",
        "blackjack --help",
        "blackjack --player stdio -n1 < /dev/null",
    ],
)
@pytest.mark.long
def test_a_full_disk_is_one_line_and_a_failure(command):
    done = run("sh", "-c", f"{command} > /dev/full")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1] == f"{command.split()[0]}: no space left on device"


def test_a_transcript_that_cannot_be_written_is_one_line(server):
    done = upcard("bot", "mimic", "--url", server.tcp_url, "--hands=200", "--transcript=/dev/full")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.endswith("no space left on device\n")


def test_a_file_that_cannot_be_saved_keeps_what_it_held(tmp_path):
    report = tmp_path / "report.yaml"
    report.write_text("old")
    done = upcard(
        *("simulate", "--player=mimic", "--credit=50", "--hands=5", "--report", report),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1 and "hands: 5" in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(report.name, "old")]


@needs("setpriv")
@pytest.mark.long
def test_a_file_in_a_folder_that_takes_no_other_is_still_saved(tmp_path):
    (report := tmp_path / "report.yaml").write_text("old")
    tmp_path.chmod(0o555)
    # Without its capabilities, root keeps to a folder's mode as anyone does.
    as_anyone = ["setpriv", "--bounding-set=-all"] * (os.geteuid() == 0)
    flags = "--player=mimic", "--credit=50", "--hands=5", "--report", report
    assert run(*as_anyone, UPCARD, "simulate", *flags).returncode == 0
    assert "hands: 5" in report.read_text()


def test_a_reader_that_has_left_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        command = [UPCARD, "side-ev", "21+3", "--json"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, env=environment())
    assert (done.returncode, done.stderr) == (141, b"")


def test_redirected_output_is_utf_8_whatever_the_systems_code_page():
    done = upcard("round-ev", "--rules", "≥", env={"PYTHONIOENCODING": "cp1252"})
    assert "≥" in done.stderr


@pytest.mark.parametrize(
    ("system", "command", "words"),
    [
        ("linux", r"perl my\ bot.pl '#1'", ["perl", "my bot.pl", "#1"]),
        ("win32", r'"C:\My Perl\perl" O\'Neil\bot.pl', [r"C:\My Perl\perl", r"O\'Neil\bot.pl"]),
    ],
)
def test_a_programs_command_is_split_as_its_system_would(monkeypatch, system, command, words):
    monkeypatch.setattr(sys, "platform", system)
    assert command_words(command) == words
