"""What may be asked about the room and its players, each with the function that answers it."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, BeforeValidator, Field

from upcard.host.records import exports, records, sheets
from upcard.host.room import Room
from upcard.host.tables.listings import Listing
from upcard.store.entries import StoredAccount, table_of
from upcard_protocol.families import game_of
from upcard_protocol.money import CHIP
from upcard_protocol.settings.model import SettingError, Settings, setting
from upcard_protocol.settings.values import choice, count, optional, quoted
from upcard_protocol.wire.names import read_name

PageSize = Annotated[int, count(1, 1000)]
Name = Annotated[str, BeforeValidator(str)]
Format = Annotated[str, choice("json", "csv")]
USUAL_PAGE = 100


class NoSuchPlayer(Exception):
    pass


class RoundsHidden(Exception):
    pass


class TablesLookup(Settings):
    """The tables, with their rules and who sits at them."""


async def tables(lookup: TablesLookup, room: Room) -> records.Tables:
    return records.Tables(
        tables=[_table(room, each) for each in room.listings.values()],
        now=datetime.fromtimestamp(room.now(), UTC),
        registration=room.settings.registration,
    )


def _table(room: Room, listing: Listing) -> records.TableRecord:
    settings = listing.settings
    terms = listing.terms
    seated = room.seated(listing)
    return records.TableRecord(
        name=listing.name,
        rules=str(settings.rules),
        game_name=game_of(settings.rules),
        seats=terms.seats,
        ranked=terms.ranked,
        login_needed=listing.needs_login,
        advice=settings.session.advice,
        minimum_bet=settings.stakes.minimum_bet,
        maximum_bet=settings.stakes.highest_bet,
        bet_seconds=terms.common.bet_seconds if listing.hosted else None,
        turn_seconds=terms.common.turn_seconds if listing.hosted else None,
        port=room.ports.get(listing.name),
        players=[records.SeatTaken(seat=seat, name=who or None) for seat, who in seated.items()],
        side_bets={name: dict(bet.pays) for name, bet in settings.side_betting.offered.items()},
        arranged_cards=bool(settings.shoe.cards),
        passing=terms.passing,
        rounds_each=listing.rounds_each or None,
        opens=terms.opens,
        closes=terms.closes,
        decisions_hidden=terms.hides_rounds(room.now()),
    )


class LeaderboardLookup(Settings):
    """The standings at each ranked table."""

    table: Name = setting("", "Only this table.")
    limit: Annotated[int | None, optional(count(1, 1000))] = setting(
        None, f"The most players to list for a table: by default {USUAL_PAGE}, or all in CSV."
    )
    start: Annotated[int, count(1, 1e15)] = setting(1, "The first row to list.")
    player: Name = setting("", "Also give this player's row, as found, wherever it is. Not in CSV.")
    format: Format = setting("json", "json or csv.")


async def leaderboard(lookup: LeaderboardLookup, room: Room) -> records.Leaderboard:
    names = [lookup.table.lower()] if lookup.table else list(room.leaderboards)
    if lookup.table and lookup.table.lower() not in room.leaderboards:
        raise SettingError("table", f"no ranked table is named {quoted(lookup.table)}")
    limit = lookup.limit or (None if lookup.format == "csv" else USUAL_PAGE)
    if lookup.player and lookup.format == "csv":
        raise SettingError("player", "CSV has no place for one player's row; use format=json")
    skip = lookup.start - 1
    boards = [await room.leaderboards[table].top(limit, skip, lookup.player) for table in names]
    return records.Leaderboard(tables=boards)


def leaderboard_csv(lookup: LeaderboardLookup, answer: records.Leaderboard) -> tuple[str, str]:
    return "text/csv", sheets.write_boards(answer.tables)


async def _account(room: Room, name: str) -> StoredAccount:
    missing = NoSuchPlayer(f"no player is named {quoted(name)}")
    try:
        read_name(name)
    except ValueError:
        raise missing from None
    if account := await room.store.read(partial(room.store.ledger.account, name)):
        return account
    raise missing


class PlayerLookup(Settings):
    """A player's totals."""


async def player(lookup: PlayerLookup, room: Room, name: str) -> records.PlayerRecord:
    account = await _account(room, name)
    scores = {}
    for standing in account.standings:
        settings = room.listings.get(table_of(standing.table_name), room.practice).settings
        scores[standing.table_name] = records.Score.of(standing, settings)
    hidden = room.hidden_tables()
    return records.PlayerRecord(
        name=account.name,
        rounds=account.rounds,
        bankroll=account.bankroll / CHIP,
        hidden=sum(each.rounds for each in account.standings if each.table_name in hidden),
        in_use=account.id in room.accounts.live,
        tables=scores,
    )


class RoundsLookup(Settings):
    """A page of a player's rounds, with every card and decision."""

    order: Annotated[str, choice("newest", "oldest")] = setting("newest", "Which come first.")
    start: Annotated[int | None, optional(count(1, 1e15))] = setting(
        None, "The number of the page's first round."
    )
    limit: PageSize = setting(USUAL_PAGE, "The most rounds on the page.")
    format: Format = setting("json", "json or csv.")


async def rounds(lookup: RoundsLookup, room: Room, name: str) -> records.Rounds:
    account = await _account(room, name)
    last = account.rounds
    if lookup.order == "newest":
        numbers = range(min(lookup.start or last, last), 0, -1)
    else:
        numbers = range(lookup.start or 1, last + 1)
    page = numbers[: lookup.limit]
    rest = numbers[lookup.limit :]
    hidden = room.hidden_tables()

    def read() -> list[records.RoundRecord]:
        stored = room.store.ledger.rounds_of(account.id, page)
        return [records.RoundRecord.of(each) for each in stored if each.table_name not in hidden]

    following = None
    if rest:
        query = urlencode(lookup.flat() | {"start": rest[0]})
        following = f"/players/{account.name}/rounds?{query}"
    shown = await room.store.read(read)
    left_off = len(page) - len(shown)
    return records.Rounds(name=account.name, rounds=shown, next=following, hidden=left_off)


def rounds_csv(lookup: RoundsLookup, answer: records.Rounds) -> tuple[str, str]:
    rows = map(sheets.round_row, answer.rounds)
    return "text/csv", sheets.write_rows(records.RoundRecord.model_fields, rows, header=True)


def _read_commit(value: object) -> str:
    if not re.fullmatch("[0-9a-f]{64}", commit := str(value).strip().lower()):
        raise ValueError(f"{quoted(value)} is no commitment; give the 64 hex digits of a fair_deal")
    return commit


class RevealedSeed(BaseModel):
    commit: str
    seed: str = Field(description="The SHA-256 of this text is the commitment.")


class SeedLookup(Settings):
    """The seed of a finished shoe."""

    commit: Annotated[str, BeforeValidator(_read_commit)] = Field(
        description="The shoe's commitment, from its fair_deal line."
    )


async def seed(lookup: SeedLookup, room: Room) -> RevealedSeed:
    return RevealedSeed(commit=lookup.commit, seed=await room.seeds.finished(lookup.commit))


class Download(NamedTuple):
    file_name: str
    media_type: str
    pieces: Iterator[str]  # Taking one reads the store, so it is not for the event loop.


class ExportLookup(Settings):
    """All of a table's or a player's rounds, in one stream."""

    table: Name = setting("", "Only the rounds at this table.")
    player: Name = setting("", "Only this player's rounds.")
    format: Format = setting("json", "json or csv.")


async def export(lookup: ExportLookup, room: Room) -> Download:
    if not lookup.table and not lookup.player:
        raise SettingError("table", "say whose rounds: give table, player, or both")
    table = lookup.table.lower()
    hidden = room.hidden_tables()
    if table in hidden:
        raise RoundsHidden(f"the rounds at {table} are hidden until it closes")
    if table and not await _is_table(room, table):
        raise SettingError("table", f"no table is named {quoted(lookup.table)}")
    who = (await _account(room, lookup.player)).name if lookup.player else ""
    ledger = room.store.ledger
    names = [who] if who else exports.names_at(ledger, table)
    batches = exports.rounds_of(ledger, names, lambda at: table in ("", at) and at not in hidden)
    file_name = "-".join(filter(None, ["rounds", table, who])) + f".{lookup.format}"
    if lookup.format == "csv":
        return Download(file_name, "text/csv", exports.as_csv(batches))
    return Download(file_name, "application/json", exports.as_json(batches))


async def _is_table(room: Room, name: str) -> bool:
    """A table that the room no longer lists may still have rounds."""
    try:
        read_name(table_of(name))
    except ValueError:
        return False
    played = await room.store.read(partial(room.store.ledger.standings_at, name, limit=1))
    return bool(played) or name in room.listings
