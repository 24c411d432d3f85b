"""A run of the lab: a table, a chart and a count, with what is to be found out about them."""

from collections.abc import Callable, Iterable
from math import ceil
from operator import sub

import numpy as np

from upcard.game.settings import MOST_SEATS, TableSettings
from upcard.rule_tables import rule_tables
from upcard.sim.arrays import automaton
from upcard.sim.arrays.betting import betting_arrays, row_arrays
from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.arrays.cover import cover_arrays
from upcard.sim.arrays.game import game_arrays
from upcard.sim.arrays.lanes import (
    dealing_of,
    empty_walk,
    lanes_for,
    most_rounds_in_a_shoe,
)
from upcard.sim.arrays.side_bet import side_arrays, staked_by
from upcard.sim.arrays.strategy import Way, strategy_arrays
from upcard.sim.arrays.table import table_of
from upcard.sim.arrays.worth import worth_arrays
from upcard.sim.kernels.automaton import PLAYERS, Automaton
from upcard.sim.kernels.game import Records
from upcard.sim.kernels.integers import unsigned
from upcard.sim.lab import scratch
from upcard.sim.lab.findings import AtCount, Findings
from upcard.sim.lab.kernels.betting import WAITING
from upcard.sim.lab.kernels.by_round import Play
from upcard.sim.lab.kernels.luck import CARDS_A_HAND
from upcard.sim.lab.kernels.real_play import Slips
from upcard.sim.lab.kernels.run import Chunk, play_chunk
from upcard.sim.lab.kernels.sums import Paying
from upcard.sim.lab.ledger import Ledger, Measures
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.side_ledger import SideLedger
from upcard.sim.workers.chunks import CHUNK
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.counting.real_play import SHOE_STRIDE, Mistakes
from upcard_protocol.money import CHIP
from upcard_protocol.rules.cards import DECK
from upcard_protocol.settings.model import SettingError


class Lab:
    """As `FlatRun`. `basic` is for the other seats, and for the stand-in when she sits out."""

    def __init__(
        self,
        settings: TableSettings,
        options: LabOptions,
        chart: Chart,
        basic: Chart,
        count: Count | None,
    ) -> None:
        self.recipe = settings, options, chart, basic, count
        self.settings = settings
        self.options = options
        self.count = count
        seating = options.seating
        self.nothing = Findings()
        self.chunk = options.lifetime * max(CHUNK // options.lifetime, 1)
        self.bets = dict.fromkeys(WHOLE_COUNTS, settings.stakes.minimum_bet)
        if count and not settings.session.flat_bet:
            self.bets = {
                at: count.bet(at, settings.stakes.minimum_bet, settings.stakes.highest_bet)
                for at in WHOLE_COUNTS
            }
        self.spots = {
            at: count.spots(at, seating.spots) if count else seating.spots for at in WHOLE_COUNTS
        }
        if count and count.two_spots_from is not None:
            _check_second_spot(options)
        self.sides = staked_by(options.side_play, settings, count)

        tables = rule_tables(settings.rules, max(chart.most_cards, basic.most_cards))
        draws_after_bust = settings.session.dealer_draws_even_if_player_busted
        apart = DECK if self.sides else tuple(count.extras if count else ())
        self._arrays = arrays = game_arrays(tables, draws_after_bust, apart)
        others = seating.seats - seating.spots
        rows = row_arrays(self.bets, self.spots, others, arrays.card.hands_dealt)
        self._always_shuffles = settings.shoe.shuffle_every_hand or not settings.rules.decks
        dealing = dealing_of(settings, arrays, int(rows["seats"].max()), self._always_shuffles)
        self._counted = count.under(settings.rules) if count else None
        strategy = strategy_arrays(tables, *self._ways(chart, basic))
        self.table = table_of(settings, arrays, strategy, dealing, self._counted)
        self._betting = betting_arrays(rows, settings, count, dealing.depth)

        self._side = self.worth = None
        if self.sides:
            players = others + max(self.spots.values())
            self._side = side_arrays(
                self.sides, arrays, settings, self.table.counting, players, options.luck_free
            )
        if options.luck_free:
            chips = (rows["bet"] * rows["spots"])[:WAITING]
            self.worth = worth_arrays(arrays, settings, options, chart, chips)
        paying = self._paying(rows)
        bankroll = float(settings.stakes.bankroll)
        self._measures = Measures(arrays, paying, bankroll, options.distribution)
        self.automaton = self._automaton()

    def hands_dealt(self, count: int) -> int:
        """To her, with a bet on each."""
        return self.spots[count] * self._arrays.card.hands_dealt

    @property
    def bet_range(self) -> int:
        """The most chips that she would put out for a round, less the fewest."""
        if self._always_shuffles:
            return 0
        chips = [
            bet * self.hands_dealt(at) + self._side_stakes(at, extreme) * self.spots[at]
            for at, bet in self.bets.items()
            for extreme in (min, max)
        ]
        return max(chips) - min(chips)

    def played_by_count(self, found: Findings) -> dict[int, AtCount]:
        """The part of `found.by_count` that she bet in."""
        played = {
            at: AtCount._make(map(sub, sums, found.waiting.get(at, AtCount())))
            for at, sums in found.by_count.items()
            if self.bets[at]
        }
        return {at: sums for at, sums in played.items() if sums.rounds}

    def chips_by_count(self, found: Findings) -> dict[int, float]:
        """The sum of her bets on one hand, at each count that she bet at."""
        return {
            at: found.covered.chips.get(at, self.bets[at] * sums.rounds)
            for at, sums in self.played_by_count(found).items()
        }

    def play(self, rounds: int, state: int, first: bool = True) -> Findings:
        table, rows, paying = self.table, self._betting.rows, self._measures.paying
        mistakes = Mistakes(self.options.real_play, state)
        chunk = Chunk(rounds, unsigned(state), self._usual_in_a_shoe(), self._slips(mistakes))
        wanted = min(rounds // chunk.usual_in_a_shoe + 1, lanes_for(self.automaton))
        lanes = scratch.lanes_with(mistakes, table.dealing, wanted)
        most = most_rounds_in_a_shoe(
            table.dealing, self._arrays.cards_in_deal(int(rows["seats"].min()))
        )
        keeps_all = paying.has_pairs or not len(paying.ending_chips)
        log = scratch.empty_log(len(lanes.rounds), most, len(self.sides), keeps_all)
        takers = meter = side = None
        if self.worth:
            takers, meter = scratch.luck_meter(table, self.worth, lanes, log)
        if self._side:
            side = SideLedger(self.sides, self._side, table, rows, self.options.luck_free)
        ledger = Ledger(self._measures, rounds, side)
        play_chunk(
            chunk,
            Play(table, self._betting),
            paying,
            lanes,
            empty_walk(lanes),
            log,
            ledger.sums,
            self.automaton,
            takers,
            meter,
            self._side,
            side.judging if side else None,
        )
        return ledger.findings()

    def _automaton(self) -> Automaton | None:
        """An empty one saves compiling the kernels again, for a run that has no other part."""
        if self.options.luck_free or self.sides:
            return None
        rows, real = self._betting.rows, self.options.real_play
        if rows["seats"].max() > 1 or real.cover or real.has_mistakes or self._betting.ace_seen:
            return automaton.no_automaton()
        return automaton.derive(self._arrays, self.table, PLAYERS)

    def _usual_in_a_shoe(self) -> int:
        """About how many rounds."""
        dealing = self.table.dealing
        cards_a_round = CARDS_A_HAND * (int(self._betting.rows["seats"].max()) + 1)
        return ceil(max(dealing.penetration * dealing.size, 1) / cards_a_round)

    def _slips(self, mistakes: Mistakes) -> Slips:
        point = self._counted.point if self._counted else 0
        state, stride = unsigned(mistakes.state), unsigned(SHOE_STRIDE)
        return Slips(state, stride, mistakes.miscounts_each_way, point)

    def _ways(self, chart: Chart, basic: Chart) -> tuple[Way, Way]:
        """Hers, and the other players'."""
        session = self.settings.session
        indices = self.count.plays_under(self.settings.rules) if self.count else IndexPlays()
        if session.no_insurance:
            indices = indices._replace(insurance=None)
        has_lapses = bool(self.options.real_play.playing_mistakes)
        own = Way(chart, indices, session.always_insure, has_lapses)
        return own, Way(basic, always_insures=session.always_insure)

    def _paying(self, rows: Records) -> Paying:
        each = self._arrays.card.hands_dealt
        cover = cover_arrays(self.options.real_play.cover, rows["bet"])
        sizes = cover.bets if len(cover.bets) else rows["bet"][:WAITING]
        stakes = [(int(bet) or 1) * CHIP for bet in sizes]
        payouts = self._arrays.payouts(stakes, units=stakes)
        ending_chips = np.zeros((0, 0))
        if not len(cover.bets) and not self.sides:
            ending_chips = self._arrays.endings.nets(payouts)[rows["count"]] * rows["bet"][:, None]
        has_pairs = bool(rows["seats"].max() > each)
        return Paying(
            payouts,
            rows,
            ending_chips,
            cover,
            np.divide(self._arrays.nets(CHIP), CHIP),
            has_pairs,
            self.options.lifetime,
        )

    def _side_stakes(self, at: int, extreme: Callable[[Iterable[int]], int]) -> int:
        return sum(extreme(each.chips_beside(at)) for each in self.sides if self.bets[at])


def _check_second_spot(options: LabOptions) -> None:
    if options.seating.spots > 1:
        raise SettingError(
            "two_spots_from", f"she has {options.seating.spots} spots at every count already"
        )
    if options.seating.seats == MOST_SEATS:
        cause = f"her second spot needs a free seat, and all {MOST_SEATS} are in play"
        raise SettingError("two_spots_from", cause)
