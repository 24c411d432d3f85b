import gc
import json
import signal
import subprocess

import pytest
import yaml

from tests.support.server import UPCARD, environment, upcard
from tests.support.talk import FIXED_STRATEGIES, table_settings
from upcard.exact import basic_strategy
from upcard.studies.dealer.in_process import LocalDealer, play_bot
from upcard_clients.bots.built_in import BUILT_IN, ChartBot, chart_of
from upcard_clients.sitting import Sitting
from upcard_protocol import Chart, Rules
from upcard_protocol.chart.chart import total_row
from upcard_protocol.rules.cards import read_value, total_of

BOT = """
from upcard_clients import Bot
class Varied(Bot):
    def bet(self, view): return 1 + view.seen[5] % 3
    def insure(self, view): return view.total == 20
    def play(self, view): return view.legal[view.total % len(view.legal)]
"""


def report(*arguments, **options):
    done = upcard(*arguments, "--json", **options)
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert result.pop("rounds_per_second") > 0
    return result


@pytest.mark.long
def test_with_no_chart_it_plays_basic_strategy_for_the_rules(tmp_path):
    game = ["--rules=enhc,s17,es", "--decks=2"]
    (tmp_path / "chart.csv").write_text(upcard("strategy", *game, "--format=csv").stdout)
    game += ["--hands=5e6", "--seed=3"]
    from_file = report("simulate", *game, "--strategy-file", tmp_path / "chart.csv", "--workers=1")
    assert report("simulate", *game) == from_file
    assert from_file["hands"] == 5_000_000


@pytest.mark.long
def test_a_python_bot_plays_in_process_as_it_does_at_a_server(server, tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    game = ["--hands=500", "--seed=2", "--rules=ls"]
    hosted = report("bot", "mine:Varied", "--url", server.tcp_url, *game, cwd=tmp_path)
    assert report("simulate", "--player", "mine:Varied", *game, cwd=tmp_path) == hosted


LEAVES_A_FILE_OPEN = """
import gc, typing
typing.Optional[Varied]  # A cache that was loaded before the bot now holds its module.
log = open("log", "w")
log.write(str(gc.get_threshold()))
"""


@pytest.mark.parametrize("command", [("simulate", "--player"), ("match", "mimic")])
@pytest.mark.long
def test_a_bot_has_the_usual_collector_which_writes_its_open_file(tmp_path, command):
    (tmp_path / "mine.py").write_text(BOT + LEAVES_A_FILE_OPEN)
    done = upcard(*command, "mine:Varied", "--hands=5", cwd=tmp_path)
    assert done.returncode == 0
    assert (tmp_path / "log").read_text() == str(gc.get_threshold())


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("game", ["blackjack", "spanish-21", "free-bet", "double-exposure"])
@pytest.mark.long
def test_a_bots_chart_plays_as_the_bot_does(name, game):
    def tally_of(bot):
        sitting = Sitting()
        play_bot(bot, LocalDealer(table_settings(game=game, hands=1000, seed=1)), sitting)
        return sitting.tally

    assert tally_of(ChartBot(chart_of(name), basic=None)) == tally_of(BUILT_IN[name]())


@pytest.mark.long
def test_a_bot_that_is_a_chart_plays_in_the_compiled_simulator():
    """The real dealer would take longer over so many rounds than the test is allowed."""
    result = report("simulate", "--player=mimic", "--shuffle", "--hands=2e7", "--seed=1")
    _, _, exact, _ = FIXED_STRATEGIES["mimic"]
    assert result["mean"] == pytest.approx(exact, abs=result["error"])


def test_limited_credit_ends_the_run_at_ruin():
    result = report("simulate", "--cards=TS,TD,8H,TC", "--bankroll=7", "--credit=3")
    assert (result["hands"], result["bankroll"]) == (10, -3)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.long
def test_a_signal_reports_on_the_rounds_so_far(number):
    command = [UPCARD, "simulate", "--hands=1e12", "--progress", "--report=stdout"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        said = (line for line in process.stderr if not line.startswith("# Compiling"))
        assert next(said).startswith("# 0%, ")
        process.send_signal(number)
        output, _ = process.communicate(timeout=30)
    assert process.returncode == 0 and 0 < yaml.safe_load(output)["hands"] < 10**12


def first_wish(chart, row, upcard):
    """A pair that is not split goes by its total, so there are two ways to write its surrender."""
    wish = chart.cell(row, upcard)[0]
    if wish == "n":
        total = total_of([read_value(row.removeprefix("p"))] * 2)
        return "r" if chart.cell(total_row(total), upcard)[0] == "r" else wish
    return wish


@pytest.mark.parametrize("line", ["enhc s17 es 0decks", "h17 ls do9 6decks"])
@pytest.mark.long
def test_strategy_by_experiment_finds_the_exact_chart(tmp_path, line):
    flags = ["--method=simulate", f"--rules={line}", "--hands=320000", "--seed=1", "--json"]
    cells = json.loads(upcard("strategy", *flags, cwd=tmp_path).stdout)["cells"]
    exact, text = basic_strategy(Rules.parse(line)), (tmp_path / "bs.txt").read_text()
    chart, table = Chart.parse(text), (tmp_path / "table.md").read_text()
    undecided = [name for name, cell in cells.items() if not cell["decided"]]
    assert len(cells) == table.count("\n") - 2 == 360 and 0 < len(undecided) < 40
    assert text.count("# Undecided") == table.count("(undecided)") == len(undecided)
    for name in cells.keys() - undecided:
        row, upcard_name = name.split("-")
        at = row, read_value(upcard_name)
        # Which of hit and stand follows a surrender is a closer call than the cell itself.
        assert first_wish(chart, *at) == first_wish(exact.chart, *at), name
    assert chart.cell("s18", 5) == exact.chart.cell("s18", 5)


@pytest.mark.long
def test_a_chart_by_the_hole_card_plays_by_one_that_is_exposed(tmp_path):
    """With a five and a ten against a ten, it stands only if it sees the six beneath."""
    rows = Chart.parse("h15 h h h h h h h h h h").rows
    by_hole = {6: Chart.parse("h15 s s s s s s s s s s")}
    (tmp_path / "bs.txt").write_text(str(Chart(rows, by_hole)))
    flags = "--chart", tmp_path / "bs.txt", "--cards", "5,T,T,6,K", "--hands", 4
    flags += "--game", "down-under", "--decks", 0
    assert report("simulate", *flags)["bankroll"] == -4
    assert report("simulate", *flags, "--hole-card-exposure", 1)["bankroll"] == 4


@pytest.mark.long
def test_with_two_hands_the_mean_is_the_rounds_and_an_edge_is_for_each_chip():
    flags = "--game", "switch", "--count", "hi-lo", "--ramp", "flat", "--hands", 5000
    found = report("simulate", *flags, "--seed", 1)
    assert found["average_bet"] == 2
    assert found["edge"] == pytest.approx(found["mean"] / 2)
    assert found["flat_edge"] == pytest.approx(found["edge"])
    by_count = sum(each["frequency"] * each["edge"] for each in found["by_count"])
    assert by_count == pytest.approx(found["edge"])
