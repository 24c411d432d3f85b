"""Registering and logging in. `Logins` alone links a visitor to an account, and unlinks her."""

import logging
from collections.abc import Callable
from functools import partial

from upcard.host.accounts import credentials
from upcard.host.accounts.account import Account
from upcard.host.accounts.accounts import Accounts, storage_down
from upcard.host.clock import Clock
from upcard.host.limits import Allowance, RoomSettings, client_at
from upcard.host.session.visitor import Visitor
from upcard.host.store_worker import StoreWorker
from upcard.store.entries import OutcomeUnknown, StoredAccount, StoreDown
from upcard_protocol import messages as m
from upcard_protocol.wire.commands import Login, Register
from upcard_protocol.wire.refusals import Code, Refusal

log = logging.getLogger(__name__)

# It is given the visitor, her new account, and whoever was logged in to that until now.
OnLogin = Callable[[Visitor, Account, Visitor | None], None]


class Logins:
    def __init__(
        self,
        accounts: Accounts,
        store: StoreWorker,
        settings: RoomSettings,
        clock: Clock,
        on_login: OnLogin,
    ) -> None:
        self._accounts = accounts
        self._store = store
        self._settings = settings
        self._on_login = on_login
        self._visitor_of: dict[Account, Visitor] = {}
        self._registrations = Allowance(settings.registrations_per_hour, 3600, clock)
        self._attempts = Allowance(settings.failed_logins_per_minute, 60, clock)

    def register(self, visitor: Visitor, asked: Register) -> None:
        if not self._settings.registration:
            cause = "the host issues the accounts here; ask for one"
            raise Refusal(Code.REGISTRATION_CLOSED, cause)
        if not self._registrations.take(visitor.address):
            cause = f"your address has made too many accounts; wait {self._registrations.wait} s"
            raise Refusal(Code.TOO_MANY_REGISTRATIONS, cause)
        secret = credentials.new_secret()

        def added(stored: StoredAccount | StoreDown | None) -> None:
            if not isinstance(stored, StoredAccount):
                self._registrations.give_back(visitor.address)
                raise _not_registered(asked.name, stored)
            log.info("%s registered from %s", stored.name, visitor.host)
            visitor.channel.say(m.Token(stored.name, secret))
            self._link(visitor, stored)

        add = partial(self._store.ledger.add_account, asked.name, credentials.hashed(secret))
        self._store.run(add, visitor.wait_for(added))

    def log_in(self, visitor: Visitor, asked: Login) -> None:
        # The address is in the key so that a stranger's guesses cannot lock the owner out.
        key = (client_at(visitor.host), asked.name.lower())
        failed_too_often = visitor.failed_logins >= self._settings.failed_logins_per_minute
        if failed_too_often or not self._attempts.take(key):
            cause = f"too many logins have failed; wait {self._attempts.wait} s"
            visitor.channel.end(Code.TOO_MANY_LOGINS, cause)
            return

        def found(stored: StoredAccount | StoreDown | None) -> None:
            if isinstance(stored, StoreDown):
                self._attempts.give_back(key)
                raise storage_down()
            if stored is None or not credentials.matches(asked.secret, stored.secret_hash):
                visitor.failed_logins += 1
                # What was typed as a name is not logged: it may be a secret in the wrong place.
                log.info("a login from %s failed", visitor.host)
                raise Refusal(Code.BAD_LOGIN, "no account has that name and that secret")
            self._attempts.give_back(key)
            if not asked.takes_over:
                self._require_free(visitor, stored)
            log.info("%s logged in from %s", stored.name, visitor.host)
            self._link(visitor, stored)

        resume = visitor.wait_for(found)

        def look_up(failure: StoreDown | None) -> None:
            if failure:
                resume(failure)
            else:
                self._store.run(partial(self._store.ledger.account, asked.name), resume)

        self._store.write(look_up)  # A full disk would still answer the read.

    def log_out(self, visitor: Visitor) -> None:
        if account := visitor.account:
            visitor.account = None
            del self._visitor_of[account]
            self._accounts.release(account)

    def _require_free(self, visitor: Visitor, stored: StoredAccount) -> None:
        """A client may take the place of its own old connection, which we may not know is dead."""
        in_use = self._accounts.live.get(stored.id)
        if in_use is None or in_use is visitor.account:
            return
        if visitor.client is None or visitor.client != in_use.client:
            cause = f"{stored.name} is in use elsewhere; send login NAME SECRET to take it over"
            raise Refusal(Code.ACCOUNT_IN_USE, cause)

    def _link(self, visitor: Visitor, stored: StoredAccount) -> None:
        account = self._accounts.open(stored)
        account.client = visitor.client
        visitor.channel.say(m.LoggedIn(account.name, account.bankroll))
        if account is visitor.account:
            return
        self._accounts.hold(account)
        self.log_out(visitor)
        if former := self._visitor_of.get(account):
            self.log_out(former)
        visitor.account = account
        self._visitor_of[account] = visitor
        self._on_login(visitor, account, former)


def _not_registered(name: str, failure: StoreDown | None) -> Refusal:
    if failure is None:
        return Refusal(Code.NAME_TAKEN, f"{name} is taken; choose another name")
    if isinstance(failure, OutcomeUnknown):
        doubt = f"{name} may have been made; if so, ask the host to reset it"
        return Refusal(Code.STORAGE_DOWN, f"{storage_down().cause}; {doubt}")
    return storage_down()
