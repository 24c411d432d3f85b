"""A damaged or unwritable cache costs a compilation, and nothing else. Old files go."""

import os
import resource
import runpy
import time
from contextlib import contextmanager
from types import FunctionType

import numba
import pytest

from tests.support.server import upcard
from upcard import kernel_cache
from upcard.kernel_cache import Kernel
from upcard.kernels import kernel


def triple(number):
    return 3 * number


def new_kernel():
    """As a new process would have it, with nothing compiled in memory."""
    return kernel(FunctionType(triple.__code__, triple.__globals__))


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "one wrong bit": flip_a_bit,
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@contextmanager
def files_limited_to(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def is_cached(number):
    fresh = new_kernel()
    assert fresh(number) == 3 * number
    return bool(fresh.stats.cache_hits)


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_written_again(cache, files, damage):
    assert not is_cached(2)
    (path,) = cache.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert not is_cached(2)
    assert is_cached(2)


def test_a_full_disk_only_puts_off_the_caching(cache):
    with files_limited_to(0):
        assert not is_cached(2)
    assert not is_cached(2)
    assert is_cached(2)


def test_a_half_written_entry_never_leads_to_code_for_other_types(cache):
    assert not is_cached(2)
    (index,) = cache.rglob("*.nbi")
    room_for_an_index = index.stat().st_size + 200
    index.write_bytes(b"")
    with files_limited_to(room_for_an_index):
        assert not is_cached(0.5)
    assert index.stat().st_size > 0
    assert not is_cached(0.5)


def test_a_whole_file_of_code_for_other_types_is_never_run(cache):
    assert not is_cached(2)
    assert not is_cached(0.5)
    for_integers, for_floats = sorted(cache.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert new_kernel()(0.5) == 1.5


def test_a_kernel_that_another_has_called_is_kept_only_once_python_calls_it(cache):
    inner = new_kernel()
    assert numba.njit(lambda number: inner(number) + 1)(2) == 7
    assert not list(cache.rglob("*.nbc"))
    assert inner(2) == 6
    assert is_cached(2)


@pytest.mark.long
@pytest.mark.parametrize("command", ["hand-ev T,6 T", "simulate --hands 1000 --workers 1"])
def test_the_commands_heal_their_cache(tmp_path, command):
    for _ in ("cold", "damaged"):
        for path in [*tmp_path.rglob("*.nb?"), *tmp_path.rglob("*.chart")]:
            path.write_bytes(b"")
        done = upcard(*command.split(), env={"NUMBA_CACHE_DIR": str(tmp_path)})
        assert done.returncode == 0, done.stderr
        assert min(path.stat().st_size for path in tmp_path.rglob("*.nb?")) > 0


DAY = 24 * 3600


@pytest.mark.parametrize(
    ("is_shared", "unused_for", "stays"),
    [(False, 1, False), (False, -1, True), (True, 6 * DAY, True), (True, 8 * DAY, False)],
)
def test_another_versions_files_go_unless_it_may_be_in_use(
    tmp_path, monkeypatch, is_shared, unused_for, stays
):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "shared") if is_shared else "")
    (source := tmp_path / "loop.py").write_text("def triple(number): return 3 * number")

    def call(version):
        fresh = Kernel(runpy.run_path(str(source), run_name=__name__)["triple"], version, {})
        assert fresh(2) == 6
        return set(tmp_path.rglob(f"*_{version}-*"))

    def age(paths, seconds):
        for path in paths:
            os.utime(path, (kernel_cache._STARTED - seconds,) * 2)

    old = call("old")
    (bystander := next(iter(old)).with_name("loop.cpython-311.pyc")).touch()
    age([*old, bystander], 30 * DAY)
    assert call("old") == old and all(path.stat().st_mtime > time.time() - 60 for path in old)
    age(old, unused_for)
    assert len(call("new")) == 2
    assert [path.exists() for path in old] == [stays, stays] and bystander.exists()
