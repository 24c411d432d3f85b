"""A run of the lab: a table, a chart and a count, with what is to be found out about them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import sub

import numpy as np

from upcard.game.luck.side_luck import reads_later_cards
from upcard.game.settings import MOST_SEATS, TableSettings
from upcard.rule_tables import rule_tables
from upcard.sim import paths
from upcard.sim.arrays import automaton
from upcard.sim.arrays.count import WHOLE_COUNTS, count_arrays
from upcard.sim.arrays.game import MOST_HANDS, game_arrays, record
from upcard.sim.arrays.real_play import new_history, real_play_arrays
from upcard.sim.arrays.shortcuts import shortcut_arrays
from upcard.sim.arrays.side_bet import no_side_arrays, side_arrays, staked_by
from upcard.sim.arrays.strategy import Way, strategy_arrays
from upcard.sim.arrays.worth import no_worth_arrays, worth_arrays
from upcard.sim.flat import CHUNK
from upcard.sim.kernels import lab_automaton, lab_run, lab_setup, lab_shoe, lab_side, lab_sums
from upcard.sim.kernels.chance import noise_from
from upcard.sim.kernels.round import CARD_COLUMNS, HAND, ROUND, Prices, Record, Records
from upcard.sim.lab.findings import (
    MOST_PATHS,
    AtCount,
    Covered,
    Findings,
    Pairs,
    SideFindings,
)
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.side_sums import by_both_counts, empty_side_sums, nets_paid
from upcard.sim.paths import Extra
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.money import CHIP, Money
from upcard_protocol.reports.margins import ShoeSums
from upcard_protocol.reports.report import Tally
from upcard_protocol.rules.cards import DECK, FEWEST_POINTS
from upcard_protocol.settings.model import SettingError

PATH_STEPS = 50
# The two halves of a kernel's sums by count.
_IN = slice(len(WHOLE_COUNTS))
_WAITING = slice(len(WHOLE_COUNTS), None)
_LONGEST_ROUND = FEWEST_POINTS * MOST_HANDS  # No hand and the dealer's could take more cards.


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
        self._pool = np.array(sorted(arrays.numbers_of(settings.stock).elements()), dtype=np.uint8)
        self._places = len(self._pool) + _LONGEST_ROUND
        counting = count_arrays(arrays, settings, count, self.bets, self.spots, self._places)
        sits_out = not counting.bets.all()
        indices = count.plays_under(settings.rules) if count else IndexPlays()
        if settings.session.no_insurance:
            indices = indices._replace(insurance=None)
        other = Way(basic, always_insures=settings.session.always_insure)
        has_lapses = bool(options.real_play.playing_mistakes)
        own = Way(chart, indices, settings.session.always_insure, has_lapses)
        strategy = strategy_arrays(tables, own, other)
        prices = self._prices(self.bets.values())
        corrections = counting.corrections[: len(self._pool) + 1]
        real = real_play_arrays(options.real_play, self.bets, corrections)
        self._counted = count.under(settings.rules) if count else None
        self._covered_bets = [int(bet) for bet in real.bets]
        dealing = self._dealing()

        self.derived = automaton.no_automaton()
        needs = {*arrays.needs, *_extras(options, counting, dealing)}
        if any(reads_later_cards(each.bet, arrays.card) for each in self.sides):
            needs.add(Extra.BET_ON_DRAWS)
        if needs <= paths.AUTOMATON_HANDLES:
            self.derived = automaton.derive(arrays, strategy, sits_out=sits_out, resumes=False)
        self._outcome_nets = arrays.nets_of(self.derived.rounds, self.derived.hands, prices)
        chips = np.zeros((len(WHOLE_COUNTS), self.derived.automaton.first_needs_card))
        chips[:, self.derived.states] = self._outcome_nets * counting.bets[:, None]
        counted = lab_automaton.CountedAutomaton(self.derived.automaton, chips, sits_out)

        worth = no_worth_arrays()
        if options.luck_free:
            worth = worth_arrays(arrays, settings, options, chart, counting.bets * counting.spots)
        side = no_side_arrays()
        most_seats = seating.seats - seating.spots + max(self.spots.values())
        if self.sides:
            side = side_arrays(
                self.sides, arrays, settings, counting, most_seats, options.luck_free
            )
        self._setup = lab_setup.Setup(
            game=arrays.game,
            strategy=strategy,
            shortcuts=shortcut_arrays(arrays.game, strategy),
            prices=self._prices(self._covered_bets) if self._covered_bets else prices,
            counting=counting,
            dealing=dealing,
            worth=worth,
            counted=counted,
            takes_shortcuts=needs <= paths.SHORTCUTS_HANDLE,
            plays_straight=any(needs <= handled for handled in paths.STRAIGHT_LOOPS_HANDLE),
            others=seating.seats - seating.spots,
            side=side,
            real=real,
        )

    def hands_dealt(self, count: int) -> int:
        """To her, with a bet on each."""
        return self.spots[count] * self._arrays.card.hands_dealt

    @property
    def bet_range(self) -> int:
        """The most chips that she would put out for a round, less the fewest."""
        if self._setup.dealing.always_shuffles:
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

    def shoe(self) -> lab_shoe.CountedShoe:
        return lab_shoe.CountedShoe(
            self._pool.copy(),
            order=np.zeros(self._places, dtype=np.uint8),
            running=np.zeros(self._places + 1, dtype=np.int64),
            picks=np.zeros(self._places, dtype=np.uint32),
            marks=record(lab_shoe.MARKS),
            unseen=np.zeros(CARD_COLUMNS),
        )

    def play(
        self, rounds: int, state: int, first: bool = True, shoe: lab_shoe.CountedShoe | None = None
    ) -> Findings:
        lives = rounds // self.options.lifetime
        sums = self._empty_sums(rounds, lives)
        scratch = lab_run.Scratch(
            round=record(ROUND),
            hands=np.zeros(MOST_HANDS, dtype=HAND),
            deals=np.zeros(MOST_HANDS, dtype=np.int64),
            log=np.zeros(self._places, dtype=lab_automaton.LOG_ENTRY),
            left=lab_side.Left(
                *np.zeros((2, len(self._setup.side.stock) * self.options.luck_free))
            ),
            history=new_history(self.options.real_play, state, self._counted),
        )
        # Her miscounts are written into the corrections, so each thread has its own.
        counting = self._setup.counting
        counting = counting._replace(corrections=counting.corrections.copy())
        setup = self._setup._replace(counting=counting)
        lab_run.play(setup, shoe or self.shoe(), noise_from(state), scratch, rounds, sums)
        self._add_outcomes(sums)
        waiting = sums.by_count[_WAITING]
        every_round = sums.by_count[_IN].copy()
        for name in AtCount._fields:
            every_round[name] += waiting[name]
        by_count = _at_counts(every_round)
        ruined = sums.lowest[:lives, -1] <= -float(self.settings.stakes.bankroll)
        return Findings(
            tally=self._tally(sums, rounds),
            shoes=_shoe_sums(sums.shoes),
            by_count=by_count,
            waiting=_at_counts(waiting),
            nets=self._nets(sums) if self.options.distribution else {},
            pairs=Pairs(*(float(sums.pairs[name]) for name in Pairs._fields)),
            lives=lives,
            ruined=int(ruined.sum()),
            paths=np.hstack([sums.won, sums.lowest])[: min(lives, MOST_PATHS)].tolist(),
            sides=[self._side_findings(sums.side, bet) for bet in range(len(self.sides))],
            side_shoes=_shoe_sums(sums.side.shoes[-1]),
            side_rounds=int(sums.side.rounds_staked[0]),
            covered=self._covered(sums.by_size),
        )

    def _prices(self, bets: Iterable[int]) -> Prices:
        stakes = [(bet or 1) * CHIP for bet in bets]
        return self._arrays.prices(stakes, units=stakes)

    def _covered(self, by_size: Records) -> Covered:
        by_bet = {
            bet: AtCount(*(float(row[name].sum()) for name in AtCount._fields))
            for bet, row in zip(self._covered_bets, by_size, strict=True)
            if bet and row["rounds"].any()
        }
        chips = zip(WHOLE_COUNTS, self._setup.real.bets @ by_size["rounds"], strict=True)
        return Covered(by_bet, {at: int(each) for at, each in chips if each})

    def _side_stakes(self, at: int, extreme: Callable[[Iterable[int]], int]) -> int:
        return sum(extreme(each.chips_beside(at)) for each in self.sides if self.bets[at])

    def _side_findings(self, sums: lab_sums.SideSums, bet: int) -> SideFindings:
        return SideFindings(
            is_in=by_both_counts(sums.by_counts[bet, _IN]),
            waiting=by_both_counts(sums.by_counts[bet, _WAITING]),
            paid=nets_paid(sums.paid[bet], self._setup.side.worth),
            shoes=_shoe_sums(sums.shoes[bet]),
        )

    def _dealing(self) -> lab_shoe.Dealing:
        settings = self.settings
        return lab_shoe.Dealing(
            stock=np.array([len(self._pool), *settings.by_value], dtype=np.float64),
            infinite=not settings.rules.decks,
            always_shuffles=settings.shoe.shuffle_every_hand or not settings.rules.decks,
            penetration=settings.shoe.cut.penetration,
            sigma=settings.shoe.cut.penetration_sigma,
            burnt=settings.shoe.cut.number_of_burnt_cards if settings.rules.decks else 0,
        )

    def _empty_sums(self, rounds: int, lives: int) -> lab_sums.Sums:
        life = record(lab_sums.LIFE)
        life["lifetime"] = self.options.lifetime
        life["rounds_to_next_step"] = self.options.lifetime // PATH_STEPS
        return lab_sums.Sums(
            by_count=np.zeros(2 * len(WHOLE_COUNTS), dtype=lab_sums.AT_COUNT),
            by_size=np.zeros((len(self._covered_bets), len(WHOLE_COUNTS)), lab_sums.AT_COUNT),
            counters=self._arrays.counters(),
            unwanted=self._arrays.counters(),
            outcomes=np.zeros(self._setup.counted.chips.shape, dtype=np.int64),
            shoes=record(lab_sums.SHOE_SUMS),
            pairs=record(lab_sums.PAIRS),
            life=life,
            won=np.zeros((lives + 1, PATH_STEPS)),
            lowest=np.zeros((lives + 1, PATH_STEPS)),
            side=empty_side_sums(self._setup.side),
            nets=np.zeros(rounds if self.options.distribution else 0),
            nets_kept=np.zeros(1, dtype=np.int64),
        )

    def _add_outcomes(self, sums: lab_sums.Sums) -> None:
        """Puts the automaton's rounds with the rest."""
        arrays = self._arrays
        finished = self.derived.rounds, self.derived.hands
        times = sums.outcomes[:, self.derived.states]
        nets = (times * self._outcome_nets).sum(axis=1)
        by_count = sums.by_count[_IN]
        by_count["rounds"] += times.sum(axis=1)
        by_count["net"] += nets
        by_count["adjusted"] += nets
        by_count["squares"] += (times * self._outcome_nets**2).sum(axis=1)
        by_count["waged"] += times @ arrays.game.results["stake"][arrays.results_of(*finished)]
        bet_on = times[self._setup.counting.bets > 0].sum(axis=0)
        arrays.count_rounds(sums.counters, *finished, bet_on)

    def _nets(self, sums: lab_sums.Sums) -> dict[Money, int]:
        nets: Counter[Money] = Counter()
        met = sums.outcomes > 0
        for chips, rounds in (
            np.unique(sums.nets[: sums.nets_kept[0]], return_counts=True),
            (self._setup.counted.chips[met], sums.outcomes[met]),
        ):
            for net, times in zip(chips.tolist(), rounds.tolist(), strict=True):
                nets[round(net * CHIP)] += times
        return dict(nets)

    def _tally(self, sums: lab_sums.Sums, rounds: int) -> Tally:
        tally = replace(self._arrays.tally(sums.counters), hands=rounds)
        by_bet = zip(self.bets.values(), sums.by_count[_IN], strict=True)
        if self._covered_bets:
            sizes, counts = sums.by_size["rounds"].nonzero()
            bets = [self._covered_bets[size] for size in sizes]
            by_bet = zip(bets, sums.by_size[sizes, counts], strict=True)
        for chips, at_count in by_bet:
            bet = chips * CHIP
            tally.net += round(bet * float(at_count["net"]))
            tally.squares += round(bet * bet * float(at_count["squares"]))
            tally.waged += bet * int(at_count["waged"])
        has_a_bet = np.flatnonzero(list(self.bets.values()))
        for staked, cells in zip(self.sides, sums.side.by_counts, strict=True):
            nets = cells["net"][has_a_bet].sum(axis=0).tolist()
            stakes = zip(staked.chips.values(), nets, strict=True)
            tally.net += sum(chips * round(CHIP * net) for chips, net in stakes)
        tally.squares += round(CHIP * CHIP * float(sums.side.squares[0]))
        return tally


def _extras(
    options: LabOptions, counting: lab_shoe.Counting, dealing: lab_shoe.Dealing
) -> list[Extra]:
    extras = {
        Extra.OTHER_PLAYERS: options.seating.seats > options.seating.spots,
        Extra.SEVERAL_SPOTS: counting.spots.max() > 1,
        Extra.FRESH_SHOES: dealing.always_shuffles,
        Extra.BACK_COUNTING: counting.enter_at,
        Extra.ACE_COUNT: counting.ace_seen,
        Extra.SIDE_BET: options.side_play.side,
        Extra.LUCK: options.luck_free,
        Extra.MISCOUNTS: options.real_play.counting_mistakes,
        Extra.MISPLAYS: options.real_play.playing_mistakes,
        Extra.COVER: options.real_play.cover,
    }
    return [extra for extra, is_asked in extras.items() if is_asked]


def _check_second_spot(options: LabOptions) -> None:
    if options.seating.spots > 1:
        raise SettingError(
            "two_spots_from", f"she has {options.seating.spots} spots at every count already"
        )
    if options.seating.seats == MOST_SEATS:
        cause = f"her second spot needs a free seat, and all {MOST_SEATS} are in play"
        raise SettingError("two_spots_from", cause)


def _at_counts(rows: Records) -> dict[int, AtCount]:
    sums = zip(WHOLE_COUNTS, map(AtCount._make, rows[list(AtCount._fields)].tolist()), strict=True)
    return {at: each for at, each in sums if each.rounds}


def _shoe_sums(sums: Record) -> ShoeSums:
    shoes = ShoeSums(*(float(sums[name]) for name in ShoeSums._fields))  # type: ignore[arg-type]
    return shoes._replace(shoes=int(shoes.shoes), n=int(shoes.n))
