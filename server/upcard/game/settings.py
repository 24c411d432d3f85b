"""A table's settings: the rules, the stakes, and how the shoe is made up and cut."""

from collections import Counter
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, PlainValidator, model_validator

from upcard.game.card_lists import Listed, read_cards, take, within
from upcard_protocol.families import family_of
from upcard_protocol.rules.cards import DECK, FEWEST_POINTS, VALUES, Card
from upcard_protocol.rules.insurance import require_insurance
from upcard_protocol.rules.rule_card import RuleCard
from upcard_protocol.rules.rules import Rules
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import count, number, optional, read_number, share, switch
from upcard_protocol.side_bets.bet import SideBet
from upcard_protocol.side_bets.settings import PayTables, SideBetList

HIGHEST_BET = 10**9
MOST_CHIPS = 1e15
MOST_SEATS = 7

Switch = Annotated[bool, switch]
Rounds = Annotated[int, count(0, 1e15)]
Seed = Annotated[int | None, optional(count(-1e39, 1e39))]
Share = Annotated[float, share()]
Deviations = Annotated[float, number(0, 100)]
Cards = Annotated[tuple[Listed, ...], PlainValidator(lambda value: read_cards(value))]


def chips(least: float) -> BeforeValidator:
    return BeforeValidator(lambda value: read_number(value, least, MOST_CHIPS, places=3))


def pack(cards: Counter[Card]) -> bytes:
    """Cards as their places in the deck, a byte each."""
    return b"".join(bytes([place]) * cards[card] for place, card in enumerate(DECK))


class SideBetting(Settings):
    title = "Side bets"

    pays: PayTables = part()
    side_bets: SideBetList = setting((), "The side bets on offer, each by its name or its file.")

    @cached_property
    def offered(self) -> dict[str, SideBet]:
        return {bet.name: bet for bet in map(self.pays.applied_to, self.side_bets)}

    def check(self, rules: Rules) -> None:
        family_of(rules).check(self)
        if self.offered and rules.switching:
            cause = "each is on her first two cards, and this game deals four"
            raise SettingError("side_bets", cause)


class GameSettings(Settings):
    """All that a game's file may set."""

    rules: Rules = part()
    side_betting: SideBetting = part()

    @model_validator(mode="after")
    def _side_bets_have_their_cards(self) -> Self:
        self.side_betting.check(self.rules)
        return self


class GameFile(GameSettings):
    """A game that was read from a file. Its name is the stem of that file's."""

    _name: str = ""

    @property
    def name(self) -> str:
        return self._name

    def named(self, name: str) -> Self:
        self._name = name
        return self


class Stakes(Settings):
    title = "Stakes"

    minimum_bet: Annotated[int, count(1, HIGHEST_BET)] = setting(
        1, "The lowest bet.", "minimum_bet", "min_bet"
    )
    maximum_bet: Annotated[int, count(0, HIGHEST_BET)] = setting(
        0, "The highest bet; 0 leaves only the limit of 1e9.", "maximum_bet", "max_bet", "maxbet"
    )
    bankroll: Annotated[Decimal, chips(-MOST_CHIPS)] = setting(
        Decimal(0), "The chips to begin with.", "bankroll", "initial_bankroll"
    )

    @property
    def highest_bet(self) -> int:
        return self.maximum_bet or HIGHEST_BET


class Cut(Settings):
    """How much of each shoe is dealt."""

    title = "The shoe"

    penetration: Share = setting(
        0.75, "The share of the shoe in front of the cut card: 0.75, 75% or 4.5/6."
    )
    penetration_sigma: Share = setting(
        0.0, "The standard deviation of that share.", "penetration_sigma", "penetration_dispersion"
    )
    number_of_burnt_cards: Annotated[int, count(0, 1000)] = setting(
        0,
        "Cards put aside unseen after a shuffle.",
        *("number_of_burnt_cards", "n_burnt_cards", "burnt_cards"),
    )


class ShoeSettings(Settings):
    title = "The shoe"

    cut: Cut = part()
    shuffle_every_hand: Switch = setting(
        False, "Shuffle before every round.", "shuffle_every_hand", "shuffle"
    )
    removed_cards: Cards = setting((), "Cards left out of every shoe.")
    cards: Cards = setting(
        (), "Cards to deal first: TH, 10h, T or 1 to 52; XX is random.", "cards", "arranged_cards"
    )
    new_hand_reset_cards: Switch = setting(
        True, "Each round starts the arranged cards again, from a fresh shoe."
    )
    quit_when_arranged_cards_run_out: Switch = setting(
        False, "Stop when a card is needed and the list has none."
    )
    rng_seed: Seed = setting(None, "The same seed gives the same cards.", "rng_seed", "seed")


class SessionSettings(Settings):
    title = "The session"

    hands: Rounds = setting(0, "Rounds to play; 0 is no end.", "hands", "n_hands")
    credit: Annotated[Decimal | None, optional(chips(0), "unlimited")] = setting(
        None, "How far below zero a stake may take the bankroll, or unlimited."
    )
    flat_bet: Switch = setting(False, "Bet the minimum without asking.", "flat_bet", "flatbet")
    no_insurance: Switch = setting(
        False,
        "Decline insurance without asking.",
        *("no_insurance", "never_insurance", "never_insure", "dont_insure"),
    )
    always_insure: Switch = setting(False, "Take insurance without asking.")
    dealer_draws_even_if_player_busted: Switch = setting(
        False, "The dealer plays his hand out after a bust too."
    )
    hole_card_exposure: Share = setting(
        0.0, "The share of rounds in which the dealer shows his hole card before play."
    )
    verbose: Switch = setting(True, "Tell every card and result, and not only the prompts.")
    advice: Switch = setting(True, "Answer the ev command.")
    max_incorrect_commands: Annotated[int, count(0, 1e9)] = setting(
        10, "Refusals in a row that end the session."
    )
    error_standard_deviations: Deviations = setting(3.0, "Standard errors in a report's error.")


class TableSettings(Settings):
    rules: Rules = part()
    side_betting: SideBetting = part()
    stakes: Stakes = part()
    shoe: ShoeSettings = part()
    session: SessionSettings = part()

    @cached_property
    def stock(self) -> Counter[Card]:
        """The cards of a full shoe. An infinite shoe draws from one deck, and puts each back."""
        stock = Counter(dict.fromkeys(RuleCard(self.rules).deck, self.rules.decks or 1))
        if None in self._take("removed_cards", stock, endless=False):
            raise SettingError("removed_cards", "a random card cannot be removed; name the card")
        return stock

    @cached_property
    def by_value(self) -> tuple[int, ...]:
        """The same, as counts from ace to ten."""
        return tuple(sum(n for card, n in self.stock.items() if card.value == v) for v in VALUES)

    @cached_property
    def packed(self) -> bytes:
        return pack(self.stock)

    @cached_property
    def arranged(self) -> tuple[Card | None, ...]:
        """The cards to deal first. None is a random one."""
        return tuple(self._take("cards", self.stock.copy(), endless=not self.rules.decks))

    def _take(self, name: str, stock: Counter[Card], endless: bool) -> list[Card | None]:
        try:
            # The stock has a key for each card of the deck, even if none is left.
            listed = getattr(self.shoe, name)
            pictures_count_ten = not family_of(self.rules).has_halves
            meant = {
                entry: within(entry, stock, pictures_count_ten) for entry in dict.fromkeys(listed)
            }
            return take([meant[entry] for entry in listed], stock, endless)
        except ValueError as error:
            raise SettingError(name, str(error)) from None

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        self.side_betting.check(self.rules)
        family_of(self.rules).check(self.session)
        if self.session.always_insure:
            require_insurance(self.rules, "always_insure")
        if self.session.hole_card_exposure and not RuleCard(self.rules).takes_hole_card:
            raise SettingError("hole_card_exposure", "under enhc there is no hole card to show")
        if self.session.hole_card_exposure and self.rules.facedown:
            raise SettingError("hole_card_exposure", "this game keeps both of his cards face down")
        if self.session.hole_card_exposure and self.rules.hole_card == "shown":
            raise SettingError("hole_card_exposure", "this game shows the hole card in every round")
        if self.side_betting.side_bets and self.session.flat_bet:
            raise SettingError("flat_bet", "it never asks for a bet, so no side bet can be staked")
        if self.stakes.minimum_bet > self.stakes.highest_bet:
            raise SettingError(
                "minimum_bet", f"it is above the maximum bet, {self.stakes.highest_bet}"
            )
        if sum(card.value * copies for card, copies in self.stock.items()) < FEWEST_POINTS:
            raise SettingError("removed_cards", "too few cards are left to deal a round")
        listed = len(self.arranged)
        size = self.stock.total()
        if self.rules.decks and listed > size:
            raise SettingError("cards", f"{listed} cards are listed, and the shoe holds {size}")
        if self.rules.decks and self.shoe.cut.number_of_burnt_cards > size - max(listed, 4):
            raise SettingError("number_of_burnt_cards", "too few cards are left to deal a round")
        return self
