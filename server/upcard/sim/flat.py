"""A run of one seat that bets the minimum and plays a chart."""

from math import gcd
from operator import mul

import numpy as np

from upcard.game.settings import TableSettings
from upcard.rule_tables import rule_tables
from upcard.sim.arrays import automaton
from upcard.sim.arrays.game import game_arrays
from upcard.sim.arrays.lanes import (
    NO_SCRIPT,
    dealing_of,
    empty_lanes,
    empty_walk,
    lanes_for,
    most_rounds_in_a_shoe,
)
from upcard.sim.arrays.strategy import Way, strategy_arrays
from upcard.sim.arrays.table import table_of
from upcard.sim.kernels import flat_run
from upcard.sim.kernels.flat_run import Flat, Totals
from upcard.sim.kernels.game import NO_CARD, Cards
from upcard.sim.kernels.integers import unsigned
from upcard.sim.kernels.shoes import Dealing
from upcard.sim.workers.chunks import CHUNK
from upcard_protocol.chart.chart import Chart
from upcard_protocol.money import CHIP
from upcard_protocol.reports.report import Tally
from upcard_protocol.rules.cards import VALUES

_WORTH_DERIVING = 200_000  # Deriving the automaton takes as long as it saves in so many rounds.


class FlatRun:
    def __init__(self, settings: TableSettings, chart: Chart) -> None:
        self.recipe = settings, chart
        self.settings = settings
        self.chunk = CHUNK
        self.nothing = Tally()
        tables = rule_tables(settings.rules, chart.most_cards)
        self._arrays = arrays = game_arrays(
            tables, settings.session.dealer_draws_even_if_player_busted
        )
        numbers = [arrays.number_of(card) if card else NO_CARD for card in settings.arranged]
        script = np.array(numbers, dtype=np.uint8)
        self._repeats = bool(numbers) and settings.shoe.new_hand_reset_cards
        self._stops = bool(numbers) and settings.shoe.quit_when_arranged_cards_run_out
        self._opening = NO_SCRIPT if self._repeats else script
        dealing = self._dealing_with(script if self._repeats else NO_SCRIPT)

        upcard = dealing.script[arrays.game.hands_dealt :][:1]
        upcards = arrays.game.values[upcard].tolist() if upcard.any() else VALUES
        way = Way(chart, always_insures=settings.session.always_insure)
        strategy = strategy_arrays(tables, way, upcards=upcards)
        self.table = table_of(settings, arrays, strategy, dealing)
        self.automaton = automaton.no_automaton()
        if not self._stops and not 0 < settings.session.hands < _WORTH_DERIVING:
            self.automaton = automaton.derive(arrays, self.table)

        # In this unit every net is a small whole number, whose squares add up exactly as doubles.
        self._bet = bet = settings.stakes.minimum_bet * CHIP
        self._unit = gcd(*arrays.nets(bet), *arrays.insurance_nets(bet))
        self._payouts = arrays.payouts([bet], [self._unit])

    def play(self, rounds: int, state: int, first: bool = True) -> Tally:
        """Plays from a fresh shoe. Arranged cards that do not repeat are only in the `first`."""
        totals = self._no_totals()
        script = self._opening if first else NO_SCRIPT
        number = 0
        while len(script) and rounds:  # Each shoe begins with the cards that the last one left.
            dealing = self._dealing_with(script)
            played, dealt = self._play(dealing, state, range(number, number + 1), rounds, totals)
            script = script[dealt:]
            rounds = 0 if self._stops and not len(script) else rounds - played
            number += 1
        self._play(self.table.dealing, state, range(number, number + rounds), rounds, totals)
        return self._tally(totals)

    def _no_totals(self) -> Totals:
        endings = np.zeros(len(self._arrays.endings), dtype=np.int64)
        return Totals(endings, self._arrays.counters(), np.zeros(1))

    def _dealing_with(self, script: Cards) -> Dealing:
        always_shuffles = self.settings.shoe.shuffle_every_hand or self._repeats
        seats = self._arrays.game.hands_dealt
        return dealing_of(self.settings, self._arrays, seats, always_shuffles, script)

    def _play(
        self, dealing: Dealing, state: int, shoes: range, rounds: int, totals: Totals
    ) -> tuple[int, int]:
        """Gives the rounds played, and the cards dealt if there was only one shoe."""
        arrays = self._arrays
        most = most_rounds_in_a_shoe(dealing, arrays.cards_in_deal(arrays.game.hands_dealt))
        stop = len(dealing.script) if self._stops else dealing.depth
        # The arranged cards that do not repeat are few, and the automaton does not see them end.
        steps = self.automaton if dealing is self.table.dealing else automaton.no_automaton()
        flat = Flat(self.table._replace(dealing=dealing), steps, self._payouts, most, stop)
        lanes = empty_lanes(
            dealing, 1 if self._stops else min(len(shoes), rounds // most, lanes_for(steps))
        )
        numbers = shoes.start, shoes.stop
        walk = empty_walk(lanes)
        played = flat_run.play(flat, lanes, walk, unsigned(state), numbers, rounds, totals)
        return played, int(lanes.rounds["dealt"][0])

    def _tally(self, totals: Totals) -> Tally:
        """The money is added up in Python's integers, which never overflow."""
        arrays, counters = self._arrays, totals.counters
        arrays.endings.count_in(counters, totals.endings)
        squares = totals.squares[0] + arrays.endings.nets(self._payouts)[0] ** 2 @ totals.endings
        times = counters.results.tolist()
        won, lost = arrays.insurance_nets(self._bet)
        tally = arrays.tally(counters)
        tally.net = sum(map(mul, times, arrays.nets(self._bet)))
        tally.net += won * int(counters.rounds["insurance_won"])
        tally.net += lost * int(counters.rounds["insurance_lost"])
        tally.squares = round(squares) * self._unit**2
        tally.waged = self._bet * sum(map(mul, times, (each.stake for each in arrays.results)))
        return tally
