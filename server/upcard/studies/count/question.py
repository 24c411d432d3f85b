"""Counts that are set side by side over HTTP. It reads no file, and pauses between its steps."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from upcard.queries.answers import GameName
from upcard.studies.count.answers import Judged
from upcard.studies.count.counted_game import MOST_COUNTS, CountedGame
from upcard_protocol.counting.count_choice import CountChoice
from upcard_protocol.counting.counts import COUNTS, USUAL_COUNT, Count
from upcard_protocol.families import game_of
from upcard_protocol.settings.model import SettingError, Settings, part, setting
from upcard_protocol.settings.values import usual_spelling
from upcard_protocol.steps import in_turn

_BETWEEN_COUNTS = re.compile(r";|,(?=\s*[a-zA-Z])")  # Commas also part one count's tags.


def _read_counts(written: object) -> tuple[str, ...]:
    entries = written if isinstance(written, list | tuple) else [written]
    parts = (part.strip() for entry in entries for part in _BETWEEN_COUNTS.split(str(entry)))
    names = tuple(dict.fromkeys(usual_spelling(part, COUNTS) for part in parts if part))
    if not 1 <= len(names) <= MOST_COUNTS:
        raise ValueError(f"it needs 1 to {MOST_COUNTS} counts, and has {len(names)}")
    return names


class CountsQuestion(Settings):
    """Counts side by side: their correlations, and each one's SCORE at a spread."""

    counts: Annotated[tuple[str, ...], BeforeValidator(_read_counts)] = setting(
        (USUAL_COUNT,), f"Any of {', '.join(COUNTS)}; or ten tags, with ; after them."
    )
    counted: CountedGame = part()


class CountsAnswer(BaseModel):
    rules: str
    game_name: GameName
    penetration: float
    spread: int
    reasons: dict[str, str] = Field(description="Why a figure is null, by its key.")
    counts: list[Judged]


def answer_counts(question: CountsQuestion) -> CountsAnswer:
    from upcard.studies.count import effects, side_by_side  # They load Numba.

    game = question.counted
    counts = {name: _count_named(name) for name in question.counts}
    found = effects.of_the_main_bet(game.rules)
    entries = [side_by_side.correlated(*each, game.rules, found) for each in counts.items()]
    reasons = side_by_side.add_insurance(entries, game.rules)
    side_by_side.add_plays(entries, game)
    for entry in entries:
        side_by_side.add_score(entry, game, in_turn)
    return CountsAnswer(
        rules=str(game.rules),
        game_name=game_of(game.rules),
        penetration=game.cut.penetration,
        spread=game.spread,
        reasons=reasons,
        counts=[entry.figures for entry in entries],
    )


def _count_named(name: str) -> Count:
    try:
        count = CountChoice().system(name)
        assert count
        count.require_values()
    except SettingError as error:
        raise SettingError("counts", error.cause) from None
    return count
