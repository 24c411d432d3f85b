"""The simulation behind a plan.

Her bets do not change the cards. So one luck-free run, with a bet of 1 at every count, gives the
edge and the variance at each, and from those any ramp can be priced. Back-counting needs a run of
its own, since whether she is in a round depends on how the count got there.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from math import ceil
from operator import add

from upcard.game.settings import TableSettings
from upcard.sim.lab.findings import Findings
from upcard.sim.lab.options import LabOptions
from upcard.sim.lab.risk import Winnings
from upcard.sim.lab.run import Lab
from upcard.sim.workers.chunks import chunk_state, origin
from upcard.studies.plan.chips import usual_bets
from upcard.studies.plan.curves import deviation_of_count, smoothed
from upcard.studies.plan.outlook import Outlook
from upcard.studies.plan.search import Bets, Search
from upcard.studies.plan.side.settings import SideAsked
from upcard_protocol.chart.chart import Chart
from upcard_protocol.counting.counts import Count, Ramp
from upcard_protocol.reports.margins import ShoeSums
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.steps import in_steps

# Like `map`. A caller may use threads, or pause between the batches.
Runner = Callable[[Callable[[int], Findings], Iterable[int]], Iterator[Findings]]
BATCHES = 40  # Their spread gives the margin of a win that is worked out afterwards.
_MOST_HANDS_IN_A_BATCH = 250_000  # A server can pause a plan only between two.
_DEVIATIONS = 3
# Unless she says how many rounds, a slight win is played for longer, to bring its margin down.
_USUAL_ROUNDS = 10_000_000
_MOST_STRETCHES = 5
_MARGIN_WANTED = 0.1  # of the safest bets' win
_LEAST_SCORE = 0.1  # Below this, N0 is over ten million rounds, which is more than a life holds.


@dataclass(frozen=True)
class Game:
    name: str
    table: TableSettings
    options: LabOptions
    count_name: str
    count: Count
    chart: Chart
    basic: Chart
    highest_bet: int  # that a plan may choose
    own_ramp: Ramp | None
    side: SideAsked | None = None


class Run:
    """`dealt` has every round by its count, and `played` those that she was in. Both are smooth."""

    def __init__(self, game: Game, rounds: int | None, runner: Runner) -> None:
        self.game = game
        self.lab = Lab(game.table, game.options, game.chart, game.basic, game.count)
        self._origin = origin(game.table.shoe.rng_seed)
        self.batches: list[Findings] = []
        for _ in range(1 if rounds else _MOST_STRETCHES):
            self._play(rounds or _USUAL_ROUNDS, runner)
            if self._is_long_enough():
                break

    def spots(self, count: int) -> int:
        return self.game.count.spots(count, self.game.options.seating.spots)

    def winnings(self, bets: Bets) -> Winnings:
        return Winnings.of(self.played, bets, self.rounds)

    def outlook(self, bets: Bets) -> Outlook:
        return Outlook.of(self.played, self._played_by_batch, bets, self.rounds)

    def margin(self, bets: Bets) -> float:
        sums = ShoeSums()
        for batch, played in zip(self.batches, self._played_by_batch, strict=True):
            won = sum(bets[at] * each.adjusted for at, each in played.items())
            sums = sums.plus(ShoeSums.of(batch.hands, won))
        return sums.margin(_DEVIATIONS) or 0.0

    def surely_win(self, bets: Bets) -> bool:
        """False for a win so slight that the bankroll for it would turn on the seed."""
        winnings = self.winnings(bets)
        return winnings.score >= _LEAST_SCORE and winnings.mean > self.margin(bets)

    def _play(self, rounds: int, runner: Runner) -> None:
        """So many more. All that is worked out from the batches is then made afresh."""
        lab, table = self.lab, self.game.table
        hands = self.game.options.seating.seats * rule_card(table.rules).hands_dealt
        batches = max(BATCHES, ceil(rounds * hands / _MOST_HANDS_IN_A_BATCH))
        size = ceil(rounds / batches)
        numbers = range(len(self.batches), len(self.batches) + batches)
        self.batches += runner(lambda at: lab.play(size, chunk_state(self._origin, at)), numbers)
        self.found = found = reduce(add, in_steps(self.batches))
        deviation = deviation_of_count(found.by_count)
        self.rounds = found.hands
        self.dealt = smoothed(found.by_count, self.spots, deviation)
        self.played = smoothed(lab.played_by_count(found), self.spots, deviation)
        self._played_by_batch = [lab.played_by_count(batch) for batch in in_steps(self.batches)]
        allowed = usual_bets(table.stakes.minimum_bet, self.game.highest_bet)
        self.search = Search(self.played, self.rounds, self.spots, allowed)

    def _is_long_enough(self) -> bool:
        """It is if the win is known well, or is far too slight to plan on."""
        if (bets := self.search.safest()) is None:
            return True
        winnings = self.winnings(bets)
        is_hopeless = winnings.score < _LEAST_SCORE / 4
        return is_hopeless or self.margin(bets) <= _MARGIN_WANTED * winnings.mean
