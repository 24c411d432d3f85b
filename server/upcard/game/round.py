"""One round, for one to seven seats, from the first card to the last payout.

- The order is: the deal, early surrender, insurance, the peek, each seat's hands, the dealer's.
- `play` yields each seat that it has left a prompt on. It is only ever resumed with a legal answer
  on that seat, so a refused command changes nothing.
- A stake leaves the bankroll when it is placed, and each hand is settled exactly once.
- Until the hole card is shown, the peek is all that looks at it.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, lru_cache

from upcard.game.seat import Hand, Listener, Seat
from upcard.game.settings import TableSettings
from upcard.game.shoe import Shoe
from upcard_protocol import messages as m
from upcard_protocol.cards import ACE, AFTER, Card
from upcard_protocol.commands import Reply
from upcard_protocol.money import Money
from upcard_protocol.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    Position,
    early_surrender_upcards,
    legal_moves,
)
from upcard_protocol.rules import Rules

Play = Iterator[Seat]
NATURAL = -21  # the total of an ace and a ten
ACE_UP, TEN_UP = -11, 10

# Messages are frozen, so each that recurs is built, and spelt, once.
_player_card, _dealer_card = cache(m.PlayerCard), cache(m.DealerCard)
_upcard, _hole_card = cache(m.DealerUpcard), cache(m.HoleCard)
_showdown: Callable[..., m.Showdown] = cache(lambda outcome, *totals: outcome(*totals))
_FACE_DOWN, _NO_BLACKJACKS = m.DealerCard(None), m.NoBlackjacks()


Menu = Callable[[int, int, bool, bool, int, bool, bool], tuple[m.Options, m.AskPlay]]


@lru_cache(maxsize=64)
def _menu_for(rules: Rules) -> Menu:
    """Gives the options and the prompt for the fields of a `Position`."""

    @lru_cache(maxsize=2048)
    def menu(total: int, upcard: int, *rest: bool) -> tuple[m.Options, m.AskPlay]:
        return m.Options(legal_moves(rules, Position(total, upcard, *rest))), m.AskPlay(
            total, upcard
        )

    return menu


class Round:
    """A table keeps one, and calls `play` for each deal."""

    _draw: Callable[[], Card]

    def __init__(
        self, settings: TableSettings, shoe: Shoe, seats: Sequence[Seat], announce: Listener
    ) -> None:
        self._settings = settings
        self._shoe = shoe
        self._announce = announce
        self._menu = _menu_for(settings.rules)
        self._takes_hole_card = not settings.enhc
        self._dealer_hits = frozenset(settings.dealer_hits)
        self._surrenders_early = early_surrender_upcards(settings)
        self.seats = seats
        self.upcard = 0  # as a total
        self.hole: Card | None = None  # while it is face down

    def play(self) -> Play:
        self._draw = self._shoe.draw
        self._deal()
        threat = self.upcard in (TEN_UP, ACE_UP)
        if threat and self.hole:
            yield from self._offer_surrender_and_insurance()
            if AFTER[self.upcard][self.hole.value] == NATURAL:
                self._finish()
                return
            for seat in self.seats:
                if not seat.natural and seat.hand.outcome is None:
                    seat.tell(_NO_BLACKJACKS)
        for seat in self.seats:
            # With no hole card to peek at, a natural must wait to see if the dealer matches it.
            if seat.natural and (self.hole or not threat):
                self._pay_natural(seat, self.upcard)
        for seat in self.seats:
            if not seat.natural and seat.hand.outcome is None:
                yield from self._play_seat(seat)
        self._finish()

    def position(self, seat: Seat) -> tuple[int, int, bool, bool, int, bool, bool]:
        """The fields of a `Position`, for the hand being played."""
        cards, splits = seat.hand.cards, len(seat.hands) - 1
        two_cards = len(cards) == 2
        return (
            seat.hand.total,
            self.upcard,
            two_cards,
            two_cards and cards[0].value == cards[1].value,
            splits,
            splits > 0 and cards[0].value == ACE,
            seat.bankroll - seat.bet >= seat.floor,
        )

    def _deal(self) -> None:
        for seat in self.seats:
            card = self._draw()
            seat.hand = Hand(seat.bet, card)
            seat.hands.append(seat.hand)
            seat.tell(_player_card(card, None))
        card = self._draw()
        self.upcard = AFTER[0][card.value]
        self._announce(_upcard(card))
        for seat in self.seats:
            self._hit(seat)
            seat.natural = seat.hand.total == NATURAL
        if self._takes_hole_card:
            self.hole = self._draw()
            self._announce(_FACE_DOWN)

    def _offer_surrender_and_insurance(self) -> Play:
        settings = self._settings
        if self.upcard in self._surrenders_early:
            for seat in self.seats:
                if not seat.natural and (yield from self._ask(seat, m.AskSurrender())):
                    self._surrender(seat)
        if self.upcard == ACE_UP and (settings.always_insure or not settings.no_insurance):
            for seat in self.seats:
                if seat.hand.outcome or not seat.can_afford(seat.bet // 2):
                    continue
                if settings.always_insure or (yield from self._ask(seat, m.AskInsurance())):
                    seat.insurance = seat.bet // 2
                    seat.bankroll -= seat.insurance

    def _ask(self, seat: Seat, prompt: m.Prompt) -> Generator[Seat, None, bool]:
        seat.prompt = prompt
        yield seat
        return seat.answer is Reply.YES

    def _play_seat(self, seat: Seat) -> Play:
        for hand in seat.hands:  # which grows with each split
            if len(hand.cards) == 1:
                seat.hand = hand
                seat.tell(m.NextHand())
                self._hit(seat)
            while -21 < hand.total < 21:
                options, prompt = self._menu(*self.position(seat))
                if len(options.moves) == 1:  # split aces, with nothing left to choose
                    break
                seat.options, seat.prompt = options, prompt
                yield seat
                move = seat.answer
                if move is HIT:
                    self._hit(seat)
                elif move is STAND:
                    break
                elif move is DOUBLE:
                    self._double(seat)
                    break
                elif move is SPLIT:
                    self._split(seat)
                else:
                    self._surrender(seat)
                    break

    def _hit(self, seat: Seat) -> None:
        hand, card = seat.hand, self._draw()
        hand.cards.append(card)
        hand.total = AFTER[hand.total][card.value]
        seat.tell(_player_card(card, hand.id))
        if hand.total > 21:
            self._settle(seat, hand, m.Loses, self.upcard, 0)

    def _double(self, seat: Seat) -> None:
        seat.bankroll -= seat.bet
        seat.hand.stake += seat.bet
        self._hit(seat)

    def _split(self, seat: Seat) -> None:
        card, new_id = seat.hand.give_up_second(), len(seat.hands) + 1
        seat.bankroll -= seat.bet
        seat.hands[0].id = 1
        seat.hands.append(Hand(seat.bet, card, new_id))
        seat.tell(m.SplitOk())
        seat.tell(m.NewSplitHand(new_id, card))
        self._hit(seat)

    def _surrender(self, seat: Seat) -> None:
        seat.hand.outcome = m.Loses
        seat.bankroll += seat.bet // 2
        seat.tell(m.Surrenders())

    def _finish(self) -> None:
        dealer, natural = self._play_dealer()
        if natural:
            self._announce(m.DealerBlackjack())
        for seat in self.seats:
            if natural:
                self._settle_against_natural(seat)
            else:
                self._settle_against(seat, dealer)
            net = seat.record_round(natural, dealer > 21)
            seat.tell(m.RoundResult(net, seat.bankroll))

    def _play_dealer(self) -> tuple[int, bool]:
        """His final total, and whether it is a natural."""
        contested = waiting = False
        for seat in self.seats:
            for hand in seat.hands:
                if hand.outcome is None:
                    waiting = True
                    contested |= not seat.natural
                elif hand.total > 21:
                    contested |= self._settings.dealer_draws_even_if_player_busted
        total = self.upcard
        if self.hole:
            total = AFTER[total][self.hole.value]
            self._announce(_hole_card(self.hole))
            self.hole = None
        elif contested or waiting:
            total = self._dealer_draws(total)
        natural = total == NATURAL
        while contested and total in self._dealer_hits:
            total = self._dealer_draws(total)
        return total, natural

    def _dealer_draws(self, total: int) -> int:
        card = self._draw()
        self._announce(_dealer_card(card))
        return AFTER[total][card.value]

    def _settle_against_natural(self, seat: Seat) -> None:
        if seat.insurance:
            seat.bankroll += 3 * seat.insurance
            seat.tell(m.InsuranceWins())
        if seat.natural:
            seat.tell(m.PlayerBlackjackAlso())
            self._settle(seat, seat.hand, m.Pushes, NATURAL, seat.bet)
        for hand in seat.hands:
            if hand.outcome is None:
                self._settle(seat, hand, m.Loses, NATURAL, 0)

    def _settle_against(self, seat: Seat, dealer: int) -> None:
        if dealer > 21:
            seat.tell(_showdown(m.DealerBusts, seat.hands[-1].total, dealer))
        for hand in seat.hands:
            if hand.outcome:
                continue
            if seat.natural:
                self._pay_natural(seat, dealer)
            elif dealer > 21 or abs(hand.total) > abs(dealer):
                self._settle(seat, hand, m.Wins, dealer, 2 * hand.stake)
            elif abs(hand.total) == abs(dealer):
                self._settle(seat, hand, m.Pushes, dealer, hand.stake)
            else:
                self._settle(seat, hand, m.Loses, dealer, 0)

    def _pay_natural(self, seat: Seat, dealer: int) -> None:
        seat.tell(m.PlayerBlackjack())
        self._settle(
            seat, seat.hand, m.Wins, dealer, seat.bet + self._settings.natural_wins(seat.bet)
        )

    def _settle(
        self, seat: Seat, hand: Hand, outcome: type[m.Showdown], dealer: int, paid: Money
    ) -> None:
        hand.outcome = outcome
        seat.bankroll += paid
        seat.tell(_showdown(outcome, hand.total, dealer))
