import signal
import subprocess

import pytest
import yaml

from tests.support.data import MANUAL_CHART, ROOT, rows
from tests.support.server import BIN, environment, needs, run, upcard

BLACKJACK = BIN / "blackjack"
SCRIPTS = ROOT / "clients/scripts"
WIN = "--cards=TS,6D,9H,TC,9D"


def blackjack(*arguments, input="", **options):
    return run(BLACKJACK, *arguments, input=input, **options)


def shell(script, folder):
    done = run("sh", "-c", script, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done


def report_in(text):
    return yaml.safe_load(text[text.index("---") :])


def test_stdio_has_no_greeting_and_only_prompts():
    done = blackjack(WIN, input="2\nstand\n")
    assert done.stdout == "bet?\nplay? 19 6\nbet?\nbye\n"
    report = yaml.safe_load(done.stderr)
    assert (report["rules"], report["hands"], report["bankroll"]) == (
        "ahc h17 das doa 3rsp 0decks",
        1,
        2,
    )


def test_stdio_carries_the_bytes_that_tcp_does(server):
    case = rows("sessions.jsonl")[1]
    settings = [
        f"{name}={value}" for name, value in (case["settings"] | {"verbose": 1, "seed": 1}).items()
    ]
    answers = "\n".join(case["send"])
    local = blackjack(*(f"--{each}" for each in settings), input=answers).stdout
    assert server.over_tcp(f"set {' '.join(settings)}\n{answers}").endswith("bet?\n" + local)


def test_the_stdio_dealer_loads_no_kernel_and_no_client():
    loaded = blackjack(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "upcard.game" in loaded
    assert [
        name for name in ("numba", "numpy", "rich", "aiohttp", "websockets") if name in loaded
    ] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["-n3", "-d2", "-f"],
        ["-fn", "3", "-d", "2"],
        ["--hands", "3e0", "--decks=2", "--flatbet"],
        ["-hands=3", "--N-DECKS", "2", "--flat_bet", "yes"],
        ["-c", "my.conf", "-n3"],
        ["--conf=my.conf", "-n3"],
        ["-n3", "my.conf"],
    ],
)
@pytest.mark.long
def test_the_same_game_in_every_spelling(tmp_path, arguments):
    (tmp_path / "blackjack.conf").write_text("decks = 8")
    (tmp_path / "my.conf").write_bytes(
        b"\xef\xbb\xbf; mine\r\n\r\nDecks\t=\t2 # two\r\nhands = 9\r\nflat_bet"
    )
    report = yaml.safe_load(blackjack(WIN, *arguments, input="s " * 9, cwd=tmp_path).stderr)
    assert (report["hands"], report["rules"].split()[-1]) == (3, "2decks")


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        (
            {"blackjack.conf": "\ndekcs = 1"},
            [],
            "blackjack.conf:2: dekcs: no such setting here; the nearest is decks",
        ),
        ({"blackjack.conf": "decks 1"}, [], "blackjack.conf:1: 'decks 1' has no ="),
        ({}, ["lost.conf"], "lost.conf: no such file"),
        (
            {"c.txt": "AS\n2S 3S\nas"},
            ["-d1", "--cards_file=c.txt"],
            "c.txt:3: the shoe has no as left",
        ),
        ({"c.txt": "AS\n1Z"}, ["--cards_file=c.txt"], "c.txt:2: '1Z' is not a card"),
        ({"bs.txt": "\nh16 s s"}, ["-i"], "bs.txt:2: row h16 has 2 cells"),
        ({}, ["-i", "--strategy=lost.txt"], "lost.txt: no such file"),
        ({}, ["--player2dealer=mqueue q"], "use a named pipe, or TCP"),
        ({}, ["--player=intern"], "the nearest is internal"),
        ({}, ["--report=no/such.yaml"], "report: no/such.yaml: no such file"),
        ({}, ["-n"], "-n needs a value"),
        ({}, ["-x"], "-x is not an option"),
    ],
)
@pytest.mark.long
def test_a_mistake_gives_one_line(tmp_path, files, arguments, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = blackjack(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_a_run_that_cannot_start_keeps_the_old_report(tmp_path):
    (tmp_path / "old.yaml").write_text("kept")
    assert blackjack("-i", "--report=old.yaml", "--strategy=lost.txt", cwd=tmp_path).returncode == 1
    assert (tmp_path / "old.yaml").read_text() == "kept"


def test_help_and_version():
    assert "new_hand_reset_cards" in blackjack("-h").stdout
    assert blackjack("--version").stdout.startswith("blackjack, from Upcard ")


def test_too_many_refusals_exit_with_2():
    done = blackjack(input="what " * 10)
    assert done.returncode == 2 and done.stdout.endswith("\nbye\n")


def test_rounds_with_no_prompt_are_not_limited_on_stdio():
    assert yaml.safe_load(blackjack("-fn3000", "--cards=AS,5D,KS").stderr)["bankroll"] == 4500


def test_the_internal_player_uses_bs_txt_and_basic_strategy_for_the_rest(tmp_path):
    (tmp_path / "bs.txt").write_text("h19" + " d" * 10)
    (tmp_path / "blackjack.conf").write_text(
        "cards = 10 19 35 XX 1\nreport = r.yaml\nreport_level = 4"
    )
    done = blackjack("-ip", "-n100", cwd=tmp_path)
    report = yaml.safe_load((tmp_path / "r.yaml").read_text())
    assert report["total_money_waged"] == 200 and "variance" not in report
    assert done.stderr.startswith("# 100%, 100 rounds")


@pytest.mark.long
def test_the_internal_player_is_upcard_simulate():
    game = ["--seed=1", "--hands=1e6", "--decks=0", f"--strategy_file={MANUAL_CHART}"]
    assert blackjack("-i", *game).stderr == upcard("simulate", *game).stderr


def test_a_closed_pipe_still_gives_the_report(tmp_path):
    done = shell(f"yes stand | blackjack -f {WIN} --report=stdout | head -n 1", tmp_path)
    assert done.stdout == "play? 19 6\n" and yaml.safe_load(done.stderr)["mean"] == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_still_gives_the_report(number):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([BLACKJACK, WIN], env=environment(), text=True, **pipes) as process:
        process.stdin.write("3 stand 5\n")
        process.stdin.flush()
        assert [process.stdout.readline() for _ in range(4)][-1] == "play? 19 6\n"
        process.send_signal(number)
        assert process.wait(timeout=30) == 0
        assert process.stdout.read() == "bye\n"
        assert yaml.safe_load(process.stderr.read())["bankroll"] == 3


@needs("gawk", "perl", "nc")
@pytest.mark.parametrize("name", ["no-bust.sh", "mimic.awk", "hi-lo.pl"])
@pytest.mark.long
def test_a_script_plays_the_same_over_a_pipe_named_pipes_and_tcp(server, tmp_path, name):
    bot, game = SCRIPTS / name, "hands=300 decks=2 seed=9 verbose=on rules=es"
    dealer = "blackjack --" + game.replace(" ", " --")
    piped = report_in(shell(f"mkfifo f; {dealer} <f | {bot} >f", tmp_path).stderr)
    assert piped["hands"] == 300

    named = f"{dealer} --player2dealer='fifo p2d' --dealer2player=d2p"
    done = shell(f"{named} & until [ -p d2p ]; do sleep 0.1; done; {bot} <d2p >p2d; wait", tmp_path)
    assert done.stderr.startswith("waiting for") and report_in(done.stderr) == piped

    flags = [f"--{each}" for each in game.split()]
    hosted = upcard("bot", "--exec", bot, "--url", server.tcp_url, *flags)
    assert yaml.safe_load(hosted.stderr) == piped
    built_in = name.partition(".")[0]
    if built_in != "hi-lo":
        assert upcard("bot", built_in, "--url", server.tcp_url, *flags).stderr == hosted.stderr


@pytest.mark.parametrize(("flags", "asks"), [([], False), (["--insurance_pays=2:1"], True)])
def test_with_no_hole_card_insurance_is_offered_only_if_it_is_set(flags, asks):
    done = blackjack("--rules=enhc", "--cards=TS,AD,9H", *flags, input="1\n")
    assert ("insurance?" in done.stdout) == asks
