"""Files and paths that are too large, too deep or not there give one line, and no traceback."""

import json
import signal
import sys
from hashlib import sha256

import pytest

from upcard.cli import main
from upcard.cli.commands import blackjack
from upcard.cli.room_file import read_room
from upcard.files.settings import from_conf
from upcard.stderr import warn

READERS = [
    "simulate --hands 9 --chart",
    "simulate --hands 9 --count",
    "simulate --hands 9 --count hi-lo --indices",
    "simulate --hands 9 --cards-file",
    "simulate --hands 9 --checkpoint",
    "round-ev --chart",
    "account list --config",
    "verify",
    "blackjack -c",
]
WRITERS = [
    "simulate --hands 9 --report",
    "simulate --hands 9 --plot",
    "indices --output",
    "strategy --method simulate --table",
    "blackjack --dealer2player",
]


@pytest.fixture
def refusal(monkeypatch, tmp_path):
    """Runs a command in this process, and gives the line that it exits with."""

    def refusal(line, path):
        words = [*line.split(), str(path)]
        is_blackjack = words[0] == "blackjack"
        monkeypatch.setattr(sys, "argv", words if is_blackjack else ["upcard", *words])
        with pytest.raises(SystemExit) as stop:
            blackjack.main() if is_blackjack else main.main()
        assert "\n" not in stop.value.code
        return stop.value.code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    on_terminate = signal.getsignal(signal.SIGTERM)
    yield refusal
    signal.signal(signal.SIGTERM, on_terminate)


@pytest.mark.parametrize("line", [*READERS, *WRITERS])
def test_a_path_that_cannot_be(refusal, line):
    assert "no such user" in refusal(line, "~nosuchuser/x.png")
    assert "name too long" in refusal(line, "x" * 300 + ".png")


@pytest.mark.parametrize("line", READERS)
def test_a_file_that_is_endless_or_too_large(refusal, line, tmp_path):
    assert refusal(line, "/dev/zero").endswith(("which is the limit", "holds zero bytes"))
    with (tmp_path / "large.txt").open("w") as file:
        file.truncate(10**9 + 1)
    assert "MB, which is the limit" in refusal(line, "large.txt")


@pytest.mark.parametrize("line", ["account list --config", "simulate --count"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("decks = " + "[" * 5000 + "]" * 5000, "nested more than 20 deep"),
        ("decks = " + "{a=" * 50 + "1" + "}" * 50, "nested more than 20 deep"),
        ("a" + ".a" * 100_000 + " = 1", "nested more than 20 deep"),
        ("decks = " + "9" * 5000, "more than 100 digits"),
        ("decks = [0x" + "f" * 5000 + "]", "more than 100 digits"),
    ],
    ids=range(5),
)
def test_toml_past_the_limits(refusal, tmp_path, line, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    assert cause in refusal(line, "bad.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cards_file = '~nosuchuser/x'", "no such user"),
        ("database = '~nosuchuser/x'", "no such user"),
        ('cards_file = "a\\u0000"', "is not a path"),
    ],
    ids=range(3),
)
def test_a_path_in_a_config_that_cannot_be(refusal, tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    assert cause in refusal("account list --config", "bad.toml")


@pytest.mark.parametrize("value", ["[" * 5000 + "]" * 5000, "9" * 5000, "Infinity"], ids=range(3))
def test_json_past_the_limits(refusal, tmp_path, value):
    (tmp_path / "bad.json").write_text(f'{{"format": {value}, "checksum": ""}}')
    assert "not a checkpoint" in refusal("simulate --hands 9 --checkpoint", "bad.json")
    assert "bad.json" in refusal("simulate --count hi-lo --indices", "bad.json")


def test_a_checkpoint_with_a_good_checksum_and_no_mark(refusal, tmp_path):
    checksum = sha256(b'{"format": 1}').hexdigest()
    (tmp_path / "bad.json").write_text(json.dumps({"format": 1, "checksum": checksum}))
    assert "not a checkpoint" in refusal("simulate --hands 9 --checkpoint", "bad.json")


def test_a_conf_files_values_may_be_quoted(tmp_path):
    lines = ['decks = "6"', "h17='no' ; why", 'report = "#1.yaml" # "why"', 'cards = "AS" "KH"']
    (tmp_path / "a.conf").write_text("\n".join(lines))
    values = [given.value for given in from_conf(tmp_path / "a.conf")]
    assert values == ["6", "no", "#1.yaml", '"AS" "KH"']


def test_variables_that_are_not_settings_only_get_a_warning(monkeypatch, capsys):
    foreign = {
        "UPCARD_PORT": "tcp://10.0.0.1:2121",
        "UPCARD_PORT_2121_TCP": "tcp://10.0.0.1:2121",
        "UPCARD_SERVICE_HOST": "10.0.0.1",
        "UPCARD_HTTP_PORT": "tcp://10.0.0.1:80",
        "UPCARD_DEKCS": "1",
    }
    for name, value in (foreign | {"UPCARD_DECKS": "2"}).items():
        monkeypatch.setenv(name, value)
    warn.cache_clear()
    server, (practice, *_) = read_room(None, {})
    assert (practice.settings.rules.decks, server.http_port) == (2, 8021)
    warnings = capsys.readouterr().err
    assert all(f"{name} is ignored" in warnings for name in foreign)
    assert "the nearest is decks" in warnings
