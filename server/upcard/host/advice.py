"""The `ev` command.

A job holds only what the player has seen: her hand, the upcard, and how many of each value are
still unseen, the hole card and the burnt cards among them. It can then be worked out on any thread.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from upcard.game.seat import Seat
from upcard.game.table import Table
from upcard.game.turn import BET, EARLY_SURRENDER, INSURANCE, Turn
from upcard_protocol import messages as m
from upcard_protocol.cards import ACE, VALUES
from upcard_protocol.refusals import Code
from upcard_protocol.rules import Rules
from upcard_protocol.settings import SettingError

Job = Callable[[], m.Message]


class Seen(NamedTuple):
    rules: Rules
    shoe: tuple[int, ...]  # the unseen cards, with this hand and the upcard put back
    turn: Turn
    hand: tuple[int, ...]
    upcard: int
    splits: int
    stakes_left: int  # more bets that she can afford, as far as any rule could ask


def job_for(table: Table, seat: Seat) -> Job:
    assert seat.turn
    rules, counts = table.settings.rules, dict.fromkeys(VALUES, 0)
    for card, copies in table.unseen().items():
        counts[card.value] += copies
    if seat.turn is BET:
        return partial(_answer, Seen(rules, tuple(counts.values()), BET, (), 0, 0, 0))
    hand = tuple(card.value for card in seat.hand.cards)
    upcard = ACE if table.round.upcard < 0 else table.round.upcard
    for value in (*hand, upcard) if rules.decks else ():
        counts[value] += 1
    stakes_left = min((seat.bankroll - seat.floor) // seat.bet, rules.max_splits + 1)
    splits = len(seat.hands) - 1
    return partial(
        _answer, Seen(rules, tuple(counts.values()), seat.turn, hand, upcard, splits, stakes_left)
    )


# A table that shuffles every round asks the same few questions again and again.
@lru_cache(maxsize=1024)
def _answer(seen: Seen) -> m.Message:
    try:
        return m.Advice(_values(seen))
    except SettingError as error:
        return m.Error(Code.NO_EXACT_VALUE, str(error))


def _values(seen: Seen) -> dict[str, float]:
    from upcard.exact.hand import value_before_peek, value_hand
    from upcard.exact.round import insurance_value, value_round
    from upcard.exact.shoe import Shoe

    shoe = Shoe(seen.shoe, infinite=not seen.rules.decks)
    if seen.turn is BET:
        return {"round": value_round(seen.rules, shoe, "cdz").ev}
    # She cannot make more splits than she can pay for.
    most_splits = min(seen.rules.max_splits, seen.splits + seen.stakes_left)
    rules = seen.rules.model_copy(update={"max_splits": most_splits})
    if seen.turn not in (INSURANCE, EARLY_SURRENDER):
        moves = value_hand(rules, shoe, seen.hand, seen.upcard, "cdz", seen.splits).moves
        return {move: value for move, value in moves.items() if move in seen.turn.answers}

    playing_on, natural = value_before_peek(
        rules, shoe, seen.hand, seen.upcard, seen.stakes_left > 0
    )
    insurance = insurance_value(natural) if seen.upcard == ACE else 0
    if seen.turn is INSURANCE:
        return {"yes": playing_on + insurance, "no": playing_on}
    return {"yes": -0.5, "no": playing_on + max(insurance, 0)}
