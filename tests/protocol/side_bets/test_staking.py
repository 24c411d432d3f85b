"""How much she stakes on each side bet, and from what count."""

import pickle

import pytest

from upcard_protocol import SettingError
from upcard_protocol.settings.model import Given
from upcard_protocol.side_bets.staking import SidePlay

TWO = "21+3,buster"


def read(**values):
    return SidePlay.read(Given(*pair) for pair in values.items())


@pytest.mark.parametrize(
    ("written", "stakes"),
    [
        (None, [2, 2]),
        (5, [5, 5]),
        ("buster:7", [2, 7]),
        ("Buster = 7, 21+3:3", [3, 7]),
        ("buster:1,000,21-plus-3:3", [3, 1000]),
        ("buster:none 21+3:3", [3, 2]),
        (["buster:7", "21+3:3"], [3, 7]),
        ({"buster": 7, "21+3": 3}, [3, 7]),
    ],
)
def test_a_stake_is_for_all_or_for_each(written, stakes):
    play = read(side=TWO, side_stake=written)
    assert play.stakes(count=0, minimum=2) == {"21-plus-3": stakes[0], "buster": stakes[1]}
    assert play.changed() == play == pickle.loads(pickle.dumps(play))


def test_each_has_its_own_count_to_begin_at():
    play = read(side=TWO, side_from="buster:-2", side_stake=4)
    assert [list(play.stakes(count, 1).values()) for count in (-3, -2)] == [[4, 0], [4, 4]]


def test_one_bet_takes_a_number_with_commas():
    assert read(side="buster", side_stake="5,100").stakes(0, 1) == {"buster": 5100}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"side_stake": "5,100"}, "side_stake: give one number .* name each: 21-plus-3:2,buster:3"),
        ({"side_from": [5, 7]}, "side_from: give one number"),
        ({"side_stake": "5 buster:3"}, "give one number"),
        ({"side_stake": "over-13:3"}, "'over-13' is not one of her side bets, which are 21-plus-3"),
        ({"side_stake": "buster:3,buster:4"}, "buster is given twice"),
        ({"side_stake": "buster:0"}, "'0' is not a whole number of 1 or more"),
        ({"side_from": "buster:"}, "'' is not a whole number"),
        ({"side": "none", "side_from": 3}, "side_from: it needs a side bet"),
        ({"side": "bustre", "side_from": 3}, "side: .* the nearest is buster"),
    ],
)
def test_mistakes(values, cause):
    with pytest.raises(SettingError, match=cause):
        read(**{"side": TWO} | values)
