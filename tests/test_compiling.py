"""Whoever waits for the compiler is told, and nobody else."""

import json
import re
import sys

import pytest

from tests.support.data import ROOT
from tests.support.server import Server, upcard
from upcard import compiling

SERVER = ROOT / "server"
KERNELS = [
    ".".join([*path.relative_to(SERVER).with_suffix("").parts, name])
    for path in SERVER.glob("**/kernels/**/*.py")
    for name in re.findall(r"^@\w*kernel\ndef (\w+)", path.read_text(), re.MULTILINE)
]


def test_every_kernel_has_a_wait_and_every_wait_a_kernel():
    fitting = [max(filter(name.startswith, compiling.WAITS), key=len) for name in KERNELS]
    assert set(fitting) == set(compiling.WAITS)


def test_with_no_standard_error_nothing_goes_among_the_results(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    compiling._on_stderr("compiling")
    assert capsys.readouterr().out == ""


@pytest.mark.long
def test_a_command_says_it_once_and_only_while_it_compiles(tmp_path):
    place = {"NUMBA_CACHE_DIR": str(tmp_path)}
    cold, warm = (upcard("round-ev", "--json", env=place) for _ in range(2))
    assert re.fullmatch(r"# Compiling the analyser .* about \d+ seconds\.\n", cold.stderr)
    assert warm.stderr == ""
    assert json.loads(cold.stdout) == json.loads(warm.stdout)


@pytest.mark.long
def test_the_server_says_it_in_its_log(tmp_path):
    with Server("--log-level", "info", env={"NUMBA_CACHE_DIR": str(tmp_path)}, logs=True) as server:
        server.wait_until_healthy()
    assert len(re.findall(r"INFO compiling the analyser .* about \d+ seconds", server.log)) == 1
    assert "#" not in server.log
