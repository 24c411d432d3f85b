"""The simulation behind a plan.

Her bets do not change the cards. So one luck-free run, with a bet of 1 at every count, gives the
edge and the variance at each, and from those any ramp can be priced. Back-counting needs a run of
its own, since whether she is in a round depends on how the count got there. Her mistakes are made
in that run, so its counts are the ones that she believes. Under cover a bet depends on the rounds
before it, so each ramp is played again on the same cards.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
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


def margin_over(batches: Iterable[Findings], won: Iterable[float]) -> float:
    """For a round, from the chips won in each batch."""
    sums = ShoeSums()
    for batch, chips in zip(batches, won, strict=True):
        sums = sums.plus(ShoeSums.of(batch.hands, chips))
    return sums.margin(_DEVIATIONS) or 0.0


def is_a_sure_win(winnings: Winnings, margin: float) -> bool:
    """False for a win so slight that the bankroll for it would turn on the seed."""
    return winnings.score >= _LEAST_SCORE and winnings.mean > margin


class Run:
    """`dealt` has every round by its count, and `played` those that she was in. Both are smooth."""

    def __init__(self, game: Game, rounds: int | None, runner: Runner, stretches: int = 0) -> None:
        """With `stretches`, it plays its rounds so many times, whatever they show."""
        self.game = game
        options = game.options.changed(cover="none")
        self.lab = Lab(game.table, options, game.chart, game.basic, game.count)
        self._runner = runner
        self._stretch = rounds or _USUAL_ROUNDS
        self._stretches = 0
        self._clean: Run | None = None
        self._origin = origin(game.table.shoe.rng_seed)
        self.batches: list[Findings] = []
        while self._stretches < (stretches or (1 if rounds else _MOST_STRETCHES)):
            self._play_a_stretch()
            if not stretches and self._is_long_enough():
                break

    def without_mistakes(self) -> "Run":
        """As many batches, which begin with the same shoes."""
        if not self.game.options.real_play.has_mistakes:
            return self
        if self._clean is None:
            options = self.game.options.changed(counting_mistakes=0, playing_mistakes=0)
            game = replace(self.game, options=options)
            self._clean = Run(game, self._stretch, self._runner, self._stretches)
        return self._clean

    def under_cover(self, ramp: Ramp) -> tuple[Lab, list[Findings]]:
        """The batches again, with those bets."""
        game = self.game
        count = game.count.model_copy(update={"ramp": ramp})
        lab = Lab(game.table, game.options, game.chart, game.basic, count)
        return lab, self._batches_of(lab, self.batches[0].hands, range(len(self.batches)))

    def spots(self, count: int) -> int:
        return self.game.count.spots(count, self.game.options.seating.spots)

    def winnings(self, bets: Bets) -> Winnings:
        return Winnings.of(self.played, bets, self.rounds)

    def outlook(self, bets: Bets) -> Outlook:
        return Outlook.of(self.played, self._played_by_batch, bets, self.rounds)

    def won_by_batch(self, bets: Bets) -> list[float]:
        return [
            sum(bets[at] * each.adjusted for at, each in played.items())
            for played in self._played_by_batch
        ]

    def margin(self, bets: Bets) -> float:
        return self.margin_of(self.won_by_batch(bets))

    def margin_of(self, won: Iterable[float]) -> float:
        return margin_over(self.batches, won)

    def surely_win(self, bets: Bets) -> bool:
        return is_a_sure_win(self.winnings(bets), self.margin(bets))

    def _batches_of(self, lab: Lab, size: int, numbers: range) -> list[Findings]:
        return list(self._runner(lambda at: lab.play(size, chunk_state(self._origin, at)), numbers))

    def _play_a_stretch(self) -> None:
        """All that is worked out from the batches is then made afresh."""
        lab, table, rounds = self.lab, self.game.table, self._stretch
        self._stretches += 1
        hands = self.game.options.seating.seats * rule_card(table.rules).hands_dealt
        batches = max(BATCHES, ceil(rounds * hands / _MOST_HANDS_IN_A_BATCH))
        size = ceil(rounds / batches)
        numbers = range(len(self.batches), len(self.batches) + batches)
        self.batches += self._batches_of(lab, size, numbers)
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
