"""What each command does. Any of them may raise `Refusal`, having changed nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from upcard.game.settings import TableSettings
from upcard.game.stand_in import StandIn
from upcard.game.turn import BET
from upcard.host.session.help import help_lines
from upcard.host.session.practice_room import PracticeRoom
from upcard.host.session.status import answer_query
from upcard.host.session.visitor import Destination, Visitor
from upcard.host.tables.side_offers import side_bet_help
from upcard.queries import advice
from upcard_protocol import messages as m
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.moves import Move
from upcard_protocol.settings.assignments import read_assignments
from upcard_protocol.settings.model import Given, SettingError, plain_name
from upcard_protocol.settings.values import quoted
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import MOST_CHECKS, BetError, read_bet
from upcard_protocol.side_bets.settings import bet_of, name_of, reference_to, with_own_bets
from upcard_protocol.wire import commands as c
from upcard_protocol.wire.names import PRACTICE, read_name
from upcard_protocol.wire.refusals import Code, Refusal

LONGEST_WORD = 64
LONGEST_BETS = 12_000

_Change = Callable[[TableSettings], TableSettings]


def obey(room: PracticeRoom, visitor: Visitor, command: c.Command) -> None:
    place = visitor.place
    match command:
        case int() | Move() | c.Reply() | c.Side():
            place.answer(command)
        case c.Pass():
            _pass(room, visitor)
        case c.Query.EV:
            _advise(room, visitor)
        case c.Query.HELP:
            visitor.channel.outbox += help_lines(
                place.listing.settings.rules, place.listing.terms.passing
            )
            visitor.channel.outbox += side_bet_help(place.listing.settings)
        case c.Query.TABLES:
            visitor.channel.outbox += room.table_lines()
        case c.Query():
            visitor.channel.say(answer_query(command, place.table, place.seat))
        case c.Set(text):
            _change_practice(room, visitor, "set", partial(_with_set, text, room))
        case c.SideText(piece):
            visitor.bet_text.add(piece)
        case c.SideAdd(last_piece):
            text = visitor.bet_text.take(last_piece)
            _change_practice(room, visitor, "side_add", partial(_with_side_bet, text))
        case c.Join(name) | c.Watch(name):
            to_watch = isinstance(command, c.Watch)
            _plan_move(room, visitor, Destination(room.find(name), to_watch))
        case c.Register() | c.Login():
            _plan_sign_in(visitor, command)
        case c.Client(word):
            visitor.client = _read_word(word, "client", Code.BAD_CLIENT)
        case c.Entropy(word):
            visitor.channel.say(place.add_entropy(_read_word(word, "entropy", Code.BAD_ENTROPY)))
        case c.Stop.HTTP_REQUEST if room.web_address:
            cause = f"this port is for netcat; browse {room.web_address}"
            visitor.channel.end(Code.HTTP_REQUEST, cause)
        case c.Stop():
            visitor.channel.end()
        case c.Unreadable(code, cause):
            raise Refusal(code, cause)
        case c.Unknown(word):
            wanted = f"{place.seat.turn.wanted}, or " if place.seat.turn else ""
            cause = f"{quoted(word)} means nothing here; {wanted}send help"
            raise Refusal(Code.UNKNOWN_COMMAND, cause)


def follow_plans(room: PracticeRoom, visitor: Visitor) -> None:
    """Call it once she has no stake down. A login comes first, as the table may need it."""
    if asked := visitor.signing_in:
        visitor.signing_in = None
        room.sign_in(visitor, asked)
    elif to := visitor.bound_for:
        visitor.bound_for = None
        _require_login(room, visitor, to)
        room.move(visitor, to)


def _plan_move(room: PracticeRoom, visitor: Visitor, to: Destination) -> None:
    if to.to_watch and not to.listing.shared:
        raise Refusal(Code.NOT_SHARED, f"{to.listing.name} is private; watch a shared table")
    _require_login(room, visitor, to)
    visitor.bound_for = to


def _require_login(room: PracticeRoom, visitor: Visitor, to: Destination) -> None:
    if to.listing.needs_login and not (to.to_watch or visitor.account or visitor.signing_in):
        raise room.refuse_guest(to.listing)


def _change_practice(room: PracticeRoom, visitor: Visitor, command: str, change: _Change) -> None:
    """All of the change is made, or none of it."""
    listing = (visitor.bound_for or visitor.place).listing
    if listing.name != PRACTICE:
        cause = f"{command} changes only the practice table; send join practice"
        raise Refusal(Code.NOT_PRACTICE, cause)
    try:
        settings = change(listing.settings)
    except (SettingError, BetError) as error:
        raise Refusal(Code.BAD_SETTING, str(error)) from None
    if room.web_address:
        _limit_sent_bets(settings, room)
    visitor.bound_for = Destination(replace(listing, settings=settings))


def _limit_sent_bets(settings: TableSettings, room: PracticeRoom) -> None:
    """Her bets are judged on the loop that deals to everyone, so together they must be small."""
    hosts = {*room.practice.settings.side_betting.side_bets, *room.offerings.bet_texts}
    references = {*settings.side_betting.side_bets} - {*hosts, *SIDE_BETS}
    lines = [line for reference in references for line in bet_of(reference).lines]
    if sum(1 for line in lines for _ in line.condition.every_check()) > MOST_CHECKS:
        cause = f"the side bets that you send may ask at most {MOST_CHECKS} things in all"
        raise Refusal(Code.BAD_SETTING, cause)
    if sum(map(len, references)) > LONGEST_BETS:
        cause = f"the side bets that you send may hold at most {LONGEST_BETS:,} characters in all"
        raise Refusal(Code.BAD_SETTING, cause)


def _plan_sign_in(visitor: Visitor, asked: c.Register | c.Login) -> None:
    if isinstance(asked, c.Login):
        if not asked.secret:
            raise Refusal(Code.BAD_LOGIN, "write login NAME SECRET")
    else:
        try:
            read_name(asked.name)
        except ValueError as error:
            raise Refusal(Code.BAD_NAME, f"write register NAME: {error}") from None
    visitor.signing_in = asked


def _read_word(word: str, command: str, code: Code) -> str:
    try:
        return read_name(word, LONGEST_WORD)
    except ValueError as error:
        raise Refusal(code, f"write {command} WORD: {error}") from None


def _pass(room: PracticeRoom, visitor: Visitor) -> None:
    place = visitor.place
    table = place.table
    if place.seat.turn is BET and not place.listing.terms.passing:
        cause = f"this table allows no passing; bet {table.settings.stakes.minimum_bet} or more"
        raise Refusal(Code.NO_PASSING, cause)
    if place.listing.shared or table.stand_in or place.seat.turn is not BET:
        place.answer(c.PASS)
        return

    def with_stand_in(chart: Chart) -> None:
        table.stand_in = StandIn(table.settings, chart, table.announce)
        place.answer(c.PASS)

    room.find_chart(visitor, with_stand_in)


def _advise(room: PracticeRoom, visitor: Visitor) -> None:
    place = visitor.place
    turns_ended = place.turns_ended
    if not place.listing.settings.session.advice:
        visitor.channel.say(m.Error(Code.ADVICE_OFF, "this table gives no advice"))
        return
    if place.seat.turn is None:
        raise Refusal(Code.NOT_YOUR_TURN, "ev values the answers to a prompt; wait for one")

    def give(values: m.Message) -> None:
        late = m.Error(Code.NOT_YOUR_TURN, "the turn ended before its values were found")
        visitor.channel.say(values if place.turns_ended == turns_ended else late)

    job = advice.job_for(place.table, place.seat, place.missed_cards())
    room.advise(visitor, job, give)


def _with_set(text: str, room: PracticeRoom, settings: TableSettings) -> TableSettings:
    """She may name any bet that her table has, and any game or bet of the host's."""
    if not text:
        names = " ".join(TableSettings.descriptions())
        raise Refusal(Code.BAD_SETTING, f"write set NAME=VALUE; the names are {names}")
    bets = *room.practice.settings.side_betting.side_bets, *settings.side_betting.side_bets
    givens = [
        with_own_bets(given, bets) if plain_name(given.name) == "side_bets" else given
        for given in read_assignments(text, TableSettings)
    ]
    return TableSettings.read(map(room.offerings.resolve, givens), base=settings)


def _with_side_bet(text: str, settings: TableSettings) -> TableSettings:
    """It takes the place of any that has its name."""
    bet = read_bet(text)
    references = {name_of(each): each for each in settings.side_betting.side_bets}
    references[bet.name] = reference_to(bet)
    return TableSettings.read([Given("side_bets", list(references.values()))], base=settings)
