"""From which count to stake a side bet, with how much, and what that adds.

The two bets share one bankroll, and often win together. So her main bets are found again beside
each way of staking it, and it is worth staking only if she then wins more within the same risk.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import log, sqrt
from typing import NamedTuple

from upcard.game.luck.side_luck import reads_later_cards
from upcard.sim.lab.risk import Winnings
from upcard.sim.lab.summary import RAREST_COUNT_LISTED
from upcard.studies.plan.aims import Aims
from upcard.studies.plan.answers import Plan, SideAtACount, SidePlan
from upcard.studies.plan.bets import bankroll_for, bets_by, ramp_of
from upcard.studies.plan.chips import usual_bets
from upcard.studies.plan.run import Game, Run, Runner
from upcard.studies.plan.search import Bets, score
from upcard.studies.plan.side.prices import SidePrices, StakeFrom
from upcard.studies.plan.side.verdict import side_verdict
from upcard_protocol.counting.counts import Ramp
from upcard_protocol.counting.index_plays import FURTHEST_COUNT
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.steps import in_steps

# A way of staking is tried if it is the best at some price of variance. At 1, the price is the
# ratio of mean to variance that her risk allows.
_PRICES_OF_VARIANCE = (0, *(1.5**step for step in range(-12, 4)))
_PILOT_ROUNDS = 1_000_000


class _Both(NamedTuple):
    """Her bets on the two."""

    bets: Bets
    staking: StakeFrom


def staked_as_she_would(game: Game, runner: Runner) -> Game:
    """A stake may make the dealer take more cards. A short run then finds where hers would be."""
    if not game.side or game.side.from_count is not None:
        return game
    (bet,) = map(game.table.side_betting.pays.applied_to, game.options.side_play.side)
    if not reads_later_cards(bet, rule_card(game.table.rules)):
        return game

    def from_count(first: int) -> Game:
        return replace(game, options=game.options.changed(side_from=first))

    pilot = Run(from_count(FURTHEST_COUNT), _PILOT_ROUNDS, runner)
    prices = SidePrices(pilot.batches, pilot.found, {at: pilot.spots(at) for at in pilot.played})
    return from_count(next(iter(prices.triggers()), FURTHEST_COUNT))


def with_side_plan(plan: Plan, run: Run, aims: Aims) -> Plan:
    """`plan` is for the main bet alone, and is from the same run."""
    if not run.lab.sides:
        return plan
    return plan.model_copy(update={"side": _Planner(plan, run, aims).plan()})


class _Planner:
    def __init__(self, alone: Plan, run: Run, aims: Aims) -> None:
        self._alone = alone
        self._run = run
        self._aims = aims
        self._stakes = run.game.table.stakes
        self._bankroll = float(self._stakes.bankroll)
        self._steepness = -log(aims.risk) / self._bankroll
        self._bets = bets_by(Ramp.read(alone.ramp or "flat"), run, run.played)
        spots = {at: run.spots(at) for at, bet in self._bets.items() if bet}
        self._prices = SidePrices(run.batches, run.found, spots)
        self._triggers = self._prices.triggers()

    def plan(self) -> SidePlan:
        game, staked = self._run.game, self._run.lab.sides[0]
        assert game.side
        both = self._beside_her_ramp() if self._alone.own_ramp else self._beside_the_best()
        is_worth_it = both is not None and self._gains_by(both)
        is_hers = game.side.from_count is not None
        plan = SidePlan(
            bet=staked.bet.name,
            count=game.side.count_name or game.count_name,
            has_own_count=staked.own_count is not None,
            true_count=(staked.own_count or game.count).under(game.table.rules).divides,
            worth_staking=is_worth_it,
            verdict="",
            edge_from=next(iter(self._triggers), None),
            by_count=list(self._by_count()),
            **(self._figures(both) if both and (is_worth_it or is_hers) else {}),
        )
        is_reversed = not self._triggers and self._prices.wins_at_low_counts()
        plan.verdict = side_verdict(plan, game.side.least_stake, is_reversed)
        return plan

    def _stakings(self) -> list[StakeFrom]:
        side = self._run.game.side
        assert side
        triggers = self._triggers if side.from_count is None else [side.from_count]
        stakes = usual_bets(side.least_stake, side.most_stake)
        added = {
            staking: self._prices.beside(staking, self._steepness).added_to(self._bets)
            for staking in in_steps([StakeFrom(stake, at) for stake in stakes for at in triggers])
        }

        def best_at(price: float) -> StakeFrom:
            return max(added, key=lambda each: added[each][0] - price * added[each][1])

        prices = (price * self._steepness / 2 for price in _PRICES_OF_VARIANCE)
        return list(dict.fromkeys(map(best_at, prices))) if added else []

    def _beside_her_ramp(self) -> _Both | None:
        tried = [_Both(self._bets, staking) for staking in self._stakings()]
        for most_risk in (self._aims.risk, self._alone.risk_of_ruin or 0):
            if within := [both for both in tried if self._ruin(both) <= most_risk]:
                return max(within, key=self._win)
        return min(tried, key=self._ruin, default=None)

    def _beside_the_best(self) -> _Both | None:
        """Those that win most within her risk, or else the safest, or else the least bad."""
        within, safest = [], []
        stakings = self._stakings()
        for staking in stakings:
            search = self._run.search.beside(self._prices.beside(staking, self._steepness))
            if (bets := search.safest()) and self._surely_wins(_Both(bets, staking)):
                safest.append(_Both(bets, staking))
                if bets := search.within(self._bankroll, self._aims.risk):
                    within.append(_Both(bets, staking))
        if within:
            return max(within, key=self._win)
        losing = [_Both(self._bets, staking) for staking in stakings[:1]]
        return min(safest or losing, key=self._ruin, default=None)

    def _gains_by(self, both: _Both) -> bool:
        """It must win more than the main bet alone, or be safer where that is too risky."""
        alone, ruin = self._alone, self._ruin(both)
        if self._prices.beside(both.staking).mean <= self._prices.margin_of(both.staking):
            return False
        if alone.meets_risk:
            return ruin <= self._aims.risk and self._win(both) > self._run.winnings(self._bets).mean
        return ruin <= (1 if alone.least_risk is None else alone.least_risk)

    def _winnings(self, both: _Both) -> Winnings:
        beside = self._prices.beside(both.staking)
        main = self._run.winnings(both.bets)
        mean, square = beside.added_to(both.bets)
        mean += main.mean
        return Winnings(mean, main.variance + main.mean**2 + square - mean**2)

    def _win(self, both: _Both) -> float:
        return self._winnings(both).mean

    def _surely_wins(self, both: _Both) -> bool:
        return self._win(both) > self._run.margin(both.bets) + self._prices.margin_of(both.staking)

    def _for_risk(self, both: _Both) -> Winnings:
        return self._winnings(both).for_risk(self._prices.nets(both.staking).nets)

    def _ruin(self, both: _Both) -> float:
        return self._for_risk(both).ruin(self._bankroll)

    def _best_for_score(self, both: _Both) -> _Both:
        """As for the main bet: where a limit holds her bets down, they are not the best for it."""
        game = self._run.game
        assert game.side
        is_held_down = max(both.bets.values()) >= game.highest_bet or (
            game.side.least_stake < game.side.most_stake == both.staking.stake
        )
        tried = [both]
        for staking in self._stakings() if is_held_down and not self._alone.own_ramp else ():
            search = self._run.search.beside(self._prices.beside(staking))
            if bets := search.within(self._bankroll, self._aims.risk, score):
                tried.append(_Both(bets, staking))
        return max(tried, key=lambda each: self._winnings(each).score)

    def _figures(self, both: _Both) -> dict[str, object]:
        alone, pace, staking = self._alone, self._aims.rounds_per_hour, both.staking
        sums = self._prices.upwards(staking.from_count)
        ruin = self._ruin(both)
        figures: dict[str, object] = {
            "stake": staking.stake,
            "from_count": staking.from_count,
            "played": sums.rounds,
            "edge": sums.mean / sums.stakes if sums.stakes else None,
            "win_per_hour": pace * staking.stake * sums.mean,
            "win_margin": pace * self._prices.margin_of(staking),
            "meets_risk": ruin <= self._aims.risk,
        }
        if ruin > self._aims.risk and self._surely_wins(both):
            figures["bankroll_needed"] = bankroll_for(self._for_risk(both), self._aims.risk)
        if ruin > self._aims.risk and alone.ramp is None:
            return figures
        winnings = self._winnings(both)
        scoring = self._best_for_score(both)
        win, its_score = pace * winnings.mean, self._winnings(scoring).score
        return figures | {
            "ramp": self._ramp(both),
            "total_win_per_hour": win,
            "deviation_per_hour": sqrt(pace * winnings.variance),
            "score": its_score,
            "score_ramp": self._ramp(scoring),
            "score_stake": scoring.staking.stake,
            "score_from_count": scoring.staking.from_count,
            "risk_of_ruin": ruin,
            "added_win_per_hour": _less(win, alone.win_per_hour),
            "added_score": _less(its_score, alone.score),
            "added_risk": _less(ruin, alone.risk_of_ruin),
        }

    def _ramp(self, both: _Both) -> str | None:
        if self._alone.own_ramp:
            return self._alone.ramp
        return str(ramp_of(both.bets, self._stakes.minimum_bet))

    def _by_count(self) -> Iterator[SideAtACount]:
        for at in in_steps(self._prices.counts):
            if (sums := self._prices.at({at})).rounds >= RAREST_COUNT_LISTED:
                yield SideAtACount(count=at, frequency=sums.rounds, edge=sums.mean / sums.stakes)


def _less(figure: float, alone: float | None) -> float | None:
    return None if alone is None else figure - alone
