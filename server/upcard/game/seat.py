"""A seat at the table, and the hands played from it."""

from collections.abc import Callable
from math import inf

from upcard.game.settings import TableSettings
from upcard_protocol.cards import AFTER, Card
from upcard_protocol.commands import Answer
from upcard_protocol.messages import Message, Options, Prompt, Pushes, Showdown, Wins
from upcard_protocol.money import Money, read_money
from upcard_protocol.report import Tally

Listener = Callable[[Message], None]


class Hand:
    __slots__ = ("cards", "id", "outcome", "stake", "total")

    def __init__(self, stake: Money, first: Card, id: int | None = None) -> None:
        self.stake = stake
        self.cards = [first]
        self.total = AFTER[0][first.value]
        self.id = id  # counted from 1, once the round has a split
        self.outcome: type[Showdown] | None = None  # None while the hand is live

    def give_up_second(self) -> Card:
        second = self.cards.pop()
        self.total = AFTER[0][self.cards[0].value]
        return second


class Seat:
    """`tell` hears all that this seat may see, but `prompt`, which waits here for an answer."""

    hand: Hand  # the one being played
    answer: Answer  # to the last prompt

    def __init__(self, number: int, settings: TableSettings, tell: Listener) -> None:
        self.number = number
        self.tell = tell
        self.bankroll = self.opening = read_money(settings.bankroll)  # now, and before this bet
        self.floor = -inf if settings.credit is None else -read_money(settings.credit)
        self.tally = Tally()
        self.prompt: Prompt | None = None
        self.options: Options | None = None  # only with `play?`
        self.hands: list[Hand] = []
        self.bet: Money = 0
        self.insurance: Money = 0
        self.natural = False

    def can_afford(self, stake: Money) -> bool:
        return self.bankroll - stake >= self.floor

    def record_round(self, dealer_natural: bool, dealer_bust: bool) -> Money:
        """Adds the round to the tally, and gives its net. Until now it has counted for nothing."""
        tally, net, busts = self.tally, self.bankroll - self.opening, 0
        for hand in self.hands:
            tally.waged += hand.stake
            if hand.outcome is Wins:
                tally.wins += 1
            elif hand.outcome is Pushes:
                tally.pushes += 1
            else:
                tally.losses += 1
                busts += hand.total > 21
        if busts:
            tally.busts_player += busts
            tally.busts_player_all += busts == len(self.hands)
        tally.hands += 1
        tally.net += net
        tally.squares += net * net
        tally.busts_dealer += dealer_bust
        tally.blackjacks_player += self.natural
        tally.blackjacks_dealer += dealer_natural
        self.opening = self.bankroll
        self.bet = self.insurance = 0
        self.hands = []
        return net

    def void_round(self) -> None:
        self.bankroll = self.opening
        self.bet = self.insurance = 0
        self.hands = []
        self.prompt = self.options = None
