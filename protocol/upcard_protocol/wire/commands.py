"""What a player may say, and a reader that finds it in a stream of bytes.

However the bytes are cut up, the same commands come out.
"""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import islice

from upcard_protocol.rules.moves import WORDING, Move
from upcard_protocol.wire.refusals import Code

LONGEST_LINE = 8192
ENDLESS_LINE = 1 << 20  # past this, nobody is typing


class Reply(StrEnum):
    YES = auto()
    NO = auto()


class Pass(StrEnum):
    PASS = auto()


PASS = Pass.PASS


class Query(StrEnum):
    HELP = auto()
    BANKROLL = auto()
    COUNT = auto()
    UPCARD = auto()
    HANDS = auto()
    RULES = auto()
    SHOE = auto()
    REPORT = auto()
    TABLES = auto()
    EV = auto()


class Stop(Enum):
    QUIT = auto()
    HTTP_REQUEST = auto()


@dataclass(frozen=True)
class Side:
    """A side bet's stake. It is an answer to `bet?` that leaves the prompt open."""

    name: str
    chips: int | None  # It is None if she gave no whole number.

    @classmethod
    def read(cls, words: str) -> "Side":
        name, _, amount = words.partition(" ")
        return cls(name, int(amount) if _BET.fullmatch(amount) else None)


@dataclass(frozen=True)
class Set:
    text: str


@dataclass(frozen=True)
class SideText:
    piece: str


@dataclass(frozen=True)
class SideAdd:
    last_piece: str


@dataclass(frozen=True)
class Join:
    table: str


@dataclass(frozen=True)
class Watch:
    table: str


@dataclass(frozen=True)
class Register:
    name: str


@dataclass(frozen=True)
class Login:
    name: str
    secret: str = field(repr=False)
    takes_over: bool = True  # from another client that is using the account


@dataclass(frozen=True)
class Client:
    word: str


@dataclass(frozen=True)
class Entropy:
    word: str


@dataclass(frozen=True)
class Unknown:
    word: str


@dataclass(frozen=True)
class Unreadable:
    code: Code
    cause: str


Answer = int | Move | Reply | Pass | Side
Request = Set | SideText | SideAdd | Join | Watch | Register | Login | Client | Entropy
Command = Answer | Query | Stop | Request | Unknown | Unreadable

WORDS: dict[str, Command] = {
    **{word.value: word for kind in (Move, Reply, Pass, Query) for word in kind},
    **{wording.key: move for move, wording in WORDING.items()},
    "pair": Move.SPLIT,
    "y": Reply.YES,
    "n": Reply.NO,
    "b": Query.BANKROLL,
    "c": Query.COUNT,
    "u": Query.UPCARD,
    "quit": Stop.QUIT,
    "q": Stop.QUIT,
}
# Each request, the words that follow it, and how to read them. None is the rest of the line.
REQUESTS: dict[str, tuple[int | None, Callable[[str], Request | Side]]] = {
    "set": (None, Set),
    "join": (1, Join),
    "watch": (1, Watch),
    "register": (1, Register),
    "login": (2, lambda words: Login(*words.partition(" ")[::2])),
    "try_login": (2, lambda words: Login(*words.partition(" ")[::2], takes_over=False)),
    "client": (1, Client),
    "entropy": (1, Entropy),
    "side": (2, Side.read),
    "side_text": (None, SideText),
    "side_add": (None, SideAdd),
}
_ARGUMENTS = {word: count for word, (count, _) in REQUESTS.items()}
_TOO_LONG = Unreadable(Code.LINE_TOO_LONG, f"a line holds at most {LONGEST_LINE} bytes")
_NOT_TEXT = Unreadable(Code.NOT_TEXT, "the dealer reads only plain ASCII, with no accented letters")

_BET = re.compile(r"[+-]?\d{1,100}")
_TEXT = re.compile(r"[ -~\t\r]*")
_TELNET = re.compile(rb"\xff(\xfa[^\xff]*\xff\xf0|[\xfb-\xfe].|[\xf0-\xf9])|(?<=\r)\x00", re.DOTALL)
_HTTP_REQUEST = re.compile(rb"(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|PRI) (/|\S+ HTTP/)")


def read_line(line: bytes) -> list[Command]:
    """The commands on one line, given without its ending."""
    if _HTTP_REQUEST.match(line):
        return [Stop.HTTP_REQUEST]
    if len(line.removesuffix(b"\r")) > LONGEST_LINE:
        return [_TOO_LONG]
    text = _TELNET.sub(b"", line).decode("utf-8-sig", errors="replace")
    if not _TEXT.fullmatch(text):
        return [_NOT_TEXT]
    return [read_command(command) for command in split_commands(text)]


def split_commands(line: str) -> list[str]:
    """A line's commands: each word, but that a request takes the words that it needs."""
    words = iter(line.split())
    return [" ".join([word, *islice(words, _ARGUMENTS.get(word.lower(), 0))]) for word in words]


def read_command(command: str) -> Command:
    word, _, arguments = command.partition(" ")
    match word.lower():
        case request if request in REQUESTS:
            return REQUESTS[request][1](arguments)
        case known if known in WORDS:
            return WORDS[known]
    return int(word) if _BET.fullmatch(word) else Unknown(word)


# A bot gives the same few answers again and again. The dealer does not use this, since the
# commands that he reads may be long, or hold a secret.
read_own_answer = lru_cache(maxsize=1024)(read_command)

# Nearly every read is one of these lines, whole.
USUAL_ANSWERS: dict[bytes, Answer] = {
    word.encode() + ending: answer
    for word in (*WORDS, *map(str, range(1, 101)))
    if isinstance(answer := read_command(word), int | Move | Reply)
    for ending in (b"\n", b"\r\n")
}
# The end of input ends the last line, and means `quit`.
END_OF_INPUT = b"\nquit\n"


class CommandReader:
    """`feed` it bytes, take from `commands`, and `read_on` while `more` says that there is more.

    It reads one line at a time, so that a megabyte of input costs nobody a pause.
    """

    __slots__ = ("_buffer", "_skipped", "commands", "more")

    def __init__(self) -> None:
        self.commands: deque[Command] = deque()
        self.more = False
        self._buffer = bytearray()
        self._skipped = 0  # bytes of an overlong line, which has had its refusal

    @property
    def empty(self) -> bool:
        return not (self.commands or self._buffer or self._skipped)

    @property
    def backlog(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data
        self.more = bool(self._buffer)

    def read_on(self) -> None:
        buffer = self._buffer
        end = buffer.find(b"\n")
        if end < 0 and not self._skipped and len(buffer) <= LONGEST_LINE + len(b"\r"):
            self.more = False
            return
        length = len(buffer) if end < 0 else end
        if not self._skipped:
            self.commands.extend(read_line(bytes(buffer[:length])))
        if self._skipped <= ENDLESS_LINE < self._skipped + length:
            self.commands.append(Stop.QUIT)
        self._skipped = self._skipped + length if end < 0 else 0
        del buffer[: length + 1]
        self.more = bool(buffer)
