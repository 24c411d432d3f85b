import json
import tomllib
from math import floor

import numpy as np
import pytest

from tests.support.server import upcard
from upcard import lab
from upcard.exact.indices.pool import Counter, Pool
from upcard.files.counts import CountSettings
from upcard_protocol.counting.index_sets import ILLUSTRIOUS_18
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules


@pytest.mark.long
def test_hi_los_are_within_one_of_the_published(tmp_path):
    flags = "--rules", "s17", "--seed", 1, "--shoes", 150, "--json", "--output", "mine.toml"
    (tmp_path / "mine.json").write_text(said := upcard("indices", *flags, cwd=tmp_path).stdout)
    found = json.loads(said)["indices"]
    assert {key: at for key, at in ILLUSTRIOUS_18.items() if abs(found[key] - at) > 1} == {}
    assert tomllib.loads((tmp_path / "mine.toml").read_text())["indices"] == found
    whole = CountSettings(count=tmp_path / "mine.toml").system()
    for name in ("mine.toml", "mine.json"):
        assert (
            CountSettings(count="hi-lo", indices=tmp_path / name).system().indices == whole.indices
        )


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "sets"), [("h17 ls", "illustrious-18,fab-4"), ("enhc", "illustrious-18")]
)
def test_the_built_in_sets_are_within_one_of_those_derived_for_the_game(rules, sets):
    said = upcard("indices", "--rules", rules, "--seed", 1, "--shoes", 150, "--json").stdout
    found = json.loads(said)["indices"]
    plays = CountSettings(count="hi-lo", indices=sets).system().plays_under(Rules.parse(rules))
    assert {key: at for key, at in plays.written().items() if abs(found[key] - at) > 1} == {}


def simulated(table, count, **more):
    return lab.simulate(**table, count=count, luck_free=True, distribution=False, **more)


@pytest.mark.long
@pytest.mark.parametrize(
    ("table", "count", "ramp"),
    [
        ({"rules": "ls"}, "ko", "flat"),
        ({"rules": "s17"}, "red-7", "0:2,2:6"),
        *(
            ({"game": game}, "hi-lo", "flat")
            for game in ("spanish-21", "down-under", "double-exposure", "super-fun-21", "pontoon")
        ),
    ],
    ids=str,
)
def test_indices_earn_what_they_promise(tmp_path, table, count, ramp):
    table = table | {"decks": 2, "seed": 1, "ramp": ramp}
    found = lab.indices(**table, count=count, shoes=50, output=tmp_path / "mine.toml")
    without, with_them = (
        simulated(table, each, hands=2e6) for each in (count, tmp_path / "mine.toml")
    )
    gained = with_them["adjusted"] - without["adjusted"]
    assert gained == pytest.approx(
        found["whole_gain"], abs=gained / 6 + with_them["adjusted_margin"]
    )


@pytest.mark.long
def test_her_bets_rank_the_plays_and_risk_puts_off_doubles_and_splits():
    asked = {"rules": "s17", "seed": 2, "shoes": 100}
    flat = list(lab.indices(**asked, ramp="flat")["indices"])
    spread = lab.indices(**asked)["indices"]
    assert list(spread)[:2] == ["insurance", "16 T stand"] and spread["16 T stand"] == 0
    assert list(spread).index("15 T stand") < 4 < 8 < list(spread).index("12 4 stand")
    assert flat.index("12 4 stand") < 4 < flat.index("15 T stand")

    averse = lab.indices(**asked, risk_averse=True, best=30)
    assert len(averse["indices"]) == 30 and sum(averse["gains"].values()) < averse["whole_gain"]
    later = {key: at - spread[key] for key, at in averse["indices"].items()}
    assert {gap for key, gap in later.items() if key.endswith("stand")} == {0}
    assert min(later.values()) == 0 and later["9 7 double"] > 0


@pytest.mark.parametrize(
    "counting",
    [
        {"count": "halves", "deck_estimate": "half", "rounding": "truncate"},
        {"count": "hi-opt-2", "ace_side_count": 2, "deck_estimate": "whole", "rounding": "round"},
        {"count": "red-7"},
    ],
    ids=lambda counting: counting["count"],
)
@pytest.mark.parametrize("rules", ["2decks", "nopips10"])
def test_the_pools_counts_are_those_that_she_keeps(counting, rules):
    rules = Rules.parse(rules)
    counted = (
        CountSettings(**counting).system().of_shoe(rules.decks, rule_card(rules).deck_by_value)
    )
    pool = Pool(rules, 40 * rules.decks, np.random.default_rng(1))
    counter = Counter(counted, pool.full)
    found = counter.for_bets(pool.shoes), counter.for_plays(pool.shoes)
    for at in range(300):
        seen = dict(enumerate((pool.full - pool.shoes.left[:, at]).tolist(), 1))
        red_sevens = {"7H": int(pool.shoes.red_sevens_seen[at])}
        kept = counted.for_bets(seen, red_sevens), floor(counted.for_plays(seen, red_sevens))
        assert (found[0][at], found[1][at]) == kept
