"""The game, stated once, as a casino's rule card would state it.

The dealer asks a `RuleCard` as he goes. The simulator and the analyser read tables that are made
by asking it everything. So a rule that is written here holds in all of them.

Cards are values, with 1 for an ace. Stakes and payouts are counted in first bets.
"""

from enum import IntEnum, StrEnum, auto
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from upcard_protocol.cards import ACE, DECK, TEN, VALUES, Card, add
from upcard_protocol.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Move
from upcard_protocol.refusals import Code
from upcard_protocol.rules import Rules

Bets = int | Fraction
HALF = Fraction(1, 2)
MOST_DOUBLES = 3  # A hand may be doubled so often under `redouble`.
_TOTALS_TO_DOUBLE = {"do9": (9, 10, 11), "do10": (10, 11)}


class HandState(NamedTuple):
    """What the rules remember of a player's hand. Hands that they treat alike are equal."""

    total: int = 0  # It is negative when soft.
    cards: int = 0  # They are counted only as far as `RuleCard.cards_counted`.
    same_value: int = 0  # This is the value of a lone card or of a pair, and otherwise 0.
    natural: bool = False
    from_split: bool = False
    split_aces: bool = False
    stake: int = 1  # This is her own money.
    free_stake: int = 0  # The house has put this up. It can win, and costs her nothing to lose.
    doubles: int = 0
    extra_hand: bool = False  # A split made it, and a rule tells it from the first bet's hand.
    surrendered: bool = False

    @property
    def points(self) -> int:
        return abs(self.total)

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def whole_stake(self) -> int:
        return self.stake + self.free_stake

    @property
    def is_free(self) -> bool:
        """None of her own money is on it."""
        return not self.stake

    @property
    def pair(self) -> int | None:
        """The value of each card, if the hand is two cards of one value."""
        return self.same_value if self.cards == 2 and self.same_value else None


class DealerState(NamedTuple):
    """What the rules remember of the dealer's hand."""

    total: int = 0
    one_card: bool = False
    natural: bool = False

    @property
    def points(self) -> int:
        return abs(self.total)

    @property
    def bust(self) -> bool:
        return self.total > 21


class Position(NamedTuple):
    """A hand whose turn it is, with what else decides its legal moves."""

    hand: HandState
    upcard: int = TEN
    splits: int = 0  # The seat has made this many in the round.
    funded: bool = True  # The player can afford the hand's whole stake again.


class Objection(NamedTuple):
    code: Code
    cause: str


class Outcome(StrEnum):
    WINS = auto()
    PUSHES = auto()
    LOSES = auto()
    SURRENDERS = auto()


class Payout(NamedTuple):
    outcome: Outcome
    net: Bets  # It is negative for a loss. The stake comes back with it.


class Wait(IntEnum):
    """How much of the dealer's hand must be known before a player's hand can be paid."""

    NOTHING = 0
    NATURAL = 1
    WHOLE_HAND = 2


class RuleCard:
    insurance_stake = HALF
    insurance_pays = 2

    def __init__(self, rules: Rules, cards_charted: int = 0) -> None:
        """A chart may tell hands apart by as many as `cards_charted` cards."""
        self.rules = rules
        self._cards_charted = cards_charted
        self._hands_by_payouts: dict[tuple[Payout, ...], HandState] = {}

    # ---- The cards

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK

    @cached_property
    def cards_counted(self) -> int:
        """Nothing tells a hand of this many cards from a longer one."""
        return max(3, self.rules.charlie, self._cards_charted)

    def with_card(self, hand: HandState, value: int) -> HandState:
        total = add(hand.total, value)
        matches = hand.cards == 0 or (hand.cards == 1 and value == hand.same_value)
        return hand._replace(
            total=total,
            cards=min(hand.cards + 1, self.cards_counted),
            same_value=value if matches else 0,
            natural=total == -21 and hand.cards == 1 and not hand.from_split,
        )

    # ---- The hole card

    @property
    def takes_hole_card(self) -> bool:
        return not self.rules.enhc

    def ruled_out_by_peek(self, upcard: int) -> tuple[int, ...]:
        """He peeks for a natural. If play goes on, the hole card has none of these values."""
        return self.completes_natural(upcard) if self.takes_hole_card else ()

    def offers_insurance(self, upcard: int) -> bool:
        return self.takes_hole_card and upcard == ACE

    def offers_early_surrender(self, upcard: int) -> bool:
        """She may surrender before he peeks."""
        upcards = {"es": (TEN, ACE), "es10": (TEN,)}.get(self.rules.surrender, ())
        return self.takes_hole_card and upcard in upcards

    # ---- Which moves are legal

    def stands_by_itself(self, hand: HandState) -> bool:
        return hand.points >= 21 or hand.surrendered or self.is_charlie(hand)

    def against_hitting(self, position: Position) -> Objection | None:
        hand = position.hand
        if hand.doubles:
            return Objection(Code.HIT_NOT_ALLOWED, "a doubled hand may not hit")
        if hand.split_aces and not self.rules.hsa:
            return Objection(Code.SPLIT_ACES, "split aces get one card each; split again or stand")
        return None

    def against_doubling(self, position: Position) -> Objection | None:
        hand = position.hand
        code = Code.DOUBLE_NOT_ALLOWED
        if hand.doubles and not self.rules.redouble:
            return Objection(code, "this table does not allow a second double")
        if hand.doubles == MOST_DOUBLES:
            return Objection(code, f"a hand may be doubled only {MOST_DOUBLES} times")
        if hand.doubles:
            return None
        if hand.cards > 2 and self.rules.doubling != "dany":
            return Objection(code, "only the first two cards can be doubled")
        if hand.from_split and not self.rules.das:
            return Objection(code, "this table does not allow a double after a split")
        totals = _TOTALS_TO_DOUBLE.get(self.rules.doubling)
        if totals and hand.total not in totals:
            return Objection(code, f"this table doubles only hard {totals[0]} to 11")
        return self.against_hitting(position)

    def against_splitting(self, position: Position) -> Objection | None:
        hand = position.hand
        most = self.rules.max_splits
        if not hand.pair or hand.doubles:
            return Objection(Code.NOT_A_PAIR, "only two cards of equal value can be split")
        if position.splits >= most:
            return Objection(Code.SPLIT_LIMIT, f"this table's limit of splits in a round is {most}")
        if hand.split_aces and not self.rules.rsa:
            return Objection(Code.SPLIT_ACES, "this table does not allow aces to be split again")
        return None

    def against_surrendering(self, position: Position) -> Objection | None:
        hand = position.hand
        code = Code.SURRENDER_NOT_ALLOWED
        if hand.doubles and self.rules.rescue:
            return None
        if self.rules.surrender == "ns" and self.rules.rescue:
            return Objection(code, "this table allows surrender only after a double")
        if self.rules.surrender == "ns":
            return Objection(code, "this table does not allow surrender")
        if hand.from_split or hand.doubles or hand.cards > 2:
            return Objection(code, "surrender must be the first move of the round")
        if self.rules.surrender == "es10" and position.upcard == ACE:
            return Objection(code, "this table does not allow surrender against an ace")
        return None

    # ---- What each move stakes

    def costs_nothing(self, hand: HandState, move: Move) -> bool:
        """Whether this double or split is free."""
        if move is SPLIT:
            return hand.pair in self.rules.free_splits
        return hand.cards == 2 and hand.total in self.rules.free_doubles

    def doubled(self, hand: HandState) -> HandState:
        """The hand before its one card comes."""
        hand = hand._replace(doubles=hand.doubles + 1)
        if self.costs_nothing(hand, DOUBLE):
            return hand._replace(free_stake=hand.free_stake + hand.whole_stake)
        return hand._replace(stake=hand.stake + hand.whole_stake)

    def split(self, hand: HandState) -> tuple[HandState, HandState]:
        """The hand that stays in play and the new one, each with one card of the pair."""
        empty = HandState(from_split=True, split_aces=hand.pair == ACE)
        half = self.with_card(empty, hand.same_value)
        kept = half._replace(
            stake=hand.stake, free_stake=hand.free_stake, extra_hand=hand.extra_hand
        )
        new = half._replace(extra_hand=self.natural_takes_only_first_bet)
        if self.costs_nothing(hand, SPLIT):
            new = new._replace(stake=0, free_stake=1)
        return kept, new

    def surrendered(self, hand: HandState) -> HandState:
        return hand._replace(surrendered=True)

    # ---- The dealer's hand

    def dealer_with_card(self, dealer: DealerState, value: int) -> DealerState:
        total = add(dealer.total, value)
        natural = total == -21 and dealer.one_card
        return DealerState(total, one_card=dealer.total == 0, natural=natural)

    def dealer_draws(self, dealer: DealerState) -> bool:
        """He draws below 17, and to a soft 17 under `h17`."""
        return dealer.total in self.rules.dealer_hits

    # ---- Who wins, and what is paid

    def is_charlie(self, hand: HandState) -> bool:
        return 0 < self.rules.charlie <= hand.cards and not hand.bust

    @property
    def natural_takes_only_first_bet(self) -> bool:
        """With a hole card it does so anyway, as he peeks before she can stake more."""
        return self.rules.obo and not self.takes_hole_card

    def outcome(self, hand: HandState, dealer: DealerState) -> Outcome:
        if hand.surrendered:
            return Outcome.SURRENDERS
        if hand.bust:
            return Outcome.LOSES
        if hand.natural and self.rules.winbj:
            return Outcome.WINS
        if dealer.natural:
            return Outcome.PUSHES if hand.natural else Outcome.LOSES
        if hand.natural or self.is_charlie(hand):
            return Outcome.WINS
        if hand.points == 21 and self.rules.win21:
            return Outcome.WINS
        if dealer.total == 22 and self.rules.push22:
            return Outcome.PUSHES
        if dealer.bust or hand.points > dealer.points:
            return Outcome.WINS
        if hand.points == dealer.points and not self.rules.tieslose:
            return Outcome.PUSHES
        return Outcome.LOSES

    def payout(self, hand: HandState, dealer: DealerState) -> Payout:
        outcome = self.outcome(hand, dealer)
        net: Bets
        match outcome:
            case Outcome.WINS:
                net = hand.whole_stake * (self.rules.blackjack_pays if hand.natural else 1)
            case Outcome.PUSHES:
                net = 0
            case Outcome.SURRENDERS:
                net = -hand.stake * HALF
            case Outcome.LOSES:
                net = -hand.stake
        staked_more = hand.doubles or hand.from_split
        if dealer.natural and staked_more and self.natural_takes_only_first_bet:
            net = 0 if hand.extra_hand else -1
        return Payout(outcome, net)

    # ---- What follows from the rules above. A new rule changes nothing below this line.

    def objection(self, position: Position, move: Move) -> Objection | None:
        """Why the move is not allowed, if it is not."""
        if move is STAND:
            return None
        check = {
            HIT: self.against_hitting,
            DOUBLE: self.against_doubling,
            SPLIT: self.against_splitting,
            SURRENDER: self.against_surrendering,
        }[move]
        found = check(position)
        if found or position.funded or move not in (DOUBLE, SPLIT):
            return found
        if self.costs_nothing(position.hand, move):
            return None
        return Objection(Code.CANNOT_AFFORD, f"the bankroll does not cover the stake to {move}")

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        if self.stands_by_itself(position.hand):
            return (STAND,)
        return tuple(move for move in Move if self.objection(position, move) is None)

    def hand_of(self, *values: int) -> HandState:
        """A hand that was dealt these cards, and has only hit."""
        hand = HandState()
        for value in values:
            hand = self.with_card(hand, value)
        return hand

    def dealer_showing(self, upcard: int) -> DealerState:
        return self.dealer_with_card(DealerState(), upcard)

    def completes_natural(self, upcard: int) -> tuple[int, ...]:
        """The values that would give him a natural with this upcard."""
        dealer = self.dealer_showing(upcard)
        return tuple(value for value in VALUES if self.dealer_with_card(dealer, value).natural)

    def insurance_net(self, dealer_natural: bool) -> Fraction:
        return self.insurance_stake * (self.insurance_pays if dealer_natural else -1)

    @cached_property
    def dealer_states(self) -> list[DealerState]:
        """Every hand that he can hold, starting with no cards."""
        states = [DealerState()]
        for dealer in states:
            if self.dealer_draws(dealer):
                following = dict.fromkeys(self.dealer_with_card(dealer, value) for value in VALUES)
                states.extend([each for each in following if each not in states])
        return states

    @cached_property
    def endings(self) -> list[DealerState]:
        """Every hand that he stops on."""
        return [dealer for dealer in self.dealer_states if not self.dealer_draws(dealer)]

    @cached_property
    def dealer_natural(self) -> DealerState:
        return next(dealer for dealer in self.endings if dealer.natural)

    def payouts(self, hand: HandState) -> tuple[Payout, ...]:
        """One against each of his `endings`."""
        return tuple(self.payout(hand, dealer) for dealer in self.endings)

    def first_alike(self, hand: HandState) -> HandState:
        """One finished hand that stands for all that are always paid as this one is."""
        return self._hands_by_payouts.setdefault(self.payouts(hand), hand)

    def waits_for(self, hand: HandState) -> Wait:
        usual = {self.payout(hand, dealer) for dealer in self.endings if not dealer.natural}
        if len(usual) > 1:
            return Wait.WHOLE_HAND
        if self.payout(hand, self.dealer_natural) not in usual:
            return Wait.NATURAL
        return Wait.NOTHING


# The luck estimate asks these again and again, and they have few different answers.
_REMEMBERED = (
    *("with_card", "doubled", "split", "surrendered", "dealer_with_card", "dealer_draws"),
    *("first_alike", "legal_moves", "completes_natural", "ruled_out_by_peek", "dealer_showing"),
    *("waits_for", "offers_early_surrender", "offers_insurance"),
)


@lru_cache(maxsize=64)
def rule_card(rules: Rules, cards_charted: int = 0) -> RuleCard:
    """The card for these rules. It remembers its answers."""
    card = RuleCard(rules, cards_charted)
    for name in _REMEMBERED:
        setattr(card, name, cache(getattr(card, name)))
    return card
