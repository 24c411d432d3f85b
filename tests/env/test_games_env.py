"""Every game as an environment, and copies of one in the middle of a round."""

import random
from collections import Counter
from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from tests.support.talk import chi_squared, random_game_rules, seeds
from upcard.env import PHASES, BlackjackEnv, GamesEnv
from upcard_protocol.rules.games import GAMES
from upcard_protocol.settings.model import SettingError


def started(kind, *answers, **settings):
    env = kind(render_mode="ansi", **settings)
    seen, _ = env.reset(seed=1)
    for answer in answers:
        seen, *_ = env.step(env.actions.index(answer))
    return env, seen


def play(env, steps, rng):
    """All that the environment gives back, over so many random legal actions."""
    given = []
    for _ in range(steps):
        legal = np.flatnonzero(env.unwrapped.action_masks())
        is_over = env.unwrapped._observe()["phase"] == PHASES.index("over")
        given.append(env.reset() if is_over else env.step(rng.choice(legal)))
        assert given[-1][0] in env.observation_space
        given.append(env.render())
    return given


def held(numbers):
    return np.trim_zeros(numbers).tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
def test_each_game_passes_gymnasiums_checks(game):
    env = gymnasium.make("upcard.env:UpcardGames-v0", game=game, render_mode="ansi")
    check_env(env.unwrapped)
    assert env.observation_space.keys() == GamesEnv().observation_space.keys()
    env.reset(seed=1)
    play(env, 300, random.Random(1))


def test_both_hands_are_observed_through_a_switch_and_a_split():
    env, seen = started(GamesEnv, 2, game="switch", cards="8S TH 6D 9C 8H TD 2C 3C 5C")
    assert [env.actions[at] for at in np.flatnonzero(env.action_masks())] == ["yes", "no"]
    sights = [seen]
    for answer in ("yes", "split", "stand", "stand"):
        sights.append(env.step(env.actions.index(answer))[0])
    assert [
        (held(seen["cards"]), held(seen["other_cards"]), seen["dealt_hand"], seen["splits"])
        for seen in sights
    ] == [
        ([8, 9], [10, 8], 0, 0),
        ([8, 8], [10, 9], 0, 0),
        ([8, 2], [10, 9], 0, 1),
        ([8, 3], [10, 9], 0, 1),
        ([10, 9], [8, 2], 1, 0),
    ]
    assert [seen["phase"] for seen in sights] == [5, 3, 3, 3, 3]
    assert held(sights[1]["suits"]) == [4, 3]
    assert env.step(env.actions.index("stand"))[1:3] == (-6, True)


@pytest.mark.parametrize("kind", [BlackjackEnv, GamesEnv])
@pytest.mark.parametrize(
    ("cards", "hole", "size"),
    [("9S 6D 9C 2H", 0, 1), ("9S 6D 9C AH", 0, 3), ("9S KD 9C QH", 10, 3)],
)
def test_what_is_told_of_the_hole_card_is_observed(kind, cards, hole, size):
    _, seen = started(kind, 1, game="down-under", cards=cards)
    assert (seen["hole"], seen["hole_size"]) == (hole, size)


@pytest.mark.parametrize(
    ("cards", "draw"), [("5S 8S", 0), ("6S 7H", 1), ("6H 7H", 2), ("7S 7S", 3)]
)
def test_the_first_id_observes_a_draw_to_a_bonus(cards, draw):
    _, seen = started(BlackjackEnv, 1, game="spanish-21", cards=cards.replace(" ", " 9D "))
    assert (seen["cards"], seen["bonus_draw"]) == (2, draw)


@pytest.mark.parametrize(
    "settings", [{"game": "switch"}, {"rules": "switching"}, {"game": "siete-y-medio"}]
)
def test_the_first_id_names_the_other_for_a_game_that_it_cannot_observe(settings):
    with pytest.raises(SettingError, match="use UpcardGames-v0"):
        gymnasium.make("Upcard-v0", **settings)


def test_a_half_point_is_observed():
    env, seen = started(GamesEnv, 1, "hit", game="siete-y-medio", cards="KS 5D 6C")
    assert (seen["total"], seen["half_point"], seen["upcard"]) == (6, 1, 0)
    assert held(seen["cards"]) == [10, 6]
    _, reward, _, _, info = env.step(env.actions.index("double"))
    assert (reward, info["illegal"]) == (1, True)


def test_a_redeal_may_give_the_siete_dealer_any_unseen_card():
    env, _ = started(GamesEnv, 1, game="siete-y-medio", cards="KS 5D")
    ranks = set()
    for seed in range(100):
        other = redealt(env, seed)
        other.step(other.actions.index("stand"))
        ranks.add(other.render().partition("card_dealer_hole ")[2][0])
    assert ranks == set("A234567JQK")


def check_copies(env, rng, copies=25):
    """A copy plays on first, so it would show if it had changed the original."""
    env.reset(seed=rng.randrange(100))
    for _ in range(copies):
        other = deepcopy(env)
        assert other.render() == env.render()
        seed = rng.random()
        ahead = play(other, 20, random.Random(seed))
        given = play(env, rng.randint(1, 20), random.Random(seed))
        assert data_equivalence(given, ahead[: len(given)])


@pytest.mark.parametrize(
    "settings",
    [
        {"decks": 0, "hole_card_exposure": 0.5, "rules": "es"},
        {"decks": 1, "penetration": 1, "burnt_cards": 3, "luck_free": True},
        pytest.param({"decks": 1, "bets": [0, 3]}, marks=pytest.mark.long),
        {"decks": 1, "penetration_sigma": 0.2, "rules": "enhc", "bankroll": 50},
        {"shuffle": True, "cards": "8S XX 8H XX 3C"},
        {"decks": 1, "cards": "XX 2 3 4 5 6 7 8 9 T " * 3, "new_hand_reset_cards": False},
    ],
)
def test_a_copy_goes_on_as_the_original_would(settings):
    check_copies(gymnasium.make("Upcard-v0", render_mode="ansi", **settings), random.Random(1))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_each_game_can_be_copied(game):
    env = GamesEnv(game=game, decks=1, render_mode="ansi")
    check_copies(env, random.Random(1), copies=12)
    check_redeals(env, random.Random(1), steps=40)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_a_copy_has_the_same_luck_free_rewards(game):
    env = GamesEnv(game=game, decks=1, bets=[0, 2], luck_free=True, render_mode="ansi")
    check_copies(env, random.Random(2), copies=15)


def check_redeals(env, rng, steps):
    for _ in range(steps):
        play(env, 1, rng)
        before = env._observe(), env.action_masks(), env.render()
        env.redeal(rng.randrange(10**9))
        assert data_equivalence((env._observe(), env.action_masks(), env.render()), before)


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_a_redeal_changes_nothing_that_she_has_seen(seed):
    rng = random.Random(seed)
    shoe = {"decks": rng.choice([0, 1, 1]), "penetration": 1, "burnt_cards": rng.choice([0, 4])}
    env = GamesEnv(render_mode="ansi", **random_game_rules(rng) | shoe)
    env.reset(seed=seed)
    check_redeals(env, rng, steps=150)


def redealt(env, seed):
    other = deepcopy(env)
    other.redeal(seed)
    return other


def test_a_redeal_keeps_nothing_of_the_hole_card_or_the_cards_to_come():
    settings = {"game": "down-under", "decks": 1, "new_hand_reset_cards": False}
    first, _ = started(GamesEnv, 1, cards="9S 6D 7C 2H KS", **settings)
    second, _ = started(GamesEnv, 1, cards="9S 6D 7C 5D 4C", **settings)
    futures = [
        [play(redealt(env, seed), 30, random.Random(1)) for seed in range(3)]
        for env in (first, second)
    ]
    assert data_equivalence(*futures)
    assert not data_equivalence(*futures[0][:2])


@pytest.mark.parametrize(
    ("game", "cards", "ranks"),
    [
        ("down-under", "KS 6D QC 2H", "2345"),
        ("blackjack", "KS TD QC 2H", "23456789TJQK"),
        ("blackjack", "KS AD QC 2H", "A23456789TJQK"),
    ],
)
@pytest.mark.long
def test_a_new_hole_card_is_any_that_fits_what_she_knows(game, cards, ranks):
    env, _ = started(GamesEnv, 1, game=game, decks=1, burnt_cards=30, cards=cards)
    holes = Counter()
    for seed in range(500):
        other = redealt(env, seed)
        over = False
        while not over:  # At insurance, stand is taken as no.
            _, _, over, _, _ = other.step(other.actions.index("stand"))
        holes[other.render().partition("card_dealer_hole ")[2][:2]] += 1
    possible = {rank + suit for rank in ranks for suit in "CDHS"} - {*cards.split()[:3]}
    assert holes.keys() == possible
    freedom = len(possible) - 1
    assert chi_squared(holes, possible) < freedom + 5 * (2 * freedom) ** 0.5


def test_a_copy_made_before_the_first_reset_works():
    env = deepcopy(gymnasium.make("UpcardGames-v0"))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.unwrapped.redeal()
    assert env.reset(seed=1)[0]["phase"] == 0


@pytest.mark.parametrize("name", ["Upcard-v0", "UpcardGames-v0"])
def test_a_vector_of_environments_always_has_a_legal_action(name):
    envs = gymnasium.make_vec(f"upcard.env:{name}", num_envs=3, bets=[0, 2])
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    rounds = 0
    for _ in range(100):
        masks = np.stack(envs.call("action_masks"))
        assert masks.any(axis=1).all()
        assert np.array_equal(~masks, 1 - info["action_mask"])
        actions = [envs.single_action_space.sample(mask) for mask in info["action_mask"]]
        _, _, over, _, info = envs.step(np.array(actions))
        assert not np.any(info.get("illegal"))
        rounds += over.sum()
    assert rounds > 50
