"""A bot, and what it sees."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from upcard_protocol import Card, Move, Rules
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.hole_card import Size
from upcard_protocol.rules.moves import default_move


class BotError(Mistake):
    """A bot could not be loaded, or the dealer refused what it asked for."""


@dataclass(frozen=True, slots=True)
class View:
    """What a player knows at a prompt. It holds no hidden card, and nothing of the shoe's order."""

    rules: Rules
    minimum_bet: int
    maximum_bet: int
    bankroll: float  # in chips, before this round's stakes
    seen: Mapping[int, int]  # cards shown since the shuffle, by value: 1 is an ace
    cards: tuple[Card, ...]  # the hand being played; none at `bet`
    total: float  # never negative here; an int, unless the game counts halves
    soft: bool
    upcard: Card | None  # None if the game has none
    legal: tuple[Move, ...]  # none but at `play`
    advice: Mapping[str, float]  # the dealer's `ev`, if the bot wants it and he gave it
    hole: Card | None = None  # only if he has shown it
    stake: float = 0  # her own chips on the hand being played
    doubles: int = 0  # how often that hand has been doubled
    free_stake: float = 0  # the chips that the house has put on it
    side_bets: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # odds, by line
    hole_size: Size | None = None  # if he has told it, or shown the card
    hands: tuple[tuple[Card, ...], ...] = ()  # all of hers, in the order of their ids
    playing: int = 0  # which of `hands` is `cards`
    seen_cards: Mapping[Card, int] = field(default_factory=dict)  # as `seen`, by rank and suit
    shuffles: int = 0  # It goes up whenever `seen` begins again.
    last_bet: int = 0  # in the round before this; 0 if she sat that out, or there was none
    last_net: float = 0  # the chips that she won in that round, all told

    @property
    def pair(self) -> int | None:
        """The value of each card, if the hand is two of the same value."""
        cards = self.cards
        return cards[0].value if len(cards) == 2 and cards[0].value == cards[1].value else None


class Bot:
    """Override what you need. As it is, it bets the minimum, declines, and stands if it may."""

    wants_advice = False  # ask the dealer for `ev` before each answer

    def bet(self, view: View) -> int:
        """In chips. 0 sits the round out."""
        return view.minimum_bet

    def side_bets(self, view: View) -> Mapping[str, int]:
        """The chips to stake on any of `view.side_bets`. It is asked after each bet above 0."""
        return {}

    def surrender(self, view: View) -> bool:
        """Asked before the dealer's peek, at tables with early surrender."""
        return False

    def insure(self, view: View) -> bool:
        return False

    def switch(self, view: View) -> bool:
        """Whether to swap the second cards of the two `view.hands`."""
        return False

    def play(self, view: View) -> Move:
        """One of `view.legal`. Its name, such as "hit", will do too."""
        return default_move(view.legal)
