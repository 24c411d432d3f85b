import random

import pytest

from tests.support.talk import FIXED_STRATEGIES, random_chart, random_rules, table_settings
from tests.support.twins import naive
from upcard.exact import Unanswerable, basic_strategy, hand_ev, removal, round_ev
from upcard_protocol import Chart, Rules
from upcard_protocol.chart.chart import PAIR_CELLS, PAIR_ROWS, ROWS, TOTAL_CELLS, UPCARDS


@pytest.mark.parametrize("name", FIXED_STRATEGIES)
def test_the_value_of_a_fixed_strategy(name):
    chart, one, six, million = FIXED_STRATEGIES[name]
    found = [round_ev(Rules(decks=decks), strategy=chart).ev for decks in (1, 6, 0)]
    assert found[:2] == pytest.approx([one, six], abs=1e-12)
    assert found[2] == pytest.approx(million, abs=1.5e-8)  # 1e-8 for the shoe, and its rounding


@pytest.mark.parametrize(
    ("line", "percent"), [("s17 0decks", "-0.511734"), ("s17", "-0.406"), ("h17", "-0.618")]
)
def test_basic_strategy_has_its_published_value(line, percent):
    assert f"{100 * basic_strategy(Rules.parse(line)).ev:.{len(percent) - 3}f}" == percent


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long
def test_a_fixed_charts_effects_of_removal_sum_to_zero(seed):
    rng = random.Random(seed)
    shoe = [rng.randint(4, 9) for _ in range(9)] + [rng.randint(20, 30)]
    effects = removal(table_settings(**random_rules(rng)).rules, shoe, random_chart(rng)).effects
    assert min(map(abs, effects.values())) > 1e-7
    assert sum(shoe[value - 1] * each for value, each in effects.items()) == pytest.approx(
        0, abs=1e-12
    )


@pytest.mark.parametrize("words", ["ahc h17 das", "enhc s17 do9"])
@pytest.mark.parametrize("upcard", [1, 5, 10])
@pytest.mark.parametrize("hand", [(1, 6), (5, 6), (6, 10), (1, 1, 5)])
def test_a_hands_values_agree_with_brute_force(words, upcard, hand):
    shoe, game = (4, 0, 2, 0, 3, 2, 0, 2, 1, 7), naive.Game(words, upcard)
    unseen = naive.without(shoe, upcard, *hand)
    held = naive.Hand(hand)
    truth = {move: float(game.move_value(move, held, unseen)) for move in game.moves(held)}
    value = hand_ev(hand, upcard, Rules.parse(words), shoe)
    assert value.moves == pytest.approx(truth, abs=1e-14)

    ends = dict.fromkeys(value.dealer, 0)
    for hole, odds, left in game.holes(unseen):
        for end, then in game.dealer(tuple(sorted((upcard, *hole))), left).items():
            name = "blackjack" if end == naive.NATURAL else "bust" if end > 21 else str(end)
            ends[name] += float(odds * then)
    assert value.dealer == pytest.approx(ends, abs=1e-14)


def test_a_natural_is_paid_unless_it_is_matched():
    assert hand_ev([1, 10], 10, Rules.parse("6:5")).moves == {"stand": 1.2}
    assert hand_ev([1, 10], 1, Rules.parse("enhc 0decks")).moves == {
        "stand": pytest.approx(1.5 * 9 / 13)
    }


def test_the_upcards_and_insurance_make_sense():
    value = round_ev(Rules(decks=1))
    assert sum(value.by_upcard.values()) + 3 * value.by_upcard[10] == pytest.approx(13 * value.ev)
    assert value.insurance == pytest.approx(16 / 51 - 35 / 51 / 2)
    assert round_ev(Rules(decks=1, enhc=True)).insurance == value.insurance
    assert round_ev(Rules.parse("ninsurance")).insurance is None


def test_odd_shoes():
    assert round_ev(Rules(), [0] * 9 + [30]).ev == pytest.approx(0, abs=1e-15)
    assert 1 not in round_ev(Rules(), [0] + [4] * 8 + [16]).by_upcard
    # The dealer's 7, 7, 7 cannot be beaten, so the best that she can do is to match it.
    assert round_ev(Rules(), [0] * 6 + [30, 0, 0, 0]).ev == pytest.approx(0, abs=1e-15)
    # Three of each allow two splits at most.
    one, two, twenty = (round_ev(Rules(max_splits=n), [3] * 10).ev for n in (1, 2, 20))
    assert one != two == pytest.approx(twenty, abs=1e-15)
    for shoe in ([0] * 10, [1] * 7 + [0] * 3, [0] * 9 + [5]):
        with pytest.raises(Unanswerable, match="too small"):
            round_ev(Rules(), shoe)


@pytest.mark.parametrize("line", ["1decks ls", "2decks enhc s17 es ndas do10", "es10 rsa hsa"])
@pytest.mark.long
def test_no_change_to_one_cell_improves_basic_strategy(line):
    """It is tried for the ace and the ten, with their peeks, and for a 4."""
    rules = Rules.parse(line)
    basic = basic_strategy(rules)
    best = round_ev(rules, strategy=basic.chart).by_upcard
    for row in ROWS:
        values = basic.values[row]
        for cell in PAIR_CELLS if row in PAIR_ROWS else TOTAL_CELLS:
            if any(is_close_call(cell, basic.chart.cell(row, up), values[up]) for up in (1, 4, 10)):
                changed = Chart({row: [cell] * len(UPCARDS)}).over(basic.chart)
                tried = round_ev(rules, strategy=changed).by_upcard
                assert max(tried[up] - best[up] for up in UPCARDS) < 1e-12, (row, cell)


def is_close_call(cell, chosen, values):
    moves = (PAIR_CELLS | TOTAL_CELLS)[cell]
    return cell != chosen and moves and values.get(moves[0], -9) > max(values.values()) - 0.02


def test_the_chart_has_its_extra_cells_and_its_exceptions():
    basic = basic_strategy(Rules.parse("h17 ls"))
    cells = [basic.chart.cell(*at) for at in [("s18", 4), ("h15", 10), ("h17", 1), ("p8", 1)]]
    assert cells == ["ds", "rh", "rs", "ry"]
    exceptions = {(each.hand, each.upcard): each.best for each in basic.exceptions}
    assert exceptions == {((7, 8), 10): "hit"}


@pytest.mark.parametrize(("cell", "move"), [("h", "hit"), ("d", "double"), ("ph", "hit")])
def test_a_pair_is_played_by_its_own_row(cell, move):
    """The chart stands on everything else, so only 9,9 changes, and it takes one card."""
    rules, shoe = Rules.parse("ndas"), (4, 0, 2, 0, 3, 2, 0, 2, 3, 7)
    stands = FIXED_STRATEGIES["stand"][0]
    charts = (stands, Chart({"p9": [cell] * 10}).over(stands))
    before, after = (round_ev(rules, shoe, chart).by_upcard[6] for chart in charts)
    game, unseen = naive.Game("ahc h17 ndas", 6), naive.without(shoe, 6, 9, 9)
    nines = naive.Hand((9, 9))
    one_card = game.move_value("double", nines, unseen) / (2 if move == "hit" else 1)
    gain = one_card - game.move_value("stand", nines, unseen)
    assert after - before == pytest.approx(3 / 22 * 2 / 21 * float(gain), abs=1e-14)
