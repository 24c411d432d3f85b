"""Everyone who is connected, on any transport, and the tables that they share."""

from collections import Counter
from collections.abc import Callable, Iterable

from upcard.host.accounts import Account, Accounts
from upcard.host.chairs import AtTable, Rail
from upcard.host.clock import Clock
from upcard.host.consultations import Consultations
from upcard.host.dealer import Dealer
from upcard.host.leaderboard import Leaderboard
from upcard.host.limits import Allowance, Headcount, RoomSettings, counted_as
from upcard.host.listings import Listing
from upcard.host.places import Lobby, OwnTable
from upcard.host.player import Player
from upcard.host.session import Session
from upcard.host.store_worker import StoreWorker
from upcard.host.venue import Destination, Venue
from upcard.queries.advice import Job
from upcard.queries.analyst import Analyst
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.commands import Login, Register
from upcard_protocol.names import PRACTICE
from upcard_protocol.refusals import Code, Refusal

IDLE_CHECKS = 10  # in each idle period, so that nobody needs a timer of her own


class Room(Venue):
    def __init__(
        self,
        listings: Iterable[Listing],
        settings: RoomSettings,
        analyst: Analyst,
        store: StoreWorker,
        clock: Clock,
    ) -> None:
        super().__init__(listings)
        self.settings, self.analyst, self.store, self.clock = settings, analyst, store, clock
        self.web_address = "this server's HTTP port"
        ranked = [listing for listing in self.listings.values() if listing.terms.ranked]
        self.leaderboards = {listing.name: Leaderboard(listing, store) for listing in ranked}
        self.accounts = Accounts(store, self.leaderboards, settings, clock)
        self.headcount = Headcount(settings.max_connections, settings.connections_per_address)
        self.queries = Allowance(settings.queries_per_minute, 60, clock)
        self.present: set[Session] = set()
        self.endings: Counter[str] = Counter()
        self.dealers: dict[str, Dealer] = {}  # of the shared tables
        self.ports: dict[str, int] = {}  # of the tables that have their own
        self._seat_changes = Allowance(settings.seat_changes_per_minute, 60, clock)
        self.consultations = Consultations(analyst, self.listings.values())
        self.closing = False
        if settings.idle_seconds:
            self._look_for_idlers()

    # ---- The door

    def admit(self, host: str, wake: Callable[[], None], table: str = PRACTICE) -> Session:
        """A new player's session. `wake` is called if it has something to say unasked."""
        session = Session(self, wake)
        session.host, session.address = host, counted_as(host, self.settings)
        if self.closing:
            _send_home(session)
        elif self.headcount.enter(session.address):
            self.present.add(session)
            session.arrive(table)
        elif self.headcount.full:
            session.end(Code.SERVER_FULL, f"all {self.headcount.most} places are taken; try later")
        else:
            cause = f"your address has its {self.headcount.most_each} connections; close one"
            session.end(Code.TOO_MANY_CONNECTIONS, cause)
        return session

    def leave(self, session: Session) -> None:
        """Her connection has closed."""
        session.end()
        self.endings[session.ended_by or "left"] += 1
        if session in self.present:
            self.present.remove(session)
            self.headcount.leave(session.address)

    def see_out(self, player: Player) -> None:
        self.consultations.drop(player)
        super().see_out(player)
        self._log_out(player)

    def stop_dealing(self) -> None:
        self.closing = True
        chairs = [account.chair for account in self.accounts.live.values() if account.chair]
        for dealer in {*self.dealers.values(), *(chair.dealer for chair in chairs)}:
            dealer.close()

    def close(self) -> None:
        for session in list(self.present):
            _send_home(session)
        self.analyst.close()
        self.store.close()

    def _look_for_idlers(self) -> None:
        seconds = self.settings.idle_seconds
        for session in list(self.present):
            place = session.place
            looking_on = isinstance(place, Rail) and place.dealer.chairs
            # A stake at a hosted table has a deadline of its own.
            busy = session.waiting or looking_on or (place.listing.hosted and place.staked)
            session.idle_checks = 0 if busy else session.idle_checks + 1
            if session.idle_checks > IDLE_CHECKS:
                session.end(Code.IDLE, f"you sent no command for {seconds:g} seconds")
        self.clock.call_at(self.clock.time() + seconds / IDLE_CHECKS, self._look_for_idlers)

    # ---- The tables

    def seated(self, listing: Listing) -> dict[int, str]:
        dealer = self.dealers.get(listing.name)
        chairs = dealer.chairs.items() if dealer else ()
        return dict(sorted((number, chair.arrival.name) for number, chair in chairs))

    def rounds_so_far(self) -> Counter[str]:
        rounds = self.rounds_dealt.copy()
        for session in self.present:
            if isinstance(session.place, OwnTable) and not session.over:
                rounds[session.place.listing.name] += session.place.seat.tally.hands
        return rounds

    def move(self, player: Player, to: Destination) -> None:
        listing, old = to.listing, player.place
        if self.closing:
            _send_home(player)
            return
        if not listing.hosted:
            super().move(player, to)
            return
        shared = self._shared_dealer(player, to) if listing.shared else None
        played = player.account.standing_at(listing.name).rounds if player.account else 0
        if not shared and 0 < listing.settings.hands <= played:
            cause = f"you have played all {listing.settings.hands} rounds of {listing.name}"
            raise Refusal(Code.NO_ROUNDS_LEFT, cause)
        # If she only changes places at one table, she must hear each of its cards just once.
        between = None
        if isinstance(old, AtTable) and old.dealer is shared:
            old.catch_up(player)
            player.place = between = shared.look_on(None)
            between.player = player
        old.leave()
        if player.over:  # Her leaving let the table's last round be played.
            return
        dealer = shared or Dealer(listing, self, player.account)
        if between:
            between.catch_up(player)
            between.leave()
        new = dealer.look_on(player.account) if to.to_watch else dealer.seat(player.account)
        if between and isinstance(old, AtTable):
            new.missed = old.missed
        player.place = new
        dealer.greet(new, player, retell=between is None)

    def _shared_dealer(self, player: Player, to: Destination) -> Dealer:
        """Once it is sure that there is a place for her."""
        name, terms = to.listing.name, to.listing.terms
        if name not in self.dealers or self.dealers[name].table.closed:
            self.dealers[name] = Dealer(to.listing, self)
        dealer = self.dealers[name]
        if to.to_watch and len(dealer.rail) - (player.place in dealer.rail) >= terms.max_watchers:
            raise Refusal(Code.TABLE_FULL, f"{name} has its {terms.max_watchers} onlookers")
        if not (to.to_watch or dealer.vacancies or player.place in dealer.chairs.values()):
            raise Refusal(Code.TABLE_FULL, f"all {terms.seats} seats are taken; send watch {name}")
        if not self._seat_changes.take(player.serial):
            cause = f"you have changed seats too often; wait {self._seat_changes.wait} s"
            raise Refusal(Code.TOO_MANY_MOVES, cause)
        return dealer

    # ---- Accounts

    def sign_in(self, player: Player, asked: Register | Login) -> None:
        if isinstance(asked, Register):
            self.accounts.register(player, asked, self._welcome)
        else:
            self.accounts.log_in(player, asked, self._welcome)

    def _welcome(self, player: Player, account: Account) -> None:
        player.say(m.LoggedIn(account.name, account.bankroll))
        if account is player.account:
            return
        self._log_out(player)
        former, account.player, player.account = account.player, player, account
        if former:
            former.account = None
        if chair := account.chair:
            player.place.leave()  # which may end a round, and so free that chair
            player.place = Lobby(chair.listing)
        chair, here = account.chair, player.place
        if former:
            if chair:  # which she is not to give up as she goes
                former.place, chair.player = Lobby(chair.listing), None
            former.end(Code.TAKEN_OVER, "this account has logged in elsewhere")
        if chair:
            player.place = chair
            if player.bound_for == Destination(chair.listing):
                player.bound_for = None
            chair.dealer.greet(chair, player, retell=True)
        elif here.listing.hosted and not isinstance(here, Rail):
            # She sits down again as the account, and cannot stay as who she was.
            to, player.bound_for = player.bound_for or Destination(here.listing), None
            try:
                self.move(player, to)
            except Refusal as refusal:
                player.end(refusal.code, refusal.cause)

    def _log_out(self, player: Player) -> None:
        if account := player.account:
            account.player = player.account = None
            self.accounts.release(account)

    # ---- The analyser

    def advise(self, player: Player, job: Job, then: Callable[[m.Message], None]) -> None:
        if self.queries.take(player.address):
            self.consultations.advise(player, job, then)
        else:
            cause = f"your address has asked too much; wait {self.queries.wait} s"
            player.say(m.Error(Code.TOO_MANY_QUERIES, cause))

    def find_chart(self, player: Player, then: Callable[[Chart], None]) -> None:
        self.consultations.find_chart(player, then)


def _send_home(session: Player) -> None:
    session.end(Code.SHUTTING_DOWN, "the server is stopping")
