"""Reads a side bet from its TOML text. It opens no file, so a visitor may send it anything."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from upcard_protocol.mistake import Mistake
from upcard_protocol.settings.model import plain_name
from upcard_protocol.settings.toml import KeyLines, Keys, parse_toml, require_within_limits
from upcard_protocol.settings.values import nearest, quoted, read_choice, read_switch
from upcard_protocol.side_bets.bet import Check, Condition, Line, SideBet, usual_title
from upcard_protocol.side_bets.groups import GROUP_NAMES, HERS, Group, Role, read_group
from upcard_protocol.side_bets.questions import QUESTIONS, AceRank
from upcard_protocol.side_bets.values import HIGHEST_ODDS, Holding, read_odds
from upcard_protocol.wire.names import read_name

LONGEST_TEXT = 16_000
LONGEST_ON_ONE_LINE = 6_000  # So a bet fits in one line of the protocol.
MOST_LINES = 40
MOST_CHECKS = 200
DEEPEST = 3  # `any` and `unless` may stand so deep within each other.
LONGEST_NAME = 32
_LONGEST_PHRASE = 200

T = TypeVar("T")

_OF_A_BET = ("name", "title", "about", "also_called", "lines")
_WAYS_TO_PAY = ("lines_add", "in_order", "each_card", "ace_rank")
_TOO_LONG = f"a side bet's text holds at most {LONGEST_TEXT:,} characters"
_RESERVED = ("insurance", "none")  # The protocol and the settings have uses for these.
_HER_PLAY = "a side bet sees only her first two cards, and not how she plays or whether she wins"
_FIXED_ODDS = "a line pays fixed odds on her own stake; state a jackpot as odds"
_CANNOT_BE_SAID = {
    **dict.fromkeys(("wins", "win", "loses", "pushes", "push", "tie", "ties", "result"), _HER_PLAY),
    **dict.fromkeys(("third", "hits", "doubles", "splits", "stands", "final_total"), _HER_PLAY),
    **dict.fromkeys(("jackpot", "progressive", "envy"), _FIXED_ODDS),
    "streak": "a side bet is decided within one round",
}


class BetError(Mistake):
    def __init__(self, cause: str, keys: Keys = (), where: str = "") -> None:
        super().__init__(cause, keys, where)
        self.cause = cause
        self.keys = keys
        self.where = where

    def __str__(self) -> str:
        keys = ".".join(quoted(key)[1:-1] for key in self.keys if isinstance(key, str))
        return ": ".join(part for part in (self.where, keys, self.cause) if part)


def read_bet(text: str, where: str = "") -> SideBet:
    """From a file's text, or from the same as one inline table. `where` is the file's name."""
    text = text.removeprefix("\ufeff")
    if len(text) > LONGEST_TEXT:
        raise BetError(_TOO_LONG, (), where)
    is_inline = text.lstrip().startswith("{")
    try:
        table = parse_toml(f"bet={text.strip()}" if is_inline else text)
    except Mistake as error:
        raise BetError(str(error)[:_LONGEST_PHRASE], (), where) from None
    try:
        return _read(table.pop("bet") if is_inline and len(table) == 1 else table)
    except BetError as error:
        if error.keys and not is_inline:
            number = KeyLines(text)[error.keys]
            where = f"{where}:{number}" if where else f"line {number}"
        raise BetError(error.cause, error.keys, where) from None


def bet_from(table: object) -> SideBet:
    """From what TOML or JSON made of the text."""
    with _at(()):
        require_within_limits(table)
    if len(str(table)) > LONGEST_TEXT:
        raise BetError(_TOO_LONG)
    return _read(table)


def _read(table: object) -> SideBet:
    top = _Table(table, ())
    top.allow_only(_OF_A_BET + _WAYS_TO_PAY)
    name = top.required("name", _read_name, 'name = "my-bet"')
    each_card = top.get("each_card", read_switch, False)
    ace_rank = top.get("ace_rank", lambda value: AceRank(read_choice(value, list(AceRank))), None)
    lines_add = top.get("lines_add", read_switch, False)
    top.required("lines", bool, "a table such as [lines.pair] for each line")
    reader = _LineReader(each_card, ace_rank or AceRank.USUAL, lines_add)
    bet = SideBet(
        name=name,
        lines=reader.lines(top.table("lines")),
        title=top.get("title", _read_phrase, "") or usual_title(name),
        about=top.get("about", _read_phrase, ""),
        also_called=top.get("also_called", _read_other_names, ()),
        lines_add=lines_add,
        in_order=top.get("in_order", read_switch, False),
        each_card=each_card,
        ace_rank=ace_rank or AceRank.USUAL,
    )
    if lines_add and bet.in_order:
        raise BetError("under lines_add, every line is paid", top.keys_of("in_order"))
    if each_card and not bet.roles & HERS:
        raise BetError("no line asks about player", top.keys_of("each_card"))
    if bet.most_paid > HIGHEST_ODDS:
        raise BetError(f"together they could pay over {HIGHEST_ODDS} to 1", top.keys_of("lines"))
    if len(bet.text) > LONGEST_ON_ONE_LINE:
        raise BetError(f"without comments, a bet holds at most {LONGEST_ON_ONE_LINE:,} characters")
    return bet


def with_hyphens(name: object) -> str:
    return re.sub(r"[\s_]", "-", str(name).strip().lower())


def _read_name(written: object) -> str:
    name = with_hyphens(written) if isinstance(written, str | int) else ""
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) or len(name) > LONGEST_NAME:
        cause = f"is not a name of up to {LONGEST_NAME} letters (a to z), digits and hyphens"
        raise ValueError(f"{quoted(written)} {cause}")
    if name in _RESERVED:
        raise ValueError(f"the name {name} has another use")
    return read_name(name, LONGEST_NAME)


def _read_phrase(written: object) -> str:
    phrase = " ".join(written.split()) if isinstance(written, str) else "\0"
    if not phrase.isprintable() or len(phrase) > _LONGEST_PHRASE:
        raise ValueError(f"it must be plain text, of at most {_LONGEST_PHRASE} characters")
    return phrase


def _read_other_names(written: object) -> tuple[str, ...]:
    return tuple(map(_read_phrase, written if isinstance(written, list) else [written]))


@contextmanager
def _at(keys: Keys) -> Iterator[None]:
    try:
        yield
    except BetError:
        raise
    except ValueError as error:
        raise BetError(str(error), keys) from None


class _Table:
    """A TOML table, whose keys may differ in case, in hyphens, and in how they spell colour."""

    def __init__(self, value: object, keys: Keys) -> None:
        if not isinstance(value, Mapping):
            raise BetError(f"{quoted(value)} is not a table of keys and values", keys)
        self.keys = keys
        self.as_written = value
        self._written: dict[str, str] = {}
        for written in value:
            key = plain_name(str(written)).replace("color", "colour")
            if self._written.setdefault(key, written) != written:
                raise BetError("it is given twice", (*keys, written))

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __getitem__(self, key: str) -> Any:
        return self.as_written[self._written[key]]

    def keys_of(self, key: str) -> Keys:
        return (*self.keys, self._written[key])

    def table(self, key: str) -> "_Table":
        return _Table(self[key], self.keys_of(key))

    def get(self, key: str, read: Callable[[Any], T], default: T) -> T:
        if key not in self._written:
            return default
        with _at(self.keys_of(key)):
            return read(self[key])

    def required(self, key: str, read: Callable[[Any], T], example: str) -> T:
        if key not in self._written:
            raise BetError(f"{key} is missing; add {example}", self.keys)
        with _at(self.keys_of(key)):
            return read(self[key])

    def allow_only(self, known: Collection[str]) -> None:
        for key in self:
            if key not in known:
                hint = nearest(key, known) or f"; there are {', '.join(known)}"
                cause = _CANNOT_BE_SAID.get(key, f"no such key here{hint}")
                raise BetError(cause, self.keys_of(key))


class _LineReader:
    def __init__(self, each_card: bool, ace_rank: AceRank, lines_add: bool) -> None:
        self._each_card = each_card
        self._ace_rank = ace_rank
        self._lines_add = lines_add
        self._checks = 0

    def lines(self, table: _Table) -> tuple[Line, ...]:
        if not 0 < len(table.as_written) <= MOST_LINES:
            raise BetError(f"a bet has from 1 to {MOST_LINES} lines", table.keys)
        lines: dict[str, Line] = {}
        for written, value in table.as_written.items():
            line = self._line(written, _Table(value, (*table.keys, written)))
            if lines.setdefault(line.name, line) is not line:
                raise BetError("it is given twice", (*table.keys, written))
        return tuple(lines.values())

    def _line(self, written: str, table: _Table) -> Line:
        with _at(table.keys):
            name = _read_name(written)
        ladder = table.get("ladder", _read_name, "")
        if ladder and self._lines_add:
            raise BetError("under lines_add, every line is paid", table.keys_of("ladder"))
        condition = self._condition(table, depth=0, beside=("pays", "ladder"))
        return Line(name, table.required("pays", read_odds, "pays = 10"), condition, ladder)

    def _condition(self, table: _Table, depth: int, beside: tuple[str, ...] = ()) -> Condition:
        if depth > DEEPEST:
            raise BetError(f"any and unless may stand only {DEEPEST} deep", table.keys)
        others = (*beside, "any", "unless")
        table.allow_only([*others, *GROUP_NAMES, *(key for key in table if "_and_" in key)])
        checks = [check for key in table if key not in others for check in self._of(table, key)]
        any_of, unless = (self._conditions(table, key, depth + 1) for key in ("any", "unless"))
        if not (checks or any_of or unless):
            raise BetError("it asks nothing of the cards; add player.total = 20", table.keys)
        return Condition(tuple(checks), any_of, unless)

    def _conditions(self, table: _Table, key: str, depth: int) -> tuple[Condition, ...]:
        if key not in table:
            return ()
        keys = table.keys_of(key)
        if table[key] and isinstance(table[key], list):
            tables = (_Table(each, (*keys, at)) for at, each in enumerate(table[key]))
            return tuple(self._condition(each, depth) for each in tables)
        if key == "any":
            example = "[{ player.total = 20 }, { player.pair = true }]"
            raise BetError(f"it must list its choices, as in {example}", keys)
        return (self._condition(table.table(key), depth),)

    def _of(self, table: _Table, key: str) -> Iterator[Check]:
        """The checks of one group."""
        with _at(table.keys_of(key)):
            group = read_group(key, self._each_card)
            if not table[key] or not isinstance(table[key], Mapping):
                raise ValueError(f'say what is asked of it, as in {key}.rank = "A"')
        asked = table.table(key)
        asked.allow_only(QUESTIONS)
        for question in asked:
            with _at(asked.keys_of(question)):
                yield self._check(group, question, asked[question])

    def _check(self, group: Group, name: str, written: object) -> Check:
        self._checks += 1
        if self._checks > MOST_CHECKS:
            raise ValueError(f"a bet may ask at most {MOST_CHECKS} things in all")
        question = QUESTIONS[name]
        if name == "natural" and group.name == "dealer":  # So he need not play it out.
            group = group._replace(roles=group.roles & ~Role.DRAW)
        if not question.size.fits(group.size):
            why = f"; {_HER_PLAY}" if group.roles == HERS and name in ("bust", "count") else ""
            raise ValueError(f"it can be asked only of {question.size.value}{why}")
        value = question.read(written)
        if question.other:
            value = read_group(plain_name(value), self._each_card)
            if not question.other.fits(value.size):
                raise ValueError(f"it must name {question.other.value}")
        if isinstance(value, Holding) and group.size:
            too_few = name == "cards" and len(value) < group.size
            if too_few or len(value) > group.size:
                hint = "; to ask for some of them, use has" if too_few else "; write A/K for either"
                raise ValueError(f"it lists {len(value)}, and {group.name} is {group.size}{hint}")
        return Check(group, name, value, self._ace_rank)
