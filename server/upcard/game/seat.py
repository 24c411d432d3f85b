"""A seat at the table, and the hands played from it."""

from collections.abc import Callable

from upcard.game.settings import TableSettings
from upcard.game.turn import Turn
from upcard_protocol.cards import Card
from upcard_protocol.commands import Answer
from upcard_protocol.messages import Loses, Message, Showdown, Wins
from upcard_protocol.money import Money, read_money
from upcard_protocol.report import Tally

Listener = Callable[[Message], None]
_NO_FLOOR = -(10**30)  # lower than a lifetime of the highest bets could lose


class Hand:
    __slots__ = ("cards", "id", "outcome", "stake", "total")

    def __init__(self, stake: Money, cards: list[Card], total: int, id: int | None = None) -> None:
        self.stake = stake
        self.cards = cards
        self.total = total
        self.id = id  # counted from 1, once the round has a split
        self.outcome: type[Showdown] | None = None  # None while the hand is live


class Seat:
    """`tell` hears all that this seat may see, but its `turn`, which waits here for an answer."""

    hand: Hand  # the one being played
    answer: Answer  # to the last turn

    def __init__(self, number: int, settings: TableSettings, tell: Listener) -> None:
        self.number = number
        self.tell = self.tell_result = tell  # A host may hold the round's result back.
        self.bankroll = self.opening = read_money(settings.bankroll)  # now, and before this bet
        self.floor = _NO_FLOOR if settings.credit is None else -read_money(settings.credit)
        self.tally = Tally()
        self.turn: Turn | None = None
        self.hands: list[Hand] = []
        self.played: list[Hand] = []  # the hands of the last round finished
        self.bet: Money = 0
        self.insurance: Money = 0
        self.natural = False

    def record_round(self) -> Money:
        """Adds her hands to the tally, and gives their net. Until now they counted for nothing."""
        tally, net = self.tally, self.bankroll - self.opening
        for hand in self.hands:
            tally.waged += hand.stake
            if hand.outcome is Loses:
                tally.losses += 1
                if hand.total > 21:
                    tally.busts_player += 1
                    tally.busts_player_all += hand is self.hand and self._all_bust()
            elif hand.outcome is Wins:
                tally.wins += 1
            else:
                tally.pushes += 1
        if self.natural:
            tally.blackjacks_player += 1
            self.natural = False
        tally.hands += 1
        tally.net += net
        tally.squares += net * net
        self.opening = self.bankroll
        self.bet = self.insurance = 0
        self.played, self.hands = self.hands, []
        return net

    def void_round(self) -> None:
        self.bankroll = self.opening
        self.bet = self.insurance = 0
        self.hands = []
        self.turn = None

    def _all_bust(self) -> bool:
        return len(self.hands) == 1 or all(hand.total > 21 for hand in self.hands)
