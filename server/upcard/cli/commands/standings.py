"""`upcard standings` and `upcard export`. Both read the database, so they need no server."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from upcard.cli.display.tables import new_table
from upcard.cli.flags import Flags, Json
from upcard.cli.room_file import Config, read_room
from upcard.host.contest.ranking import Ranking
from upcard.host.records import exports, records, sheets
from upcard.host.tables.hours import write_time
from upcard.host.tables.listings import Listing
from upcard.host.tables.stored_rules import stored_rules
from upcard.net.settings import StoreSettings
from upcard.store.entries import StoreDown, table_of
from upcard.store.ledger import Ledger
from upcard_protocol.mistake import Mistake
from upcard_protocol.settings.values import quoted
from upcard_protocol.wire.names import read_name

_SAME_CONFIG = "give the same --config or --database as the server"
_WIDEST_BOARD = 200
# Too few bets needs no telling, as the board shows it.
_UNRANKED = {"one_shoe": "having played only one shoe", "not_an_entrant": "not being an entrant"}


def standings(
    *,
    table: str = "",
    config: Config = None,
    csv: Annotated[bool, Parameter(negative=False)] = False,
    json: Json = False,
    flags: Annotated[Flags, StoreSettings],
) -> None:
    """Print the leaderboards. The server may be running, or not.

    Parameters
    ----------
    table
        Only this ranked table.
    csv
        Print CSV, for a spreadsheet.
    """
    if csv and json:
        raise Mistake("choose one of --csv and --json")
    room = read_room(config, flags)
    ranked = [listing for listing in room.listings if listing.terms.ranked]
    chosen = [listing for listing in ranked if table.lower() in ("", listing.name)]
    if not chosen:
        fault = f"no ranked table is named {quoted(table)}" if table else "no table is ranked"
        raise Mistake(f"{fault}; give the same --config as the server")
    with _reading(room.server.store.database) as ledger:
        boards = [_board(ledger, listing) for listing in chosen]
    if csv:
        sys.stdout.buffer.write(sheets.write_boards(boards).encode())
    elif json:
        print(records.Leaderboard(tables=boards).model_dump_json())
    else:
        for listing, board in zip(chosen, boards, strict=True):
            _show(listing, board)


def export(
    *,
    table: str = "",
    player: Annotated[str, Parameter(allow_leading_hyphen=True)] = "",
    config: Config = None,
    json: Json = False,
    flags: Annotated[Flags, StoreSettings],
) -> None:
    """Print all of a table's or a player's rounds, as CSV. The server may be running, or not.

    Parameters
    ----------
    table
        Only the rounds at this table.
    player
        Only this account's rounds.
    """
    if not table and not player:
        raise Mistake("say whose rounds: give --table NAME, --player NAME, or both")
    for flag, name in {"table": table_of(table), "player": player}.items():
        try:
            if name:
                read_name(name)
        except ValueError as error:
            raise Mistake(f"{flag}: {error}") from None
    room = read_room(config, flags)
    table = table.lower()
    with _reading(room.server.store.database) as ledger:
        if player and not ledger.account(player):
            raise Mistake(f"no account is named {player}")
        listed = table in (listing.name for listing in room.listings)
        if table and not listed and not ledger.standings_at(table, limit=1):
            raise Mistake(f"no table is named {table}; {_SAME_CONFIG}")
        names = [player] if player else exports.names_at(ledger, table)
        batches = exports.rounds_of(ledger, names, lambda name: table in ("", name))
        for text in exports.as_json(batches) if json else exports.as_csv(batches):
            sys.stdout.buffer.write(text.encode())


@contextmanager
def _reading(where: str) -> Iterator[Ledger]:
    ledger = Ledger(where)
    if ledger.database.is_sqlite and not Path(str(ledger.database)).exists():
        raise Mistake(f"database: there is none at {ledger.database}; {_SAME_CONFIG}")
    try:
        yield ledger
    except StoreDown as error:
        raise Mistake(f"database: {error}") from None


def _board(ledger: Ledger, listing: Listing) -> records.Board:
    results = ledger.name_of_results(listing.name, stored_rules(listing))
    if results is None:
        raise Mistake(
            f"the results at {listing.name} were played under other rules; {_SAME_CONFIG}"
        )
    ranking = Ranking(listing)
    ranking.update(ledger.standings_at(results))
    return ranking.board(ranking.contenders(range(len(ranking))))


def _show(listing: Listing, board: records.Board) -> None:
    # A narrow terminal may fold the lines, but no name or figure is cut short.
    console = Console(width=_WIDEST_BOARD, highlight=False)
    title = listing.name
    if closes := listing.terms.closes:
        verb = "closed" if listing.terms.has_closed(time.time()) else "closes"
        title += f", which {verb} at {write_time(closes)}"
    console.print(title, style="bold")
    if not board.players:
        console.print("Nobody has played here yet.\n")
        return
    sheet = new_table("Player", "Rank", "Could be", "Score", "Margin", "Bets", "Rounds", "Net")
    for each in board.players:
        sheet.add_row(
            each.name,
            str(each.rank or "-"),
            "" if each.best_rank == each.worst_rank else f"{each.best_rank}-{each.worst_rank}",
            f"{each.score:+.4f}",
            "" if each.score_margin is None else f"{each.score_margin:.4f}",
            f"{each.bets:,}",
            f"{each.rounds + each.watched:,}",
            f"{each.net:+,.1f}",
        )
    console.print(sheet)
    for reason, words in _UNRANKED.items():
        if names := [each.name for each in board.players if each.unranked == reason]:
            console.print(f"No rank, {words}: {', '.join(names)}.")
    missed = "sat out or has not played" if listing.terms.passing else "has not played"
    console.print(
        "The score is the luck-free win, in chips for each round.",
        f"A round that she {missed} counts for no more than she has proved.",
        '"Could be" gives the places that are too close to call.',
        f"A rank needs {board.rounds_to_rank:,} rounds with a bet, from two shoes or more.\n",
        sep="\n",
    )
