"""The value of each move with one unsplit hand."""

from upcard.exact import hands
from upcard.exact.matchup import Matchup, Solved
from upcard.exact.shoe import Unanswerable
from upcard_protocol.cards import total_of
from upcard_protocol.moves import SURRENDER, Move, Position, legal_moves


def require_play(matchup: Matchup, cards: tuple[int, ...]) -> float:
    """The odds that play goes on after the peek, which a hand's values are divided by."""
    if odds := matchup.goes_on(cards):
        return odds
    raise Unanswerable("shoe", "every card left gives the dealer a natural, so no hand is played")


def unsplit_values(matchup: Matchup, unsplit: Solved, cards: tuple[int, ...]) -> dict[Move, float]:
    """Each legal move but splitting, given that the dealer's peek found nothing."""
    scale = require_play(matchup, cards)
    row = unsplit.values[hands.number_of(cards)].tolist()
    values = {move: row[column] / scale for column, move in enumerate(hands.MOVES)}
    values[SURRENDER] = -0.5
    position = Position(total_of(cards), total_of([matchup.upcard]), two_cards=len(cards) == 2)
    legal = legal_moves(matchup.rules, position)
    return {move: value for move, value in values.items() if move in legal}
