import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import Server

settings.register_profile(
    "upcard",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("upcard")


@pytest.fixture(scope="session")
def server():
    """One real server process, with its kernels warm."""
    with Server() as running:
        running.wait_until_healthy()
        yield running
