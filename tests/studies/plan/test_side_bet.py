"""When to stake a side bet, and what it adds."""

import shlex
from math import exp, log

import pytest

from tests.support.server import upcard
from upcard import lab
from upcard.sim.lab.findings import Findings, SideAtCount, SideFindings
from upcard.sim.lab.risk import Winnings
from upcard.studies.plan.question import PlanQuestion, answer_plan
from upcard.studies.plan.side.prices import SidePrices, StakeFrom
from upcard_protocol import SettingError
from upcard_protocol.reports.report import Tally
from upcard_protocol.settings.model import Given

long = pytest.mark.long
HERS = {"bankroll": 60_000, "min_bet": 25, "spread": 12, "rules": "s17", "hands": 1e6}
BUSTS = {"3": 1, "4": 3, "5": 6, "6": 30, "7": 100, "8+": 200}
JACOBSONS = {
    "side": 'name = "busts"\n'
    + "".join(
        f'lines.pays-{pays} = {{ pays = {pays}, dealer.bust = true, dealer.count = "{cards}" }}\n'
        for cards, pays in BUSTS.items()
    ),
    "side_count": "-2,-3,-2,0,0,0,1,1,1,1",
}


def test_a_jackpot_counts_for_its_true_risk():
    """A bankroll that loses 1 at a time is ruined with odds r ** bankroll, where r is this root."""
    rounds, wins, pays = 100_000, 120, 999
    mean, square = wins * pays - (rounds - wins), wins * pays**2 + rounds - wins
    side = SideFindings(
        is_in={0: {0: SideAtCount(rounds, mean, mean, square)}},
        paid={0: {-1000: rounds - wins, 1000 * pays: wins}},
    )
    found = Findings(Tally(hands=rounds), sides=[side])
    root = 0.5
    for _ in range(100_000):
        root = 1 - wins / rounds * (1 - root ** (pays + 1))
    beside = SidePrices([found], found, {0: 1}).beside(StakeFrom(1, 0), steepness=-log(root))
    assert exp(-2 * beside.mean / beside.square * 5000) == pytest.approx(root**5000)
    plain = Winnings(mean / rounds, square / rounds)
    nets = {-1: 1 - wins / rounds, pays: wins / rounds}
    assert plain.for_risk(nets).ruin(5000) == pytest.approx(root**5000)
    assert plain.ruin(5000) > 1.2 * root**5000


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"side": "buster,over-13"}, "side: a plan takes one"),
        ({"side": None, "side_max": 50}, "side_max: it needs a side bet"),
        ({"pays_lucky_ladies": "any-20:9"}, "pays_lucky_ladies: .* not planned"),
        ({"side": None, "pays_lucky_ladies": "any-20:9"}, "pays_lucky_ladies: .* not planned"),
        ({"side_max": 50, "side_stake": 25}, "side_max: give it or side_stake"),
        ({"side_max": 5}, "side_max: the table takes stakes from 25"),
        ({"side_stake": 500, "max_bet": 300}, "side_stake: the table takes stakes from 25 to 300"),
        ({"game": "switch"}, "this game deals four"),
    ],
)
def test_mistakes(settings, cause):
    with pytest.raises(SettingError, match=cause):
        lab.plan(**HERS | {"side": "buster"} | settings)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("side", "mine.toml", "cannot be opened from here"),
        ("side_count", "mine.toml", "is not one of hi-lo"),
        ("side", '{name="k",lines={any={pays=12,first.rank="K"}}}', "only its built-in bets"),
    ],
)
def test_a_visitor_plans_only_what_is_built_in(name, value, cause):
    values = HERS | {"side": "buster", name: value}
    with pytest.raises(SettingError, match=cause):
        answer_plan(PlanQuestion.read(Given(*pair) for pair in values.items()))


@long
@pytest.mark.parametrize(
    "more",
    [
        {"side": "over-13", "side_count": "2,2,2,0,0,0,0,-1,-1,-1", "side_max": 200},
        JACOBSONS | {"decks": 2, "spots": 2},
        {"side": "lucky-lucky", "side_count": "-1,1,1,0,0,-1,-2,-2,0,1", "enter_at": 1},
    ],
    ids=["a stake is chosen", "on two spots", "back-counting"],
)
def test_played_by_simulate_on_other_cards_it_gives_its_figures(more):
    plan = lab.plan(**HERS | more)
    side = plan["side"]
    assert side["worth_staking"] and side["risk_of_ruin"] <= plan["risk"] + 1e-9
    assert side["added_win_per_hour"] > 0
    chosen = {"ramp": side["ramp"], "side_stake": side["stake"], "side_from": side["from_count"]}
    chosen |= {"count": "hi-lo", "side_max": None, "luck_free": True, "seed": 1}
    played = lab.simulate(**HERS | more | chosen)
    (bet,) = played["by_side_bet"]
    margin = side["win_margin"] + bet["win_rate"] * bet["margin"] / bet["edge"]
    assert bet["win_rate"] == pytest.approx(side["win_per_hour"], abs=margin)
    assert bet["played"] == pytest.approx(side["played"], rel=0.05)
    margin = plan["win_margin"] + side["win_margin"] + 100 * played["adjusted_margin"]
    assert played["win_rate"] == pytest.approx(side["total_win_per_hour"], abs=margin)
    assert 10 * played["deviation"] == pytest.approx(side["deviation_per_hour"], rel=0.03)


@long
def test_against_jacobsons_figures_for_buster_blackjack():
    """He has +4, 13.29% of rounds and an edge of 5.28%. He does not say how he dealt."""
    hers = {"bankroll": 1e6, "min_bet": 1, "penetration": "260/312", "ramp": "flat", "hands": 2e6}
    side = lab.plan(**hers | JACOBSONS, enter_at=-60)["side"]
    assert side["from_count"] == 4
    assert (side["played"], side["edge"]) == pytest.approx((0.1329, 0.0528), rel=0.1)


@long
def test_its_risk_is_the_one_that_bankrolls_meet():
    """By its variance alone, a jackpot of 1,000 to 1 would make the risk far higher."""
    hers = {"bankroll": 8000, "min_bet": 25, "decks": 2, "count": "hi-lo", "ramp": "2:2,4:4"}
    hers |= {"side": "lucky-ladies", "side_stake": 100, "side_from": 8}
    hers |= {"side_count": "1,1,1,1,1,1,1,1,0,-2"}
    side = lab.plan(**hers, hands=4e6, enter_at=-60)["side"]
    played = lab.simulate(**hers, hands=3e7, lifetime=50_000, seed=1, distribution=False)
    margin = 4 / 3 * played["ruin_margin"]
    assert played["ruin_expected"] == pytest.approx(played["ruin_measured"], abs=margin)
    # Those are within one lifetime, and these are for ever.
    assert side["risk_of_ruin"] == pytest.approx(played["risk_of_ruin"], abs=margin)
    by_variance = Winnings(played["win_rate"] / 100, played["deviation"] ** 2).ruin(8000)
    assert by_variance > played["risk_of_ruin"] + margin


@long
def test_lucky_ladies_by_hi_lo_and_the_cards_command():
    """Wattenberger's Blackjack in Color has its edge turn at +7."""
    flags = ["--bankroll=100000", "--min-bet=25", "--side=lucky-ladies", "--hands=2e6"]
    card = upcard("plan", *flags).stdout
    assert "Stake 25 on lucky-ladies from a true count of +7." in " ".join(card.split())
    command = shlex.split(card.splitlines()[-1])
    assert "--side-from=7" in command
    assert "side_edge" in upcard(*command[1:], "--hands=1e5", "--json").stdout


@long
@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"side": "perfect-pairs", "side_count": "ace-five"}, "is never worth staking"),
        ({"side": "under-13"}, "wins only when this count is low"),
        ({"side": "lucky-ladies", "side_stake": 5000}, "not worth staking with this bankroll"),
        ({"side": "lucky-ladies", "side_from": 2}, "It is not worth staking 25"),
    ],
)
def test_it_says_when_a_bet_is_not_worth_staking(more, words):
    plan = lab.plan(**HERS | {"hands": 1e6, "enter_at": -60} | more)
    assert not plan["side"]["worth_staking"] and words in plan["verdict"]
    assert (plan["side"]["stake"] is None) == ("side_from" not in more)
