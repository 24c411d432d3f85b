"""A chart that is kept on disk is the chart that would be derived, or else it is not used."""

import os
import time

import pytest

from upcard import chart_cache
from upcard.basic_chart import basic_chart
from upcard.chart_cache import find, keep
from upcard_protocol import Chart, Rules

RULES = Rules(decks=0)
STANDS, HITS = (Chart({"h16": (cell,) * 10}) for cell in "sh")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "upcard/charts"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Stands for all of the code."""
    (path := tmp_path / "package/deep/rule.py").parent.mkdir(parents=True)
    path.write_text("old")
    monkeypatch.setattr(chart_cache, "_PACKAGES", [tmp_path / "package"])
    monkeypatch.setattr("upcard_protocol.LOADED_AT", time.time())
    monkeypatch.setattr(chart_cache, "_code", chart_cache._code.__wrapped__)
    return path


@pytest.mark.parametrize(
    "given",
    [
        {},
        *(
            pytest.param(given, marks=pytest.mark.long)
            for given in (
                {"hole_card": "size"},
                {"game": "double-exposure"},
                {"game": "pontoon"},
                {"game": "switch"},
                {"game": "spanish-21"},
            )
        ),
    ],
    ids=str,
)
def test_a_chart_comes_back_as_it_was_derived(given):
    rules = Rules(decks=0, **given)
    assert find(rules) is None
    derived = basic_chart.__wrapped__(rules)
    assert find(rules) == derived and repr(find(rules)) == repr(derived)


def test_another_familys_chart_keeps_its_own_form():
    first, second = (basic_chart.__wrapped__(Rules(game="siete-y-medio")) for _ in range(2))
    assert type(second) is type(first) is not Chart


def test_a_kept_chart_is_not_derived_again():
    keep(RULES, STANDS)
    assert basic_chart.__wrapped__(RULES) == STANDS


def test_other_rules_never_get_it(folder):
    keep(RULES, STANDS)
    (first,) = folder.iterdir()
    other = RULES.changed(blackjack_pays="6:5")
    assert find(other) is None
    keep(other, HITS)
    (second,) = set(folder.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert (find(RULES), find(other)) == (STANDS, None)


def test_other_code_never_gets_it(source):
    keep(RULES, STANDS)
    assert find(RULES) == STANDS
    source.write_text("new")
    assert find(RULES) is None


def test_code_that_has_been_replaced_keeps_nothing(source):
    time.sleep(0.02)  # A file's time may lag the clock's by a tick.
    source.write_text("new")
    keep(RULES, STANDS)
    assert find(RULES) is None


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old.replace(b'"s"', b'"h"', 1)]
)
def test_a_damaged_file_is_written_again(folder, damage):
    keep(RULES, STANDS)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert find(RULES) is None
    keep(RULES, STANDS)
    assert find(RULES) == STANDS


def test_a_folder_that_cannot_be_made_only_costs_the_derivation(folder):
    folder.parent.write_text("a file is in the way")
    assert not basic_chart.__wrapped__(RULES).missing


def test_only_the_newest_are_kept(folder, monkeypatch):
    monkeypatch.setattr(chart_cache, "MOST_CHARTS", 2)
    for decks in (1, 2, 3):
        keep(Rules(decks=decks), STANDS)
        for path in folder.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 60))
    assert [find(Rules(decks=decks)) for decks in (1, 2, 3)] == [None, STANDS, STANDS]


def test_they_follow_the_kernels_to_a_chosen_folder(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    keep(RULES, STANDS)
    assert list((tmp_path / "chosen").rglob("*.chart")) and not folder.exists()
