"""Finding a command, and giving it its flags."""

import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.server import run, upcard
from upcard.cli.app import JOBS
from upcard.cli.commands.simulate import simulate
from upcard.cli.flags import help_for, split
from upcard.queries.questions import RoundQuestion
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol import SettingError

TRANSCRIPT = Path(__file__).parents[1] / "release/data/transcript-3.txt"
LISTING_MODULES = """
import atexit, json, sys
atexit.register(lambda: print(json.dumps(list(sys.modules))))
from upcard.cli.{} import main
main()"""
# All that Numba needs only to compile is loaded together with this.
NUMBAS_COMPILER = "numba.np.arraymath"


def output_and_modules(program, *arguments):
    done = run(sys.executable, "-c", LISTING_MODULES.format(program), *arguments)
    assert done.returncode == 0, done.stderr
    *output, modules = done.stdout.splitlines()
    return output, json.loads(modules)


@pytest.mark.parametrize(
    ("arguments", "said", "commands"),
    [
        (["--help"], "split-ev", []),
        (["games"], "free-bet", ["games"]),
        (["verify", str(TRANSCRIPT)], "Cards checked", ["verify"]),
        (["split-ev", "8", "T", "--decks", "0"], "8,8 against T", ["analyse"]),
    ],
)
@pytest.mark.long
def test_a_command_loads_only_what_it_needs(arguments, said, commands):
    output, loaded = output_and_modules("main", *arguments)
    assert said in "".join(output)
    assert not {"asyncio", "websockets", "aiohttp"}.intersection(loaded)
    assert [name.split(".")[3] for name in loaded if "cli.commands." in name] == commands


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "also_unneeded"),
    [
        ("main split-ev 8 T", ["upcard.sim", "upcard_clients"]),
        ("blackjack -i -n1000", ["upcard.exact", "cyclopts", "rich"]),
    ],
)
def test_a_second_run_loads_no_dealer_and_no_compiler(command, also_unneeded):
    _, (_, loaded) = (output_and_modules(*command.split()) for _ in range(2))
    unneeded = [NUMBAS_COMPILER, "upcard.game.round", "upcard.host", "upcard.net", *also_unneeded]
    assert all(map(find_spec, unneeded)) and "numba" in loaded
    assert not {"asyncio", "websockets", "aiohttp", "sqlalchemy", *unneeded}.intersection(loaded)


def test_help_lists_each_command_under_its_job():
    panels = upcard("--help").stdout.split("╭─ ")[1:]
    listed = {
        panel.split(" ─")[0]: re.findall(r"^│ (\S+)", panel, re.MULTILINE) for panel in panels
    }
    assert listed.pop("About") == ["--help", "--version"]
    assert listed == {job: list(commands) for job, commands in JOBS.items()}


def test_a_commands_help_groups_its_flags():
    groups = dict(re.findall(r"\*\*(.+)\*\*\n\n((?:- .*\n?)+)", help_for(simulate)))
    for title, flag in {"Rules": "h17", "The count": "ramp", "Stakes": "bankroll"}.items():
        assert [each for each in groups if f"`--{flag}`" in groups[each]] == [title]
    assert "".join(groups.values()).count("- `--") == len(SimulateSettings.descriptions())


@pytest.mark.parametrize(
    ("line", "settings", "others"),
    [
        ("--rsa", "rsa=true", ""),
        ("--rsa --decks 2", "rsa=true decks=2", ""),
        ("--RSA False 8 T", "RSA=False", "8 T"),
        ("--rsa 8 T", "rsa=true", "8 T"),
        ("8 --decks=2 T --json", "decks=2", "8 T --json"),
        ("--ramp -1:0,2:4 --seed -5", "ramp=-1:0,2:4 seed=-5", ""),
        ("--compare=decks=2 --compare decks=4", "compare=decks=2 compare=decks=4", ""),
        ("--decks 2 --n-decks 4 --decks 8", "decks=2 n-decks=4 decks=8", ""),
        ("--rsa -h", "rsa=true", "-h"),
        ("--decks 2 -- --rsa", "decks=2", "-- --rsa"),
    ],
)
def test_every_form_of_a_flag(line, settings, others):
    givens, rest = split(line.split(), RoundQuestion, own=["--json", "-h"])
    assert [f"{name}={value}" for name, value, _ in givens] == settings.split()
    assert rest == others.split()


@pytest.mark.parametrize("line", ["--report", "--report --json", "--checkpoint --decks 2"])
def test_a_flag_without_its_value_names_no_file(line):
    with pytest.raises(SettingError, match=f"{line.split()[0][2:]}: it needs a value"):
        split(line.split(), SimulateSettings, own=["--json"])


def test_the_last_flag_wins_whatever_its_spelling():
    done = upcard("side-ev", "21+3", "--decks", "2", "--N-Decks=4", "--decks", "8", "--json")
    assert sum(json.loads(done.stdout)["shoe"]) == 8 * 52
