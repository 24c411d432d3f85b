"""The plain simulator's automaton, made to stop and ask wherever the count decides."""

from typing import NamedTuple

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim import automaton
from upcard.sim.compiled import lab_tables as lab
from upcard.sim.compiled import plain
from upcard.sim.compiled.lab_tables import SOFT, TOTALS, Counts, Floats, Shortcut, Sums
from upcard.sim.plan import game_of
from upcard_protocol.cards import DECK
from upcard_protocol.chart import Chart

_INSURANCE = np.array([0, -0.5, 1])[:, None]  # none, lost, won


class Tabulated(NamedTuple):
    tables: Shortcut
    nets: Floats  # as `Shortcut.chips`, for a bet of 1
    waged: Floats  # by outcome
    tallies: Counts

    def add_outcomes(self, sums: Sums, bets: Floats) -> None:
        """Puts the shortcut's rounds with the rest."""
        if sums.outcomes.size:
            each = 1, self.nets, self.nets**2, self.nets, self.waged
            sums.by_count[:] += np.stack(
                [(sums.outcomes * e).sum(axis=(1, 2)) for e in each], axis=1
            )
            sums.tally[:] += sums.outcomes[bets > 0].sum(axis=(0, 1)) @ self.tallies


def none() -> Tabulated:
    chips, steps = np.zeros((0, 0, 0)), (np.zeros(0, dtype=np.uint16), np.zeros(0, dtype=np.int32))
    tables = Shortcut(*steps, chips, np.zeros(0), False, False)
    return Tabulated(tables, chips, np.zeros(0), np.zeros(0, dtype=np.int64))


def of(settings: TableSettings, game: lab.Game, counting: lab.Counting) -> Tabulated:
    by_count = counting.insures_from < lab.NEVER
    insures = by_count and game.hole_card and not game.always_insures
    sits_out = not counting.bets.all()
    basic, hers = game.moves.reshape(2, 6, 2, 11, TOTALS)
    asks = (hers >= lab.BY_COUNT) | (sits_out & (hers != basic))
    if game.early_surrender.any() and (insures or asks.any()):  # That is a question of its own.
        return none()
    asking = game_of(settings, Chart({}), upcards=())
    totals = np.array([*range(SOFT + 1), *range(-SOFT, 0)]) + SOFT
    asking.moves[:] = np.where(asks, plain.ASKS, hers)[..., totals].transpose(0, 2, 3, 1)
    machine, tallies = automaton.tabulate(asking)
    if not machine.outcomes:
        return none()

    states = machine.rounds.astype(np.int32).T
    kind, split = states[plain.PHASE] - plain.ASKED, states[plain.SPLITS] > 0
    pair = (kind == plain.DEALT) & (states[plain.FIRST] > 0)
    cells = ((kind * 2 + pair) * 11 + states[plain.UPCARD]) * TOTALS + states[plain.TOTAL] + SOFT
    counted = dict(zip(plain.COUNTED, tallies.T, strict=True))
    insured = counted["insured_naturals_paid"]
    naturals = (counted["naturals_paid"] + insured) * counting.pays[:, None, None]
    nets = (counted["net"] - insured) / 2 + naturals + _INSURANCE
    unseen = np.maximum(counting.size - np.arange(len(settings.packed) + 1.0), 1)
    tables = Shortcut(
        machine.next + ((kind >= 0) | split)[machine.next // 10],
        np.where(split, -1, cells),
        chips=nets * counting.bets[:, None, None],
        divisors=counting.point * np.where(counting.divides, unseen, len(DECK)),
        sits_out=sits_out,
        insures=insures,
    )
    her_tallies = np.column_stack([counted[name] for name in lab.COUNTED])
    return Tabulated(tables, nets, counted["waged"] / 2, her_tallies)
