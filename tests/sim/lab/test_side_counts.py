"""A side bet's own count in the lab. `test_against_the_dealer.py` holds it to the bot."""

import json

import pytest

from tests.support.server import upcard
from tests.support.talk import fixed_chart, table_settings
from upcard import lab
from upcard.sim.lab.findings import cells_of
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard.sim.lab.summary import summary
from upcard_protocol import SettingError
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.counting.side_count import SideCount
from upcard_protocol.settings.model import Given

MIMIC = fixed_chart(lambda total: -18 < total < 17)
HI_LO = Count(**COUNTS["hi-lo"], enter_at=1, leave_below=-1)
LADY = 'name = "lady"\nlines.any = { pays = 40, first.cards = "QH" }'
LADIES_GONE = SideCount.of("mine", [Given("tags", {"QH": -1}), Given("true_count", False)])


def run(rounds, count=None, **options):
    engine = Lab(table_settings(decks=1), LabOptions(**options), MIMIC, MIMIC, count)
    found = engine.play(rounds, 1)
    return found, summary(found, engine, count, spread=0)


@pytest.mark.parametrize("luck_free", [False, True])
def test_it_is_staked_and_reported_by_its_own_count(luck_free):
    """Once the one queen of hearts has gone, the bet cannot win."""
    _, report = run(40_000, side=LADY, side_count=LADIES_GONE, side_from=0, luck_free=luck_free)
    gone, left = report["side_by_count"]
    assert (gone["count"], gone["stake"], gone["edge"]) == (-1, 0, pytest.approx(-1))
    assert (left["count"], left["stake"]) == (0, 1)
    assert report["side_played"] == left["frequency"] < 0.8
    assert report["side_edge"] == pytest.approx(left["edge"])


def test_the_main_counts_tags_as_its_own_change_nothing():
    options = {"side": "lucky-ladies,buster", "side_from": 2, "luck_free": True, "spots": 2}
    by_main, _ = run(20_000, HI_LO, **options)
    by_own, _ = run(20_000, HI_LO, side_count="hi-lo", **options)
    assert by_own == by_main and by_own.side_rounds


def test_rounds_with_any_stake_are_counted_once():
    counts = {"lady": LADIES_GONE, "over-13": "hi-lo"}
    _, report = run(20_000, side=[LADY, "over-13"], side_count=counts, side_from=0)
    each = [row["played"] for row in report["by_side_bet"]]
    assert max(each) < report["side_played"] < min(sum(each), 1)


def test_its_sums_give_the_variance_of_both_bets_together():
    options = {"side": "lucky-ladies", "side_count": "zen", "side_from": 1, "side_stake": 3}
    count = Count(**COUNTS["hi-lo"])
    found, _ = run(20_000, count, spots=2, **options)
    bets = {at: count.bet(at, 1, 1000) for at in found.by_count}
    squares = sum(bets[at] ** 2 * sums.squares for at, sums in found.by_count.items())
    for main, own, sums in cells_of(found.sides[0].is_in):
        squares += (own >= 1) * (9 * sums.squares + 2 * 3 * bets[main] * sums.products)
    assert squares == pytest.approx(found.tally.squares / 1e6)
    paid = [(net, times) for nets in found.sides[0].paid.values() for net, times in nets.items()]
    assert sum(times for _, times in paid) == 2 * 20_000
    nets = sum(sums.net for *_, sums in cells_of(found.sides[0].is_in))
    assert sum(net * times for net, times in paid) == 1000 * nets


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"decks": 0}, "side_count: an infinite shoe"),
        ({"side_count": "buster:ko", "side_from": 1}, "side_from: it needs a count"),
        ({"credit": 100}, "side_count: it needs --side-from"),  # A slow run has no rows by count.
        ({"count": "ko", "counting_mistakes": "1%"}, "side_count: counting_mistakes"),
    ],
)
def test_mistakes(settings, cause):
    with pytest.raises(SettingError, match=cause):
        lab.simulate(**{"side": "buster,over-13", "side_count": "hi-lo", "hands": 10} | settings)


@pytest.mark.long
def test_workers_and_checkpoints_change_nothing(tmp_path):
    file, checkpoint = tmp_path / "ladies.toml", tmp_path / "run.json"
    lab.count(bet="lucky-ladies", level=5, balanced=False, output=file)
    flags = ["simulate", "--json", "--count=hi-lo", "--side=lucky-ladies", "--side-from=0"]
    flags += [f"--side-count={file}", "--seed=3", "--luck-free"]

    def report(*more):
        return json.loads(upcard(*flags, *more).stdout) | {"rounds_per_second": 0}

    report("--hands=1.1e6", f"--checkpoint={checkpoint}")
    resumed = report("--hands=2.2e6", f"--checkpoint={checkpoint}", "--workers=1")
    assert resumed == report("--hands=2.2e6", "--workers=3")
    file.write_text("[tags]\nQH = -1")
    done = upcard(*flags, "--hands=3e6", f"--checkpoint={checkpoint}")
    assert "it is of another run: side_count" in done.stderr
