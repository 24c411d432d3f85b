"""The host's own games and side bets, which any visitor may ask for by name.

They are gathered from the tables, already read, so a name here never leads to a file. A table that
is kept for its `entrants` gives nothing.
"""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from upcard.game.settings import GameFile, GameSettings
from upcard.host.tables.listings import Listing
from upcard_protocol.families import CUSTOM_GAME, family_of, game_of
from upcard_protocol.rules.games import GAMES
from upcard_protocol.rules.rules import RULE_NAMES, Rules
from upcard_protocol.settings.model import Given, plain_name
from upcard_protocol.side_bets.bet import SideBet
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import LONGEST_NAME, with_hyphens
from upcard_protocol.side_bets.settings import bet_named, with_own_bets
from upcard_protocol.wire.names import PRACTICE


class OwnGame(NamedTuple):
    settings: GameSettings
    side_bets: list[str]  # by the names that they are offered under


class Offerings:
    def __init__(self, listings: Iterable[Listing] = ()) -> None:
        self.games: dict[str, OwnGame] = {}
        self.side_bets: dict[str, SideBet] = {}
        self._bet_names = {bet: name for name, bet in SIDE_BETS.items()}
        for listing in listings:
            if listing.terms.entrants is None:
                self._add_table(listing)

    def resolve(self, given: Given) -> Given:
        """If it names any of these, the same with each in place of its name."""
        name = plain_name(given.name)
        if name == "game" and (game := self.games.get(with_hyphens(given.value))):
            return given._replace(value=game.settings)
        if name in ("side_bets", "side", "bet"):
            return with_own_bets(given, self.bet_texts)
        return given

    @property
    def bet_texts(self) -> list[str]:
        return [bet.text for bet in self.side_bets.values()]

    def _add_table(self, listing: Listing) -> None:
        rules = listing.settings.rules
        side_betting = listing.settings.side_betting
        names = [] if listing.name == PRACTICE else [listing.name]
        if isinstance(rules.game, GameFile):
            self._add_game(rules.game, [rules.game.name, *names])
        is_offered = any(_are_one_game(rules, own.settings.rules) for own in self.games.values())
        if game_of(rules) == CUSTOM_GAME and not is_offered:
            self._add_game(GameSettings(rules=rules, side_betting=side_betting), names)
        for bet in side_betting.offered.values():
            self._add_bet(bet)

    def _add_game(self, settings: GameSettings, names: list[str]) -> None:
        """It takes the first of these names that is free, so none passes for a built-in game."""
        bets = list(map(self._add_bet, settings.side_betting.offered.values()))
        offered = ((own.settings.rules, own.side_bets) for own in self.games.values())
        if (settings.rules, bets) in offered:
            return
        plain = (re.sub("[^a-z0-9]+", "-", name.lower()).strip("-") for name in names)
        taken = {"", CUSTOM_GAME, *GAMES, *self.games}
        name = _first_free(chain(plain, _house_names("game")), taken)
        self.games[name] = OwnGame(settings, bets)

    def _add_bet(self, bet: SideBet) -> str:
        """If another bet has its name, as with changed pays, it is offered as the house's."""
        if bet not in self._bet_names:
            others = [*SIDE_BETS.values(), *self.side_bets.values()]
            own = bet
            if bet_named(bet.name, others):
                name = _first_free(_house_names(bet.name), self.side_bets)
                number = name.removeprefix(next(_house_names(bet.name))).replace("-", " ")
                own = replace(bet, name=name, title=f"House {bet.title}{number}", also_called=())
            elif any(bet_named(name, others) for name in bet.also_called):
                own = replace(bet, also_called=())
            self.side_bets[own.name] = own
            self._bet_names[bet] = own.name
        return self._bet_names[bet]


def _are_one_game(one: Rules, other: Rules) -> bool:
    defining = RULE_NAMES - family_of(one).table_rules
    return all(getattr(one, rule) == getattr(other, rule) for rule in defining)


def _house_names(name: str) -> Iterator[str]:
    first = f"house-{name}"[: LONGEST_NAME - len("-99")]
    return chain([first], (f"{first}-{number}" for number in count(2)))


def _first_free(names: Iterable[str], taken: Container[str]) -> str:
    return next(name for name in names if name not in taken)
