"""A run that is stopped, resumed, made longer or spread over a cluster gives the same report."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

import upcard_protocol
from tests.support.server import BIN, UPCARD, environment, upcard
from tests.support.talk import random_game_chart
from upcard.cli.simulating import run
from upcard.studies.simulate.settings import SimulateSettings
from upcard_protocol.chart.rows import BONUS_ROWS
from upcard_protocol.settings.model import Given, SettingError

PLAIN, LAB = ("--seed", 3), ("--seed", 3, "--count", "zen", "--luck-free", "--bankroll", 200)


def report_of(text):
    return json.loads(text) | {"rounds_per_second": 0}


def simulate(*flags):
    done = upcard("simulate", "--json", *flags)
    assert done.returncode == 0, done.stderr
    return report_of(done.stdout)


def start(*flags, **options):
    command = [UPCARD, "simulate", "--json", *map(str, flags)]
    return subprocess.Popen(
        command, env=environment(), stdout=subprocess.PIPE, text=True, **options
    )


@pytest.mark.parametrize("game", [PLAIN, LAB])
@pytest.mark.long
def test_a_checkpoint_extends_a_run(tmp_path, game):
    saving = *game, "--checkpoint", tmp_path / "run.json"
    assert simulate(*saving, "--hands", 2.2e6, "--workers", 1)["hands"] == 2.2e6
    assert json.loads((tmp_path / "run.json").read_text())["mark"]["chunks"] == 1
    assert simulate(*saving, "--hands", 4.3e6) == simulate(*game, "--hands", 4.3e6)


@pytest.mark.long
def test_a_run_with_no_seed_resumes_after_a_kill(tmp_path):
    file = tmp_path / "run.json"
    with start("--checkpoint", file, "--hands", 0, "--workers", 1) as running:
        while not file.exists() or not json.loads(file.read_text())["mark"]["chunks"]:
            time.sleep(0.1)
        running.kill()
    saved = json.loads(file.read_text())["mark"]["total"]
    resumed = simulate("--checkpoint", file, "--hands", saved["hands"] + 1)
    assert abs(resumed["bankroll"] - saved["net"] / 1000) <= 8


@pytest.mark.long
def test_a_bad_checkpoint_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "run.json"
    simulate(*PLAIN, "--checkpoint", file, "--hands", 3e6)
    good = file.read_text()
    for text, flags, cause in [
        (good, ["--decks", 2], "decks was the default, and is 2"),
        (good, ["--hands", 10], "it has 2097152 rounds already"),
        (good[:-9], [], "not a checkpoint, or is cut short"),
        (good.replace('"wins": ', '"wins": 1'), [], "changed or damaged"),
        (good.replace('"format": 1', '"format": 2'), [], "a newer Upcard"),
    ]:
        file.write_text(text)
        assert cause in upcard("simulate", *PLAIN, "--checkpoint", file, *flags).stderr
        assert file.read_text() == text


@pytest.mark.long
def test_a_checkpoint_knows_a_games_rules_and_every_part_of_its_chart(tmp_path):
    chart = random_game_chart(random.Random(1))
    rules = {"game": "spanish-21", "hole_card": "size", "switching": True}

    def resume(chart=chart, hands=10, **changed):
        (tmp_path / "bs.txt").write_text(str(chart))
        files = {"chart": tmp_path / "bs.txt", "checkpoint": tmp_path / "run.json"}
        given = rules | files | {"seed": 3, "hands": hands, "report": tmp_path / "report"} | changed
        run(SimulateSettings.read(Given(name, str(value)) for name, value in given.items()))

    resume()
    resume(hands=20)
    other_rules = {
        "bonuses": "678@2:1",
        "missing_pips": 9,
        "hole_card": "shown",
        "switching": False,
        "beat22": True,
    }
    for name, value in other_rules.items():
        with pytest.raises(SettingError, match=f"another run: {name} "):
            resume(**{name: value})
    for other_chart in (
        replace(chart, by_hole={}),
        replace(chart, rows=chart.rows | {row: ["s"] * 10 for row in BONUS_ROWS}),
        replace(chart, switch_values=chart.switch_values | {"natural": [7] * 10}),
    ):
        with pytest.raises(SettingError, match="another run: chart "):
            resume(other_chart)


@pytest.mark.long
def test_a_cluster_gives_the_same_report_though_a_worker_is_killed(tmp_path):
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "dashboard_address": None,
        "host": "127.0.0.1",
    }
    with LocalCluster(**options, local_directory=tmp_path) as cluster, Client(cluster) as client:
        on_dask = "--scheduler", cluster.scheduler_address
        with start(*LAB, "--hands", 1.1e7, *on_dask) as running:
            while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
                assert running.poll() is None
                time.sleep(0.01)
            os.kill(client.run(os.getpid, workers=busy[:1])[busy[0]], signal.SIGKILL)
            assert running.poll() is None
            assert report_of(running.stdout.read()) == simulate(*LAB, "--hands", 1.1e7)
        assert simulate(*PLAIN, "--hands", 4.3e6, *on_dask) == simulate(*PLAIN, "--hands", 4.3e6)


@pytest.mark.long
def test_a_worker_with_other_source_stops_the_run(tmp_path):
    edited = shutil.copytree(
        upcard_protocol.__path__[0],
        tmp_path / "upcard_protocol",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    with (edited / "__init__.py").open("a") as file:
        file.write("# edited")
    options = {"n_workers": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(**options, local_directory=tmp_path) as cluster:
        flags = "--hands", 10, "--scheduler", cluster.scheduler_address
        done = upcard("simulate", *flags, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1 and "a worker has Upcard" in done.stderr


@pytest.mark.long
def test_losing_the_scheduler_gives_the_report_and_one_line(tmp_path):
    place = tmp_path / "scheduler.json"
    flags = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    flags += ["--scheduler-file", place]
    with ExitStack() as stack:

        def dask(*arguments):
            command = [BIN / "dask", *arguments, *flags]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", "0")
        dask("worker", "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path)
        with Client(scheduler_file=place) as client:
            on_dask = "--scheduler", client.scheduler.address
        running = start("--hands", 0, "--progress", *on_dask, stderr=subprocess.PIPE)
        stack.enter_context(running)
        stack.callback(running.kill)
        while not re.match(r"# [1-9][\d,]* rounds", line := running.stderr.readline()):
            assert line
        scheduler.kill()
        report, errors = running.communicate(timeout=60)
    assert running.returncode == 1 and json.loads(report)["hands"] > 0
    lines = [line for line in errors.splitlines() if not line.startswith("#")]
    assert len(lines) == 1, errors
    assert lines[0].startswith("upcard: scheduler: the cluster failed")
