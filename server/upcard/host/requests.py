"""What each command does. Any of them may raise `Refusal`, having changed nothing."""

from dataclasses import replace

from upcard.game.stand_in import StandIn
from upcard.game.turn import BET
from upcard.host import assignments
from upcard.host.help import HELP
from upcard.host.places import login_needed
from upcard.host.player import Player
from upcard.host.status import answer_query
from upcard.host.venue import Destination
from upcard.queries import advice
from upcard_protocol import commands as c
from upcard_protocol import messages as m
from upcard_protocol.chart import Chart
from upcard_protocol.moves import Move
from upcard_protocol.names import PRACTICE, read_name
from upcard_protocol.refusals import Code, Refusal
from upcard_protocol.values import quoted

LONGEST_ENTROPY = 64


def obey(player: Player, command: c.Command) -> None:
    place, venue = player.place, player.venue
    match command:
        case int() | Move() | c.Reply():
            place.answer(command)
        case c.Pass():
            _pass(player)
        case c.Query.EV:
            _advise(player)
        case c.Query.HELP:
            player.outbox += HELP
        case c.Query.TABLES:
            player.outbox += venue.table_lines()
        case c.Query():
            player.say(answer_query(command, place.table, place.seat))
        case c.Set(text):
            _set(player, text)
        case c.Join(name) | c.Watch(name):
            _head_for(player, Destination(venue.find(name), isinstance(command, c.Watch)))
        case c.Register() | c.Login():
            _sign_in(player, command)
        case c.Entropy(word):
            player.say(place.add_entropy(_read_entropy(word)))
        case c.Stop.HTTP_REQUEST if venue.web_address:
            player.end(Code.HTTP_REQUEST, f"this port is for netcat; browse {venue.web_address}")
        case c.Stop():
            player.end()
        case c.Unreadable(code, cause):
            raise Refusal(code, cause)
        case c.Unknown(word):
            wanted = f"{place.seat.turn.wanted}, or " if place.seat.turn else ""
            cause = f"{quoted(word)} means nothing here; {wanted}send help"
            raise Refusal(Code.UNKNOWN_COMMAND, cause)


def follow_plans(player: Player) -> None:
    """Once she has no stake down. A login comes first, as the table may need it."""
    if player.waiting:
        return
    if asked := player.signing_in:
        player.signing_in = None
        player.venue.sign_in(player, asked)
    elif to := player.bound_for:
        player.bound_for = None
        _check_welcome(player, to)
        player.venue.move(player, to)


def _head_for(player: Player, to: Destination) -> None:
    if to.to_watch and not to.listing.shared:
        raise Refusal(Code.NOT_SHARED, f"{to.listing.name} is private; watch a shared table")
    _check_welcome(player, to)
    player.bound_for = to


def _check_welcome(player: Player, to: Destination) -> None:
    if to.listing.needs_login and not (to.to_watch or player.account or player.signing_in):
        raise login_needed(to.listing)


def _set(player: Player, text: str) -> None:
    listing = (player.bound_for or player.place).listing
    if listing.name != PRACTICE:
        raise Refusal(Code.NOT_PRACTICE, "set changes only the practice table; send join practice")
    player.bound_for = Destination(
        replace(listing, settings=assignments.apply(text, listing.settings))
    )


def _sign_in(player: Player, asked: c.Register | c.Login) -> None:
    if isinstance(asked, c.Login):
        if not asked.secret:
            raise Refusal(Code.BAD_LOGIN, "write login NAME SECRET")
    else:
        try:
            read_name(asked.name)
        except ValueError as error:
            raise Refusal(Code.BAD_NAME, f"write register NAME: {error}") from None
    player.signing_in = asked


def _read_entropy(word: str) -> str:
    try:
        return read_name(word, LONGEST_ENTROPY)
    except ValueError as error:
        raise Refusal(Code.BAD_ENTROPY, f"write entropy WORD: {error}") from None


def _pass(player: Player) -> None:
    place = player.place
    table = place.table
    if place.listing.shared or table.stand_in or place.seat.turn is not BET:
        place.answer(c.PASS)
        return

    def with_stand_in(chart: Chart) -> None:
        table.stand_in = StandIn(table.settings, chart, table.announce)
        place.answer(c.PASS)

    player.venue.find_chart(player, with_stand_in)


def _advise(player: Player) -> None:
    place, turns = player.place, player.place.turns
    if not place.listing.settings.advice:
        player.say(m.Error(Code.ADVICE_OFF, "this table gives no advice"))
        return
    if place.seat.turn is None:
        raise Refusal(Code.NOT_YOUR_TURN, "ev values the answers to a prompt; wait for one")

    def give(answer: m.Message) -> None:
        late = m.Error(Code.NOT_YOUR_TURN, "the turn ended before its values were found")
        player.say(answer if place.turns == turns else late)

    job = advice.job_for(place.table, place.seat, place.missed_cards())
    player.venue.advise(player, job, give)
