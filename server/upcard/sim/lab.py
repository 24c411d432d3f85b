"""A table, a chart and a count, as the arrays that the lab kernel takes."""

from collections.abc import Sequence

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim import shortcut, worth_tables
from upcard.sim.compiled import lab_run
from upcard.sim.compiled import lab_tables as kernel
from upcard.sim.compiled.lab_tables import REACH, SOFT, TOTALS
from upcard.sim.findings import MOST_PATHS, AtCount, Findings, Pairs
from upcard.sim.plan import CHUNK, CODES, noise, options
from upcard.sim.study import Study
from upcard_protocol.cards import ACE, AFTER, DECK, VALUES
from upcard_protocol.chart import Chart
from upcard_protocol.counts import TAG, Count
from upcard_protocol.index_plays import IndexPlays
from upcard_protocol.margins import ShoeSums
from upcard_protocol.money import CHIP
from upcard_protocol.moves import early_surrender_upcards
from upcard_protocol.report import Tally

PATH_STEPS = 50
_COUNTS = range(-REACH, REACH + 1)
_MOST_HANDS = 7 * 21
_LONGEST_ROUND = 22 * (_MOST_HANDS + 1)


class Lab:
    """As `Plan`. `basic` is for the other seats, and for the stand-in when she sits out."""

    def __init__(
        self, settings: TableSettings, study: Study, chart: Chart, basic: Chart, count: Count | None
    ) -> None:
        self.recipe = settings, study, chart, basic, count
        self.settings, self.study, self.nothing = settings, study, Findings()
        self.chunk = study.lifetime * max(CHUNK // study.lifetime, 1)
        limits = settings.minimum_bet, settings.highest_bet
        ramp = None if settings.flat_bet else count
        self.bets = {at: ramp.bet(at, *limits) if ramp else limits[0] for at in _COUNTS}
        self._game = _game(
            settings,
            study,
            (basic, IndexPlays()),
            (chart, count.plays if count else IndexPlays()),
        )
        self._counting = _counting(settings, count, list(self.bets.values()))
        self._worth = worth_tables.none()
        if study.luck_free:
            self._worth = worth_tables.of(settings, study, chart, self._counting.bets)
        stock = settings.by_value
        self._pool = np.repeat(np.array(VALUES, dtype=np.uint8), stock)
        self._dealing = kernel.Dealing(
            np.array([sum(stock), *stock], dtype=np.float64),
            infinite=not settings.decks,
            always_shuffles=settings.shuffle_every_hand or not settings.decks,
            penetration=settings.penetration,
            sigma=settings.penetration_sigma,
            burnt=settings.number_of_burnt_cards if settings.decks else 0,
        )
        self._shortcut = shortcut.none()
        if study.seats == 1 and not study.luck_free and not self._dealing.always_shuffles:
            self._shortcut = shortcut.of(settings, self._game, self._counting)

    def shoe(self) -> kernel.Shoe:
        places = len(self._pool) + _LONGEST_ROUND
        return kernel.Shoe(
            self._pool.copy(),
            order=np.zeros(places, dtype=np.uint8),
            running=np.zeros(places + 1, dtype=np.int64),
            rows=np.zeros(places, dtype=np.uint16),
            marks=np.zeros(5, dtype=np.int64),
            unseen=np.zeros(11),
            hands=np.zeros((_MOST_HANDS, 3), dtype=np.uint8),
            nets=np.zeros(7),
            log=np.zeros(places, dtype=np.uint64),
        )

    def play(
        self, rounds: int, state: int, first: bool = True, shoe: kernel.Shoe | None = None
    ) -> Findings:
        lives = rounds // (lifetime := self.study.lifetime)
        sums = kernel.Sums(
            by_count=np.zeros((len(_COUNTS), 5)),
            tally=np.zeros(len(kernel.COUNTED), dtype=np.int64),
            outcomes=np.zeros(self._shortcut.nets.shape, dtype=np.int64),
            life=np.array([0.0, 0, 0, lifetime // PATH_STEPS, lifetime]),
            shoes=np.zeros(len(ShoeSums._fields)),
            seats=np.zeros(len(Pairs._fields)),
            paths=np.zeros((lives + 1, 2 * PATH_STEPS)),
        )
        tables = self._game, self._counting, self._worth, self._shortcut.tables, self._dealing
        lab_run.play(*tables, shoe or self.shoe(), noise(state), rounds, sums)
        self._shortcut.add_outcomes(sums, self._counting.bets)
        by_count = {
            at: row for at, row in zip(_COUNTS, sums.by_count.tolist(), strict=True) if row[0]
        }
        tally = Tally(
            hands=rounds,
            **dict(
                zip(
                    kernel.COUNTED,
                    sums.tally.tolist(),
                    strict=True,
                )
            ),
        )
        for at, row in by_count.items():
            bet = self.bets[at] * CHIP
            tally.net += round(bet * row[kernel.NET])
            tally.squares += round(bet * bet * row[kernel.SQUARES])
            tally.waged += bet * int(row[kernel.WAGED])
        shoes, n, *rest = sums.shoes.tolist()
        ruined = sums.paths[:lives, -1] <= -float(self.settings.bankroll)
        return Findings(
            tally,
            ShoeSums(int(shoes), int(n), *rest),
            {at: AtCount(*row[: kernel.WAGED]) for at, row in by_count.items()},
            Pairs(*sums.seats.tolist()),
            lives,
            int(ruined.sum()),
            sums.paths[: min(lives, MOST_PATHS)].tolist(),
        )


def _game(settings: TableSettings, study: Study, *books: tuple[Chart, IndexPlays]) -> kernel.Game:
    rules = settings.rules
    moves = np.zeros((2, 6, 2, 11, TOTALS), dtype=np.uint16)
    by_count = [[kernel.STANDS]]
    turning_points: list[list[float]] = [[]]
    for book, (chart, indices) in enumerate(books):
        for upcard in VALUES:
            for kind, total, pair, legal in options(rules, upcard == ACE):
                points = indices.turning_points(total, pair, upcard)
                codes = [
                    CODES[indices.move(chart, at, total, pair, upcard, legal, rules.das)]
                    for at in (-REACH, *points)
                ]
                if len(set(codes)) > 1:
                    by_count.append(codes)
                    turning_points.append([float(point) for point in points])
                    codes = [kernel.BY_COUNT + len(by_count) - 1]
                moves[book, kind, int(bool(pair)), upcard, total + SOFT] = codes[0]
    after = np.zeros((TOTALS, 16), dtype=np.uint8)
    after[: 2 * SOFT + 1, :11] = np.array([AFTER[total] for total in range(-SOFT, SOFT + 1)]) + SOFT
    return kernel.Game(
        after.ravel(),
        moves.ravel(),
        np.array(_padded(by_count, kernel.STANDS), dtype=np.uint8),
        np.array(_padded(turning_points, kernel.NEVER), dtype=np.float64),
        np.array([total in early_surrender_upcards(rules) for total in AFTER[0]]),
        hole_card=not rules.enhc,
        lowest_hit=rules.dealer_hits.start + SOFT,
        max_splits=rules.max_splits,
        draws_after_bust=settings.dealer_draws_even_if_player_busted,
        always_insures=settings.always_insure,
        seats=study.seats,
        spots=study.spots,
    )


def _padded(rows: Sequence[Sequence[float]], filler: float) -> list[list[float]]:
    width = max(map(len, rows))
    return [[*row, *[filler] * (width - len(row))] for row in rows]


def _counting(settings: TableSettings, count: Count | None, bets: list[int]) -> kernel.Counting:
    insures_from = count.plays.insurance if count and not settings.no_insurance else None
    stakes = [(bet or 1) * CHIP for bet in bets]
    return kernel.Counting(
        tags=np.array([0, *(count.tags if count else [0] * len(VALUES))], dtype=np.int64),
        start=count.start(settings.decks) if count else 0,
        point=TAG,
        size=settings.decks * len(DECK),
        divides=bool(count and count.divides),
        insures_from=kernel.NEVER if insures_from is None else float(insures_from),
        bets=np.array(bets, dtype=np.float64),
        pays=np.array([settings.natural_wins(stake) / stake for stake in stakes]),
    )
