"""Mistakes and cover, as the commands take or refuse them."""

import json
import re
from itertools import pairwise

import pytest
from distributed import LocalCluster

from tests.support.server import upcard
from upcard import lab
from upcard_protocol import SettingError

REAL = {"counting_mistakes": "5%", "playing_mistakes": "2%", "cover": "usual"}
HER_GAME = {"count": "hi-lo", "decks": 2, "min_bet": 5, "seed": 1}


@pytest.mark.long
def test_threads_a_cluster_and_a_checkpoint_give_one_report(tmp_path):
    run = HER_GAME | REAL | {"luck_free": True, "bankroll": 2000, "lifetime": 50_000}
    whole = lab.simulate(**run, hands=2.5e6, workers=3)
    checkpoint = tmp_path / "run.json"
    lab.simulate(**run, hands=1.5e6, checkpoint=checkpoint)
    with LocalCluster(
        n_workers=1, dashboard_address=None, host="127.0.0.1", local_directory=tmp_path
    ) as cluster:
        on_dask = {"scheduler": cluster.scheduler_address, "checkpoint": checkpoint}
        resumed = lab.simulate(**run, **on_dask, hands=2.5e6)
    assert resumed | {"rounds_per_second": 0} == whole | {"rounds_per_second": 0}
    assert whole["lifetimes_played"] == 50 and "kelly_ramp" not in whole
    assert whole["cover"] == "raise-after-win,lower-after-loss,at-most-double"
    mean_bet = sum(row["frequency"] * row["bet"] for row in whole["by_count"])
    assert whole["average_bet"] == pytest.approx(mean_bet, rel=0.01)
    for name, other in ("cover", "at-most-double"), ("playing_mistakes", "3%"):
        with pytest.raises(SettingError, match=f"another run: {name} was"):
            lab.simulate(**run | {name: other}, hands=2.5e6, checkpoint=checkpoint)


@pytest.mark.long
def test_the_bots_bets_at_a_server_keep_to_the_rules(server, tmp_path):
    flags = [f"--{name}={value}" for name, value in (HER_GAME | REAL).items()]
    path = tmp_path / "visit.txt"
    done = upcard(
        "bot", "--json", "--url", server.tcp_url, "--hands=600", f"--transcript={path}", *flags
    )
    assert json.loads(done.stdout)["hands"] == 600
    rounds = re.findall(r"^> (\d+)$.*?^round_result (\S+)", path.read_text(), re.M | re.S)
    assert len(rounds) == 600
    changes = set()
    for (last, net), (bet, _) in pairwise(rounds):
        last, net, bet = int(last), float(net), int(bet)
        assert bet == last or (last < bet <= 2 * last and net > 0) or (bet < last and net < 0)
        changes.add((bet > last) - (bet < last))
    assert changes == {-1, 0, 1}


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("study", [lab.simulate, lab.count, lab.ceiling, lab.indices, lab.sheet])
def test_a_study_that_cannot_follow_them_refuses_them(study, name):
    with pytest.raises(SettingError, match=f"^{name}: (it needs a count|no such setting)"):
        study(**{name: REAL[name]})
