"""What may be asked of the analyser, and its answers. HTTP and the command line share them.

Nothing here loads Numba until a question is answered.
"""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema

from upcard_protocol.cards import DECK_BY_VALUE, VALUES, read_value, value_name
from upcard_protocol.moves import Move
from upcard_protocol.rules import MOST_DECKS, Rules
from upcard_protocol.settings import setting
from upcard_protocol.values import choice, quoted, read_list, read_number

MOST_OF_A_VALUE = MOST_DECKS * sum(DECK_BY_VALUE)


def _read_pair(value: object) -> int:
    words = read_list(value)
    if len(words) == 1 and words[0] != "11":
        words = re.findall("10|.", words[0][:20])
    values = {read_value(word) for word in words}
    if len(values) != 1 or len(words) > 2:
        raise ValueError(f"{quoted(value)} is not a pair; write 8, 88 or 8,8")
    return values.pop()


def _read_shoe(value: object) -> tuple[int, ...] | None:
    if value is None:
        return None
    words = read_list(value)
    if len(words) != len(VALUES):
        raise ValueError(f"it needs ten counts, ace to ten, and has {len(words)}")
    return tuple(int(read_number(word, 0, MOST_OF_A_VALUE, places=0)) for word in words)


_AS_TEXT = WithJsonSchema({"type": "string"})
CardValue = Annotated[int, BeforeValidator(lambda value: read_value(str(value))), _AS_TEXT]


class Answer(BaseModel):
    rules: str = Field(description="The rules in force, as a line that `rules` reads back.")
    shoe: list[int] | None = Field(description="Ten counts, ace to ten; null if infinite.")


class Question(Rules):
    shoe: Annotated[tuple[int, ...] | None, BeforeValidator(_read_shoe)] = setting(
        None, "Ten counts, ace to ten, before any card is dealt. It replaces decks."
    )

    def answer(self) -> Answer:
        """Works it out, which takes milliseconds. Raises `SettingError` if it cannot be."""
        raise NotImplementedError

    def _echo(self) -> dict[str, object]:
        words: Iterable[str] = self.words()
        if self.shoe:
            words = (word for word in words if not word.endswith("decks"))
        full = [self.decks * each for each in DECK_BY_VALUE] if self.decks else None
        return {"rules": " ".join(words), "shoe": self.shoe or full}


class SplitAnswer(Answer):
    pair: str
    upcard: str
    strategy: str
    ev: float = Field(description="The sum over k of xh[k] * evx[k] + ph[k] * ev_pair[k].")
    expected_hands: float = Field(description="The mean number of hands that the split makes.")
    xh: list[float] = Field(description="The multiplier of evx, with k more pair cards gone.")
    ph: list[float] = Field(description="The multiplier of ev_pair.")
    evx: list[float] = Field(description="The value of one split hand that is not split again.")
    ev_pair: list[float] = Field(description="The same, when its second card is a pair card.")
    evn: list[float] = Field(description="The same, when its second card is not a pair card.")
    alternatives: dict[Move, float] = Field(description="The value of each other legal move.")
    best: Move


class SplitQuestion(Question):
    """The exact value of splitting a pair."""

    pair: Annotated[int, BeforeValidator(_read_pair), _AS_TEXT] = setting(
        ..., "The pair: 8, 88 or 8,8."
    )
    upcard: CardValue = setting(..., "The dealer's card: A, 2 to 9, or T.")
    strategy: Annotated[str, choice("cdz", "cdp1", "cdp")] = setting(
        "cdz",
        "How split hands are played: as if unsplit (cdz), knowing of the other pair card (cdp1), "
        "or knowing of every pair card gone (cdp).",
    )

    def answer(self) -> SplitAnswer:
        from upcard.exact import split_ev

        value = split_ev(self.pair, self.upcard, self.rules, self.shoe, self.strategy)
        asked = {"pair": value_name(self.pair), "upcard": value_name(self.upcard)}
        return SplitAnswer(**self._echo(), **asked, strategy=self.strategy, **vars(value))
