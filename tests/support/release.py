"""The released commit's files, and what it means to keep faith with them: we may only add."""

import json

import pytest

from tests.support.data import ROOT
from tests.support.server import upcard
from upcard_protocol.money import CHIP

RELEASED = ROOT / "tests/release/data"


def released_rows(name):
    return [json.loads(line) for line in (RELEASED / name).read_text().splitlines()]


def bankroll_on_resuming(file, hands, *flags):
    """What that checkpoint had won, and what a new run with these flags wins after its rounds."""
    total = json.loads((RELEASED / file).read_text())["mark"]["total"]
    saved = total.get("tally", total)
    before, after = (
        json.loads(upcard("simulate", *flags, "--hands", rounds, "--json").stdout)["bankroll"]
        for rounds in (saved["hands"], hands)
    )
    return saved["net"] / CHIP + after - before


def assert_holds(found, released, where=""):
    """Every released key is still there, with its value."""
    if isinstance(released, dict):
        assert released.keys() <= found.keys(), where
        for key, value in released.items():
            assert_holds(found[key], value, f"{where}/{key}")
    elif isinstance(released, list):
        assert len(found) == len(released), where
        for at, value in enumerate(released):
            assert_holds(found[at], value, f"{where}/{at}")
    elif isinstance(released, float):
        assert found == pytest.approx(released, rel=1e-12, abs=1e-12), where
    else:
        assert found == released, where


def assert_lines_still_come(found, released):
    """They come in order, and a released client would pass over whatever lies between them."""
    known = {row["word"] for row in released_rows("messages.jsonl")} | {
        line.split()[0] for line in released
    }
    assert [line for line in found if line.split()[0] in known] == released
    for line in set(found) - set(released):
        assert not line.startswith("card_") and "?" not in line and "bye" not in line
