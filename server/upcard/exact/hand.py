"""The value of each move with one hand, given that the dealer's peek found nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from upcard.exact import hands
from upcard.exact.deals import value_zap
from upcard.exact.graph import BITS, ROOT, Graph
from upcard.exact.kernels.player import Records
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Composition, Unanswerable
from upcard.exact.showings import Showing
from upcard.exact.split import Splitting, SplitValue
from upcard.rule_tables import rule_tables
from upcard_protocol.rules.moves import SPLIT, STAND, SURRENDER, ZAP, Move
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import HandState, Position, Wait


@dataclass(frozen=True)
class HandValue:
    moves: dict[Move, float]  # each that is legal
    dealer: dict[str, float]  # the odds of 17 to 21, `blackjack`, `bust` and any `trick`
    # Surrendering before the peek, if that is offered, on the scale of `moves`.
    early_surrender: float | None = None
    push_on_22: float | None = None  # The part of `bust` that pushes this hand, if any does.

    @property
    def best(self) -> Move:
        return best_of(self.moves, self.early_surrender)


def best_of(moves: dict[Move, float], early_surrender: float | None) -> Move:
    if early_surrender is not None:
        moves = moves | {SURRENDER: early_surrender}
    return max(moves, key=moves.__getitem__)


def value_hand(
    rules: Rules,
    shoe: Composition,
    cards: tuple[int, ...],
    position: Position,
    strategy: str,
) -> HandValue:
    """`cards` are the values of the position's hand."""
    if len(cards) < 2:
        raise Unanswerable("hand", "give two cards or more, such as T,6")
    if hands.number_of(cards) == hands.BUST:
        raise Unanswerable("hand", f"these cards are bust, with {sum(cards)}, so nothing is played")
    matchup = _matchup(rules, shoe, cards, position)
    blind = matchup.suits.blind.get((tuple(sorted(cards)), position.hand), position.hand)
    unsplit = _solve_unsplit(matchup, cards, position._replace(hand=blind), strategy)
    moves = _unsplit_moves(matchup, cards, position, unsplit.values, strategy)
    if SPLIT in matchup.card.legal_moves(position):
        scale = matchup.goes_on(cards)
        parts = Splitting(matchup, blind, strategy, position.splits, unsplit.from_one_card).solve()
        parts.require_precision(scale)
        moves[SPLIT] = parts.ev / scale
    return HandValue(
        moves,
        matchup.dealer_odds(cards),
        _early_surrender(matchup, cards, position),
        matchup.odds_of_pushing_bust(cards, position.hand),
    )


def value_split(rules: Rules, shoe: Composition, position: Position, strategy: str) -> SplitValue:
    cards = (position.hand.same_value,) * 2
    matchup = _matchup(rules, shoe, cards, position)
    scale = matchup.goes_on(cards)
    unsplit = _solve_unsplit(matchup, cards, position, strategy)
    parts = Splitting(matchup, position.hand, strategy, unsplit=unsplit.from_one_card).solve()
    parts.require_precision(scale)
    ev = parts.ev / scale
    alternatives = _unsplit_moves(matchup, cards, position, unsplit.values, strategy)
    early_surrender = _early_surrender(matchup, cards, position)
    return SplitValue(
        ev=ev,
        expected_hands=parts.weights.expected_hands,
        xh=list(parts.weights.xh),
        ph=list(parts.weights.ph),
        evx=[value / scale for value in parts.evx],
        ev_pair=[value / scale for value in parts.ev_pair],
        evn=[value / scale for value in parts.evn(matchup)],
        alternatives=alternatives,
        best=best_of(alternatives | {SPLIT: ev}, early_surrender),
        early_surrender=early_surrender,
    )


def _matchup(
    rules: Rules, shoe: Composition, cards: tuple[int, ...], position: Position
) -> Matchup:
    showing = Showing(position.upcard, position.hole)
    shoe.without([*cards, *showing.cards])
    shoe.require_enough()
    return Matchup(rule_tables(rules), shoe, showing)


class _Unsplit(NamedTuple):
    values: Records  # The hand's own, by move.
    from_one_card: Solved | None = None


def _solve_unsplit(
    matchup: Matchup, cards: tuple[int, ...], position: Position, strategy: str
) -> _Unsplit:
    """`cdz` needs best play from one card of a pair, and that holds the dealt pair's values too."""
    hand = position.hand
    may_split = SPLIT in matchup.card.legal_moves(position)
    if may_split and strategy == "cdz" and hand == matchup.card.hand_of(*cards):
        whole = matchup.whole_graph
        one_card = whole.hit(ROOT, hand.same_value)
        pair = whole.hit(one_card, hand.same_value)
        solved = _solve_with_odds(matchup, whole, one_card, pair)
        return _Unsplit(solved.of(pair), solved)
    graph = matchup.graph_of(cards, hand)
    return _Unsplit(_solve_with_odds(matchup, graph, ROOT, ROOT).of(ROOT))


def _solve_with_odds(matchup: Matchup, graph: Graph, root: int, node: int) -> Solved:
    """The dealer's odds behind `node` are wanted even if it may not stand."""
    legal = matchup.legal(graph)
    valued = legal.copy()
    valued[node] |= BITS[STAND]
    return matchup.solve(graph, legal, valued, root)


def _unsplit_moves(
    matchup: Matchup, cards: tuple[int, ...], position: Position, found: Records, strategy: str
) -> dict[Move, float]:
    """The value of each legal move but splitting."""
    card = matchup.card
    legal = card.legal_moves(position)
    scale = matchup.goes_on(cards)
    values = {move: float(found[move]) / scale for move in BITS if move in legal}
    for move, gain in matchup.gains_by_suit(cards, position.hand).items():
        values[move] += gain / scale
    # These need no odds of the dealer's draws, and so come out with no rounding.
    if STAND in legal and card.waits_for(position.hand) is not Wait.WHOLE_HAND:
        values[STAND] = _paid_at_once(matchup, cards, position.hand)
    if SURRENDER in legal:
        values[SURRENDER] = _paid_at_once(matchup, cards, card.surrendered(position.hand))
    if ZAP in legal:
        values[ZAP] = value_zap(matchup, cards, strategy) / scale
    return values


def _paid_at_once(matchup: Matchup, cards: tuple[int, ...], hand: HandState) -> float:
    """For a hand whose payout only a natural could change."""
    card = matchup.card
    usual = card.payout(hand, card.dealer_showing(matchup.upcard)).net
    change = card.payout(hand, card.dealer_natural).net - usual
    natural_odds = 0.0 if matchup.peeks else matchup.natural_odds(cards)
    return float(usual + natural_odds * change)


def _early_surrender(matchup: Matchup, cards: tuple[int, ...], position: Position) -> float | None:
    """What playing on would have to be worth after the peek, to match surrendering before it."""
    card = matchup.card
    if len(cards) > 2 or not card.offers_early_surrender(matchup.upcard):
        return None
    is_as_dealt = not (position.hand.from_split or position.hand.zapped)
    if not is_as_dealt or SURRENDER not in card.legal_moves(position):
        return None
    surrendering = _paid_at_once(matchup, cards, card.surrendered(position.hand))
    at_peek = matchup.natural_odds(cards) * card.payout(position.hand, card.dealer_natural).net
    return (surrendering - at_peek) / matchup.goes_on(cards)
