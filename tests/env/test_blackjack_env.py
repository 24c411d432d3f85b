import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from upcard.basic_chart import basic_chart
from upcard.env import PHASES, BlackjackEnv
from upcard.exact import round_ev
from upcard_protocol.settings.model import SettingError


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "given",
    [{}, {"bets": [0, 5], "luck_free": True, "decks": 0, "rules": "es", "hole_card_exposure": 0.5}],
)
def test_it_passes_gymnasiums_checks(given):
    check_env(gymnasium.make("upcard.env:Upcard-v0", **given).unwrapped)


def test_a_round_with_a_split_and_a_double():
    env = BlackjackEnv(cards="8S 6D 8H TC 3C 9H TD KS", render_mode="ansi")
    seen, info = env.reset(seed=1)
    for answer, legal in (
        (4, [1, 2, 4, 8]),
        ("split", "hit stand double split"),
        ("double", "hit stand double"),
    ):
        assert [env.actions[at] for at in np.flatnonzero(info["action_mask"])] == (
            legal.split() if isinstance(legal, str) else legal
        )
        seen, reward, over, _, info = env.step(env.actions.index(answer))
        assert (reward, over) == (0, False)
    assert [seen[key] for key in ("total", "upcard", "splits", "bet", "hole")] == [18, 6, 1, 3, 0]
    assert seen["unseen"].sum() == 312 - 6  # The hole card is among them.
    seen, reward, over, _, info = env.step(env.actions.index("split"))
    assert (reward, over, info["illegal"], PHASES[seen["phase"]]) == (12, True, True, "over")
    assert env.render().endswith("round_result 12 12\n")


def test_the_shoe_lasts_even_if_she_walks_away_from_rounds():
    env, left = BlackjackEnv(decks=1), []
    env.reset(seed=1)
    for _ in range(30):
        env.step(env.actions.index(1))
        left.append(env.reset()[0]["unseen"].sum())
    assert 13 < min(left) < 20 and 2 <= left.count(52) <= 5


@pytest.mark.long
def test_the_luck_free_reward_has_the_same_mean_and_far_less_spread():
    env = BlackjackEnv(bets=[2], luck_free=True, shuffle=True, rules="ls", no_insurance=True)
    chart, rewards, nets = basic_chart(env.settings.rules), [], []
    for episode in range(3000):
        env.reset(seed=None if episode else 1)
        seen, reward, over, _, info = env.step(env.actions.index(2))
        while not over:
            legal = [env.actions[at] for at in np.flatnonzero(info["action_mask"])]
            move = chart.move(
                -seen["total"] if seen["soft"] else seen["total"],
                seen["pair"],
                seen["upcard"],
                legal,
            )
            seen, reward, over, _, info = env.step(env.actions.index(move))
        rewards.append(reward)
        nets.append(info["net"])
    exact = 2 * round_ev(env.settings.rules, strategy=chart).ev
    assert np.mean(rewards) == pytest.approx(exact, abs=4 * np.std(rewards) / 3000**0.5)
    assert np.std(rewards) < np.std(nets) / 50


@pytest.mark.parametrize(
    "given",
    [
        {"bets": []},
        {"bets": np.array([1.5, 2])},
        {"bets": [9], "max_bet": 5},
        {"seed": 1},
        {"dekcs": 1},
    ],
)
def test_a_bad_setting_is_refused(given):
    with pytest.raises(SettingError):
        BlackjackEnv(**given)


def test_house_rules_show_the_cards_and_the_doubles():
    cards = "2S 6D 2H TC 2C 3S 4S"
    env = gymnasium.make("Upcard-v0", rules="charlie5 dany redouble rescue", cards=cards)
    actions = env.unwrapped.actions
    env.reset(seed=1)
    steps = []
    for answer in (1, "hit", "double", "double"):
        seen, reward, _, _, info = env.step(actions.index(answer))
        assert seen in env.observation_space
        legal = [str(actions[at]) for at in info["action_mask"].nonzero()[0]]
        steps.append((seen["cards"], seen["doubles"], legal, reward))
    assert steps == [
        (2, 0, ["hit", "stand", "double", "split"], 0),
        (3, 0, ["hit", "stand", "double"], 0),
        (4, 1, ["stand", "double", "surrender"], 0),
        (0, 0, ["1", "2", "4", "8"], 4),
    ]
