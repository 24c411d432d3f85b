import random
from contextlib import suppress
from itertools import product
from math import inf

import pytest

from tests.support.talk import (
    random_face_down_rules,
    random_game_rules,
    random_house_rules,
    random_ordinary_rules,
    table_settings,
)
from upcard.exact import Unanswerable, round_ev
from upcard.exact.deals import PAIRS, Deals, dealt_hands
from upcard.exact.matchup import Matchup
from upcard.exact.shoe import Composition
from upcard.exact.showings import showings
from upcard.exact.split import STRATEGIES, Splitting
from upcard.exact.split_bound import Slack
from upcard.rule_tables import rule_tables

KINDS = random_ordinary_rules, random_house_rules, random_game_rules, random_face_down_rules
BY_KIND = pytest.mark.parametrize("kind", KINDS)


def four_games(kind, rng):
    """Switching would only ask the same again, of 55 more shoes."""
    for _ in range(4):
        values = kind(rng)
        values["rules"] = values["rules"].replace("switching", "")
        yield table_settings(**values | {"max_splits": values["max_splits"] or 3}).rules


def odd_shoe(rng, most):
    """Each value is missing, nearly gone, or there in any number."""
    counts = [rng.choice([0, 2, 3, *(rng.randint(4, most) for _ in range(5))]) for _ in range(10)]
    counts[rng.randrange(10)] = rng.randint(most, 4 * most)
    return counts


def splittings(rules, counts, strategy, rng):
    """Those against two of the showings, but for any that this shoe is too small for."""
    tables, shoe = rule_tables(rules), Composition.of(rules, counts)
    for showing in rng.choices(list(showings(tables.card, shoe)), k=2):
        matchup = Matchup(tables, shoe, showing)
        for pair in Deals(matchup).pairs():
            with suppress(Unanswerable):
                splitting = Splitting(matchup, dealt_hands(tables.card)[PAIRS[pair]], strategy)
                yield splitting, splitting.slack(Slack(matchup))


@pytest.mark.long
@BY_KIND
def test_a_split_is_within_the_slack_of_its_estimate(kind):
    rng = random.Random(1)
    shares = [
        abs(splitting.estimate() - splitting.solve().ev) / slack
        for rules, most, strategy in product(four_games(kind, rng), (8, 30, 300), STRATEGIES)
        for splitting, slack in splittings(rules, odd_shoe(rng, most), strategy, rng)
        if slack < inf
    ]
    assert len(shares) > 100 and max(shares) <= 1


def values_or_refusal(*asked):
    try:
        value = round_ev(*asked)
    except Unanswerable as refusal:
        return str(refusal)
    return {"ev": value.ev, **value.by_upcard}


def splits_skipped(monkeypatch, *asked):
    """It checks that the answer is the same with none skipped."""
    solved = []
    solve = Splitting.solve
    with monkeypatch.context() as patch:
        patch.setattr(Splitting, "solve", lambda each: solved.append(1) or solve(each))
        skipping = values_or_refusal(*asked)
        fewer = len(solved)
        patch.setattr(Slack, "of", lambda *_: inf)
        assert skipping == pytest.approx(values_or_refusal(*asked), abs=1e-14)
    return len(solved) - 2 * fewer


@pytest.mark.long
@BY_KIND
def test_skipping_splits_changes_no_round(kind, monkeypatch):
    rng = random.Random(2)
    skipped = [
        splits_skipped(monkeypatch, rules, odd_shoe(rng, most), rng.choice(STRATEGIES))
        for rules, most in product(four_games(kind, rng), (30, 300))
    ]
    assert any(skipped)


@pytest.mark.parametrize("line", ["6decks", "0decks", "8decks enhc es ndas rsa"])
def test_a_quarter_of_the_splits_are_skipped_from_a_large_shoe(line, monkeypatch):
    assert splits_skipped(monkeypatch, line) >= 25
