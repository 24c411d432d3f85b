"""Why the dealer says no. The codes are stable, and docs/reference/protocol.md lists them."""

from enum import StrEnum, auto


class Code(StrEnum):
    # Answers to a prompt
    UNKNOWN_COMMAND = auto()
    WRONG_ANSWER = auto()
    NOT_YOUR_TURN = auto()
    BET_TOO_LOW = auto()
    BET_TOO_HIGH = auto()
    CANNOT_AFFORD = auto()
    NOT_A_PAIR = auto()
    SPLIT_LIMIT = auto()
    SPLIT_ACES = auto()
    HIT_NOT_ALLOWED = auto()
    STAND_NOT_ALLOWED = auto()
    DOUBLE_NOT_ALLOWED = auto()
    SURRENDER_NOT_ALLOWED = auto()
    ZAP_NOT_ALLOWED = auto()
    NO_SUCH_SIDE_BET = auto()
    NO_PASSING = auto()
    # Other commands and lines
    BAD_SETTING = auto()
    NO_SUCH_TABLE = auto()
    TABLE_FULL = auto()
    NO_ROUNDS_LEFT = auto()
    TABLE_NOT_OPEN = auto()
    TABLE_CLOSED = auto()
    NOT_AN_ENTRANT = auto()
    NOT_SHARED = auto()
    NOT_PRACTICE = auto()
    NO_SEAT = auto()
    TOO_MANY_MOVES = auto()
    BAD_ENTROPY = auto()
    NO_PROOF = auto()
    LOGIN_NEEDED = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    REGISTRATION_CLOSED = auto()
    TOO_MANY_REGISTRATIONS = auto()
    BAD_LOGIN = auto()
    ACCOUNT_IN_USE = auto()
    BAD_CLIENT = auto()
    TOO_MANY_LOGINS = auto()
    STORAGE_DOWN = auto()
    NOT_TEXT = auto()
    LINE_TOO_LONG = auto()
    ADVICE_OFF = auto()
    NO_EXACT_VALUE = auto()
    ANALYSER_BUSY = auto()
    TOO_MANY_QUERIES = auto()
    # These end the session
    IDLE = auto()
    SEAT_LOST = auto()
    TAKEN_OVER = auto()
    TOO_MANY_CONNECTIONS = auto()
    TOO_MANY_REFUSALS = auto()
    NO_PROMPTS = auto()
    HTTP_REQUEST = auto()
    SERVER_FULL = auto()
    SHUTTING_DOWN = auto()


class Refusal(Exception):
    """The player erred, and nothing has changed."""

    def __init__(self, code: Code, cause: str, notice: str = "command_invalid") -> None:
        super().__init__(cause)
        self.code = code
        self.cause = cause
        self.notice = notice  # LibreBlackjack's word for it, which its bots look for
