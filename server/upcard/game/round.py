"""One round, for one to seven seats, from the first card to the last payout.

This is only the order of events. What is legal and what is paid come from the `RuleCard`.

- The order is: the deal, the offers before the peek, the peek, what is told of the hole card, the
  other offers, each seat's hands, and the dealer's. With no peek, his draw settles insurance.
- `play` yields each seat whose turn it is. It is only ever resumed with a legal answer on that
  seat, so a refused command changes nothing.
- A stake leaves the bankroll when it is placed. Each hand is settled exactly once, as soon as
  nothing that the dealer may hold could change its payout.
- Until the hole card is shown, only the peek and what is told of it look at it. The same holds
  for his first card where that is face down too, and `upcard` is then `NO_UPCARD`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from upcard.game import insurance, lines
from upcard.game.known_hands import known_hands
from upcard.game.observer import Observer
from upcard.game.offers import OFFER_STEPS, Offers, OfferStep
from upcard.game.seat import Hand, Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.side_bets import SideBets
from upcard_protocol import messages as m
from upcard_protocol.caches import cached
from upcard_protocol.money import share_of
from upcard_protocol.rules.cards import NO_UPCARD, VALUES, Card
from upcard_protocol.rules.hole_card import NOT_TOLD, Size, Told
from upcard_protocol.rules.moves import HIT, SPLIT, STAND, ZAP, Move
from upcard_protocol.rules.needs import Feature, require_handled
from upcard_protocol.rules.rule_card import RuleCard, rule_card
from upcard_protocol.rules.states import DealerState, HandState, Outcome, Wait

Play = Iterator[Seat]

_FEATURES = (Feature.TWO_HANDS, Feature.NO_HOLE_CARD, Feature.HOLE_CARD_TOLD, Feature.NO_UPCARD)
_NOTHING, _NATURAL, _WHOLE_HAND = Wait


class Round:
    """A table keeps one, and calls `play` for each deal."""

    def __init__(self, settings: TableSettings, announce: Listener) -> None:
        self._settings = settings
        self._announce = announce
        self.card = card = rule_card(settings.rules)
        self.known = known_hands(card)
        self._no_cards = self.known.player[HandState()]
        self._dealer_no_cards = self.known.dealer[DealerState()]
        self._takes_hole_card = card.takes_hole_card
        self._switching = card.hands_dealt > 1
        self._tells = settings.rules.hole_card != "hidden"
        self._has_upcard = card.has_upcard
        self._upcards_of_naturals = {NO_UPCARD, *filter(card.completes_natural, VALUES)}
        self._offers = Offers(settings, card, self._change, self._settle)
        self._before_peek, self._after_peek = _offer_steps(card)
        self._draws_after_bust = settings.session.dealer_draws_even_if_player_busted
        self._seats: Sequence[Seat] = ()  # The seats with a bet.
        self.observer: Observer | None = None
        self.side_bets = SideBets(settings) if settings.side_betting.side_bets else None
        self.dealer: list[Card] = []  # His cards that are face up.
        self._dealer_hand = self._dealer_no_cards
        self._zapped: Sequence[Card] = ()  # No reshuffle takes these back before the round ends.
        self.upcard = NO_UPCARD
        self.first_down: Card | None = None  # His first card, while it is face down.
        self.hole: Card | None = None  # Kept until he turns to his own hand.
        self.exposes = False  # By accident, he shows the hole card as soon as it is dealt.
        self.told: Told = NOT_TOLD  # What the players know of it.

    @property
    def shown(self) -> Card | None:
        return self.hole if self.told and not isinstance(self.told, Size) else None

    def cards_on_table(self) -> list[Card]:
        players = [card for seat in self._seats for hand in seat.hands for card in hand.cards]
        return [*players, *self._zapped, *self.dealer, *filter(None, (self.first_down, self.hole))]

    def face_down(self) -> list[Card]:
        """Those of his cards that no player has seen, in the order dealt."""
        return [] if self.shown else list(filter(None, (self.first_down, self.hole)))

    def play(self, seats: Sequence[Seat], draw: Callable[[], Card]) -> Play:
        self._seats = seats
        self._draw = draw
        if self.side_bets:
            self.side_bets.before_deal(seats)
            self._deal()
            self.side_bets.after_deal(seats, self.dealer)
        else:
            self._deal()
        for make_offer in self._before_peek[self.upcard]:
            for seat in seats:
                yield from make_offer(self._offers, seat)
        # A hand that waits for no more than this can be settled while others still play.
        decided = _NATURAL
        if self.upcard in self._upcards_of_naturals:
            if not self.hole:
                decided = _NOTHING
            elif self._peek(self.hole):
                self._finish(_NOTHING)
                return
        if self._tells and self.hole and not self.told:
            self._tell_of(self.hole)
        for seat in seats:
            for make_offer in self._after_peek[self.upcard]:
                yield from make_offer(self._offers, seat)
            for hand in seat.hands:
                if hand.known.natural and hand.known.waits_for <= decided and not hand.outcome:
                    self._settle(seat, hand)

        needed = _NOTHING
        for seat in seats:
            for hand in seat.hands:  # The list grows with each split.
                if hand.outcome:
                    continue
                if hand is not seat.hand:
                    self._turn_to(seat, hand)
                while turn := hand.known.turns[
                    self.upcard, seat.splits, seat.bankroll - hand.whole_stake >= seat.floor
                ]:
                    seat.turn = turn
                    yield seat
                    if seat.answer is HIT:
                        self._hit(seat, hand)
                    elif seat.answer is STAND:
                        break
                    else:
                        self._make_move(seat, hand)
                wait = hand.known.waits_for
                if wait <= decided:
                    self._settle(seat, hand)
                elif wait > needed:
                    needed = wait
                if self._draws_after_bust and hand.known.bust:
                    needed = _WHOLE_HAND
        self._finish(needed)

    # ---- Before play

    def _deal(self) -> None:
        self.dealer = []
        self._zapped = ()
        if self.observer:
            self.observer.on_deal(self._seats)
        self.told = NOT_TOLD
        for seat in self._seats:
            seat.splits = 0
            seat.hand = hand = Hand(seat.bet, [], self._no_cards)
            seat.hands = [hand]
            if self._switching:
                hand.id = 1
                seat.hands.append(Hand(seat.bet, [], self._no_cards, id=2))
                self._hit_both(seat)
            else:
                self._hit(seat, hand)
        card = self._draw()
        self._dealer_hand = self._dealer_no_cards
        if self._has_upcard:
            self.upcard = card.value
            if self.observer:
                self.observer.on_upcard(card.value)
            self._show_dealers(card, lines.UPCARD[card])
        else:
            self.first_down = card
            self._announce(lines.FACE_DOWN)
        for seat in self._seats:
            if self._switching:
                self._hit_both(seat)
            else:
                self._hit(seat, seat.hand)
        if self._takes_hole_card:
            self.hole = self._draw()
            self._announce(lines.FACE_DOWN)
            if self.exposes:
                if self.observer:
                    self.observer.on_exposed_hole_card(self.hole.value)
                self._show(self.hole)

    def _hit_both(self, seat: Seat) -> None:
        """The usual deal does without this loop, which would slow it."""
        for hand in seat.hands:
            self._hit(seat, hand)

    def _tell_of(self, hole: Card) -> None:
        told = self.card.told_of(self.upcard, hole.value)
        if self.observer:
            self.observer.on_told(told)
        if isinstance(told, Size):
            self.told = told
            self._announce(m.HoleSize(told))
        else:
            self._show(hole)

    def _show(self, hole: Card) -> None:
        self.told = hole.value
        self._announce(m.DealerExposes())
        self._announce(lines.HOLE_CARD[hole])
        self._announce(self._dealer_hand.with_card(hole.value).line)

    def _peek(self, hole: Card) -> bool:
        """Whether he has a natural."""
        first = self.first_down.value if self.first_down else self.upcard
        natural = hole.value in self.card.ruled_out_by_peek(first)
        if self.observer and not self.exposes:
            self.observer.on_peek(natural)
        if not natural:
            for seat in self._seats:
                for hand in seat.hands:
                    if not hand.known.natural and not hand.outcome:
                        seat.tell(lines.NO_BLACKJACKS)
                        break
                insurance.lose(seat)
        return natural

    # ---- The players' moves

    def _turn_to(self, seat: Seat, hand: Hand) -> None:
        seat.hand = hand
        seat.tell(m.HandInPlay(hand.id or 1) if self._switching else lines.NEXT_HAND)
        if hand.state.from_split:
            self._hit(seat, hand)
        else:
            seat.splits = 0

    def _hit(self, seat: Seat, hand: Hand) -> None:
        # Here and for the dealer's cards, a function in an attribute is quicker called from a name.
        draw = self._draw
        tell = seat.tell
        card = draw()
        if self.observer:
            self.observer.on_player_card(seat, hand, card.value)
        hand.cards.append(card)
        hand.known = known = hand.known.next[card.place] or hand.known.with_card(card)
        tell(lines.split_card(card, hand.id) if hand.id else lines.PLAYER_CARD[card])
        tell(lines.player_hand(hand.id or 1, known.total, hand.stake))

    def _make_move(self, seat: Seat, hand: Hand) -> None:
        if seat.answer is SPLIT:
            self._split(seat, hand)
            return
        if seat.answer is ZAP:
            self._discard(seat, hand)
        rule = self.card.moves[cast("Move", seat.answer)]
        before = hand.state
        self._change(seat, hand, rule.makes(before))
        if hand.state.free_stake > before.free_stake:
            self._tell_free_stake(seat, hand)
        if rule.draws:
            self._hit(seat, hand)
            if len(hand.cards) < 2:
                self._hit(seat, hand)
        elif rule.stakes:
            seat.tell(lines.player_hand(hand.id or 1, hand.total, hand.stake))

    def _discard(self, seat: Seat, hand: Hand) -> None:
        self._zapped = [*self._zapped, *hand.cards]
        hand.cards = []
        seat.tell(m.Zapped(hand.id or 1))

    def _split(self, seat: Seat, hand: Hand) -> None:
        kept, new_state = self.card.split(hand.state)
        self._change(seat, hand, kept)
        hand.id = hand.id or 1
        card = hand.cards.pop()
        number = len(seat.hands) + 1
        new = Hand(0, [card], self._no_cards, number)
        self._change(seat, new, new_state)
        # It is played before any dealt hand that is still to come.
        later = seat.hands[seat.hands.index(hand) + 1 :]
        dealt_to_come = sum(not each.state.from_split for each in later)
        seat.hands.insert(len(seat.hands) - dealt_to_come, new)
        seat.splits += 1
        seat.tell(lines.SPLIT_OK)
        seat.tell(m.NewSplitHand(number, card))
        if new_state.free_stake:
            self._tell_free_stake(seat, new)
        seat.tell(lines.player_hand(number, new_state.total, new.stake))
        self._hit(seat, hand)

    def _change(self, seat: Seat, hand: Hand, state: HandState) -> None:
        """Puts the hand in that state, and takes what more it has at stake from her bankroll."""
        stake = seat.bet * state.stake
        seat.bankroll -= stake - hand.stake
        hand.stake = stake
        hand.whole_stake = seat.bet * state.whole_stake
        hand.known = self.known.player[state]

    def _tell_free_stake(self, seat: Seat, hand: Hand) -> None:
        seat.tell(m.PlayerFreeStake(hand.id or 1, hand.whole_stake - hand.stake))

    # ---- The dealer's hand, and the payouts

    def _finish(self, needed: Wait) -> None:
        """He shows as much of his hand as is needed, and settles what is still open."""
        if self.side_bets:
            needed = max(needed, self.side_bets.before_dealers_turn())
        if hole := self.hole:
            if first := self.first_down:
                self.first_down = None
                self._turn_over(first)
            self.hole = None
            if self.told == hole.value:  # It is face up already.
                self.dealer.append(hole)
                self._dealer_hand = self._dealer_hand.with_card(hole.value)
            else:
                self._turn_over(hole)
        elif needed or any(seat.insurance for seat in self._seats):
            self._draw_dealers()
            if not self._dealer_hand.natural:
                for seat in self._seats:
                    insurance.lose(seat)
        if needed is _WHOLE_HAND:
            while self._dealer_hand.draws:
                self._draw_dealers()

        dealer = self._dealer_hand
        if dealer.natural:
            self._announce(lines.DEALER_BLACKJACK)
        if self.side_bets:
            self.side_bets.pay_waiting(self.dealer)
        for seat in self._seats:
            if dealer.natural:
                seat.tally.blackjacks_dealer += 1
                insurance.pay(seat, self.card)
            elif dealer.bust:
                seat.tally.busts_dealer += 1
                seat.tell(lines.dealer_busts(seat.hand.known.total, dealer.total))
            for hand in seat.hands:
                if hand.outcome is None:
                    self._settle(seat, hand)
            seat.tell_result(m.RoundResult(seat.record_round(), seat.bankroll))

    def _turn_over(self, card: Card) -> None:
        if self.observer:
            self.observer.on_hole_card(self._dealer_hand, card.value)
        self._show_dealers(card, lines.HOLE_CARD[card])

    def _draw_dealers(self) -> None:
        card = self._draw()
        if self.observer:
            self.observer.on_dealer_card(self._dealer_hand, card.value)
        self._show_dealers(card, lines.DEALER_CARD[card])

    def _show_dealers(self, card: Card, line: m.Message) -> None:
        self.dealer.append(card)
        before = self._dealer_hand
        self._dealer_hand = after = before.next[card.value] or before.with_card(card.value)
        announce = self._announce
        announce(line)
        announce(after.line)

    def _settle(self, seat: Seat, hand: Hand) -> None:
        dealer = self._dealer_hand
        known = hand.known
        hand.outcome, bets, line = known.against[dealer]
        # Most payouts are whole bets, for which the call is too slow.
        net = seat.bet * bets if type(bets) is int else share_of(seat.bet, bets)
        seat.bankroll += hand.stake + net
        tell = seat.tell
        if known.natural:
            tell(lines.BLACKJACK_ALSO if dealer.natural else lines.BLACKJACK)
        if known.bonus and hand.outcome is Outcome.WINS:
            tell(m.PlayerBonus(hand.id or 1, known.bonus.name))
        tell(line)
        tell(lines.player_payout(hand.id or 1, net))


_StepsByUpcard = dict[int, list[OfferStep]]


@cached
def _offer_steps(card: RuleCard) -> tuple[_StepsByUpcard, _StepsByUpcard]:
    """Those before the peek, and those after it."""
    require_handled(card, {*card.moves, *OFFER_STEPS, *_FEATURES}, "the dealer")
    before: _StepsByUpcard = {upcard: [] for upcard in card.upcards}
    after: _StepsByUpcard = {upcard: [] for upcard in card.upcards}
    for upcard in card.upcards:
        for offer in card.offers_against(upcard):
            (before if offer.before_peek else after)[upcard].append(OFFER_STEPS[offer])
    return before, after
