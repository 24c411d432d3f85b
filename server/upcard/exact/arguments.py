"""The public functions' arguments, which may be values or the text that the command line takes."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

from upcard.exact.shoe import Composition, Unanswerable
from upcard.exact.split import STRATEGIES
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.card_text import read_hole, read_shoe, read_upcard
from upcard_protocol.rules.hole_card import Told, shown_value
from upcard_protocol.rules.house_rules import why_it_stands
from upcard_protocol.rules.moves import ZAP
from upcard_protocol.rules.rule_card import RuleCard, rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face, Position
from upcard_protocol.settings.values import quoted, read_choice

T = TypeVar("T")
Counts = Sequence[int] | str | None


def read(name: str, reader: Callable[[object], T], given: object) -> T:
    try:
        return reader(given)
    except ValueError as error:
        raise Unanswerable(name, str(error)) from None


def read_game(rules: Rules | str, shoe: Counts) -> tuple[Rules, Composition]:
    if isinstance(rules, str):
        rules = Rules.parse(rules)
    if not isinstance(rules, Rules):
        cause = f"{quoted(rules)} is neither a Rules nor a line of them, such as 's17 2decks'"
        raise Unanswerable("rules", cause)
    return rules, Composition.of(rules, read("shoe", read_shoe, shoe))


def read_strategy(strategy: object) -> str:
    return read("strategy", lambda name: read_choice(name, STRATEGIES), strategy)


def read_strategy_or_chart(strategy: object) -> str | Chart:
    return strategy if isinstance(strategy, Chart) else read_strategy(strategy)


def read_position(rules: Rules, faces: Sequence[Face], upcard: object, hole: object) -> Position:
    return position_of(
        rules, faces, read("upcard", read_upcard, upcard), read("hole", read_hole, hole)
    )


def position_of(rules: Rules, faces: Sequence[Face], upcard: int, hole: Told) -> Position:
    """That of a hand that was dealt, and has only hit."""
    card = rule_card(rules)
    require_possible(card, upcard, hole)
    hand = card.hand_of(*faces)
    if len(faces) > 2 and not hand.bust:
        # Her cards may be given in any order, so any of them may have been the last.
        before = [card.hand_of(*others) for others in combinations(faces, len(faces) - 1)]
        if all(map(card.stands_by_itself, before)):
            cause = f"no hand gets {len(faces)} cards here, as {why_it_stands(card, before[0])}"
            raise Unanswerable("hand", cause)
    return Position(hand, upcard, hole=hole)


def after_zap(
    rules: Rules,
    shoe: Composition,
    position: Position,
    faces: Sequence[Face],
    discards: Sequence[int],
) -> tuple[Composition, Position]:
    """The same hand, if a zap of these cards has dealt it. With none, nothing changes."""
    if not discards:
        return shoe, position
    card = rule_card(rules)
    if objection := card.objection(position._replace(hand=card.hand_of(*discards)), ZAP):
        raise Unanswerable("zapped", objection.cause)
    return shoe.without(discards), position._replace(hand=card.hand_of(*faces, zapped=True))


def require_possible(card: RuleCard, upcard: int, hole: Told) -> None:
    """She may know more of the hole card than the game tells, as when she has glimpsed it."""
    if card.has_upcard and not upcard:
        raise Unanswerable("upcard", "it is required; give the dealer's card: A, 2 to 9, or T")
    if not card.has_upcard and (upcard or hole):
        cause = "both of the dealer's cards are face down in this game, so leave it out"
        raise Unanswerable("upcard" if upcard else "hole", cause)
    if hole and not card.takes_hole_card:
        raise Unanswerable("hole", "under enhc the dealer takes no hole card")
    if hole in card.completes_natural(upcard):
        raise Unanswerable("hole", "with that card the dealer has a natural, so nothing is played")
    if card.rules.hole_card == "shown" and not shown_value(hole):
        raise Unanswerable("hole", "this game shows the hole card, so give its value, such as 7")
    if card.rules.hole_card == "size" and not hole:
        raise Unanswerable("hole", "this game tells the hole card's size: small, medium or large")
