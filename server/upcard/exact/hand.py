"""The value of each move with one hand, given that the dealer's peek found nothing."""

from dataclasses import dataclass

from upcard.exact import hands
from upcard.exact.matchup import Matchup
from upcard.exact.shoe import Shoe, Unanswerable
from upcard.exact.split import SplitValue, split
from upcard_protocol.cards import ACE, total_of
from upcard_protocol.moves import (
    SPLIT,
    STAND,
    SURRENDER,
    Move,
    Position,
    early_surrender_upcards,
    legal_moves,
)
from upcard_protocol.rules import Rules


@dataclass(frozen=True)
class HandValue:
    moves: dict[Move, float]  # each that is legal
    dealer: dict[str, float]  # the odds of 17 to 21, `blackjack` and `bust`, if she stands
    # Surrendering before the peek, if that is offered, on the scale of `moves`.
    early_surrender: float | None = None

    @property
    def best(self) -> Move:
        return best_of(self.moves, self.early_surrender)


def best_of(moves: dict[Move, float], early_surrender: float | None) -> Move:
    if early_surrender is not None:
        moves = moves | {SURRENDER: early_surrender}
    return max(moves, key=moves.__getitem__)


def value_hand(
    rules: Rules,
    shoe: Shoe,
    cards: tuple[int, ...],
    upcard: int,
    strategy: str,
    splits: int = 0,
    hole: int = 0,
) -> HandValue:
    """`splits` is how many the round has had. The hand's first card is then the one split."""
    if len(cards) < 2 or sum(cards) > 21:
        raise Unanswerable("hand", "it needs two cards or more, and must not be bust")
    matchup = _matchup(rules, shoe, cards, upcard, hole)
    scale = matchup.goes_on(cards)
    moves, legal = _unsplit_moves(matchup, cards, splits)
    if SPLIT in legal:
        parts = split(matchup, cards[0], strategy, made=splits)
        parts.require_precision(scale)
        moves[SPLIT] = parts.ev / scale

    standing = [odds / scale for odds in matchup.standing_odds(hands.number_of(cards))]
    dealer = {str(total): odds for total, odds in enumerate(standing, 17)}
    dealer["blackjack"] = matchup.natural_odds(cards) if rules.enhc else 0.0
    dealer["bust"] = max(1 - sum(dealer.values()), 0.0)
    return HandValue(moves, dealer, _early_surrender(matchup, cards, moves))


def value_split(rules: Rules, shoe: Shoe, pair: int, upcard: int, strategy: str) -> SplitValue:
    matchup = _matchup(rules, shoe, (pair, pair), upcard)
    scale = matchup.goes_on((pair, pair))
    parts = split(matchup, pair, strategy)
    parts.require_precision(scale)
    ev, (alternatives, _) = parts.ev / scale, _unsplit_moves(matchup, (pair, pair), 0)
    evx, ev_pair, evn = (
        [value / scale for value in each] for each in (parts.evx, parts.ev_pair, parts.evn(matchup))
    )
    xh, ph, expected_hands = parts.weights
    early = _early_surrender(matchup, (pair, pair), alternatives)
    best = best_of(alternatives | {SPLIT: ev}, early)
    return SplitValue(
        ev, expected_hands, list(xh), list(ph), evx, ev_pair, evn, alternatives, best, early
    )


def _early_surrender(
    matchup: Matchup, cards: tuple[int, ...], moves: dict[Move, float]
) -> float | None:
    """What playing on would have to be worth after the peek, to match losing half before it."""
    offered = total_of([matchup.upcard]) in early_surrender_upcards(matchup.rules)
    if not offered or SURRENDER not in moves:
        return None
    return (moves[SURRENDER] + matchup.natural_odds(cards)) / matchup.goes_on(cards)


def _matchup(
    rules: Rules, shoe: Shoe, cards: tuple[int, ...], upcard: int, hole: int = 0
) -> Matchup:
    shoe.without([*cards, upcard])
    shoe.require_enough()
    return Matchup(rules, shoe, upcard, hole)


def _unsplit_moves(
    matchup: Matchup, cards: tuple[int, ...], splits: int
) -> tuple[dict[Move, float], tuple[Move, ...]]:
    """The value of each legal move but splitting, and all the legal moves."""
    rules, total, hand = matchup.rules, total_of(cards), hands.number_of(cards)
    scale, aces = matchup.goes_on(cards), splits > 0 and cards[0] == ACE
    solved = matchup.solve(hand, hands.free_play(rules, splits > 0, aces))
    values = dict(zip(hands.MOVES, (solved.of(hand)[0] / scale).tolist(), strict=False))
    if total == -21 and len(cards) == 2 and not splits:
        unmatched = 1 - matchup.natural_odds(cards) if rules.enhc else 1
        values[STAND] = float(rules.blackjack_pays) * unmatched
    values[SURRENDER] = -0.5

    pair = len(cards) == 2 and cards[0] == cards[1]
    position = Position(total, total_of([matchup.upcard]), len(cards) == 2, pair, splits, aces)
    legal = (STAND,) if abs(total) == 21 else legal_moves(rules, position)
    return {move: value for move, value in values.items() if move in legal}, legal
