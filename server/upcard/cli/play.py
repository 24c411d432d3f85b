"""`upcard play`, which is also `blackjack` on a terminal."""

from upcard.cli.flags import Flags
from upcard.cli.in_process import LocalDealer
from upcard.cli.local import TerminalSettings
from upcard.cli.reports import Reporter, report_of
from upcard.cli.sources import LocalTableSettings, for_the_dealer, from_flags
from upcard.game.settings import TableSettings
from upcard_clients.terminal.remote import remote_dealer
from upcard_clients.terminal.table import Looks, TerminalTable


class PlaySettings(TerminalSettings, LocalTableSettings):
    pass


def play(url: str = "", /, *, table: str | None = None, **settings: Flags) -> None:
    """Play at the terminal table.

    Parameters
    ----------
    url
        tcp://HOST:PORT or ws://HOST:PORT/ws. With none, the dealer is in this process.
    table
        The table to join on that server.
    """
    chosen = PlaySettings.read(from_flags(settings))
    if not url:
        play_locally(chosen, chosen, None)
        return
    with remote_dealer(url, table, for_the_dealer(chosen)) as dealer:
        TerminalTable(dealer, _looks(chosen)).run()


def play_locally(table: TableSettings, looks: TerminalSettings, reporter: Reporter | None) -> None:
    dealer = LocalDealer(table)
    TerminalTable(dealer, _looks(looks)).run()
    if reporter:
        last = dealer.session.table
        reporter.write(report_of(last.seats[0].tally, last.settings, reporter.level))


def _looks(settings: TerminalSettings) -> Looks:
    return Looks(settings.delay / 1000, settings.color, settings.ascii_art)
