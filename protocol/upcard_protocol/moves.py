"""The player's moves, and the one place that says which are legal."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.rules import Rules


class Move(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()


HIT = Move.HIT
STAND = Move.STAND
DOUBLE = Move.DOUBLE
SPLIT = Move.SPLIT
SURRENDER = Move.SURRENDER


class Position(NamedTuple):
    """All that the rules ask about a hand. Totals are negative when soft."""

    total: int
    upcard: int
    two_cards: bool = True
    pair: bool = False
    splits: int = 0  # made so far in this round
    split_aces: bool = False
    funded: bool = True  # she can afford another stake


def legal_moves(rules: Rules, position: Position) -> tuple[Move, ...]:
    return tuple(move for move in Move if objection(rules, position, move) is None)


def objection(rules: Rules, position: Position, move: Move) -> Refusal | None:
    """Why the move is not allowed here, if it is not."""
    check, notice = _CHECKS[move]
    found = check(rules, position)
    if not found and move in (DOUBLE, SPLIT) and not position.funded:
        found = Code.CANNOT_AFFORD, f"the bankroll does not cover the stake to {move}"
    return Refusal(*found, notice) if found else None


def early_surrender_upcards(rules: Rules) -> tuple[int, ...]:
    """The upcards, as totals, against which `surrender?` comes before the peek."""
    return () if rules.enhc else {"es": (10, -11), "es10": (10,)}.get(rules.surrender, ())


_Found = tuple[Code, str] | None
_DOUBLE_TOTALS = {"do9": (9, 10, 11), "do10": (10, 11)}


def _against_hitting(rules: Rules, position: Position) -> _Found:
    if position.split_aces and not rules.hsa:
        return Code.SPLIT_ACES, "split aces get one card each; split again or stand"
    return None


def _against_doubling(rules: Rules, position: Position) -> _Found:
    if not position.two_cards:
        return Code.DOUBLE_NOT_ALLOWED, "only the first two cards can be doubled"
    if position.splits and not rules.das:
        return Code.DOUBLE_NOT_ALLOWED, "this table does not allow a double after a split"
    if (totals := _DOUBLE_TOTALS.get(rules.doubling)) and position.total not in totals:
        return Code.DOUBLE_NOT_ALLOWED, f"this table doubles only hard {totals[0]} to 11"
    return _against_hitting(rules, position)


def _against_splitting(rules: Rules, position: Position) -> _Found:
    if not position.pair:
        return Code.NOT_A_PAIR, "only two cards of equal value can be split"
    if position.splits >= rules.max_splits:
        return Code.SPLIT_LIMIT, f"this table's limit of splits in a round is {rules.max_splits}"
    if position.split_aces and not rules.rsa:
        return Code.SPLIT_ACES, "this table does not allow aces to be split again"
    return None


def _against_surrendering(rules: Rules, position: Position) -> _Found:
    if rules.surrender == "ns":
        return Code.SURRENDER_NOT_ALLOWED, "this table does not allow surrender"
    if position.splits or not position.two_cards:
        return Code.SURRENDER_NOT_ALLOWED, "surrender must be the first move of the round"
    if rules.surrender == "es10" and position.upcard == -11:
        return Code.SURRENDER_NOT_ALLOWED, "this table does not allow surrender against an ace"
    return None


_CHECKS: dict[Move, tuple[Callable[[Rules, Position], _Found], str]] = {
    HIT: (_against_hitting, "command_invalid"),
    STAND: (lambda rules, position: None, "command_invalid"),
    DOUBLE: (_against_doubling, "player_double_invalid"),
    SPLIT: (_against_splitting, "player_split_invalid"),
    SURRENDER: (_against_surrendering, "command_invalid"),
}
