import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres, programs
from tests.support.server import Server
from upcard import chart_cache, compiling

settings.register_profile(
    "upcard",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("upcard")


def pytest_configure():
    """A shell's background job ignores SIGINT, and so would each process that a test interrupts."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test touches the accounts or the kept charts of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(compiling, "tell", lambda words: None)  # Any test may be a kernel's first.
        yield


@pytest.fixture(scope="session")
def server():
    """One real server process, with its kernels warm."""
    with Server() as running:
        running.wait_until_healthy()
        yield running


@pytest.fixture
def no_kept_charts(monkeypatch):
    """For a test that changes the rule card, as a chart's file is named after the usual one."""
    monkeypatch.setattr(chart_cache, "find", lambda rules: None)
    monkeypatch.setattr(chart_cache, "keep", lambda rules, chart: None)


@pytest.fixture
def same_entropy(monkeypatch):
    """A bot's entropy goes into each shoe's key, so a hosted table's seed alone fixes no cards."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "same")


@pytest.fixture(scope="session")
def postgres():
    if not programs() and not os.environ.get("CI"):
        pytest.skip("needs PostgreSQL's initdb")
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """An empty one of each kind, as `--database` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "new folder" / "100%?.db")
    return request.getfixturevalue("postgres").new_database()
