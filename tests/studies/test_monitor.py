"""A study prints nothing: all that it has to say goes to its monitor, or is in its result."""

from contextlib import contextmanager, nullcontext

import pytest

from tests.support.flags import flags
from upcard import lab
from upcard.studies.match.study import MatchSettings, play_match
from upcard.studies.simulate.settings import SimulateSettings
from upcard.studies.simulate.study import simulate

TIRING_BOT = """
from upcard_clients import Bot, Move
class Tiring(Bot):
    bets = 0
    def bet(self, view):
        self.bets += 1
        if self.bets > 5:
            raise {raised}
        return 1
    def play(self, view):
        return Move.STAND
"""


class Recorder:
    loading = staticmethod(nullcontext)

    def __init__(self):
        self.said = []
        self.note = self.warn = self.said.append

    @contextmanager
    def watching(self, total, look):
        yield
        self.progress = look().done, total


@pytest.fixture
def monitor(capfd):
    yield Recorder()
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def tiring_bot(tmp_path, monkeypatch):
    def raising(raised):
        (tmp_path / f"tiring_{raised}.py").write_text(TIRING_BOT.format(raised=raised))
        return f"tiring_{raised}:Tiring"

    monkeypatch.syspath_prepend(tmp_path)
    return raising


def test_warnings_notes_and_progress_go_to_the_monitor(monitor, tmp_path):
    (chart := tmp_path / "empty.txt").touch()
    settings = SimulateSettings.read(flags(count="hi-lo", credit=1e6, chart=chart, hands=20))
    result = simulate(settings, monitor)
    note, warning = monitor.said
    assert "the real dealer plays" in note and "has no rows" in warning
    assert monitor.progress == (20, 20) and result.report["hands"] == 20


@pytest.mark.long
def test_a_match_returns_its_failures(monitor):
    settings = MatchSettings.read(flags(hands=20, decks=0))
    result = play_match(["mimic", "no-bust"], ["false"], settings, monitor)
    assert [bot["name"] for bot in result.bots] == ["mimic", "no-bust"]
    assert [failure["name"] for failure in result.failures] == ["false"]
    assert monitor.progress == (60, 60)


def test_ctrl_c_ends_a_run_with_the_rounds_so_far(monitor, tiring_bot):
    settings = SimulateSettings.read(flags(player=tiring_bot("KeyboardInterrupt")))
    report, _, failure = simulate(settings, monitor)
    assert (report["hands"], failure) == (5, None)


def test_a_failure_keeps_the_rounds_so_far_and_a_notebook_still_raises_it(monitor, tiring_bot):
    player = tiring_bot("ZeroDivisionError")
    report, _, failure = simulate(SimulateSettings.read(flags(player=player)), monitor)
    assert report["hands"] == 5 and isinstance(failure, ZeroDivisionError)
    with pytest.raises(ZeroDivisionError):
        lab.simulate(player=player)
