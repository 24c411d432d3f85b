"""The tables that a room offers, and on what terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Self

from pydantic import PlainValidator, model_validator

from upcard.game.luck.worth import Worth
from upcard.game.settings import MOST_SEATS, Switch, TableSettings
from upcard.game.shoe import cut_card_place
from upcard.host.tables.hours import Time, write_time
from upcard.host.tables.side_offers import side_offers
from upcard_protocol import messages as m
from upcard_protocol.families import family_of, game_of
from upcard_protocol.rules.rule_values import write_payout
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import count, number, optional, read_list
from upcard_protocol.wire.names import read_name

USUAL_TABLES: Mapping[str, Mapping[str, object]] = {
    "arena": {"ranked": True, "login_needed": True, "advice": False, "maximum_bet": 100},
    "vegas": {"seats": 7},
    "europe": {"seats": 5, "rules": "enhc s17"},
}

CARDS_IN_A_SHORT_ROUND = 4

Seconds = Annotated[float, number(0.01, 86_400)]


def _read_entrants(value: object) -> frozenset[str] | None:
    if value is None:
        return None
    names = value if isinstance(value, frozenset) else read_list(value)
    if not names:
        raise ValueError("it names nobody; leave it out to let every account play")
    return frozenset(read_name(name).lower() for name in names)


class CommonTerms(Settings):
    """These hold at every shared or ranked table that does not set its own."""

    title = "Shared and ranked tables"

    bet_seconds: Seconds = setting(20.0, "The time to bet.")
    turn_seconds: Seconds = setting(30.0, "The time for any other answer.")
    max_missed_turns: Annotated[int, count(1, 1e6)] = setting(
        3, "Deadlines missed in a row that cost a player her seat."
    )
    max_watchers: Annotated[int, count(0, 1e6)] = setting(200, "Onlookers at one shared table.")
    rounds_to_rank: Annotated[int, count(2, 1e15)] = setting(
        1000, "Rounds with a bet that a player needs for a rank."
    )


class Terms(Settings):
    common: CommonTerms = part()
    seats: Annotated[int, count(1, MOST_SEATS)] = setting(
        1, "With 1, each player has a shoe of her own."
    )
    ranked: Switch = setting(False, "The table has a leaderboard, and needs a login.")
    login_needed: Switch = setting(False, "Guests may not play.", "login_needed", "login")
    port: Annotated[int | None, optional(count(0, 65535))] = setting(
        None, "A TCP port whose players start at this table.", "port", "tcp_port"
    )
    passing: Switch = setting(True, "A player may sit a round out.", "passing", "allow_pass")
    opens: Time = setting(None, "Nobody may sit down before this time.", "opens", "opens_at")
    closes: Time = setting(None, "No bet is taken after this time.", "closes", "closes_at")
    entrants: Annotated[frozenset[str] | None, PlainValidator(_read_entrants)] = setting(
        None, "The only accounts that may play."
    )
    hide_decisions: Switch = setting(False, "Nobody is shown the rounds until the table closes.")

    def admits(self, name: str) -> bool:
        return self.entrants is None or name.lower() in self.entrants

    def has_closed(self, now: float) -> bool:
        return self.closes is not None and now >= self.closes.timestamp()

    def hides_rounds(self, now: float) -> bool:
        return self.hide_decisions and not self.has_closed(now)

    @model_validator(mode="after")
    def _can_be_kept(self) -> Self:
        if self.opens and self.closes and self.closes <= self.opens:
            raise SettingError("closes", f"it must be after opens, {write_time(self.opens)}")
        if self.hide_decisions and self.seats > 1:
            cause = "players at a shared table see each other's play; use seats = 1"
            raise SettingError("hide_decisions", cause)
        return self


@dataclass(frozen=True)
class Listing:
    name: str  # It is in lower case.
    settings: TableSettings
    terms: Terms = field(default_factory=Terms)

    @property
    def shared(self) -> bool:
        return self.terms.seats > 1

    @property
    def needs_login(self) -> bool:
        return self.terms.ranked or self.terms.login_needed or self.terms.entrants is not None

    @property
    def hosted(self) -> bool:
        """It has deadlines and proofs, and plays for accounts. Any other table is for practice."""
        return self.shared or self.needs_login

    @property
    def rounds_each(self) -> int:
        """The most rounds that an account may ever play here, or 0 if there is no limit."""
        return self.settings.session.hands if self.hosted and not self.shared else 0

    @property
    def rounds_to_rank(self) -> int:
        """It is never more than she may play."""
        asked = self.terms.common.rounds_to_rank
        return min(asked, self.rounds_each or asked)

    @property
    def one_shoe_may_last(self) -> bool:
        """Whether all of an account's rounds could be dealt before the first cut card."""
        settings = self.settings
        if not self.rounds_each or not settings.rules.decks or settings.shoe.shuffle_every_hand:
            return False
        cut = settings.shoe.cut
        cards = cut_card_place(cut.penetration, settings.stock.total()) - cut.number_of_burnt_cards
        return (self.rounds_each - 1) * CARDS_IN_A_SHORT_ROUND < cards

    @cached_property
    def lines(self) -> tuple[m.Message, ...]:
        """These are sent to whoever comes to the table."""
        settings = self.settings
        limits = m.Limits(settings.stakes.minimum_bet, settings.stakes.highest_bet)
        rules = settings.rules
        family = family_of(rules)
        game = m.Game(
            name=game_of(rules),
            family=family.name,
            best_total=family.best_total,
            best_pays=write_payout(family.best_pays(rules)),
            dealer_stands=family.dealer_stands(rules),
        )
        return m.RulesInForce(rules), limits, game, *side_offers(settings)

    @cached_property
    def worth(self) -> Worth:
        return Worth(self.settings.rules, self.settings.by_value)

    def describe(self, taken: int) -> str:
        kind = f"shared seats={taken}/{self.terms.seats}" if self.shared else "private"
        words = [kind]
        if self.terms.ranked:
            words.append("ranked")
        if self.needs_login:
            words.append("login")
        return " ".join([*words, str(self.settings.rules)])
