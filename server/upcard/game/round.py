"""One round, for one to seven seats, from the first card to the last payout.

- The order is: the deal, early surrender, insurance, the peek, each seat's hands, the dealer's.
- `play` yields each seat whose turn it is. It is only ever resumed with a legal answer on that
  seat, so a refused command changes nothing.
- A stake leaves the bankroll when it is placed, and each hand is settled exactly once.
- Until the hole card is shown, the peek is all that looks at it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from upcard.game.seat import Hand, Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.turn import EARLY_SURRENDER, INSURANCE
from upcard_protocol import messages as m
from upcard_protocol.cards import ACE, AFTER, DECK, Card
from upcard_protocol.commands import Reply
from upcard_protocol.money import Money
from upcard_protocol.moves import DOUBLE, HIT, SPLIT, STAND, early_surrender_upcards

Play = Iterator[Seat]
NATURAL = -21  # the total of an ace and a ten
ACE_UP, TEN_UP = -11, 10
_ALONE = AFTER[0]  # the total of one card, by its value

# Messages are frozen, so each that recurs is spelt once.
_PLAYER_CARD = {card: m.PlayerCard(card, None) for card in DECK}
_UPCARD = {card: m.DealerUpcard(card) for card in DECK}
_HOLE_CARD = {card: m.HoleCard(card) for card in DECK}
_DEALER_CARD = {card: m.DealerCard(card) for card in DECK}
_FACE_DOWN, _NO_BLACKJACKS = m.DealerCard(None), m.NoBlackjacks()
_spelt: Callable[..., m.Message] = cache(lambda kind, *fields: kind(*fields))


class Round:
    """A table keeps one, and calls `play` for each deal."""

    def __init__(self, settings: TableSettings, announce: Listener) -> None:
        self._settings = settings
        self._seats: Sequence[Seat] = ()  # those with a bet
        self._announce = announce
        self._plays = settings.plays
        self._takes_hole_card = not settings.enhc
        self._surrender_upcards = early_surrender_upcards(settings)
        self._dealer_hits = frozenset(settings.dealer_hits)
        self._draws_after_bust = settings.dealer_draws_even_if_player_busted
        self.dealer: list[Card] = []  # those face up
        self._naturals = False  # among the players
        self.upcard = 0  # as a total
        self.hole: Card | None = None  # until he turns to his own hand
        self.exposes = False  # he shows it as soon as it is dealt

    @property
    def shown(self) -> Card | None:
        return self.hole if self.exposes else None

    def cards_on_table(self) -> list[Card]:
        players = [card for seat in self._seats for hand in seat.hands for card in hand.cards]
        return players + self.dealer + ([self.hole] if self.hole else [])

    def play(self, seats: Sequence[Seat], draw: Callable[[], Card]) -> Play:
        self._seats, self._draw, self.dealer = seats, draw, []
        self._deal()
        threat = self.upcard == TEN_UP or self.upcard == ACE_UP
        if threat and self.hole:
            if self.upcard in self._surrender_upcards:
                yield from self._offer_surrender()
            if self.upcard == ACE_UP:
                yield from self._offer_insurance()
            if AFTER[self.upcard][self.hole.value] == NATURAL:
                self._finish(contested=False)
                return
            for seat in self._seats:
                if not seat.natural and seat.hand.outcome is None:
                    seat.tell(_NO_BLACKJACKS)
        # With no hole card to peek at, a natural must wait to see if the dealer matches it.
        if self._naturals and (self.hole or not threat):
            for seat in self._seats:
                if seat.natural:
                    self._pay_natural(seat, self.upcard)

        contested = False
        for seat in self._seats:
            if seat.natural or seat.hand.outcome:
                continue
            for hand in seat.hands:  # which grows with each split
                if hand is not seat.hand:
                    seat.hand = hand
                    seat.tell(_spelt(m.NextHand))
                    self._hit(seat, hand)
                while -21 < hand.total < 21 and (turn := self._plays[self._position(seat, hand)]):
                    seat.turn = turn
                    yield seat
                    if seat.answer is HIT:
                        self._hit(seat, hand)
                    elif seat.answer is STAND or not self._commit(seat, hand):
                        break
                if hand.outcome is None or (self._draws_after_bust and hand.total > 21):
                    contested = True
        self._finish(contested)

    def _deal(self) -> None:
        draw, announce = self._draw, self._announce
        for seat in self._seats:
            card = draw()
            seat.hand = Hand(seat.bet, [card], _ALONE[card.value])
            seat.hands = [seat.hand]
            seat.tell(_PLAYER_CARD[card])
        card = draw()
        self.dealer.append(card)
        self.upcard = _ALONE[card.value]
        announce(_UPCARD[card])
        self._naturals = False
        for seat in self._seats:
            hand, card = seat.hand, draw()
            hand.cards.append(card)
            hand.total = AFTER[hand.total][card.value]
            seat.tell(_PLAYER_CARD[card])
            if hand.total == NATURAL:
                seat.natural = self._naturals = True
        if self._takes_hole_card:
            self.hole = draw()
            announce(_FACE_DOWN)
            if self.exposes:
                announce(_spelt(m.DealerExposes))
                announce(_HOLE_CARD[self.hole])

    def _offer_surrender(self) -> Play:
        for seat in self._seats:
            if not seat.natural:
                seat.turn = EARLY_SURRENDER
                yield seat
                if seat.answer is Reply.YES:
                    self._surrender(seat)

    def _offer_insurance(self) -> Play:
        always, never = self._settings.always_insure, self._settings.no_insurance
        for seat in self._seats:
            premium = seat.bet // 2
            if seat.hand.outcome or seat.bankroll - premium < seat.floor:
                continue
            if not always and not never:
                seat.turn = INSURANCE
                yield seat
            if always or (not never and seat.answer is Reply.YES):
                seat.insurance = premium
                seat.bankroll -= premium

    def _position(self, seat: Seat, hand: Hand) -> tuple[int | bool, ...]:
        """A `Position`'s fields, as a plain tuple is several times quicker to make."""
        cards = hand.cards
        if len(cards) > 2:  # She can only hit or stand, whatever else is true.
            return hand.total, self.upcard, False, False, 0, False, True
        first, splits = cards[0].value, len(seat.hands) - 1
        pair, funded = first == cards[1].value, seat.bankroll - seat.bet >= seat.floor
        return hand.total, self.upcard, True, pair, splits, splits > 0 and first == ACE, funded

    def _hit(self, seat: Seat, hand: Hand) -> None:
        card = self._draw()
        hand.cards.append(card)
        hand.total = total = AFTER[hand.total][card.value]
        seat.tell(_spelt(m.PlayerCard, card, hand.id) if hand.id else _PLAYER_CARD[card])
        if total > 21:
            self._settle(seat, hand, m.Loses, self.upcard, 0)

    def _commit(self, seat: Seat, hand: Hand) -> bool:
        """Doubles, splits or surrenders, and says whether the hand goes on."""
        if seat.answer is DOUBLE:
            seat.bankroll -= seat.bet
            hand.stake += seat.bet
            self._hit(seat, hand)
        elif seat.answer is SPLIT:
            self._split(seat, hand)
        else:
            self._surrender(seat)
        return seat.answer is SPLIT

    def _split(self, seat: Seat, hand: Hand) -> None:
        card, new_id = hand.cards.pop(), len(seat.hands) + 1
        hand.total = _ALONE[card.value]
        hand.id = hand.id or 1
        seat.bankroll -= seat.bet
        seat.hands.append(Hand(seat.bet, [card], hand.total, new_id))
        seat.tell(_spelt(m.SplitOk))
        seat.tell(_spelt(m.NewSplitHand, new_id, card))
        self._hit(seat, hand)

    def _surrender(self, seat: Seat) -> None:
        seat.hand.outcome = m.Loses
        seat.bankroll += seat.bet // 2
        seat.tell(_spelt(m.Surrenders))

    def _finish(self, contested: bool) -> None:
        """The dealer's hand, which he draws to only if it is contested, and the payouts."""
        dealer = self.upcard
        if (hole := self.hole) is not None:
            dealer = AFTER[dealer][hole.value]
            if not self.exposes:
                self._announce(_HOLE_CARD[hole])
            self.dealer.append(hole)
            self.hole = None
        elif contested or any(seat.hand.outcome is None for seat in self._seats):
            dealer = self._dealer_draws(dealer)
        if natural := dealer == NATURAL:
            self._announce(_spelt(m.DealerBlackjack))
        while contested and dealer in self._dealer_hits:
            dealer = self._dealer_draws(dealer)

        for seat in self._seats:
            if natural:
                self._settle_against_natural(seat)
            else:
                self._settle_against(seat, dealer)
            seat.tell_result(m.RoundResult(seat.record_round(), seat.bankroll))

    def _dealer_draws(self, total: int) -> int:
        card = self._draw()
        self.dealer.append(card)
        self._announce(_DEALER_CARD[card])
        return AFTER[total][card.value]

    def _settle_against_natural(self, seat: Seat) -> None:
        seat.tally.blackjacks_dealer += 1
        if seat.insurance:
            seat.bankroll += 3 * seat.insurance
            seat.tell(_spelt(m.InsuranceWins))
        if seat.natural:
            seat.tell(_spelt(m.PlayerBlackjackAlso))
            self._settle(seat, seat.hand, m.Pushes, NATURAL, seat.bet)
        for hand in seat.hands:
            if hand.outcome is None:
                self._settle(seat, hand, m.Loses, NATURAL, 0)

    def _settle_against(self, seat: Seat, dealer: int) -> None:
        if dealer > 21:
            seat.tally.busts_dealer += 1
            seat.tell(_spelt(m.DealerBusts, seat.hand.total, dealer))
        for hand in seat.hands:
            if hand.outcome:
                continue
            if seat.natural:
                self._pay_natural(seat, dealer)
            elif dealer > 21 or (lead := abs(hand.total) - abs(dealer)) > 0:
                self._settle(seat, hand, m.Wins, dealer, 2 * hand.stake)
            elif lead:
                self._settle(seat, hand, m.Loses, dealer, 0)
            else:
                self._settle(seat, hand, m.Pushes, dealer, hand.stake)

    def _pay_natural(self, seat: Seat, dealer: int) -> None:
        seat.tell(_spelt(m.PlayerBlackjack))
        paid = seat.bet + self._settings.natural_wins(seat.bet)
        self._settle(seat, seat.hand, m.Wins, dealer, paid)

    def _settle(
        self, seat: Seat, hand: Hand, outcome: type[m.Showdown], dealer: int, paid: Money
    ) -> None:
        hand.outcome = outcome
        seat.bankroll += paid
        seat.tell(_spelt(outcome, hand.total, dealer))
