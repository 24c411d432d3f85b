"""The `ev` command, and the chart for a stand-in.

A job holds only what the player has seen: her hand, the upcard, and how many of each value are
still unseen, the hole card and the burnt cards among them. It can then be worked out on any thread.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.game.turn import BET, EARLY_SURRENDER, INSURANCE, Turn
from upcard_protocol import messages as m
from upcard_protocol.cards import ACE, Card, total_of
from upcard_protocol.chart import Chart
from upcard_protocol.moves import DOUBLE, SPLIT, Move
from upcard_protocol.refusals import Code
from upcard_protocol.rules import Rules
from upcard_protocol.settings import SettingError

if TYPE_CHECKING:
    from upcard.exact.shoe import Shoe

Job = Callable[[], m.Message]


class Seen(NamedTuple):
    rules: Rules
    shoe: tuple[int, ...]  # the unseen cards, with this hand and the dealer's put back
    turn: Turn
    hand: tuple[int, ...] = ()
    upcard: int = 0
    splits: int = 0
    stakes_left: int = 0  # more bets that she can afford, as far as any rule could ask
    insuring: tuple[bool, ...] = ()  # what she will be able to do about insurance
    hole: int = 0  # if he has shown it
    exposure: float = 0  # the odds that he will


@lru_cache(maxsize=64)
def basic_chart(rules: Rules) -> Chart:
    from upcard.exact import basic_strategy

    return basic_strategy(rules).chart


def job_for(table: Table, seat: Seat, missed: Counter[Card]) -> Job:
    """`missed` were shown before she came to the table."""
    assert seat.turn
    settings, counts = table.settings, table.unseen_by_value()
    for card, copies in missed.items():
        counts[card.value] += copies
    if seat.turn is BET:
        return partial(
            _answer,
            Seen(settings.rules, tuple(counts[1:]), BET, exposure=settings.hole_card_exposure),
        )

    hand = tuple(card.value for card in seat.hand.cards)
    upcard = table.round.upcard
    hole = shown.value if (shown := table.round.shown) else 0
    for value in filter(None, (*hand, upcard, hole)) if settings.decks else ():
        counts[value] += 1
    funds = seat.bankroll - seat.floor
    insuring: tuple[bool, ...] = (False,) if settings.no_insurance else (False, True)
    if upcard != ACE or funds < seat.bet // 2:
        insuring = (False,)
    elif settings.always_insure:
        insuring = (True,)
    stakes_left = min(funds // seat.bet, settings.max_splits + 2)
    deal = hand, upcard, len(seat.hands) - 1, stakes_left, insuring, hole
    return partial(_answer, Seen(settings.rules, tuple(counts[1:]), seat.turn, *deal))


# A table that shuffles every round asks the same few questions again and again.
@lru_cache(maxsize=1024)
def _answer(seen: Seen) -> m.Message:
    try:
        return m.Advice(_values(seen))
    except SettingError as error:
        return m.Error(Code.NO_EXACT_VALUE, str(error))


def _values(seen: Seen) -> dict[str, float]:
    from upcard.exact.round import insurance_value, value_exposed_round, value_round
    from upcard.exact.shoe import Shoe

    shoe = Shoe(seen.shoe, infinite=not seen.rules.decks)
    if seen.turn is BET:
        ev = value_round(seen.rules, shoe, "cdz").ev
        gain = value_exposed_round(seen.rules, shoe) - ev if seen.exposure else 0
        return {"round": ev + seen.exposure * gain}
    if seen.turn not in (INSURANCE, EARLY_SURRENDER):
        return _moves(seen, shoe)

    natural = shoe.without([*seen.hand, seen.upcard]).natural_odds(seen.upcard)
    if seen.hole:
        natural = float(total_of([seen.upcard, seen.hole]) == -21)
    playing_on = 0.0 if total_of(seen.hand) == -21 else -natural
    if natural < 1:
        playing_on += (1 - natural) * max(_moves(seen, shoe).values())
    insurance = insurance_value(natural)
    if seen.turn is INSURANCE:
        return {"yes": playing_on + insurance, "no": playing_on}
    return {"yes": -0.5, "no": playing_on + max(insurance * does for does in seen.insuring)}


def _moves(seen: Seen, shoe: "Shoe") -> dict[str, float]:
    """Those that she can afford, given that the peek finds nothing."""
    from upcard.exact.hand import value_hand

    def under(**limits: object) -> dict[Move, float]:
        most_splits = min(seen.rules.max_splits, seen.splits + seen.stakes_left)
        rules = seen.rules.model_copy(update={"max_splits": most_splits, **limits})
        return value_hand(rules, shoe, seen.hand, seen.upcard, "cdz", seen.splits, seen.hole).moves

    moves = under()
    if not seen.stakes_left:
        moves.pop(DOUBLE, None)
    elif seen.stakes_left == 1 and SPLIT in moves:  # The split would take her last stake.
        moves[SPLIT] = under(das=False)[SPLIT]
    return {str(move): value for move, value in moves.items()}
