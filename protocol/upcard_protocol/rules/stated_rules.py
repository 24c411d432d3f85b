"""The game, stated once, as a casino's rule card would state it.

The dealer asks a `RuleCard` as he goes. The simulator and the analyser read tables that are made
by asking it everything. So a rule that is written here holds in all of them.

Cards are values, with 1 for an ace. Stakes and payouts are counted in first bets.
"""

from fractions import Fraction
from functools import cached_property
from itertools import combinations

from upcard_protocol.rules.bonuses import Bonus
from upcard_protocol.rules.cards import ACE, DECK, RANKS, TEN, VALUES, Card, add
from upcard_protocol.rules.doubling import doubling_of
from upcard_protocol.rules.hole_card import NOT_TOLD, SIZE_OF, Size, Told
from upcard_protocol.rules.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, ZAP, Move
from upcard_protocol.rules.offers import EARLY_SURRENDER, INSURANCE, SWITCH, Offer
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import (
    MOST_DOUBLES,
    TRICK_CARDS,
    Bets,
    DealerState,
    Face,
    HandState,
    MoveRule,
    Objection,
    Outcome,
    Payout,
    Position,
)
from upcard_protocol.settings.ranges import write_ranges
from upcard_protocol.wire.refusals import Code

HALF = Fraction(1, 2)


class StatedRules:
    insurance_stake = HALF

    def __init__(self, rules: Rules, cards_charted: int = 0) -> None:
        """A chart may tell hands apart by as many as `cards_charted` cards."""
        self.rules = rules
        self._cards_charted = cards_charted

    # ---- What she is asked

    @cached_property
    def moves(self) -> dict[Move, MoveRule]:
        """A move that only some games have is listed only for them."""
        moves = {
            HIT: MoveRule(self.against_hitting, draws=True),
            STAND: MoveRule(self.against_standing),
            DOUBLE: MoveRule(self.against_doubling, self.doubled, draws=True, stakes=True),
            SPLIT: MoveRule(self.against_splitting, stakes=True),  # `split` makes its two hands.
            SURRENDER: MoveRule(self.against_surrendering, self.surrendered),
        }
        if self.rules.zap_totals:
            moves[ZAP] = MoveRule(self.against_zapping, self.zapped, draws=True)
        return moves

    def offers_against(self, upcard: int) -> list[Offer]:
        """In the order that he makes them."""
        offers = {
            EARLY_SURRENDER: self.offers_early_surrender(upcard),
            INSURANCE: self.offers_insurance(upcard),
            SWITCH: self.rules.switching,
        }
        return [offer for offer, is_made in offers.items() if is_made]

    # ---- The cards

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        missing = [RANKS[pips - 1] for pips in self.rules.missing_pips]
        return tuple(card for card in DECK if card.rank not in missing)

    @property
    def hands_dealt(self) -> int:
        """Each has a bet of its own, and its own limit of splits."""
        return 2 if self.rules.switching else 1

    def cards_counted(self, doubled: bool = False) -> int:
        """Nothing tells a hand of this many cards from a longer one."""
        for_bonuses = () if doubled else (bonus.line.fewest_cards for bonus in self.rules.bonuses)
        for_trick = TRICK_CARDS if self.rules.trick_pays else 0
        for_charlie = 0 if doubled and self.rules.undoubledcharlie else self.rules.charlie
        for_rules = for_charlie, for_trick, 0 if doubled else self.rules.double_cards + 1
        return max(3, self._cards_charted, *for_rules, *for_bonuses)

    @cached_property
    def suited_values(self) -> list[int]:
        """Only a card of one of these values comes to `with_card` with its suit."""
        return sorted({value for bonus in self.rules.bonuses for value in bonus.line.suited_values})

    def with_card(self, hand: HandState, value: int, suit: str = "") -> HandState:
        """A card with no suit matches no other card's."""
        total = add(hand.total, value)
        matches = hand.cards == 0 or (hand.cards == 1 and value == hand.same_value)
        may_be_natural = hand.cards == 1 and (self.rules.splitbj or not hand.from_split)
        after = hand._replace(
            total=total,
            cards=min(hand.cards + 1, self.cards_counted(bool(hand.doubles))),
            same_value=value if matches else 0,
            natural=total == -21 and may_be_natural and not hand.zapped,
            zapped=hand.zapped and hand.cards < 2,
        )
        if self._bonus_draws or self.suited_values:
            return self._note_for_bonuses(hand, after, value, suit)
        return after

    def _note_for_bonuses(
        self, before: HandState, after: HandState, value: int, suit: str
    ) -> HandState:
        held = tuple(sorted((*before.bonus_cards, value)))
        if len(held) <= before.cards or held not in self._bonus_draws:
            held = ()
        suits = before.suits + suit
        # A pair keeps its suits even if they differ, for the hands that a split would make.
        matters = ((held or after.natural) and len(set(suits)) == 1) or after.same_value
        if not matters or len(suits) <= before.cards or value not in self.suited_values:
            suits = ""
        return after._replace(bonus_cards=held, suits=suits)

    @cached_property
    def _bonus_draws(self) -> set[tuple[int, ...]]:
        """Each bonus's set of values, and every part of one."""
        sets = (bonus.line.values for bonus in self.rules.bonuses)
        return {
            part for each in sets for n in range(len(each)) for part in combinations(each, n + 1)
        }

    def switched(self, first: Face, second: Face) -> HandState:
        """A hand that she has made by swapping second cards."""
        hand = self.with_card(self.with_card(HandState(), *first), *second)
        return hand._replace(natural=False, suits="") if hand.natural else hand

    # ---- The upcard and the hole card

    @property
    def has_upcard(self) -> bool:
        """If not, he peeks at both of his cards in every round."""
        return not self.rules.facedown

    @property
    def takes_hole_card(self) -> bool:
        return not self.rules.enhc

    def ruled_out_by_peek(self, upcard: int) -> tuple[int, ...]:
        """He peeks for a natural. If play goes on, the hole card has none of these values."""
        return self.completes_natural(upcard) if self.takes_hole_card else ()

    def told_of(self, upcard: int, hole: int) -> Told:
        """What he says of the hole card, once the peek has found no natural."""
        if self.rules.hole_card == "hidden":
            return NOT_TOLD
        both_large = SIZE_OF[upcard] is SIZE_OF[hole] is Size.LARGE
        return hole if self.rules.hole_card == "shown" or both_large else SIZE_OF[hole]

    @property
    def insurance_pays(self) -> Fraction | None:
        """For each unit staked on it. It is None where he never offers it."""
        is_offered = self.has_upcard and self.rules.hole_card != "shown"
        return self.rules.insurance_pays if is_offered else None

    def offers_insurance(self, upcard: int) -> bool:
        """Before she plays. His second card settles it, so he takes that whatever she holds."""
        return upcard == ACE and self.insurance_pays is not None

    def offers_early_surrender(self, upcard: int) -> bool:
        """She may surrender before he peeks."""
        upcards = {"es": (TEN, ACE), "es10": (TEN,)}.get(self.rules.surrender, ())
        return self.takes_hole_card and upcard in upcards

    # ---- Which moves are legal

    def stands_by_itself(self, hand: HandState) -> bool:
        if hand.surrendered or self.is_charlie(hand) or self.is_trick(hand):
            return True
        plays_on = hand.total == -21 and hand.cards > 2 and self.rules.hitsoft21
        return hand.points >= 21 and not plays_on

    def against_standing(self, position: Position) -> Objection | None:
        lowest = self.rules.min_stand
        if position.hand.points < lowest and not self.against_hitting(position):
            return Objection(Code.STAND_NOT_ALLOWED, f"this table stands only on {lowest} or more")
        return None

    def against_hitting(self, position: Position) -> Objection | None:
        hand = position.hand
        if hand.doubles and not self.rules.hitdoubled:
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
        doubling = doubling_of(self.rules.doubling)
        if hand.cards > (most := self.rules.double_cards) > 0:
            return Objection(code, f"only a hand of up to {most} cards can be doubled")
        if hand.cards > 2 and not most and not doubling.any_cards:
            return Objection(code, "only the first two cards can be doubled")
        if hand.from_split and not self.rules.das:
            return Objection(code, "this table does not allow a double after a split")
        if doubling.totals and hand.total not in doubling.totals:
            return Objection(code, f"this table doubles only {doubling.totals_in_words}")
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
        if self.rules.surrender == "lsany":
            if hand.doubles:
                return Objection(code, "this table does not allow surrender after a double")
            if hand.split_aces and not self.rules.hsa:
                return Objection(code, "split aces get one card each, and may not surrender")
            return None
        if hand.from_split or hand.doubles or hand.cards > 2:
            return Objection(code, "surrender must be the first move of the round")
        if self.rules.surrender == "es10" and position.upcard == ACE:
            return Objection(code, "this table does not allow surrender against an ace")
        return None

    def against_zapping(self, position: Position) -> Objection | None:
        hand = position.hand
        code = Code.ZAP_NOT_ALLOWED
        if hand.zapped:
            return Objection(code, "a hand may be zapped only once")
        if hand.from_split or hand.doubles or hand.cards > 2:
            return Objection(code, "only the first two cards can be zapped")
        if hand.total not in self.rules.zap_totals:
            totals = write_ranges(self.rules.zap_totals)
            return Objection(code, f"this table zaps only hard {totals}")
        return None

    # ---- What each move stakes

    def costs_nothing(self, hand: HandState, move: Move) -> bool:
        """Whether a move that stakes is free."""
        if move is SPLIT:
            return hand.pair in self.rules.free_splits
        return move is DOUBLE and hand.cards == 2 and hand.total in self.rules.free_doubles

    def doubled(self, hand: HandState) -> HandState:
        """The hand before its one card comes."""
        hand = hand._replace(doubles=hand.doubles + 1, bonus_cards=(), suits="")
        if self.costs_nothing(hand, DOUBLE):
            return hand._replace(free_stake=hand.free_stake + hand.whole_stake)
        return hand._replace(stake=hand.stake + hand.whole_stake)

    def split(self, hand: HandState) -> tuple[HandState, HandState]:
        """The hand that stays in play and the new one, each with one card of the pair."""
        empty = HandState(from_split=True, split_aces=hand.pair == ACE)
        kept = self.with_card(empty, hand.same_value, hand.suits[:1])
        kept = kept._replace(
            stake=hand.stake, free_stake=hand.free_stake, extra_hand=hand.extra_hand
        )
        new = self.with_card(empty, hand.same_value, hand.suits[1:])
        new = new._replace(extra_hand=self.natural_takes_only_first_bet)
        if self.costs_nothing(hand, SPLIT):
            new = new._replace(stake=0, free_stake=1)
        return kept, new

    def surrendered(self, hand: HandState) -> HandState:
        return hand._replace(surrendered=True)

    def zapped(self, hand: HandState) -> HandState:
        """The hand before its two new cards come."""
        return HandState(zapped=True)

    # ---- The dealer's hand

    def dealer_with_card(self, dealer: DealerState, value: int) -> DealerState:
        total = add(dealer.total, value)
        natural = total == -21 and dealer.one_card
        after = DealerState(total, one_card=dealer.total == 0, natural=natural)
        if not self.rules.dealertrick or after.bust:
            return after
        counted = after._replace(cards=dealer.cards + 1)
        return counted if counted.trick or self.dealer_draws(after) else after

    def dealer_draws(self, dealer: DealerState) -> bool:
        """He draws below 17, and to a soft 17 under `h17`."""
        return dealer.total in self.rules.dealer_hits and not dealer.trick

    def dealer_showing(self, upcard: int) -> DealerState:
        return self.dealer_with_card(DealerState(), upcard) if upcard else DealerState()

    def completes_natural(self, upcard: int) -> tuple[int, ...]:
        """The values that would give him a natural with this upcard."""
        dealer = self.dealer_showing(upcard)
        return tuple(value for value in VALUES if self.dealer_with_card(dealer, value).natural)

    # ---- Who wins, and what is paid

    def is_charlie(self, hand: HandState) -> bool:
        if hand.doubles and self.rules.undoubledcharlie:
            return False
        return 0 < self.rules.charlie <= hand.cards and not hand.bust

    def is_trick(self, hand: HandState) -> bool:
        return hand.cards >= TRICK_CARDS and not hand.bust and bool(self.rules.trick_pays)

    @property
    def natural_takes_only_first_bet(self) -> bool:
        """With a hole card it does so anyway, as he peeks before she can stake more."""
        return self.rules.obo and not self.takes_hole_card

    def beats_22(self, hand: HandState) -> bool:
        two_large_cards = hand.pair in (TEN, ACE) and not hand.from_split
        return self.rules.beat22 and (hand.points == 21 or two_large_cards)

    def bonus(self, hand: HandState) -> Bonus | None:
        """The best that the hand is paid if it wins."""
        if hand.points != 21 or hand.doubles:
            return None
        earned = [
            bonus
            for bonus in self.rules.bonuses
            if hand.natural == bonus.line.natural
            and hand.cards >= bonus.line.fewest_cards
            and bonus.pays >= self._usual_pays(hand)
            and bonus.line.values in ((), hand.bonus_cards)
            and (not bonus.line.suits or hand.suit in bonus.line.suits)
        ]
        # Of two that pay alike, the later is the rarer, and is the one to name.
        return max(reversed(earned), key=lambda bonus: bonus.pays, default=None)

    def win_pays(self, hand: HandState) -> Bets:
        """For each unit staked."""
        if bonus := self.bonus(hand):
            return bonus.pays
        return self.rules.blackjack_pays if hand.natural else self._usual_pays(hand)

    def _usual_pays(self, hand: HandState) -> Bets:
        return (self.is_trick(hand) and self.rules.trick_pays) or 1

    def outcome(self, hand: HandState, dealer: DealerState) -> Outcome:
        if hand.surrendered:
            return Outcome.SURRENDERS
        if hand.bust:
            return Outcome.LOSES
        if hand.natural and self.rules.winbj:
            return Outcome.WINS
        if dealer.natural:
            return Outcome.PUSHES if hand.natural and not self.rules.losebj else Outcome.LOSES
        if hand.natural or self.is_charlie(hand):
            return Outcome.WINS
        if hand.points == 21 and self.rules.win21:
            return Outcome.WINS
        if self.rules.winbonus and self.bonus(hand):
            return Outcome.WINS
        if dealer.trick:
            return Outcome.LOSES
        if self.is_trick(hand):
            return Outcome.WINS
        if dealer.total == 22 and self.rules.push22 and not self.beats_22(hand):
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
                net = hand.whole_stake * self.win_pays(hand)
            case Outcome.PUSHES:
                net = 0
            case Outcome.SURRENDERS:
                net = -hand.stake * HALF
            case Outcome.LOSES:
                net = -hand.stake
        staked_more = hand.doubles or hand.from_split
        if dealer.natural and staked_more and net < 0 and self.natural_takes_only_first_bet:
            net = 0 if hand.extra_hand else -1
        return Payout(outcome, net)
