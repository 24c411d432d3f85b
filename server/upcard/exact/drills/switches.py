"""Cards for whether to switch.

There are thousands of deals against each upcard, so a card stands for all that have the same right
answer, and leave her the same better hand.
"""

from itertools import product

import numpy as np

from upcard.exact.deals import DEALS, NATURAL, Deals, dealt_hands
from upcard.exact.drills.cards import (
    MOST_EXAMPLES,
    NO,
    YES,
    Example,
    Meeting,
    Pack,
    Subject,
    column_of,
)
from upcard.exact.shoe import Composition, Floats
from upcard.exact.showings import Showing
from upcard_protocol.chart.chart import Chart
from upcard_protocol.chart.rows import NATURAL_ROW, two_card_row
from upcard_protocol.rules.cards import VALUES, total_of
from upcard_protocol.rules.offers import SWITCH
from upcard_protocol.rules.states import Column, Face
from upcard_protocol.steps import in_steps

_HANDS_DEALT = 2
_CARDS = np.array(list(product(VALUES, repeat=4)))  # Her first hand's two, and then her second's.
_PLACE = np.array([[DEALS.index((min(a, b), max(a, b))) for b in VALUES] for a in VALUES])
_KEPT = _PLACE[_CARDS[:, [0, 2]] - 1, _CARDS[:, [1, 3]] - 1]
_SWITCHED = _PLACE[_CARDS[:, [0, 2]] - 1, _CARDS[:, [3, 1]] - 1]
_MATTERS = (np.sort(_KEPT) != np.sort(_SWITCHED)).any(axis=1)
_ROWS = np.array([two_card_row(*cards) for cards in DEALS])


def add_switches(pack: Pack, table: Chart, deals: Deals, odds_of_showing: float) -> Floats:
    """Gives the odds that a hand is each of `DEALS`, once she has chosen."""
    matchup, card = deals.matchup, deals.matchup.card
    showing = Showing(matchup.upcard, matchup.hole)
    column = Column(matchup.upcard)
    charted_kept = np.array([table.switch_value(hand, column) for hand in dealt_hands(card)])
    made = (card.switched(*map(Face, cards)) for cards in DEALS)
    charted_made = np.array([table.switch_value(hand, column) for hand in made])
    switches = charted_made[_SWITCHED].sum(axis=1) > charted_kept[_KEPT].sum(axis=1)
    played = np.where(switches[:, None], _SWITCHED, _KEPT)
    charted = np.where(switches[:, None], charted_made[played], charted_kept[played])
    better = played[np.arange(len(played)), charted.argmax(axis=1)]
    rows = np.where((better == NATURAL) & ~switches, NATURAL_ROW, _ROWS[better])

    odds = odds_of_showing * _odds_in(matchup.shoe) / _HANDS_DEALT
    frequencies = odds * (1 - deals.ruled_out[_KEPT].mean(axis=1))
    kept_values = deals.played(table) - deals.at_peek
    made_values = kept_values.copy()
    made_values[NATURAL] = deals.switched_to_21()
    gains = odds * (made_values[_SWITCHED].sum(axis=1) - kept_values[_KEPT].sum(axis=1))

    for row, (right, wrong) in in_steps(product(np.unique(rows), ((YES, NO), (NO, YES)))):
        ats = np.flatnonzero(_MATTERS & (rows == row) & (switches == (right == YES)) & (odds > 0))
        if not (frequency := frequencies[ats].sum()):
            continue
        lost = gains[ats] if right == YES else -gains[ats]
        subject = Subject(str(row), column_of(card.rules, showing), right, SWITCH.word)
        # The examples are spread evenly through the deals, by what each costs.
        shares = (np.arange(MOST_EXAMPLES) + 0.5) / MOST_EXAMPLES
        stakes = lost.clip(0).cumsum()
        shown = np.unique(ats[np.searchsorted(stakes, shares * stakes[-1])])
        for at in shown:
            losses = {YES: 0.0, NO: 0.0} | {wrong: lost.sum() / len(shown)}
            pack.add(subject, Meeting(_example(at, showing), frequency / len(shown), losses))
    return np.bincount(played.ravel(), odds.repeat(_HANDS_DEALT), len(DEALS)).astype(float)


def _odds_in(shoe: Composition) -> Floats:
    odds = np.ones(len(_CARDS))
    for at, values in enumerate(_CARDS.T):
        gone = (_CARDS[:, :at] == values[:, None]).sum(axis=1)
        odds *= (shoe.array()[values - 1] - shoe.step * gone).clip(0) / (shoe.size - shoe.step * at)
    return odds


def _example(at: int, showing: Showing) -> Example:
    hands = _CARDS[at].reshape(_HANDS_DEALT, -1).tolist()
    faces = tuple(tuple(map(Face, hand)) for hand in hands)
    return Example(faces, tuple(map(total_of, hands)), showing)
