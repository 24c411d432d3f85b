"""Rounds as they really come before a cut card."""

from math import ceil
from typing import NamedTuple

import numpy as np

from upcard.exact.shoe import Floats
from upcard.game.settings import TableSettings
from upcard.game.shoe import cut_card_place
from upcard.rule_tables import rule_tables
from upcard.sim.arrays.game import MOST_HANDS, game_arrays, record
from upcard.sim.arrays.strategy import Way, strategy_arrays
from upcard.sim.kernels.chance import noise_from
from upcard.sim.kernels.round import HAND, ROUND
from upcard.studies.ceiling.kernels.deal import Table, deal
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.counting.tags import TAG
from upcard_protocol.money import CHIP
from upcard_protocol.rules.cards import VALUES

_FEWEST_CARDS = 3  # in a round
_USUAL_CARDS = 5.5


class Rounds(NamedTuple):
    left: Floats  # For each, the cards of each value that were unseen as it began.
    nets: Floats  # for each unit staked


class Dealer:
    """`count` is a true count, by which she makes her index plays."""

    def __init__(self, settings: TableSettings, chart: Chart, count: Count | None) -> None:
        tables = rule_tables(settings.rules, chart.most_cards)
        self._arrays = arrays = game_arrays(tables, False)
        indices = count.plays_under(settings.rules) if count else IndexPlays()
        cut = settings.shoe.cut
        self._table = Table(
            game=arrays.game,
            strategy=strategy_arrays(tables, Way(chart, indices)),
            prices=arrays.prices([CHIP], [CHIP * tables.card.hands_dealt]),
            stock=np.array(sorted(arrays.numbers_of(settings.stock).elements()), dtype=np.uint8),
            by_value=np.array(settings.by_value, dtype=np.int16),
            tags=np.array(count.tags if count else [0] * len(VALUES)) * len(tables.card.deck) / TAG,
            penetration=cut.penetration,
            sigma=cut.penetration_sigma,
            burnt=cut.number_of_burnt_cards,
        )

    def deal(self, rounds: int, state: int) -> Rounds:
        """About so many, as every shoe is dealt to its end."""
        table = self._table
        size = len(table.stock)
        in_front = cut_card_place(table.penetration, size) - table.burnt
        shoes = ceil(rounds / ceil(max(in_front, 1) / _USUAL_CARDS))
        room = shoes * (1 + (size if table.sigma else max(in_front, 0)) // _FEWEST_CARDS)
        left, nets = np.empty((room, len(VALUES)), dtype=np.int16), np.empty(room)
        scratch = record(ROUND), np.zeros(MOST_HANDS, dtype=HAND), self._arrays.counters()
        dealt = deal(table, noise_from(state), *scratch, shoes, left, nets)
        return Rounds(left[:dealt].astype(np.float64), nets[:dealt])
