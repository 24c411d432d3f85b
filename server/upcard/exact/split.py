"""The exact value of splitting a pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from upcard.exact import hands
from upcard.exact.hand import require_play, unsplit_values
from upcard.exact.matchup import PLAYED, Matchup, Solved
from upcard.exact.multipliers import Multipliers, multipliers
from upcard.exact.shoe import Shoe, Unanswerable
from upcard_protocol.cards import ACE, VALUES
from upcard_protocol.moves import SPLIT, Move
from upcard_protocol.rules import Rules

STRATEGIES = ("cdz", "cdp1", "cdp")
PRECISION = 1e-10
# How far one hand's value may be from the truth, as the tests measure against exact fractions.
HAND_ERROR = 2e-15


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


def split_ev(
    pair: int, upcard: int, rules: Rules, shoe: Sequence[int] | None = None, strategy: str = "cdz"
) -> SplitValue:
    """The value of a split, per unit of the first bet, given that the dealer's peek found nothing.

    `pair` and `upcard` are values from 1, an ace, to 10. `shoe` is ten counts, ace to ten, before
    they are dealt, and replaces `rules.decks`. Raises `Unanswerable`.
    """
    full = Shoe.of(rules.decks, shoe)
    full.without([pair, pair, upcard])
    matchup = Matchup(rules, full, upcard)
    weights = split_multipliers(matchup, full, pair)
    scale = require_play(matchup, (pair, pair))
    require_precision(weights, scale)

    unsplit = matchup.solve(hands.free_play(rules), hands.number_of([pair]))
    layers = play_split_hands(matchup, unsplit, pair, strategy, len(weights.xh))
    one, both = hands.number_of([pair]), hands.number_of([pair, pair])
    evx = [float(layer.values[one, PLAYED]) / scale for layer in layers]
    ev_pair = [float(layer.values[both, PLAYED]) / scale for layer in layers]
    evn = [_without_pair_card(matchup.shoe, layer, pair) / scale for layer in layers]

    ev = weigh(weights, evx, ev_pair)
    alternatives = unsplit_values(matchup, unsplit, (pair, pair))
    choices = alternatives | {SPLIT: ev}
    best = max(choices, key=choices.__getitem__)
    return SplitValue(
        ev, weights.expected_hands, weights.xh, weights.ph, evx, ev_pair, evn, alternatives, best
    )


def split_multipliers(matchup: Matchup, full: Shoe, pair: int) -> Multipliers:
    rules = matchup.rules
    if not rules.max_splits:
        raise Unanswerable("max_splits", "it is 0, so no pair may be split")
    splits = 1 if pair == ACE and not rules.rsa else rules.max_splits
    left = matchup.shoe.without([pair, pair])
    weights = multipliers(splits, left.count(pair), left.size - left.count(pair), left.infinite)
    # In the sum's last term, the other card of the pair is gone, and k more.
    full.require_enough(points_gone=pair * len(weights.xh))
    return weights


def require_precision(weights: Multipliers, scale: float) -> None:
    magnified = fsum(map(abs, weights.xh + weights.ph)) / scale
    if magnified * HAND_ERROR > PRECISION:
        raise Unanswerable(
            "max_splits",
            f"with so many splits and pair cards, multipliers that add up to {magnified:.1e} "
            f"cancel out, and the value would not be right to {PRECISION}; allow fewer splits",
        )


def play_split_hands(
    matchup: Matchup, unsplit: Solved, pair: int, strategy: str, terms: int
) -> list[Solved]:
    """One split hand, played by the strategy, for each k."""
    root = hands.number_of([pair])
    play = hands.free_play(matchup.rules, split=True, aces=pair == ACE)
    if strategy == "cdz":
        play = unsplit.best_of(play)
    elif strategy == "cdp1":
        play = matchup.solve_split(play, root, pair, range(1, 2))[0].best_of(play)
    elif strategy != "cdp":
        raise Unanswerable("strategy", f"it must be one of {', '.join(STRATEGIES)}")
    return matchup.solve_split(play, root, pair, range(1, terms + 1))


def weigh(weights: Multipliers, evx: Sequence[float], ev_pair: Sequence[float]) -> float:
    terms = zip(weights.xh + weights.ph, [*evx, *ev_pair], strict=True)
    return fsum(multiplier * value for multiplier, value in terms)


def _without_pair_card(shoe: Shoe, layer: Solved, pair: int) -> float:
    """EVn: the value of a split hand whose second card is not a pair card."""
    others = [value for value in VALUES if value != pair]
    played = layer.values[hands.AFTER[hands.number_of([pair])], PLAYED].tolist()
    weighted = sum(shoe.count(value) * played[value - 1] for value in others)
    return float(weighted / max(shoe.size - shoe.count(pair), 1))
