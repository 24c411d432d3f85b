"""Everyone who is connected, on any transport, and the tables that they share.

Each link in the room has one owner, which alone sets and clears it:

    Link                        Owner            Kept in
    a visitor and her place     the room         `Visitor.place`
    a visitor and her account   `Logins`         `Visitor.account`, and its own index
    an account and its chair    `HostedTable`    `TableServices.chair_of`
    a chair and its table       `HostedTable`    `HostedTable.chairs`
    a chair and its channel     `HostedTable`    `TableView.channel`
    a table and the room        `HostedTables`   `HostedTables.shared`

References run one way: session, room, visitor, place, table, chair, channel. When a table ends a
channel, the channel tells its session, and the session has the room remove the visitor.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable

from upcard.host.accounts.account import Account
from upcard.host.accounts.accounts import Accounts
from upcard.host.accounts.logins import Logins
from upcard.host.clock import Clock
from upcard.host.contest.attendance import Attendance
from upcard.host.contest.leaderboard import Leaderboard
from upcard.host.limits import Allowance, Headcount, RoomSettings, counted_as
from upcard.host.session.analyser_requests import AnalyserRequests
from upcard.host.session.places import Lobby, PracticeTable, login_needed
from upcard.host.session.practice_room import PracticeRoom
from upcard.host.session.session import Session
from upcard.host.session.visitor import Destination, Visitor
from upcard.host.store_worker import StoreWorker
from upcard.host.tables.hosted_places import HostedPlace, Seated, Watching
from upcard.host.tables.hosted_table import HostedTable, TableServices
from upcard.host.tables.hosted_tables import HostedTables
from upcard.host.tables.listings import Listing
from upcard.host.tables.seeds import Seeds
from upcard.queries.advice import Job
from upcard.queries.analyst import Analyst
from upcard.store.entries import table_of
from upcard_protocol import messages as m
from upcard_protocol.chart.chart import Chart
from upcard_protocol.wire.commands import Login, Register
from upcard_protocol.wire.names import PRACTICE
from upcard_protocol.wire.refusals import Code, Refusal

IDLE_CHECKS = 10  # The room checks this often in each idle period, so nobody needs her own timer.


class Room(PracticeRoom):
    def __init__(
        self,
        listings: Iterable[Listing],
        settings: RoomSettings,
        analyst: Analyst,
        store: StoreWorker,
        clock: Clock,
        now: Callable[[], float] = time.time,
    ) -> None:
        """`clock` times the deadlines. `now` gives the time of day, by which tables open."""
        super().__init__(listings)
        self.settings = settings
        self.analyst = analyst
        self.store = store
        self.now = now
        self.web_address = "this server's HTTP port"
        self.ports: dict[str, int] = {}  # The tables that have ports of their own.
        ranked = [listing for listing in self.listings.values() if listing.terms.ranked]
        self.leaderboards = {listing.name: Leaderboard(listing, store) for listing in ranked}
        self.accounts = Accounts(store, self.leaderboards)
        self.headcount = Headcount(settings.max_connections, settings.connections_per_address)
        self.queries = Allowance(settings.queries_per_minute, 60, clock)
        self.present: set[Session] = set()
        self.endings: Counter[str] = Counter()
        self._clock = clock
        attendance = {listing.name: Attendance(listing) for listing in ranked if listing.shared}
        self.seeds = Seeds(store, self.listings.values())
        self._services = TableServices(
            clock, now, self.accounts, self.rounds_dealt, attendance, store, self.seeds
        )
        self.tables = HostedTables(self._services, settings)
        self._logins = Logins(self.accounts, store, settings, clock, self._after_login)
        self._analyser_requests = AnalyserRequests(analyst, self.listings.values())
        self._closing = False
        if settings.idle_seconds:
            self._end_idle_sessions()

    # ---- Connections

    def admit(self, host: str, wake: Callable[[], None], table: str = PRACTICE) -> Session:
        """A new visitor's session. `wake` is called if it has something to say unasked."""
        address = counted_as(host, self.settings)
        session = Session(self, wake, host, address)
        if self._closing:
            _end_for_shutdown(session.visitor)
        elif self.headcount.enter(address):
            self.present.add(session)
            session.arrive(table)
        elif self.headcount.full:
            cause = f"all {self.headcount.most} places are taken; try later"
            session.channel.end(Code.SERVER_FULL, cause)
        else:
            cause = f"your address has its {self.headcount.most_each} connections; close one"
            session.channel.end(Code.TOO_MANY_CONNECTIONS, cause)
        return session

    def leave(self, session: Session) -> None:
        """Her connection has closed."""
        session.end()
        self.endings[session.channel.ended_by or "left"] += 1
        if session in self.present:
            self.present.remove(session)
            self.headcount.leave(session.visitor.address)

    def remove(self, visitor: Visitor) -> None:
        self._analyser_requests.drop(visitor)
        super().remove(visitor)
        self._logins.log_out(visitor)

    def stop_dealing(self) -> None:
        self._closing = True
        self.tables.stop()

    def close(self) -> None:
        for session in list(self.present):
            _end_for_shutdown(session.visitor)
        self.analyst.close()
        self.store.close()

    def _end_idle_sessions(self) -> None:
        seconds = self.settings.idle_seconds
        for session in list(self.present):
            visitor = session.visitor
            visitor.idle_checks = 0 if _may_be_silent(visitor) else visitor.idle_checks + 1
            if visitor.idle_checks > IDLE_CHECKS:
                visitor.channel.end(Code.IDLE, f"you sent no command for {seconds:g} seconds")
        self._clock.call_at(self._clock.time() + seconds / IDLE_CHECKS, self._end_idle_sessions)

    # ---- The tables

    def seated(self, listing: Listing) -> dict[int, str]:
        table = self.tables.shared.get(listing.name)
        chairs = table.chairs if table else {}
        return {number: chairs[number].arrival.name for number in sorted(chairs)}

    def refuse_guest(self, listing: Listing) -> Refusal:
        """Outside the table's hours, a login would not help her."""
        outside_hours = self.tables.outside_hours(listing)
        return outside_hours or login_needed(listing, self.settings.registration)

    def hidden_tables(self) -> set[str]:
        """Those whose rounds nobody may be shown yet, under today's rules or any other."""
        now = self.now()
        hidden = {name for name, each in self.listings.items() if each.terms.hides_rounds(now)}
        return hidden | {name for name in self.store.lease.result_names if table_of(name) in hidden}

    def rounds_so_far(self) -> Counter[str]:
        rounds = self.rounds_dealt.copy()
        for session in self.present:
            if isinstance(session.place, PracticeTable) and not session.over:
                rounds[session.place.listing.name] += session.place.seat.tally.hands
        return rounds

    def move(self, visitor: Visitor, to: Destination) -> None:
        if self._closing:
            _end_for_shutdown(visitor)
            return
        if not to.listing.hosted:
            super().move(visitor, to)
            return
        shared = self.tables.reserve(visitor, to)
        old = visitor.place
        if isinstance(old, HostedPlace) and old.hosted is shared:
            self._move_within_table(visitor, old, to)
            return
        old.leave()
        table = shared or self.tables.open_private(visitor, to.listing)
        place = _new_place(visitor, table, to)
        visitor.place = place
        table.greet(place.view, visitor.channel, retell=True)

    def _move_within_table(self, visitor: Visitor, old: HostedPlace, to: Destination) -> None:
        """Her leaving may let cards be dealt. She watches meanwhile, and so sees each once."""
        table = old.hosted
        channel = visitor.channel
        old.view.catch_up(channel)
        meanwhile = Watching(table, table.add_watcher(None))
        table.connect(meanwhile.view, channel)
        visitor.place = meanwhile
        old.leave()
        if channel.ended:  # Her leaving let the table's last round be played.
            return
        meanwhile.view.catch_up(channel)
        meanwhile.leave()
        place = _new_place(visitor, table, to)
        place.view.missed = old.view.missed
        visitor.place = place
        table.greet(place.view, channel, retell=False)

    # ---- Accounts

    def sign_in(self, visitor: Visitor, asked: Register | Login) -> None:
        if isinstance(asked, Register):
            self._logins.register(visitor, asked)
        else:
            self._logins.log_in(visitor, asked)

    def _after_login(self, visitor: Visitor, account: Account, former: Visitor | None) -> None:
        """She takes over the account's chair, if it has one, and its `former` visitor must go."""
        if self._closing:  # The chair's round is void, and its seed revealed.
            _end_for_shutdown(visitor)
            return
        if held := self._services.chair_of.get(account):
            visitor.place.leave()
            visitor.place = Lobby(held.table.listing, self.refuse_guest)
        # Her leaving may have ended a round, and so have freed that chair.
        held = self._services.chair_of.get(account)
        if former:
            if held:  # Out of the chair, the former visitor cannot give it up as she goes.
                former.place = Lobby(held.table.listing, self.refuse_guest)
            former.channel.end(Code.TAKEN_OVER, "this account has logged in elsewhere")
        if held:
            visitor.place = Seated(held.table, held.chair, visitor.channel)
            if visitor.bound_for == Destination(held.table.listing):
                visitor.bound_for = None
            held.table.greet(held.chair, visitor.channel, retell=True)
        elif visitor.place.listing.hosted and not isinstance(visitor.place, Watching):
            self._sit_down_again(visitor)

    def _sit_down_again(self, visitor: Visitor) -> None:
        """A chair is for one account, so after a login she needs a new one."""
        to = visitor.bound_for or Destination(visitor.place.listing)
        visitor.bound_for = None
        try:
            self.move(visitor, to)
        except Refusal as refusal:
            visitor.channel.end(refusal.code, refusal.cause)

    # ---- The analyser

    def advise(self, visitor: Visitor, job: Job, then: Callable[[m.Message], None]) -> None:
        if self.queries.take(visitor.address):
            self._analyser_requests.advise(visitor, job, then)
        else:
            cause = f"your address has asked too much; wait {self.queries.wait} s"
            visitor.channel.say(m.Error(Code.TOO_MANY_QUERIES, cause))

    def find_chart(self, visitor: Visitor, then: Callable[[Chart], None]) -> None:
        self._analyser_requests.find_chart(visitor, then)


def _new_place(visitor: Visitor, table: HostedTable, to: Destination) -> HostedPlace:
    if to.to_watch:
        return Watching(table, table.add_watcher(visitor.account))
    return Seated(table, table.add_chair(visitor.account), visitor.channel)


def _may_be_silent(visitor: Visitor) -> bool:
    """She is waiting for us, or watching others play, or has a stake with its own deadline."""
    place = visitor.place
    watching_play = isinstance(place, Watching) and bool(place.hosted.chairs)
    return visitor.channel.waiting or watching_play or (isinstance(place, Seated) and place.staked)


def _end_for_shutdown(visitor: Visitor) -> None:
    visitor.channel.end(Code.SHUTTING_DOWN, "the server is stopping")
