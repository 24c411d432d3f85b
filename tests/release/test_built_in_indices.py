"""Version 0.1.0 played the built-in index sets by their S17 numbers under H17 too."""

import json
import shutil
from ast import literal_eval

import pytest

from tests.support.release import RELEASED, bankroll_on_resuming
from tests.support.server import upcard

FILE = "h17-illustrious.json"
HANDS = 2_200_000
BUILT_IN = "--count=hi-lo", "--indices=illustrious-18", "--seed=1"


def resume(checkpoint):
    return upcard("simulate", *BUILT_IN, "--hands", HANDS, "--json", "--checkpoint", checkpoint)


@pytest.mark.long
def test_its_checkpoint_goes_on_with_them_and_a_new_one_with_h17s(tmp_path):
    indices = literal_eval(json.loads((RELEASED / FILE).read_text())["experiment"]["indices"])
    (count := tmp_path / "then.toml").write_text(
        'tags = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]\nramp = "2:2 3:4 4:8 5:12"\n[indices]\n'
        + "".join(f'"{play}" = {index}\n' for play, index in indices)
    )
    old = resume(shutil.copy(RELEASED / FILE, tmp_path))
    found = json.loads(old.stdout)["bankroll"]
    assert found == bankroll_on_resuming(FILE, HANDS, "--count", count, "--seed=1")
    assert found != bankroll_on_resuming(FILE, HANDS, *BUILT_IN)
    assert "began with the S17 indices" in old.stderr

    new, again = (resume(tmp_path / "new") for _ in range(2))
    assert json.loads(again.stdout)["bankroll"] == json.loads(new.stdout)["bankroll"]
    assert not again.stderr
