"""Rounds as they really come before a cut card."""

from math import ceil
from typing import NamedTuple

import numpy as np

from upcard.exact.shoe import Floats
from upcard.game.settings import TableSettings
from upcard.rule_tables import rule_tables
from upcard.sim.arrays.game import game_arrays
from upcard.sim.arrays.lanes import dealing_of, empty_lanes, lanes_for, most_rounds_in_a_shoe
from upcard.sim.arrays.strategy import Way, strategy_arrays
from upcard.sim.arrays.table import table_of
from upcard.sim.kernels.integers import unsigned
from upcard.studies.ceiling.kernels.deal import Dealt, deal
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.money import CHIP
from upcard_protocol.rules.cards import VALUES

_USUAL_CARDS = 5.5  # in a round
_MOST_ROOM = 1 << 20  # in rounds. Each shoe needs room for its most, however few it really has.


class Rounds(NamedTuple):
    left: Floats  # For each, the cards of each value that were unseen as it began.
    nets: Floats  # for each unit staked


class Dealer:
    """`count` is a true count, by which she makes her index plays."""

    def __init__(self, settings: TableSettings, chart: Chart, count: Count | None) -> None:
        tables = rule_tables(settings.rules, chart.most_cards)
        self._arrays = arrays = game_arrays(tables, False)
        indices = count.plays_under(settings.rules) if count else IndexPlays()
        seats = tables.card.hands_dealt
        strategy = strategy_arrays(tables, Way(chart, indices))
        dealing = dealing_of(settings, arrays, seats, always_shuffles=False)
        counted = count.under(settings.rules) if count else None
        self._table = table_of(settings, arrays, strategy, dealing, counted)
        self._payouts = arrays.payouts([CHIP], [CHIP * seats])
        self._by_value = settings.by_value
        self._most_rounds = most_rounds_in_a_shoe(dealing, arrays.cards_in_deal(seats))

    def deal(self, rounds: int, state: int) -> Rounds:
        """About so many, as every shoe is dealt to its end."""
        dealing = self._table.dealing
        in_front = dealing.penetration * dealing.size - dealing.burnt
        shoes = ceil(rounds / ceil(max(in_front, 1) / _USUAL_CARDS))
        at_once = max(_MOST_ROOM // self._most_rounds, 1)
        parts = [
            self._deal(range(first, min(first + at_once, shoes)), state)
            for first in range(0, shoes, at_once)
        ]
        return Rounds(*map(np.concatenate, zip(*parts, strict=True)))

    def _deal(self, shoes: range, state: int) -> Rounds:
        shape = len(shoes), self._most_rounds + 1
        left, nets = np.empty((*shape, len(VALUES)), dtype=np.int16), np.full(shape, np.nan)
        left[:, 0] = self._by_value
        lanes = empty_lanes(self._table.dealing, lanes_for(None))
        dealt = Dealt(shoes.start, left, nets)
        deal(self._table, self._payouts, lanes, self._arrays.counters(), unsigned(state), dealt)
        played = ~np.isnan(nets)
        return Rounds(left[played].astype(np.float64), nets[played])
