"""The sums of one chunk of the lab, and what they come to as findings."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from upcard.sim.arrays.count import WHOLE_COUNTS
from upcard.sim.arrays.game import GameArrays, record
from upcard.sim.kernels.game import Records
from upcard.sim.lab.findings import MOST_PATHS, AtCount, Covered, Findings, Pairs
from upcard.sim.lab.kernels.betting import ROWS, WAITING
from upcard.sim.lab.kernels.pairs import PAIRS
from upcard.sim.lab.kernels.shoe_sums import SHOE_SUMS
from upcard.sim.lab.kernels.sums import AT_COUNT, PLAYER, Paying, Sums
from upcard.sim.lab.side_ledger import SideLedger, shoe_sums
from upcard_protocol.money import CHIP, Money
from upcard_protocol.reports.report import Tally

PATH_STEPS = 50


class Measures(NamedTuple):
    """What is to be found out about the rounds."""

    arrays: GameArrays
    paying: Paying
    bankroll: float
    counts_nets: bool


class Ledger:
    def __init__(self, measures: Measures, rounds: int, side: SideLedger | None) -> None:
        self._measures = measures
        self._rounds = rounds
        self._side = side
        paying = measures.paying
        self._lives = rounds // paying.lifetime
        player = record(PLAYER)
        player["rounds_to_next_step"] = paying.lifetime // PATH_STEPS
        self.sums = Sums(
            endings=np.zeros((ROWS, len(measures.arrays.endings)), dtype=np.int64),
            by_row=np.zeros(ROWS, dtype=AT_COUNT),
            by_size=np.zeros((len(paying.cover.bets), len(WHOLE_COUNTS)), dtype=AT_COUNT),
            counters=measures.arrays.counters(),
            unwanted=measures.arrays.counters(),
            nets=np.zeros(rounds if measures.counts_nets else 0),
            shoes=record(SHOE_SUMS),
            pairs=record(PAIRS),
            player=player,
            won=np.zeros((self._lives + 1, PATH_STEPS)),
            lowest=np.zeros((self._lives + 1, PATH_STEPS)),
        )

    def findings(self) -> Findings:
        self._add_endings()
        sums, lives = self.sums, self._lives
        waiting = sums.by_row[WAITING:]
        every_round = sums.by_row[:WAITING].copy()
        for name in AtCount._fields:
            every_round[name] += waiting[name]
        found = Findings(
            tally=self._tally(),
            shoes=shoe_sums(sums.shoes),
            by_count=_at_counts(every_round),
            waiting=_at_counts(waiting),
            nets=self._nets() if self._measures.counts_nets else {},
            pairs=Pairs(*(float(sums.pairs[name]) for name in Pairs._fields)),
            lives=lives,
            ruined=int((sums.lowest[:lives, -1] <= -self._measures.bankroll).sum()),
            paths=np.hstack([sums.won, sums.lowest])[: min(lives, MOST_PATHS)].tolist(),
            covered=self._covered(),
        )
        return self._side.added_to(found) if self._side else found

    def _add_endings(self) -> None:
        """Puts the rounds that were only counted with the rest."""
        sums, paying, endings = self.sums, self._measures.paying, self._measures.arrays.endings
        met = np.flatnonzero(sums.endings.any(axis=1))
        times, rows = sums.endings[met], paying.rows[met]
        bets = rows["bet"] > 0
        nets = (
            endings.nets(paying.payouts)[rows["count"]] * np.where(bets, 1, rows["spots"])[:, None]
        )
        sums.by_row["rounds"][met] += times.sum(axis=1)
        sums.by_row["net"][met] += (times * nets).sum(axis=1)
        sums.by_row["adjusted"][met] += (times * nets).sum(axis=1)
        sums.by_row["squares"][met] += (times * nets**2).sum(axis=1)
        sums.by_row["waged"][met] += times @ endings.stakes(paying.payouts)
        endings.count_in(sums.counters, times[bets].sum(axis=0))

    def _nets(self) -> dict[Money, int]:
        sums = self.sums
        nets: Counter[Money] = Counter()
        met = sums.endings.nonzero()
        for chips, rounds in (
            np.unique(sums.nets[: sums.player["nets_kept"]], return_counts=True),
            (self._measures.paying.ending_chips[met], sums.endings[met]),
        ):
            for net, times in zip(chips.tolist(), rounds.tolist(), strict=True):
                nets[round(net * CHIP)] += times
        return dict(nets)

    def _tally(self) -> Tally:
        sums, paying = self.sums, self._measures.paying
        tally = replace(self._measures.arrays.tally(sums.counters), hands=self._rounds)
        met = sums.by_row["rounds"] > 0
        by_bet = zip(paying.rows["bet"][met], sums.by_row[met], strict=True)
        if len(paying.cover.bets):
            sizes, counts = sums.by_size["rounds"].nonzero()
            by_bet = zip(paying.cover.bets[sizes], sums.by_size[sizes, counts], strict=True)
        for chips, at_count in by_bet:
            bet = int(chips) * CHIP
            tally.net += round(bet * float(at_count["net"]))
            tally.squares += round(bet * bet * float(at_count["squares"]))
            tally.waged += bet * int(at_count["waged"])
        if self._side:
            tally.net += self._side.net()
            tally.squares += round(CHIP * CHIP * float(sums.player["side_squares"]))
        return tally

    def _covered(self) -> Covered:
        bets, by_size = self._measures.paying.cover.bets, self.sums.by_size
        by_bet = {
            int(bet): AtCount(*(float(row[name].sum()) for name in AtCount._fields))
            for bet, row in zip(bets, by_size, strict=True)
            if bet and row["rounds"].any()
        }
        chips = zip(WHOLE_COUNTS, bets @ by_size["rounds"], strict=True)
        return Covered(by_bet, {at: int(each) for at, each in chips if each})


def _at_counts(rows: Records) -> dict[int, AtCount]:
    sums = zip(WHOLE_COUNTS, map(AtCount._make, rows[list(AtCount._fields)].tolist()), strict=True)
    return {at: each for at, each in sums if each.rounds}
