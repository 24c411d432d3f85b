"""Run by the tests under NUMBA_BOUNDSCHECK=1."""

from contextlib import suppress
from itertools import product
from math import isfinite

from upcard.exact import Unanswerable, basic_strategy, distribution, round_ev, split_ev
from upcard.game.settings import TableSettings
from upcard.sim.flat import FlatRun
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.run import Lab
from upcard_protocol import Rules
from upcard_protocol.chart.chart import ROWS, Chart
from upcard_protocol.counting.counts import COUNTS, Count
from upcard_protocol.counting.index_sets import ILLUSTRIOUS_18

SHOES = [None, [9, 9, 0, 0, 0, 0, 0, 0, 0, 4], [0, 3, 3, 3, 3, 3, 3, 3, 3, 9]]
HOUSE_RULES = "enhc obo es rsa hsa dany rescue redouble charlie7 push22 tieslose win21 winbj"
RULES = ["h17 rsa hsa 20rsp", "enhc s17 1rsp 0decks", HOUSE_RULES]

for pair, upcard, shoe, line, strategy in product(
    (1, 2, 10), range(1, 11), SHOES, RULES, ("cdz", "cdp1", "cdp")
):
    with suppress(Unanswerable):
        split_ev(pair, upcard, Rules.parse(line), shoe, strategy)

for shoe, line in product(SHOES, RULES):
    with suppress(Unanswerable):
        round_ev(Rules.parse(line), shoe)
        basic_strategy(Rules.parse(line), shoe)

always_splits = Chart({row: ["y" if row[0] == "p" else "h"] * 10 for row in ROWS})
for table in (
    {},
    {"decks": 0, "cards": "8 6 8"},
    {"decks": 1, "penetration": 1, "burnt_cards": 5, "penetration_sigma": 0.3},
    {"decks": 1, "removed_cards": list(range(1, 47)), "shuffle": True},
    {"decks": 1, "removed_cards": list(range(1, 47)), "cards": "TS XX JS"},
    {"decks": 1, "cards": ["XX", *range(2, 53)], "new_hand_reset_cards": False, "penetration": 1},
    {"decks": 1000, "removed_cards": [card for card in range(1, 53) if card % 13 != 8] * 1000},
):
    plan = FlatRun(TableSettings(max_splits=20, rsa=True, **table), always_splits)
    assert plan.play(20_000, state=1).hands == 20_000

count = Count(**COUNTS["zen"], indices=ILLUSTRIOUS_18, sit_out_below=-3)
for table, (seats, luck_free) in product(
    (
        {"decks": 1, "penetration": 1, "burnt_cards": 5, "surrender": "es"},
        {"decks": 1, "removed_cards": list(range(1, 47)), "penetration": 1},
        {"decks": 1, "removed_cards": [card for card in range(1, 53) if not 0 < card % 13 < 10]},
        {"decks": 0, "enhc": True},
        {"decks": 1000, "removed_cards": [card for card in range(1, 53) if card % 13 != 8] * 1000},
    ),
    ((1, False), (7, True)),
):
    options = LabOptions(seats=seats, spots=seats, luck_free=luck_free, lifetime=130)
    settings = TableSettings(max_splits=20, rsa=True, **table)
    lab = Lab(
        settings, options, always_splits, always_splits, count if settings.rules.decks else None
    )
    found = lab.play(1000, state=1)
    assert found.shoes.n == 1000 and isfinite(found.shoes.y)

# This chart has the most states: it counts nine cards, and doubles as often as it may.
totals = [row for row in ROWS if row[0] != "p"]
doubles_late = {row + ending: ["d"] * 10 for row in totals for ending in ("c4", "c9", "d1")}
chart = Chart({**always_splits.rows, **doubles_late, "h16d2": ["rs"] * 10})
middle_cards = [card for card in range(1, 53) if 4 < card % 13 < 10] * 2
rules = Rules.parse(f"{HOUSE_RULES} 20rsp 2decks")
settings = TableSettings(**dict(rules), removed_cards=middle_cards)
assert FlatRun(settings, chart).play(20_000, state=1).hands == 20_000
for seats, luck_free in (1, False), (7, True):
    options = LabOptions(seats=seats, spots=seats, luck_free=luck_free, lifetime=130)
    found = Lab(settings, options, chart, always_splits, count).play(1000, state=1)
    assert found.shoes.n == 1000 and isfinite(found.shoes.y)

# This table has the most hands.
options = LabOptions(seats=7, spots=7, luck_free=True, lifetime=130)
settings = TableSettings(game="switch", decks=1, penetration=1, max_splits=20)
switches = always_splits.over(basic_strategy(Rules(game="switch", decks=0)).chart)
assert Lab(settings, options, switches, switches, count).play(300, state=1).shoes.n == 300

for line in "0decks 678-suited@2:1", f"{HOUSE_RULES} 5rsp", "1rsp holesize":
    shoe = None if "0decks" in line else [6, 3, 0, 0, 0, 2, 2, 2, 0, 14]
    assert isfinite(distribution(line, shoe, chart).variance)

# A side bet reads the round's first cards again, and may look at one card past its last.
for side, (seats, luck_free) in product(("21-plus-3", "lucky-ladies"), ((1, False), (7, True))):
    options = LabOptions(seats=seats, spots=seats, luck_free=luck_free, lifetime=130, side=side)
    settings = TableSettings(decks=2, enhc=True, penetration=1, removed_cards=middle_cards)
    found = Lab(settings, options, chart, always_splits, count).play(1000, state=1)
    assert found.side_shoes.n > 0 and isfinite(found.side_shoes.y)
