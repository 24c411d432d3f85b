"""What a file says, as the commands would read it, or the line of its first mistake."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema, model_validator

from upcard.game.settings import GameSettings
from upcard.game.toml_settings import givens_in, read_game
from upcard.queries.answers import GameName
from upcard.queries.design.editing import with_pays, with_rules
from upcard.queries.design.starts import starting_text
from upcard.queries.rules_question import BetInWords, LineInWords
from upcard_protocol.families import game_of
from upcard_protocol.mistake import Mistake
from upcard_protocol.rules.games import DEFAULT_GAME
from upcard_protocol.rules.rules import RULE_NAMES, Rules
from upcard_protocol.settings.model import Given, SettingError, Settings, plain_name, setting
from upcard_protocol.settings.toml import parse_toml
from upcard_protocol.settings.values import quoted
from upcard_protocol.side_bets.bet import SideBet
from upcard_protocol.side_bets.built_in import SIDE_BETS
from upcard_protocol.side_bets.reading import LONGEST_TEXT, read_bet
from upcard_protocol.side_bets.settings import pays_setting, reference_to

MOST_ASSIGNMENTS = 100
_SOURCE = "file"
# The readers begin a refusal with the source and any line. tomllib ends its own with the line.
_REFUSAL = re.compile(
    rf"(?:{_SOURCE}(?::(?P<line>\d+))?: )?(?P<cause>.*?)"
    r"(?: \(at (?:line (?P<toml_line>\d+), column \d+|(?P<end>end of document))\))?",
    re.DOTALL,
)


def _read_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it must be a file's text")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"it holds at most {LONGEST_TEXT:,} characters")
    return value.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _read_assignments(value: object) -> dict[str, str]:
    lines = [line for line in _read_text(value).split("\n") if line.strip()]
    if len(lines) > MOST_ASSIGNMENTS:
        raise ValueError(f"it holds at most {MOST_ASSIGNMENTS} lines")
    values: dict[str, str] = {}
    for line in lines:
        name, equals, written = map(str.strip, line.partition("="))
        if not equals:
            raise ValueError(f"{quoted(line)} is not NAME=VALUE")
        if values.setdefault(name, written) != written:
            raise ValueError(f"{quoted(name)} is given twice")
    return values


_AS_TEXT = WithJsonSchema({"type": "string", "maxLength": LONGEST_TEXT})
_Assignments = Annotated[dict[str, str] | None, BeforeValidator(_read_assignments), _AS_TEXT]


class DesignQuestion(Settings):
    """Reads a game's or a side bet's file, after making any changes in its text."""

    text: Annotated[str | None, BeforeValidator(_read_text), _AS_TEXT] = setting(
        None, "The file's TOML text."
    )
    start: Annotated[str | None, BeforeValidator(starting_text), _AS_TEXT] = setting(
        None,
        "In place of text: a built-in game's or side bet's name; or, to be written out as a file, "
        "a game's settings as for set, or a side bet on one line.",
    )
    changes: _Assignments = setting(
        None, "A NAME=VALUE on each line: a game's rules, or what a side bet's lines pay."
    )
    dealt_in: _Assignments = setting(
        None, "A NAME=VALUE on each line: the rules of the game, if the file is a side bet's."
    )

    @model_validator(mode="after")
    def _has_one_file(self) -> Self:
        if (self.text is None) == (self.start is None):
            raise SettingError("text", "give either text or start")
        return self


class MistakeInFile(BaseModel):
    line: int | None = Field(description="From 1. It is null if the whole file is at fault.")
    cause: str


class DesignedBet(BaseModel):
    name: str
    title: str
    bet: str = Field(description="As /side-ev and side_bets take it.")
    lines: list[LineInWords]


class Design(BaseModel):
    kind: Literal["game", "side_bet"]
    rules: str = Field(description="The game's, or those that the side bet is dealt in.")
    game_name: GameName
    side_bets: list[DesignedBet]
    table: str = Field(description="After `set`, it makes any practice table deal just this.")


class DesignAnswer(BaseModel):
    text: str = Field(description="The file, with the changes made.")
    design: Design | None = Field(None, description="Null if the file has a mistake.")
    mistake: MistakeInFile | None = Field(None, description="The first, if there is any.")


def answer_design(question: DesignQuestion) -> DesignAnswer:
    text = question.text or question.start or ""
    dealt_in = Rules.read(Given(*pair) for pair in (question.dealt_in or {}).items())
    answer = _read(text, dealt_in)
    if not question.changes or not answer.design:  # A file with a mistake is left as it is.
        return answer
    change = with_rules if answer.design.kind == "game" else with_pays
    return _read(change(text, question.changes), dealt_in)


def _read(text: str, dealt_in: Rules) -> DesignAnswer:
    is_a_bet = _is_a_bet(text)
    game: GameSettings
    try:
        if is_a_bet:
            bet = reference_to(read_bet(text, _SOURCE))
        else:
            game = read_game(givens_in(text, _SOURCE), _SOURCE)
    except Mistake as error:
        return DesignAnswer(text=text, mistake=_located(error, text))
    if is_a_bet:
        game = _offering(bet, dealt_in)
    design = Design(
        kind="side_bet" if is_a_bet else "game",
        rules=str(game.rules),
        game_name=game_of(game.rules),
        side_bets=list(map(_designed, game.side_betting.offered.values())),
        table=" ".join(f"{name}={value}" for name, value in _every_setting(game)),
    )
    return DesignAnswer(text=text, design=design)


def _offering(bet: str, rules: Rules) -> GameSettings:
    try:
        return GameSettings.read([Given("side_bets", [bet])], rules)
    except SettingError as error:
        raise SettingError("dealt_in", f"this game takes no side bets: {error.cause}") from None


def _is_a_bet(text: str) -> bool:
    """A bet has lines. While it lacks them, it has a name and none of a game's settings."""
    with suppress(Mistake):
        keys = set(map(plain_name, parse_toml(text)))
        return "lines" in keys or ("name" in keys and keys.isdisjoint(GameSettings.spellings()))
    return text.lstrip().startswith("{")


def _located(error: Mistake, text: str) -> MistakeInFile:
    found = _REFUSAL.fullmatch(str(error))
    assert found
    last = text.rstrip().count("\n") + 1 if found["end"] else None
    return MistakeInFile(line=found["line"] or found["toml_line"] or last, cause=found["cause"])


def _designed(bet: SideBet) -> DesignedBet:
    lines = BetInWords.of(bet).lines
    return DesignedBet(name=bet.name, title=bet.title, bet=reference_to(bet), lines=lines)


def _every_setting(game: GameSettings) -> Iterator[tuple[str, object]]:
    """A table keeps whatever it is not given, so those at their defaults are here too."""
    values = game.flat()
    bets = game.side_betting
    pays = [pays_setting(name) for name in bets.offered if name in SIDE_BETS]
    yield "game", DEFAULT_GAME
    for name in (*sorted(RULE_NAMES), *pays):
        value = values[name]
        written = ",".join(map(str, value)) if isinstance(value, tuple) else value
        yield name, "none" if written in (None, "") else written
    yield "side_bets", ",".join(bets.side_bets) or "none"
