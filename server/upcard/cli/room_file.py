"""The server's settings and its named tables, from a TOML file, variables and flags."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

from cyclopts import Parameter

from upcard.files.settings import LocalTableSettings, from_environment, from_toml, with_file_read
from upcard.files.side_bets import with_own_names
from upcard.host.tables.listings import USUAL_TABLES, CommonTerms, Listing, Terms
from upcard.net.settings import ServerSettings
from upcard.stderr import warn
from upcard_protocol.settings.model import Given, SettingError, Settings, part, plain_name
from upcard_protocol.settings.values import quoted
from upcard_protocol.side_bets.reading import BetError
from upcard_protocol.wire.names import PRACTICE, read_name

CONFIG_VARIABLE = "UPCARD_CONFIG"
SECRET_VARIABLE = "UPCARD_SECRET"
_HOSTED_ONLY = (*CommonTerms.fields(), "opens", "closes", "hide_decisions")
_RETIRED = ("max_pass_share",)  # Saved configs have it. Now no share of passes can shrink a loss.
Config = Annotated[
    str | None, Parameter(env_var=CONFIG_VARIABLE, help="The server's TOML file of settings.")
]


class ServeSettings(Settings):
    server: ServerSettings = part()
    terms: CommonTerms = part()
    practice: LocalTableSettings = part()


class NamedTableSettings(Settings):
    table: LocalTableSettings = part()
    terms: Terms = part()


class RoomConfig(NamedTuple):
    server: ServerSettings
    listings: list[Listing]


def read_room(config: str | Path | None, flags: Iterable[Given]) -> RoomConfig:
    from_file = from_toml(config) if config else []
    tables = _tables([given for given in from_file if plain_name(given.name) == "tables"])
    tables = tables or {name: [] for name in USUAL_TABLES}
    for given in from_file:
        if plain_name(given.name) == "table":
            raise SettingError(given.name, "give each table a [tables.NAME] heading", given.where)
    named = {name.lower(): name for name in tables}
    givens = [
        *(given for given in from_file if plain_name(given.name) != "tables"),
        *_check_headings(tables.pop(named.get(PRACTICE, ""), []), ServeSettings),
        *from_environment(ServeSettings, but=[CONFIG_VARIABLE, SECRET_VARIABLE], warn=warn),
        *map(with_file_read, flags),
    ]
    settings = ServeSettings.read(with_own_names(givens))
    listings = [_listing(name, own, settings.terms) for name, own in tables.items()]
    return RoomConfig(settings.server, [Listing(PRACTICE, settings.practice), *listings])


def _tables(givens: list[Given]) -> dict[str, list[Given]]:
    """Each `[tables.NAME]`, with its settings."""
    tables: dict[str, list[Given]] = {}
    for given in givens:
        for name, settings, where in _members(given):
            try:
                if not read_name(name)[0].isalnum():
                    raise ValueError(f"{quoted(name)} must begin with a letter or a digit")
                if name.lower() in map(str.lower, tables):
                    raise ValueError(
                        f"{quoted(name)} is there twice; letter case makes no difference"
                    )
            except ValueError as error:
                raise SettingError("tables", str(error), where) from None
            tables[name] = _members(Given(name, settings, where))
    return tables


def _members(section: Given) -> list[Given]:
    if not isinstance(section.value, dict):
        raise SettingError(section.name, "give each table a [tables.NAME] heading", section.where)
    return list(section.value.values())


def _listing(name: str, own: list[Given], common: CommonTerms) -> Listing:
    """A usual table's name brings its usual settings."""
    own = [given for given in own if plain_name(given.name) not in _RETIRED]
    usual = [Given(*setting) for setting in USUAL_TABLES.get(name.lower(), {}).items()]
    chosen = NamedTableSettings.read(
        [*usual, *with_own_names(_check_headings(own, NamedTableSettings))], base=common
    )
    listing = Listing(name.lower(), chosen.table, chosen.terms)
    if listing.hosted and not chosen.table.session.verbose:
        where = next(given.where for given in own if plain_name(given.name) == "verbose")
        raise SettingError("verbose", "a shared or ranked table always shows its cards", where)
    for given in own:
        meant = Terms.spellings().get(plain_name(given.name))
        if meant in _HOSTED_ONLY and not listing.hosted:
            cause = "it is only for a table with several seats, or one that needs a login"
            raise SettingError(given.name, cause, given.where)
        if (
            meant == "rounds_to_rank"
            and listing.rounds_to_rank < chosen.terms.common.rounds_to_rank
        ):
            cause = f"nobody can play so many, so a rank needs all {listing.rounds_each:,} hands"
            warn(str(SettingError(given.name, cause, given.where)))
    if listing.terms.ranked and listing.one_shoe_may_last:
        cause = (
            f"at {name}, {listing.rounds_each:,} rounds may all come from one shoe, and a rank "
            "needs two; give more hands, or set shuffle_every_hand = true"
        )
        warn(str(SettingError("hands", cause)))
    if listing.hosted:
        _check_side_bets(listing, own)
    return listing


def _check_side_bets(listing: Listing, own: list[Given]) -> None:
    """A hosted table takes the luck out of each, so what that needs is worked out before play."""
    for name, bet in listing.settings.side_betting.offered.items():
        try:
            listing.worth.side_bet(bet)
        except BetError as error:
            where = next((given.where for given in own if _gives_side_bets(given)), "")
            raise SettingError("side_bets", f"{name}: {error}", where) from None


def _gives_side_bets(given: Given) -> bool:
    return plain_name(given.name) in ("side_bets", "game")


def _check_headings(own: list[Given], model: type[Settings]) -> list[Given]:
    """Refuses a real setting that stands under the wrong heading."""
    for given in own:
        name = plain_name(given.name)
        if name in ServerSettings.spellings() and name not in model.spellings():
            raise SettingError(name, "it belongs above the first [tables] heading", given.where)
        if name in Terms.spellings() and name not in model.spellings():
            raise SettingError(name, "it is for a table of another name", given.where)
    return own
