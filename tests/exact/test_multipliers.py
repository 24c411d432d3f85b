from collections import Counter
from fractions import Fraction

import pytest

from upcard.exact.multipliers import multipliers


def hands_made(waiting, resplits, pair_cards, others):
    """The mean number of hands, by drawing their second cards."""
    if not waiting or not resplits or not pair_cards:
        return waiting
    odds = Fraction(pair_cards, pair_cards + others)
    resplit = odds * hands_made(waiting + 1, resplits - 1, pair_cards - 1, others)
    if not others:
        return resplit
    return resplit + (1 - odds) * (1 + hands_made(waiting - 1, resplits, pair_cards, others - 1))


def path_by_path(splits, pair_cards, others):
    """The multipliers with no path merged, which takes exponential time."""
    xh, ph = Counter(), Counter()
    paths = [(2, splits - 1, 0, Fraction(1))]
    while paths:
        waiting, resplits, gone, weight = paths.pop()
        if not waiting or not resplits or gone == pair_cards:
            xh[gone] += weight * waiting
            continue
        paired = weight * Fraction(pair_cards - gone, pair_cards + others - gone)
        xh[gone] += weight
        ph[gone] -= paired
        paths.append((waiting + 1, resplits - 1, gone + 1, paired))
        paths += [(waiting - 1, resplits, gone, weight), (waiting - 1, resplits, gone + 1, -paired)]
    return xh, ph


@pytest.mark.parametrize("splits", [1, 2, 3, 4, 6])
@pytest.mark.parametrize(("pair_cards", "others"), [(22, 287), (0, 40), (2, 47), (12, 0), (30, 8)])
def test_multipliers_are_rounded_once(splits, pair_cards, others):
    found = multipliers(splits, pair_cards, others, infinite=False)
    xh, ph = path_by_path(splits, pair_cards, others)
    assert found.xh == [float(xh[k]) for k in range(max(xh) + 1)]
    assert found.ph == [float(ph[k]) for k in range(max(xh) + 1)]
    assert found.expected_hands == float(hands_made(2, splits - 1, pair_cards, others))


def test_twenty_splits_of_nothing_but_pair_cards_make_every_hand():
    assert multipliers(20, 1, 0, infinite=True).expected_hands == 21
