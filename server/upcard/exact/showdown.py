"""The dealer's endings as the analyser groups them, and what each hand is paid against each.

Endings that are always paid alike share a column of odds. A natural has none, as its odds are
plain to see. Nor has his worst bust and its like, whose odds are what the others leave.
"""

from collections.abc import Sequence

import numpy as np

from upcard.exact.kernels.dealer import NO_COLUMN, Drawing
from upcard.exact.kernels.player import BY_MOVE, Nets, Records
from upcard.exact.limits import require_within_limits
from upcard.exact.shoe import Floats
from upcard.rule_tables import RuleTables
from upcard_protocol.caches import cached
from upcard_protocol.rules.cards import TEN
from upcard_protocol.rules.states import DealerState, HandState, Outcome
from upcard_protocol.steps import give_way

NATURAL_NAME = "blackjack"
BUST_NAME = "bust"
TRICK_NAME = "trick"
AGAINST_NATURAL = 1  # A column of `Showdown.paid`.


def _name(dealer: DealerState) -> str:
    if dealer.trick:
        return TRICK_NAME
    return NATURAL_NAME if dealer.natural else BUST_NAME if dealer.bust else str(dealer.points)


class Showdown:
    def __init__(self, tables: RuleTables) -> None:
        give_way()
        self.tables = tables
        card = tables.card
        by_state = np.array([float(each.net) for each in tables.payouts])[tables.payout_numbers]
        require_within_limits(tables, by_state)
        nets = dict(zip(card.endings, by_state.T, strict=True))
        groups: dict[tuple[str, bytes], list[DealerState]] = {}
        for dealer in sorted(card.endings, key=lambda each: (each.bust, each.trick, each.points)):
            if not dealer.natural:
                groups.setdefault((_name(dealer), nets[dealer].tobytes()), []).append(dealer)
        *columns, rest = groups.values()

        self._endings = [group[0] for group in columns]
        column_of = {dealer: at for at, group in enumerate(columns) for dealer in group}
        self.drawing = Drawing(
            with_card=tuple(map(tuple, tables.dealer.with_card.tolist())),
            draws=tuple(tables.dealer.draws.tolist()),
            column=tuple(column_of.get(dealer, NO_COLUMN) for dealer in tables.dealer.states),
            columns=len(columns),
        )
        usual = nets[rest[0]]
        changes = (nets[group[0]] - usual for group in columns)
        # By state: what a hand that stands is usually paid, what it is paid against a natural,
        # and then what each column of odds adds to the first.
        self.paid: Floats = np.column_stack([usual, nets[card.dealer_natural], *changes])

    def nets_of(self, paid: Floats) -> Nets:
        """A table like `self.paid`, as the kernels take it."""
        peeks = self.tables.card.takes_hole_card
        return Nets(
            usual=self._by_move(paid[:, 0]),
            natural=self._by_move(np.zeros(len(paid)) if peeks else paid[:, AGAINST_NATURAL]),
            changes=np.ascontiguousarray(paid[:, 2:]),
        )

    def named_odds(self, by_column: Sequence[float], natural: float) -> dict[str, float]:
        odds: dict[str, float] = {}
        for name, each in zip(map(_name, self._endings), by_column, strict=True):
            if name != BUST_NAME:
                odds[name] = odds.get(name, 0) + each
        odds[NATURAL_NAME] = natural
        odds[BUST_NAME] = max(1 - sum(odds.values()), 0.0)
        return odds

    def pushing_busts(self, hand: HandState) -> list[int]:
        """The columns in which he has bust, and yet this hand does not win."""
        outcome = self.tables.card.outcome
        return [
            at
            for at, dealer in enumerate(self._endings)
            if dealer.bust and outcome(hand, dealer) is Outcome.PUSHES
        ]

    def _by_move(self, nets: Floats) -> Records:
        """A ten busts any hand that can bust, and every bust is paid alike."""
        hands = self.tables.hands
        by_move = np.empty(len(nets), dtype=BY_MOVE)
        by_move["stand"] = nets
        by_move["hit"] = nets[hands.with_card[:, TEN]]
        by_move["double"] = by_move["hit"][hands.doubled]
        by_move["surrender"] = nets[hands.surrendered]
        return by_move


showdown_under = cached(Showdown)
