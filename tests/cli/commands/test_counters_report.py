import json
import sys
from math import exp

import pytest
import yaml

from tests.support.data import ROOT
from tests.support.server import needs, run, upcard
from upcard.files.counts import CountSettings
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import Given

COUNTER = "--count", "hi-lo", "--indices", "illustrious-18", "--rules", "s17", "--seed", 1


def simulate(*flags, **options):
    done = upcard("simulate", "--json", *flags, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.long
def test_the_counters_report_hangs_together(tmp_path):
    flags = "--hands", 3e7, "--bankroll", 300, "--lifetime", 20_000, "--plot", tmp_path / "fan.svg"
    report = simulate(*COUNTER, *flags)
    mean, variance, rows = report["mean"], report["variance"], report["by_count"]
    assert report["flat_edge"] < 0 < report["edge"] == pytest.approx(mean / report["average_bet"])
    assert sum(row["frequency"] for row in rows) == pytest.approx(1, abs=1e-3)
    assert sum(row["frequency"] * row["bet"] * row["edge"] for row in rows) == pytest.approx(
        mean, abs=3e-4
    )
    edges = {row["count"]: row["edge"] for row in rows}
    assert (edges[4] - edges[-2]) / 6 == pytest.approx(0.005, abs=0.001)  # the rule of thumb
    assert (report["win_rate"], report["score"]) == pytest.approx(
        (100 * mean, 1e6 * mean**2 / variance)
    )
    assert report["risk_of_ruin"] == pytest.approx(exp(-2 * mean * 300 / variance))
    assert report["lifetimes_played"] == 1500 and report["ruin_expected"] < report["risk_of_ruin"]
    assert report["ruin_measured"] == pytest.approx(
        report["ruin_expected"], abs=report["ruin_margin"]
    )
    assert "400 bankrolls" in (tmp_path / "fan.svg").read_text()

    played = simulate(*COUNTER, *flags[:6], "--ramp", report["kelly_ramp"])
    assert played["score"] == pytest.approx(report["kelly_score"], rel=1e-4)
    assert played["score"] >= report["score"] and played["ramp"].endswith(":12")


@pytest.mark.long
def test_the_kelly_ramp_keeps_to_the_table_and_to_the_counts_played():
    report = simulate(*COUNTER, "--hands", 4e6, "--ramp=-60:0,1:1,2:9", "--max-bet", 4)
    assert report["kelly_ramp"].startswith("-60:0 1:") and report["kelly_ramp"].endswith(":4")
    assert report["kelly_score"] >= report["score"] > 0


@pytest.mark.long
def test_the_yaml_keeps_mean_and_error_to_one_line_each():
    flags = "--luck-free", "--hands", 1000, "--bankroll", 9, "--seats", 7, "--sit-out-below", -1
    text = upcard("simulate", *COUNTER, *flags).stderr
    assert (text.count("mean"), text.count("error")) == (1, 1)
    report = yaml.safe_load(text)
    assert report["adjusted_margin"] < report["error"] and report["ruin_measured"] is None
    assert {row["bet"] for row in report["by_count"] if row["count"] < -1} == {0}


@pytest.mark.long
def test_a_python_bots_luck_comes_out_too():
    report = simulate("--player", "mimic", "--luck-free", "--shuffle", "--hands", 5000, "--seed", 1)
    assert report["adjusted"] == pytest.approx(
        -0.058944430161, abs=report["adjusted_margin"] * 4 / 3
    )
    assert report["adjusted_margin"] < report["error"] / 3


@pytest.mark.parametrize(
    "text",
    [
        'tags = [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]\nramp = "2:2 3:4 4:8 5:12"',
        '\ufeffRamp = ["2:2", "3:4", "4:8", "5:12"]\r\n[Tags]\r\na = -1\r\n'
        "2 = +0.5\r\n3 = 1\r\n4 = 1\r\n"
        "5 = 1.5\r\n6 = 1\r\n7 = 0.5\r\n9 = -0.5\r\n10 = -1\r\nK = -1",
        'tags = "-1, .5, 1, 1, 1.5, 1, .5, 0, -.5, -1"\n[ramp]\n2 = 2\n3 = 4\n4 = 8\n5 = 12',
    ],
)
def test_a_count_file_however_it_is_typed(tmp_path, text):
    (file := tmp_path / "mine.toml").write_bytes(text.encode())
    assert CountSettings(count=file).system() == CountSettings(count="Halves").system()


def test_indices_come_from_a_name_a_flag_or_a_file_for_the_same_tags(tmp_path):
    (file := tmp_path / "mine.toml").write_text(TAGS + "insure_at = 2\nindices = 'Illustrious-18'")
    by_flags = CountSettings(count="hi-lo", indices=file, insure_at=2).system().plays_under(Rules())
    assert (
        CountSettings(count=file).system().plays_under(Rules()) == by_flags
        and by_flags.insurance == 2
    )
    with pytest.raises(Mistake, match="for a count with other tags"):
        CountSettings(count="ko", indices=file).system()


def test_tags_and_indices_come_from_csv(tmp_path):
    (tmp_path / "tags.csv").write_text("2-6,+1\n10-A,-1\n")
    (tmp_path / "plays.CSV").write_text("16,10,Stand,0\nInsurance,A,,1.4\n")
    system = CountSettings(count=tmp_path / "tags.csv", indices=tmp_path / "plays.CSV").system()
    assert system.tags == CountSettings(count="hi-lo").system().tags
    assert system.indices.written() == {"16 T stand": 0, "insurance": 1.4}


@pytest.mark.parametrize(
    "command",
    [
        "simulate --count=hi-lo --indices=illustrious-18",
        pytest.param("simulate --count=mine.toml --credit=100", marks=pytest.mark.long),
        pytest.param("plan --count=mine.toml --bankroll=1000", marks=pytest.mark.long),
        pytest.param("match basic mine.toml", marks=pytest.mark.long),
    ],
)
def test_a_built_in_set_is_refused_in_another_game(command, tmp_path):
    (tmp_path / "mine.toml").write_text(TAGS + "indices = 'fab-4'")
    done = upcard(*command.split(), "--rules=push22", cwd=tmp_path)
    assert done.returncode == 1 and "not for push22; `upcard indices`" in done.stderr


@pytest.mark.long
def test_a_bot_refuses_a_built_in_set_once_it_knows_the_tables_game(server):
    flags = "--url", server.tcp_url, "--count=hi-lo", "--indices=fab-4", "--hands=5"
    done = upcard("bot", *flags, "--rules=push22")
    assert done.returncode == 1 and "not for push22; `upcard indices`" in done.stderr


def test_spots_bring_their_seats():
    assert SimulateSettings(spots="2").lab.seating.seats == 2
    assert SimulateSettings(spots=2, seats=5).lab.seating.seats == 5
    with pytest.raises(Mistake, match="spots: it is more than the seats"):
        SimulateSettings.read([Given("spots", 2), Given("seats", 1)])


TAGS = "tags = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "tags: they are missing"),
        (
            "tags = [1, 2]",
            "mine.toml:1: tags: it needs ten, ace to ten, or 13, ace to king, and has 2",
        ),
        ("tags = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", "count nothing"),
        (
            "[tags]\nT = -1\nK = 1",
            "give one tag to T, for all the tens and pictures, or add J and Q",
        ),
        ("[tags]\nX = 1", "'X' is not a rank, a suit or a card"),
        ("[tags]\n2 = 1\nramp = '2:4'", "'ramp' is not a rank"),
        (TAGS + "ramp = '1-12'", "mine.toml:2: ramp: '1-12' is not COUNT:UNITS"),
        (TAGS + "ramp = '2:4 2:8'", "the count 2 has two bets"),
        (TAGS + "ramp = '2:-4'", "'-4' is not a number"),
        (TAGS + "rmap = '2:4'", "the nearest is ramp"),
        (
            TAGS + "[indices]\n'16 T hit' = 0",
            "'16 T hit': tables differ on which side",
        ),
        (TAGS + "[indices]\n'21 T stand' = 0", "a hand is a hard total"),
        (TAGS + "[indices]\n'16 T stand' = 61", "'61' is not a number from -60 to 60"),
        (TAGS + "[indices]\n'16 T stand' = 0\n'16 k stand' = 1", "has an index already"),
    ],
)
def test_a_bad_count_file_names_the_cause(tmp_path, text, cause):
    (file := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(Mistake) as refusal:
        CountSettings(count=file).system()
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --count hilow", "the nearest is hi-lo"),
        ("simulate --ramp 2:4", "ramp: it needs a count"),
        ("simulate --count ko --ramp 2:x", "ramp: 'x' is not a number"),
        ("simulate --count ko --decks 0", "an infinite shoe cannot be counted"),
        ("simulate --luck-free --cards AS", "luck_free: it needs random cards"),
        ("simulate --player mimic --seats 2", "cannot play the mimic player"),
        ("simulate --count ko --flat-bet --sit-out-below 1", "use --ramp flat"),
        ("simulate --plot fan.doc", "must end in .png"),
        ("bot basic --side buster --side-count ko", "side_count: it needs --side-from"),
        ("match basic", "two bots or more"),
        ("match mimic --exec true --hands 9", "true stopped after 0 rounds"),
    ],
)
@pytest.mark.long
def test_a_mistake_gives_one_line(arguments, cause):
    done = upcard(*arguments.split())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and cause in done.stderr


@pytest.mark.parametrize(
    ("module", "code", "extra"),
    [
        ("matplotlib", "main('simulate --plot a.png')", "plot"),
        ("distributed", "main('simulate --scheduler 127.0.0.1:1')", "cluster"),
        ("psycopg", "main('account list --database postgresql://127.0.0.1:1/a')", "postgres"),
        ("gymnasium", "import upcard.env", "gym"),
    ],
)
@pytest.mark.long
def test_a_missing_extra_names_its_command(module, code, extra):
    script = f"""
import sys
sys.modules[{module!r}] = None
def main(line):
    sys.argv[1:] = line.split()
    import upcard.__main__
{code}"""
    assert f"pip install '.[{extra}]'" in run(sys.executable, "-c", script).stderr


@needs("gawk")
@pytest.mark.long
def test_a_match_plays_the_same_shoes(tmp_path):
    (tmp_path / "mine.py").write_text("class Stander:\n def play(self, view): return 'stand'")
    awk = f"gawk -f {ROOT}/clients/scripts/mimic.awk"
    flags = "--hands", 3000, "--shuffle", "--seed", 1, "--json", "--exec", awk
    report = json.loads(upcard("match", "mimic", "mine:Stander", *flags, cwd=tmp_path).stdout)
    worse, same, _ = report["differences"]
    assert [same[key] for key in ("second", "mean", "error", "adjusted")] == [awk, 0, 0, 0]
    exact = -0.058944430161 + 0.157207185679
    for key, margin in ("mean", "error"), ("adjusted", "adjusted_margin"):
        assert worse[key] == pytest.approx(exact, abs=worse[margin] * 4 / 3)
    apart = sum(bot["error"] ** 2 for bot in report["bots"][:2]) ** 0.5
    assert worse["adjusted_margin"] < worse["error"] < 0.8 * apart


@pytest.mark.long
def test_a_match_in_a_dealt_shoe_reads_as_a_table():
    lines = upcard("match", "basic", "hi-lo", "--hands", 500).stdout
    assert "basic less hi-lo" in lines and lines.count("±") == 6
