"""A sheet that is asked for over HTTP. It reads no file, and takes its turns on one thread."""

from typing import Annotated, Self

from pydantic import model_validator

from upcard.pages.sheet.page import as_html
from upcard.queries.sheet_answer import Sheet
from upcard.studies.sheet.settings import SheetChoices, SheetSettings
from upcard.studies.sheet.study import sheet_of
from upcard_protocol.settings.model import SettingError, setting
from upcard_protocol.settings.values import choice, count

MOST_SIDE_BETS = 6
HTML = "text/html"


class SheetQuestion(SheetChoices):
    """A game's rules in words, and its mathematics."""

    hands: Annotated[int, count(1e5, 1e7)] = setting(
        10**6, "Rounds for each simulation, from 1e5 to 1e7.", "hands", "n_hands"
    )
    format: Annotated[str, choice("json", "html")] = setting("json", "json, or html to print.")

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        if len(self.played.side_betting.side_bets) > MOST_SIDE_BETS:
            cause = f"a server's sheet holds at most {MOST_SIDE_BETS}; for more, run upcard sheet"
            raise SettingError("side_bets", cause)
        return self


def answer_sheet(question: SheetQuestion) -> Sheet:
    from upcard.studies.sheet.work import Work  # It loads Numba.

    return sheet_of(Work(SheetSettings.read([], question)))


def write_sheet(question: SheetQuestion, sheet: Sheet) -> tuple[str, str]:
    return HTML, as_html(sheet)
