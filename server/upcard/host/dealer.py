"""Runs a shared or ranked table by the clock.

- Whatever moves the table is followed by `play_on`, which ends with everyone told.
- A deadline belongs to a turn. Nothing that a player sends, and no new login, moves it.
- A chair with a stake stays until the round is settled, with or without its player.
- A round's last lines wait until the store has it, and no round opens before then.
"""

from math import ceil, inf
from typing import TYPE_CHECKING

from upcard.game.seat import Seat
from upcard.game.turn import BET
from upcard.host.accounts import Account, round_failed
from upcard.host.chairs import AtTable, Chair, Rail
from upcard.host.clock import Timer
from upcard.host.listings import Listing
from upcard.host.shoe_record import ShoeRecord
from upcard.store.entries import StoreDown
from upcard_protocol import messages as m
from upcard_protocol.commands import PASS, Answer, Reply
from upcard_protocol.moves import STAND
from upcard_protocol.refusals import Code

if TYPE_CHECKING:
    from upcard.host.player import Player
    from upcard.host.room import Room

_NOT_RETOLD = (m.SeatJoined, m.SeatLeft)


class Dealer:
    def __init__(self, listing: Listing, room: "Room", owner: Account | None = None) -> None:
        """A private table has an `owner`, whose shoe and count of rounds carry on."""
        self.listing, self.shared, self._room = listing, listing.shared, room
        self.chairs: dict[int, Chair] = {}
        self.rail: list[Rail] = []
        self._places: list[AtTable] = []  # of both kinds
        self.seen: list[m.Message] = []  # this round, by an onlooker or by the only player
        self._in_round = self._storing = False
        self._timed: Seat | None = None  # whose turn the deadline is for, once cards are out
        self._deadline = self._alarm = inf
        self._timer: Timer | None = None
        self._deed: type[m.Deed] = m.Answered

        announce = self.announce if self.shared else self.seen.append
        self.shoe = ShoeRecord(
            listing, announce, owner.standing_at(listing.name) if owner else None
        )
        self.table = self.shoe.table
        self.table.on_answer = self._note

    # ---- Coming and going

    @property
    def vacancies(self) -> list[int]:
        return [n for n in range(1, self.listing.terms.seats + 1) if n not in self.chairs]

    def seat(self, account: Account | None) -> Chair:
        chair = Chair(self, self.vacancies[0], account)
        if self.shared:
            self.announce(chair.arrival)
        self.chairs[chair.seat.number] = chair
        self._places.append(chair)
        self.table.sit(chair.seat)
        if account:
            account.chair = chair
        if not self._in_round and not self._storing:
            self._next_round()
        return chair

    def look_on(self, account: Account | None) -> Rail:
        onlooker = Rail(self, account)
        self.rail.append(onlooker)
        self._places.append(onlooker)
        return onlooker

    def greet(self, place: AtTable, player: "Player", retell: bool) -> None:
        """Gives her the place. `retell` is for one who has not seen this round's cards."""
        name, number = self.listing.name, place.seat.number
        player.outbox += (
            m.Joined(name, number) if number else m.Watching(name),
            *self.listing.lines,
        )
        player.outbox += [chair.arrival for chair in self.chairs.values() if chair is not place]
        if retell or self.table.bets_awaited:
            player.outbox += self.shoe.proof_lines(self.seen)
            player.outbox += [
                m.NewHand(line.number, place.seat.opening) if type(line) is m.NewHand else line
                for line in place.heard
                if not isinstance(line, _NOT_RETOLD)
            ]
        place.player, place.told, place.due = player, len(place.heard), True
        if isinstance(place, Chair):
            place.given_up, place.missed_turns = False, 0
        self._tell()

    def leave(self, place: AtTable) -> None:
        if not self.shared and not place.staked:
            self.shoe.reveal()
        self._tell()
        place.player = None
        if isinstance(place, Rail):
            self.rail.remove(place)
            self._places.remove(place)
        elif isinstance(place, Chair):
            place.given_up |= place.account is None  # Nobody can come back for a guest's hand.
            if not place.staked:
                self._vacate(place)
            self.play_on()

    def close(self) -> None:
        """An unfinished round is void."""
        self._in_round = False
        self.table.void_round()
        self.shoe.reveal()
        self._tell()

    def _vacate(self, chair: Chair) -> None:
        del self.chairs[chair.seat.number]
        self._places.remove(chair)
        if self.shared:
            self.announce(m.SeatLeft(chair.seat.number))
        self.table.vacate(chair.seat)
        if chair.account:
            chair.account.chair = None
            self._room.accounts.release(chair.account)
        if not self.chairs and self._timer:
            self._timer.cancel()
            self._alarm = inf

    # ---- The round

    def play_on(self, answered: Chair | None = None) -> None:
        table = self.table
        while (seat := table.acting) and (chair := self.chairs[seat.number]).given_up:
            self._answer_for(chair)
        if seat and seat is not self._timed:
            self._timed, chair.due = seat, True
            self._allow(self.listing.terms.turn_seconds)
            if self.shared:
                self.announce(m.SeatTurn(seat.number, self.seconds_left()), but=chair)
        elif self._in_round and not seat and not table.bets_awaited:
            self._end_round()
        self._tell(answered)

    def _note(self, seat: Seat, answer: Answer) -> None:
        self._timed = None
        self.chairs[seat.number].note(answer, self._deed)

    def _end_round(self) -> None:
        self._in_round = False
        entries = [
            chair.entry(chair.account, chair.result)
            for chair in self.chairs.values()
            if chair.result and chair.account
        ]
        if entries:
            self._storing = True
            self._room.accounts.settle(entries, self._pay)
        else:
            self._pay(failure=None)

    def _pay(self, failure: StoreDown | None) -> None:
        self._storing = False
        chairs = list(self.chairs.values())
        for chair in chairs:
            if chair.result and chair.account and failure:
                del chair.heard[chair.told :]  # how a round ended that does not count
            elif chair.result and chair.onlookers:
                chair.onlookers.see(chair.result)
        for chair in chairs:  # Her own result is her last line of the round.
            if chair.result and not (failure and chair.account):
                chair.heard.append(chair.result)
                chair.result = None
                self._room.rounds_dealt[self.listing.name] += 1
        for chair in chairs:
            unstored, chair.result, chair.settling = chair.result, None, False
            if chair.player is None:
                self._vacate(chair)
            elif unstored and failure:
                chair.player.end(Code.STORAGE_DOWN, round_failed(failure))
            elif chair.missed_turns >= self.listing.terms.max_missed_turns:
                cause = f"you missed {chair.missed_turns} deadlines in a row"
                chair.player.end(Code.SEAT_LOST, cause)
        if self.table.closed and not self._room.closing:
            self.shoe.reveal()
            for player in [each.player for each in self._places if each.player]:
                player.end()
        self._next_round()

    def _next_round(self) -> None:
        self._tell()
        self.seen.clear()
        for place in self._places:
            place.heard.clear()
            place.told = 0
        if self.chairs and not self.table.closed:
            self._in_round = True
            self.shoe.open_round()
            if self.shared:
                self.seen.append(m.NewHand(self.table.rounds_opened, 0))
            self._allow(self.listing.terms.bet_seconds)
            for chair in self.chairs.values():
                chair.due = True
        self._tell()

    # ---- The clock

    def seconds_left(self) -> int:
        return max(0, ceil(self._deadline - self._room.clock.time() - 1e-6))

    def _allow(self, seconds: float) -> None:
        """Most turns are answered in time, so one timer serves many, and checks when it rings."""
        self._deadline = self._room.clock.time() + seconds
        if self._deadline < self._alarm:
            if self._timer:
                self._timer.cancel()
            self._set_alarm()

    def _set_alarm(self) -> None:
        self._alarm = self._deadline
        self._timer = self._room.clock.call_at(self._alarm, self._ring)

    def _ring(self) -> None:
        rung_for, self._alarm = self._alarm, inf
        if not self._in_round:
            return
        if rung_for < self._deadline:
            self._set_alarm()
            return
        if any(chair.player in self._room.consultations.passing for chair in self.chairs.values()):
            # She passed in time, and it is her stand-in that is not ready.
            self._allow(self.listing.terms.bet_seconds)
            return
        for chair in [chair for chair in self.chairs.values() if chair.seat.turn]:
            chair.missed_turns += 1
            idle = chair.missed_turns >= self.listing.terms.max_missed_turns
            chair.given_up = idle or chair.player is None
            self._answer_for(chair)
        self.play_on()

    def _answer_for(self, chair: Chair) -> None:
        turn = chair.seat.turn
        assert turn
        self.table.stand_in = None  # Nobody deals a round for a player who is not there.
        self._deed = m.TimedOut
        self.table.answer(chair.seat, PASS if turn is BET else STAND if turn.position else Reply.NO)
        self._deed = m.Answered

    # ---- Who hears what

    def announce(self, message: m.Message, but: Chair | None = None) -> None:
        self.seen.append(message)
        for chair in self.chairs.values():
            if chair is not but:
                chair.heard.append(message)

    def _tell(self, answered: Chair | None = None) -> None:
        """Whoever has just answered is about to be replied to, and needs no waking."""
        for place in () if self._storing else self._places:
            if (player := place.player) and (place.told < len(place.heard) or place.due):
                place.catch_up(player)
                if place is not answered:
                    player.wake()
