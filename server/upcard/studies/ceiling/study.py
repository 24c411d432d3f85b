"""Fits the model on a pilot's shoes, and then measures on others, so the fit adds no bias."""

from collections.abc import Iterator

import numpy as np

from upcard.basic_chart import basic_chart
from upcard.cores import cores
from upcard.exact.indices import fit_gains
from upcard.exact.indices.gains import Gains, as_plays
from upcard.exact.shoe import Floats
from upcard.game.settings import TableSettings
from upcard.game.shoe import cut_card_place
from upcard.sim.workers import chunks
from upcard.sim.workers.chunks import Mark, Playable, T
from upcard.studies.ceiling.answer import FEWEST_BATCHES, Ceiling, figures_of
from upcard.studies.ceiling.dealing import Dealer
from upcard.studies.ceiling.engines import CHUNK, Batch, Betting, Measure, Pilot, Players
from upcard.studies.ceiling.model import Model, Strays
from upcard.studies.ceiling.settings import CeilingSettings
from upcard.studies.ceiling.values import insurance_gain
from upcard.studies.monitor import Monitor, Progress
from upcard.studies.simulate.in_kernels import require_extra
from upcard_protocol.counting.counts import USUAL_COUNT, Count, Ramp
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.settings.model import Given, SettingError

_PILOT_SHARE = 5  # One shoe in so many.
_FEWEST_IN_A_PILOT, _MOST_IN_A_PILOT = 30, 600
_SHOES_FOR_INDICES = 100  # More would hardly change what the plays win.
_ROUNDS_TO_SIZE_BETS = 100_000
_MOST_UNVALUED = 0.001  # For so small a share of rounds, the guess may stand.
_PILOTS_LEANING = 20  # It picks the deepest shoes less than so many times as often as they come.


def ceiling(settings: CeilingSettings, monitor: Monitor) -> Ceiling:
    """After a Ctrl-C it answers from the shoes so far, if they are enough for a margin."""
    if settings.scheduler:
        require_extra("distributed", "cluster", "--scheduler")
    study = _Study(settings, monitor)
    with monitor.watching(settings.shoes_to_value, study.look):
        try:
            study.run()
        except KeyboardInterrupt:
            if len(study.batches) < FEWEST_BATCHES:
                raise
    return study.answer()


class _Study:
    def __init__(self, settings: CeilingSettings, monitor: Monitor) -> None:
        self._settings = settings
        self._monitor = monitor
        self._name = settings.counting.count or USUAL_COUNT
        self._counter = _flat_counter(settings, self._name)
        self._origin = chunks.origin(settings.rng_seed)
        self._valued = 0
        self.batches: tuple[Batch, ...] = ()

    def run(self) -> None:
        settings = self._settings
        shoes = settings.shoes_to_value
        in_pilot = min(max(shoes // _PILOT_SHARE, _FEWEST_IN_A_PILOT), _MOST_IN_A_PILOT)
        in_pilot -= in_pilot % CHUNK
        table = self._table(shoes - in_pilot)
        full = np.array(table.by_value, float)
        with self._monitor.loading():
            chart = basic_chart(settings.rules)
            Dealer(table, chart, None).deal(1, 0)
        *_, pilot = self._play(Pilot(self._table(in_pilot), chart))
        model = _fit(full, np.vstack(pilot.each))

        gains = self._gains(sum(table.by_value))
        stand_in = _with_plays(Count(tags=model.tags(full), true_count=True), gains)
        if not (settings.counting.indices or self._counter.plays_under(settings.rules).plays):
            self._counter = _with_plays(self._counter, gains)
        left, nets = Dealer(table, chart, stand_in).deal(_ROUNDS_TO_SIZE_BETS, self._origin)
        insurance = insurance_gain(rule_card(settings.rules), left)
        guesses = model.guess(Strays.of(full, left)) + insurance
        betting = Betting.best(guesses, nets, settings.spread)
        with self._monitor.loading():
            measure = Measure(table, Players(chart, stand_in, self._counter), model, betting)
            measure.load()
        for total in self._play(measure):
            self.batches = total.each

    def look(self) -> Progress:
        words = f"{self._valued:,} shoes"
        if batches := self.batches:
            edge = sum(each.sums.flat for each in batches)
            words += f", flat edge {edge / sum(each.sums.rounds for each in batches):+.3%}"
        return Progress(self._valued, words)

    def answer(self) -> Ceiling:
        settings, sums = self._settings, [each.sums for each in self.batches]
        _require_valued(sum(each.unvalued for each in sums) / sum(each.rounds for each in sums))
        plays = self._counter.plays_under(settings.rules)
        about = {
            "rules": str(settings.rules),
            "penetration": settings.cut.penetration,
            "spread": settings.spread,
            "shoes": self._valued,
            "count": self._name,
            "index_plays": len(plays.plays) + (plays.insurance is not None),
        }
        return Ceiling.model_validate(about | figures_of(self.batches, settings.spread))

    def _table(self, shoes: int) -> TableSettings:
        return TableSettings.read([Given("hands", shoes)], self._settings)

    def _play(self, engine: Playable[T]) -> Iterator[T]:
        """The total after each chunk. Chunks are numbered on, so no two runs share cards."""
        settings, before = self._settings, self._valued
        if settings.scheduler:
            with self._monitor.loading():
                from upcard.sim.workers.cluster import cluster

            pool = cluster(engine, settings.scheduler)
        else:
            pool = chunks.threads(engine, settings.workers or cores())
        with pool as workers:
            start = Mark(self._origin, 1 + before // CHUNK, engine.nothing)
            for mark in chunks.play_from(engine, start, workers):
                self._valued = before + mark.total.hands
                yield mark.total

    def _gains(self, size: int) -> Gains:
        settings = self._settings
        in_front = cut_card_place(settings.cut.penetration, size)
        workers = settings.workers or cores()
        return fit_gains(settings.rules, in_front, _SHOES_FOR_INDICES, self._origin, workers)


def _with_plays(count: Count, gains: Gains) -> Count:
    return count.model_copy(update={"indices": as_plays(gains.indices(count))})


def _flat_counter(settings: CeilingSettings, name: str) -> Count:
    """Her bets do not change the cards, so a flat run prices the best ones."""
    count = settings.counting.system(name)
    assert count
    for habit in ("sit_out_below", "enter_at", "two_spots_from"):
        if getattr(count, habit) is not None:
            raise SettingError(habit, "the ceiling is for one spot that plays every round")
    count.require_values()
    count.plays_under(settings.rules)  # It refuses a built-in set that does not fit.
    return count.model_copy(update={"ramp": Ramp()})


def _fit(full: Floats, rows: Floats) -> Model:
    valued = ~np.isnan(rows[:, -1])
    _require_valued(float((~valued).mean()) / _PILOTS_LEANING)
    return Model.fit(Strays.of(full, rows[valued, :-1]), rows[valued, -1])


def _require_valued(unvalued: float) -> None:
    if unvalued > _MOST_UNVALUED:
        raise SettingError(
            "penetration",
            "so deep in the shoe the cards might run out in a round, and exact values do not "
            "follow it into the discards; deal fewer cards",
        )
