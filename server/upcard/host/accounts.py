"""Who is logged in.

An account is in memory while it has a player or a chair, and is the truth for as long. It changes
only when a round is durable, so it can be dropped at any time and read again. If a round may or
may not have been stored, its account's session ends, so that the next login reads what is true.
"""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from upcard.host import credentials
from upcard.host.clock import Clock
from upcard.host.leaderboard import Leaderboard
from upcard.host.limits import Allowance, RoomSettings
from upcard.host.store_worker import Settled, StoreWorker
from upcard.store.entries import (
    NamedStanding,
    OutcomeUnknown,
    Played,
    Standing,
    StoredAccount,
    StoreDown,
)
from upcard.store.settlement import Entries
from upcard_protocol import messages as m
from upcard_protocol.commands import Login, Register
from upcard_protocol.refusals import Code, Refusal

if TYPE_CHECKING:
    from upcard.host.chairs import Chair
    from upcard.host.player import Player

log = logging.getLogger(__name__)


def storage_down() -> Refusal:
    cause = "the server cannot store rounds now, so account play has stopped; practice goes on"
    return Refusal(Code.STORAGE_DOWN, cause)


def round_failed(failure: StoreDown) -> str:
    """What a player is told in place of her result."""
    if isinstance(failure, OutcomeUnknown):
        fate = "this round may or may not be stored, which your next login will show"
    else:
        fate = "this round was not stored, and does not count"
    return f"{storage_down().cause}; {fate}"


class Account:
    def __init__(self, stored: StoredAccount) -> None:
        self.id, self.name = stored.id, stored.name
        self.standings = {standing.table_name: standing for standing in stored.standings}
        self.rounds, self.bankroll = stored.rounds, stored.bankroll
        self.player: Player | None = None
        self.chair: Chair | None = None

    def standing_at(self, table: str) -> Standing:
        return self.standings.get(table) or Standing(self.id, table)


Welcome = Callable[["Player", Account], None]


class Accounts:
    def __init__(
        self,
        store: StoreWorker,
        leaderboards: Mapping[str, Leaderboard],
        settings: RoomSettings,
        clock: Clock,
    ) -> None:
        self._store = store
        self._leaderboards = leaderboards
        self._settings = settings
        self.live: dict[int, Account] = {}
        self._registrations = Allowance(settings.registrations_per_hour, 3600, clock)
        self._logins = Allowance(settings.failed_logins_per_minute, 60, clock)

    def register(self, player: "Player", asked: Register, welcome: Welcome) -> None:
        if not self._settings.registration:
            raise Refusal(
                Code.REGISTRATION_CLOSED, "the host issues the accounts here; ask for one"
            )
        if not self._registrations.take(player.address):
            cause = f"your address has made too many accounts; wait {self._registrations.wait} s"
            raise Refusal(Code.TOO_MANY_REGISTRATIONS, cause)
        secret = credentials.new_secret()

        def added(stored: StoredAccount | StoreDown | None) -> None:
            if not isinstance(stored, StoredAccount):
                self._registrations.give_back(player.address)
                if isinstance(stored, OutcomeUnknown):
                    fate = f"{asked.name} may have been made; if so, ask the host to reset it"
                    raise Refusal(Code.STORAGE_DOWN, f"{storage_down().cause}; {fate}")
                taken = Refusal(Code.NAME_TAKEN, f"{asked.name} is taken; choose another name")
                raise taken if stored is None else storage_down()
            log.info("%s registered from %s", stored.name, player.host)
            player.say(m.Token(stored.name, secret))
            welcome(player, self._open(stored))

        add = partial(self._store.ledger.add_account, asked.name, credentials.hashed(secret))
        self._store.run(add, player.wait_for(added))

    def log_in(self, player: "Player", asked: Login, welcome: Welcome) -> None:
        # The address is in the key so that a stranger's guesses cannot lock the owner out.
        attempt = player.address, asked.name.lower()
        spent = player.failed_logins >= self._settings.failed_logins_per_minute
        if spent or not self._logins.take(attempt):
            cause = f"too many logins have failed; wait {self._logins.wait} s"
            player.end(Code.TOO_MANY_LOGINS, cause)
            return

        def found(stored: StoredAccount | StoreDown | None) -> None:
            if isinstance(stored, StoreDown):
                self._logins.give_back(attempt)
                raise storage_down()
            if stored is None or not credentials.matches(asked.secret, stored.secret_hash):
                player.failed_logins += 1
                # What was typed as a name is not logged: it may be a secret in the wrong place.
                log.info("a login from %s failed", player.host)
                raise Refusal(Code.BAD_LOGIN, "no account has that name and that secret")
            self._logins.give_back(attempt)
            log.info("%s logged in from %s", stored.name, player.host)
            welcome(player, self._open(stored))

        self._store.run(partial(self._store.ledger.account, asked.name), player.wait_for(found))

    def settle(self, entries: Entries, done: Settled) -> None:
        def finish(failure: StoreDown | None) -> None:
            if not failure:
                for played, standing in entries:
                    self._record(played, standing)
            done(failure)

        self._store.settle(entries, finish)

    def release(self, account: Account) -> None:
        if account.player is None and account.chair is None:
            self.live.pop(account.id, None)

    def _record(self, played: Played, standing: Standing) -> None:
        account = self.live[played.account]
        account.rounds = played.number
        account.bankroll = played.bankroll
        account.standings[standing.table_name] = standing
        if leaderboard := self._leaderboards.get(standing.table_name):
            leaderboard.note(NamedStanding(account.name, standing))

    def _open(self, stored: StoredAccount) -> Account:
        return self.live.setdefault(stored.id, Account(stored))
