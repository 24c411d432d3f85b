"""The exact value of splitting a pair."""

from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from upcard.exact import hands
from upcard.exact.matchup import PLAYED, Matchup, Solved
from upcard.exact.multipliers import Multipliers, multipliers
from upcard.exact.shoe import Unanswerable
from upcard_protocol.cards import ACE, VALUES
from upcard_protocol.chart import Chart
from upcard_protocol.moves import Move

STRATEGIES = ("cdz", "cdp1", "cdp")
PRECISION = 1e-10
# How far one hand's value may be from the truth, as the tests measure against exact fractions.
HAND_ERROR = 2e-15

_ONE_CARD = {value: hands.number_of([value]) for value in VALUES}


@dataclass(frozen=True)
class SplitValue:
    """`ev` is the sum over k of `xh[k] * evx[k] + ph[k] * ev_pair[k]`. See docs/api.md."""

    ev: float
    expected_hands: float
    xh: list[float]
    ph: list[float]
    evx: list[float]
    ev_pair: list[float]
    evn: list[float]
    alternatives: dict[Move, float]
    best: Move
    early_surrender: float | None = None  # It is as in `HandValue`.


class Split(NamedTuple):
    """A split's parts. As in `player.py`, its values have yet to be divided for the peek."""

    pair: int
    weights: Multipliers
    layers: Solved

    @property
    def evx(self) -> list[float]:
        return self._played(_ONE_CARD[self.pair])

    @property
    def ev_pair(self) -> list[float]:
        return self._played(hands.AFTER[_ONE_CARD[self.pair], self.pair - 1])

    @property
    def ev(self) -> float:
        terms = zip(self.weights.xh + self.weights.ph, self.evx + self.ev_pair, strict=True)
        return fsum([multiplier * value for multiplier, value in terms])

    def evn(self, matchup: Matchup) -> list[float]:
        """The value of a split hand whose second card is not a pair card."""
        others = matchup.shoe.array()
        others[self.pair - 1] = 0
        played = self.layers.of(hands.AFTER[_ONE_CARD[self.pair]])[..., PLAYED]
        values: list[float] = (played @ others / max(others.sum(), 1)).tolist()
        return values

    def require_precision(self, scale: float) -> None:
        magnified = fsum(map(abs, self.weights.xh + self.weights.ph)) / scale
        if magnified * HAND_ERROR > PRECISION:
            raise Unanswerable(
                "max_splits",
                f"with so many splits and pair cards, multipliers that add up to {magnified:.1e} "
                f"cancel out, and the value would not be right to {PRECISION}; allow fewer splits",
            )

    def _played(self, hand: int) -> list[float]:
        values: list[float] = self.layers.of(hand)[:, PLAYED].tolist()
        return values


def split(
    matchup: Matchup, pair: int, strategy: str | Chart, made: int = 0, unsplit: Solved | None = None
) -> Split:
    """`made` is the round's splits so far. `unsplit` saves `cdz` from working out best play."""
    rules, root, aces = matchup.rules, _ONE_CARD[pair], pair == ACE
    weights = _multipliers(matchup, pair, made)
    play = hands.free_play(rules, True, aces)
    if isinstance(strategy, Chart):
        play = hands.chart_play(strategy, matchup.upcard, rules, True, aces)
    elif strategy == "cdp1":
        play = matchup.solve_split(root, play, pair, range(1, 2)).best_of(play)
    elif strategy == "cdz":
        play = (unsplit or matchup.solve(root, hands.free_play(rules))).best_of(play)
    elif strategy != "cdp":
        raise Unanswerable("strategy", f"it must be one of {', '.join(STRATEGIES)}")
    return Split(
        pair, weights, matchup.solve_split(root, play, pair, range(1, len(weights.xh) + 1))
    )


def _multipliers(matchup: Matchup, pair: int, made: int) -> Multipliers:
    rules, shoe = matchup.rules, matchup.shoe
    if not rules.max_splits:
        raise Unanswerable("max_splits", "it is 0, so no pair may be split")
    splits = 1 if pair == ACE and not rules.rsa else rules.max_splits - made
    pair_cards = shoe.count(pair) - 2 * shoe.step
    weights = multipliers(splits, pair_cards, shoe.size - shoe.count(pair), shoe.infinite)
    # In the sum's last term, the other card of the pair is gone, and k more.
    matchup.full.require_enough(points_gone=pair * len(weights.xh))
    return weights
