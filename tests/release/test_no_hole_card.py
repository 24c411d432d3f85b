"""Version 0.1.0 offered no insurance under `enhc`, and passed over any order to take it."""

import json
import shutil

import pytest

from tests.support.release import RELEASED, bankroll_on_resuming
from tests.support.server import upcard
from upcard_clients.verify import verify


@pytest.mark.parametrize("who", ["player", "watcher"])
def test_its_transcripts_are_still_fair(who):
    text = (RELEASED / f"enhc-{who}.txt").read_text()
    assert "card_dealer_up A" in text
    assert verify(text).fair


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "then", "now"),
    [
        ("enhc-always.json", "--always-insure", ""),
        (
            "enhc-index.json",
            "--count=hi-lo --insure-at=2.5",
            "--count=hi-lo --insure-at=2.5 --no-insurance",
        ),
    ],
)
def test_its_checkpoints_go_on_only_without_insurance(tmp_path, file, then, now):
    checkpoint = shutil.copy(RELEASED / file, tmp_path)

    def simulate(flags):
        run = ["--rules=enhc", "--seed=1", "--hands=2200000", "--json", "--checkpoint", checkpoint]
        return upcard("simulate", *run, *flags.split())

    assert "played without insurance" in simulate(then).stderr
    assert (tmp_path / file).read_bytes() == (RELEASED / file).read_bytes()
    bankroll = bankroll_on_resuming(file, 2200000, "--rules=enhc", "--seed=1", *now.split())
    assert json.loads(simulate(now).stdout)["bankroll"] == bankroll
    assert "played without insurance" in simulate(then).stderr
