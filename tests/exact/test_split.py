import random
from fractions import Fraction

import pytest

from tests.support.talk import random_rules, seeds, table_settings
from tests.support.twins import naive
from upcard.exact import Unanswerable, split_ev
from upcard.exact.split import HAND_ERROR
from upcard_protocol import Rules


def close(expected, within=1e-13):
    return pytest.approx(expected, abs=within, rel=0)


def test_the_published_finite_example():
    value = split_ev(2, 3, Rules.parse("s17 ndas 6decks"))
    assert value.evx == close(
        [
            -0.047220209964047750,
            -0.047045547796896001,
            -0.046879352186933704,
            -0.046721724929954231,
            -0.046572767612829226,
        ]
    )
    assert value.ev_pair[:4] == close(
        [-0.081884586831497574, -0.081716096948035125, -0.081558453563186556, -0.081411936217665126]
    )
    assert value.xh == close(
        [2, 0.28478964401294499, 0.038834951456310690, -0.0037949463963821515, 7.8544642190916e-05]
    )
    assert value.ph == close(
        [
            -0.14239482200647249,
            -0.019417475728155338,
            0.0018974731981910753,
            -3.9272321095458e-05,
            0,
        ]
    )
    assert value.expected_hands == close(2.1599540968575321)
    assert sum(value.xh + value.ph) == close(2.1599540968575317)
    assert value.ev == close(-0.096390309951751879)


def test_the_published_infinite_example():
    value = split_ev(10, 6, Rules.parse("h17 ndas 0decks"))
    assert value.evx == close([0.282480847764203] * 5)
    assert value.ev_pair == close([0.678245261281511] * 5)
    assert value.evn == close([0.106585552867622] * 5)
    assert value.xh == close(
        [2, 1.230769230769231, 0.757396449704142, -0.349567592171143, 0.035853086376527]
    )
    assert value.ph == close(
        [-0.615384615384615, -0.378698224852071, 0.174783796085571, -0.017926543188264, 0]
    )
    assert value.expected_hands == close(2.837225587339379)
    assert value.ev == close(0.47011779565486361)


@pytest.mark.parametrize("strategy", ["cdz", "cdp1"])
@pytest.mark.parametrize(
    ("pair", "upcard", "words", "splits", "shoe"),
    [
        (8, 6, "ahc h17 das", 3, (0, 0, 2, 0, 0, 2, 0, 6, 0, 9)),
        (8, 10, "ahc s17 das", 3, (2, 0, 1, 0, 0, 0, 0, 6, 0, 10)),
        (8, 1, "ahc h17 ndas", 2, (2, 0, 0, 0, 2, 0, 0, 5, 2, 8)),
        (9, 10, "enhc s17 das do10", 2, (2, 2, 0, 0, 0, 0, 0, 0, 5, 9)),
        (10, 1, "ahc s17 das", 3, (3, 0, 0, 0, 0, 3, 0, 0, 4, 10)),
        (10, 10, "ahc h17 das", 4, (2, 0, 0, 0, 0, 0, 3, 0, 3, 12)),
        (1, 10, "ahc h17 das rsa", 3, (6, 0, 0, 0, 2, 0, 0, 0, 3, 7)),
        (1, 1, "ahc s17 das rsa hsa", 2, (5, 0, 0, 0, 0, 3, 0, 0, 3, 8)),
        (1, 7, "enhc h17 ndas hsa", 3, (4, 0, 0, 0, 2, 0, 3, 0, 0, 8)),
        (5, 1, "enhc h17 das do9", 2, (2, 0, 0, 2, 4, 0, 0, 0, 0, 10)),
        (7, 7, "ahc s17 das", 20, (0, 0, 0, 2, 0, 0, 5, 0, 0, 11)),
        (9, 6, "ahc s17 das", 3, (0, 0, 0, 0, 0, 3, 0, 0, 2, 8)),
    ],
)
def test_brute_force_of_the_whole_split_agrees(pair, upcard, words, splits, shoe, strategy):
    truth = naive.Game(words, upcard, splits).split(pair, shoe, strategy)
    rules = Rules.parse(f"{words} {splits}rsp")
    assert split_ev(pair, upcard, rules, shoe, strategy).ev == close(float(truth))


@pytest.mark.parametrize("upcard", [1, 6, 10])
@pytest.mark.parametrize("words", ["ahc h17 das", "enhc s17 das"])
def test_single_hands_are_as_precise_as_the_refusal_assumes(upcard, words):
    shoe, game = (3, 0, 2, 0, 2, 2, 0, 14, 0, 6), naive.Game(words, upcard)
    value = split_ev(8, upcard, Rules.parse(words), shoe, "cdp")

    def goes_on(left):
        partner = {1: 10, 10: 1}.get(upcard) if "ahc" in words else None
        return 1 - Fraction(left[partner - 1], sum(left)) if partner else 1

    scale = goes_on(naive.without(shoe, upcard, 8, 8))
    for k, found in enumerate(value.ev_pair):
        left = naive.without(shoe, upcard, *[8] * (3 + k))
        best = game.best_value(naive.Hand((8, 8)), left)
        assert abs(Fraction(found) - best * goes_on(left) / scale) < HAND_ERROR


@pytest.mark.parametrize("upcard", [1, 6])
def test_multipliers_that_cancel_are_right_up_to_the_point_of_refusal(upcard):
    shoe, answered = (2, 0, 0, 0, 0, 4, 0, 0, 0, 44), []
    with pytest.raises(Unanswerable, match="cancel"):
        for splits in range(4, 21):
            value = split_ev(10, upcard, Rules(max_splits=splits), shoe)
            truth = naive.Game("ahc h17 das", upcard, splits).split(10, shoe, "cdz")
            assert value.ev == close(float(truth), 1e-10)
            answered.append(value)
    assert max(map(abs, answered[-1].xh)) > 100


@pytest.mark.parametrize("seed", seeds(5, 40))
def test_a_callers_sum_gives_the_value(seed):
    rng = random.Random(seed)
    rules = table_settings(**random_rules(rng) | {"max_splits": rng.randint(1, 20)}).rules
    shoe = [rng.randint(3, 12) for _ in range(9)] + [rng.randint(10, 40)]
    pair, upcard = rng.randint(1, 10), rng.randint(1, 10)
    value = split_ev(pair, upcard, rules, shoe, rng.choice(["cdz", "cdp1", "cdp"]))
    terms = zip(value.xh + value.ph, value.evx + value.ev_pair, strict=True)
    assert sum(weight * each for weight, each in terms) == close(value.ev, 1e-12)

    left = naive.without(shoe, pair, pair, upcard)
    for k, (x, paired, n) in enumerate(zip(value.evx, value.ev_pair, value.evn, strict=True)):
        odds = (left[pair - 1] - k) / (sum(left) - k)
        assert odds * paired + (1 - odds) * n == close(x)


def test_a_shoe_of_tens_pushes_every_hand():
    value = split_ev(10, 10, Rules(), [0] * 9 + [30])
    assert (value.ev, value.expected_hands) == (close(0), 4)


@pytest.mark.parametrize(
    ("pair", "upcard", "rules", "shoe", "field", "cause"),
    [
        (8, 8, Rules(), [4] * 7 + [2, 4, 16], "shoe", "holds 2 of the 8s"),
        (8, 5, Rules(), [1, 0, 0, 0, 1, 0, 0, 2, 0, 2], "shoe", "too small"),
        (8, 1, Rules(), [1, 0, 0, 0, 0, 0, 0, 2, 0, 20], "shoe", "natural"),
        (8, 5, Rules(max_splits=0), None, "max_splits", "no pair"),
        (10, 5, Rules(max_splits=20), [2] * 9 + [200], "max_splits", "cancel"),
    ],
)
def test_a_question_with_no_exact_answer_is_refused(pair, upcard, rules, shoe, field, cause):
    with pytest.raises(Unanswerable, match=cause) as refusal:
        split_ev(pair, upcard, rules, shoe)
    assert refusal.value.name == field
