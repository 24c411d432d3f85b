"""A room's hosted tables. `HostedTables` alone opens, replaces and stops them."""

from datetime import timedelta
from math import ceil

from upcard.host.accounts.accounts import seed_failed
from upcard.host.limits import Allowance, RoomSettings
from upcard.host.session.places import table_closed
from upcard.host.session.visitor import Destination, Visitor
from upcard.host.tables.hosted_places import HostedPlace, Seated, Watching
from upcard.host.tables.hosted_table import HostedTable, TableServices
from upcard.host.tables.hours import write_time
from upcard.host.tables.listings import Listing
from upcard_protocol.wire.refusals import Code, Refusal


class HostedTables:
    def __init__(self, services: TableServices, settings: RoomSettings) -> None:
        self._services = services
        self._seat_changes = Allowance(settings.seat_changes_per_minute, 60, services.clock)
        self.shared: dict[str, HostedTable] = {}

    def reserve(self, visitor: Visitor, to: Destination) -> HostedTable | None:
        """Raises `Refusal` unless she may go there. Gives the table if it is a shared one."""
        listing = to.listing
        if refusal := self.outside_hours(listing):
            raise refusal
        if not self._services.store.lease.begun:  # A table must know its earlier seeds.
            raise seed_failed()
        if visitor.account and not to.to_watch and not listing.terms.admits(visitor.account.name):
            cause = f"{visitor.account.name} is not entered for {listing.name}; ask the host"
            raise Refusal(Code.NOT_AN_ENTRANT, cause)
        if listing.shared:
            return self._reserve_shared(visitor, to)
        played = visitor.account.standing_at(listing.name).rounds if visitor.account else 0
        if 0 < listing.rounds_each <= played:
            cause = f"you have played all {listing.rounds_each} rounds of {listing.name}"
            raise Refusal(Code.NO_ROUNDS_LEFT, cause)
        return None

    def open_private(self, visitor: Visitor, listing: Listing) -> HostedTable:
        """It lasts as long as its one chair, through which it is found."""
        return HostedTable(listing, self._services, visitor.account)

    def stop(self) -> None:
        with_accounts = [each.table for each in self._services.chair_of.values()]
        for table in {*self.shared.values(), *with_accounts}:
            table.stop()

    def outside_hours(self, listing: Listing) -> Refusal | None:
        now = self._services.now()
        opens = listing.terms.opens
        if opens and now < opens.timestamp():
            wait = timedelta(seconds=ceil(opens.timestamp() - now))
            cause = f"{listing.name} opens at {write_time(opens)}, which is in {wait}"
            return Refusal(Code.TABLE_NOT_OPEN, cause)
        return table_closed(listing) if listing.terms.has_closed(now) else None

    def _reserve_shared(self, visitor: Visitor, to: Destination) -> HostedTable:
        name = to.listing.name
        terms = to.listing.terms
        if name not in self.shared or self.shared[name].game.closed:
            self.shared[name] = HostedTable(to.listing, self._services)
        table = self.shared[name]
        # The place that she already has at this table will be free for her.
        place = visitor.place
        own = place if isinstance(place, HostedPlace) and place.hosted is table else None
        if to.to_watch:
            others = len(table.watchers) - 1 if isinstance(own, Watching) else len(table.watchers)
            if others >= terms.common.max_watchers:
                raise Refusal(
                    Code.TABLE_FULL, f"{name} has its {terms.common.max_watchers} onlookers"
                )
        elif not table.vacancies and not isinstance(own, Seated):
            raise Refusal(Code.TABLE_FULL, f"all {terms.seats} seats are taken; send watch {name}")
        if not self._seat_changes.take(visitor.serial):
            cause = f"you have changed seats too often; wait {self._seat_changes.wait} s"
            raise Refusal(Code.TOO_MANY_MOVES, cause)
        return table
