"""Finds the bets that win most within a risk of ruin.

Were any bet allowed, each would be in proportion to its count's edge over its variance, at the
highest scale that the risk permits. So every scale is tried, with its bets rounded to chips.
Rounding wastes some of the risk, which is then spent by moving single bets up and down. None
moves by more than a chip, or for a trifle, as the ramp would then turn on the run's last digits.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from itertools import accumulate, permutations
from typing import NamedTuple, Self

from upcard.sim.lab.findings import AtCount
from upcard.sim.lab.risk import Winnings
from upcard.studies.plan.steps import steps_of
from upcard_protocol.steps import give_way, in_steps

Bets = dict[int, int]  # chips on each spot, by count
Choice = tuple[int, ...]  # each step's bet, as its place among the bets allowed
Aim = Callable[[Winnings], float]
Merit = Callable[[Winnings], tuple[bool, float]]

_SCALES = [1.02**step for step in range(1500)]  # Each is the bet for an edge equal to the variance.
_LEAST_GAIN = 0.003  # of the win, or of the safety, for which a bet is moved


def win(winnings: Winnings) -> float:
    return winnings.mean


def score(winnings: Winnings) -> float:
    return winnings.score


class Beside(NamedTuple):
    """Another bet that she makes whatever her main bets are. It is for each round dealt."""

    mean: float = 0
    square: float = 0
    products: Mapping[int, float] = {}  # with the net of a main bet of 1, by count

    def added_to(self, bets: Mapping[int, int]) -> tuple[float, float]:
        """What it adds to the mean and to the mean square."""
        product = sum(bets[at] * each for at, each in self.products.items())
        return self.mean, self.square + 2 * product


class Search:
    def __init__(
        self,
        played: Mapping[int, AtCount],
        rounds: int,
        spots: Callable[[int], int],
        bets: list[int],
    ) -> None:
        """Of all the `rounds`, `played` holds those that she bet in. `bets` are those allowed."""
        self._bets = bets
        self._steps = steps_of(played, rounds, spots)
        self._starts = list(dict.fromkeys(self._in_proportion()))
        self._put_beside(Beside())

    def beside(self, other: Beside) -> Self:
        """The search for her main bets, with the win and the risk of both bets together."""
        search = copy(self)
        search._put_beside(other)
        return search

    def within(self, bankroll: float, risk: float, aim: Aim = win) -> Bets | None:
        """Those with the most of the `aim`. It is None if no bets keep to the risk."""

        def merit(winnings: Winnings) -> tuple[bool, float]:
            keeps_to_it = winnings.wins and winnings.ruin(bankroll) <= risk
            return keeps_to_it, aim(winnings) if keeps_to_it else safety(winnings)

        best = self._best(merit, [self._safest])
        return self._by_count(best) if merit(self._winnings(best))[0] else None

    def safest(self) -> Bets | None:
        """Those with the least risk, whatever the bankroll. It is None if no bets win."""
        return self._by_count(self._safest) if self._winnings(self._safest).wins else None

    def _put_beside(self, other: Beside) -> None:
        self._other = other
        self._products = [sum(other.products.get(at, 0) for at in s.counts) for s in self._steps]
        self._safest = self._best(lambda winnings: (True, safety(winnings)), [])

    def _best(self, merit: Merit, also: list[Choice]) -> Choice:
        def worth(choice: Choice) -> tuple[bool, float]:
            return merit(self._winnings(choice))

        best = start = max([*self._starts, *also], key=worth)
        while True:
            give_way()
            keeps_to_it, figure = worth(best)
            better = max(self._nearby(best, start), key=worth, default=best)
            if worth(better) <= (keeps_to_it, figure + _LEAST_GAIN * abs(figure)):
                return best
            best = better

    def _in_proportion(self) -> Iterator[Choice]:
        """What she has on the table never falls as the count rises, even at a second spot."""
        steps = self._steps
        rising = list(accumulate((step.share for step in steps[1:]), max, initial=0.0))
        for scale in in_steps(_SCALES):
            choice = tuple(
                self._nearest(scale * share / step.spots)
                for step, share in zip(steps, rising, strict=True)
            )
            if self._rises(choice):
                yield choice
        yield (0,) * len(steps)

    def _nearest(self, bet: float) -> int:
        above = min(bisect_left(self._bets, bet), len(self._bets) - 1)
        return min((max(above - 1, 0), above), key=lambda at: abs(self._bets[at] - bet))

    def _nearby(self, choice: Choice, start: Choice) -> Iterator[Choice]:
        """With one bet a little higher, or one a little lower, or both."""
        for raised, lowered in permutations([None, *range(1, len(choice))], 2):
            near = tuple(
                at + (step == raised) - (step == lowered) for step, at in enumerate(choice)
            )
            is_close = all(abs(at - was) <= 1 for at, was in zip(near, start, strict=True))
            if is_close and min(near) >= 0 and max(near) < len(self._bets) and self._rises(near):
                yield near

    def _rises(self, choice: Choice) -> bool:
        staked = [self._bets[at] * step.spots for at, step in zip(choice, self._steps, strict=True)]
        return staked == sorted(staked)

    def _winnings(self, choice: Choice) -> Winnings:
        both = [(self._bets[at], step) for at, step in zip(choice, self._steps, strict=True)]
        mean = sum(bet * step.mean for bet, step in both) + self._other.mean
        square = sum(bet * bet * step.square for bet, step in both) + self._other.square
        if self._other.products:
            products = zip(both, self._products, strict=True)
            square += 2 * sum(bet * product for (bet, _), product in products)
        return Winnings(mean, square - mean**2)

    def _by_count(self, choice: Choice) -> Bets:
        both = zip(choice, self._steps, strict=True)
        return {count: self._bets[at] for at, step in both for count in step.counts}


def safety(winnings: Winnings) -> float:
    """The risk of ruin falls as this rises."""
    return winnings.mean / (winnings.variance or 1)
