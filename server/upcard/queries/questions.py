"""What may be asked of the analyser. HTTP and the command line share these.

Nothing here loads Numba until a question is answered.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, TypeVar

from pydantic import BeforeValidator, PlainValidator, WithJsonSchema

from upcard.queries import answers
from upcard_protocol.card_text import read_card, read_hand, read_pair, read_shoe
from upcard_protocol.cards import DECK_BY_VALUE, value_name
from upcard_protocol.chart import UPCARDS, Chart
from upcard_protocol.rules import Rules
from upcard_protocol.settings import setting
from upcard_protocol.values import choice

T = TypeVar("T")


def _read_chart(value: object) -> Chart | None:
    return value if value is None or isinstance(value, Chart) else Chart.parse(str(value), "line")


def _named(by_value: Mapping[int, T]) -> dict[str, T]:
    return {value_name(value): each for value, each in by_value.items()}


_AS_TEXT = WithJsonSchema({"type": "string"})
CardValue = Annotated[int, BeforeValidator(read_card), _AS_TEXT]
_UPCARD = "The dealer's card: A, 2 to 9, or T."


class Question(Rules):
    other_types: ClassVar[tuple[str, ...]] = ()  # These are the media types besides JSON.

    shoe: Annotated[tuple[int, ...] | None, BeforeValidator(read_shoe)] = setting(
        None, "Ten counts, ace to ten, before any card is dealt. It replaces decks."
    )

    def answer(self) -> answers.Analysis:
        """Works it out, which takes milliseconds. Raises `SettingError` if it cannot be."""
        raise NotImplementedError

    def respond(self) -> tuple[str, str]:
        """The answer's media type, and its text."""
        return "application/json", self.answer().model_dump_json() + "\n"

    def _echo(self) -> dict[str, object]:
        words: Iterable[str] = self.words()
        if self.shoe:
            words = (word for word in words if not word.endswith("decks"))
        full = [self.decks * each for each in DECK_BY_VALUE] if self.decks else None
        return {"rules": " ".join(words), "shoe": self.shoe or full}


class _WithSplits(Question):
    strategy: Annotated[str, choice("cdz", "cdp1", "cdp")] = setting(
        "cdz",
        "How split hands are played: as if unsplit (cdz), knowing of the other pair card (cdp1), "
        "or knowing of every pair card gone (cdp).",
    )

    def _echo(self) -> dict[str, object]:
        return super()._echo() | {"strategy": self.strategy}


class SplitQuestion(_WithSplits):
    """The exact value of splitting a pair."""

    pair: Annotated[int, BeforeValidator(read_pair), _AS_TEXT] = setting(
        ..., "The pair: 8, 88 or 8,8."
    )
    upcard: CardValue = setting(..., _UPCARD)

    def answer(self) -> answers.SplitAnswer:
        from upcard import exact

        value = exact.split_ev(self.pair, self.upcard, self.rules, self.shoe, self.strategy)
        asked = {"pair": value_name(self.pair), "upcard": value_name(self.upcard)}
        return answers.SplitAnswer(**self._echo(), **asked, **vars(value))


class HandQuestion(_WithSplits):
    """The exact value of each move with a hand."""

    hand: Annotated[tuple[int, ...], BeforeValidator(read_hand), _AS_TEXT] = setting(
        ..., "The player's cards, as in T,6."
    )
    upcard: CardValue = setting(..., _UPCARD)

    def answer(self) -> answers.HandAnswer:
        from upcard import exact

        value = exact.hand_ev(self.hand, self.upcard, self.rules, self.shoe, self.strategy)
        asked = {"hand": ",".join(map(value_name, self.hand)), "upcard": value_name(self.upcard)}
        moves = {str(move): each for move, each in value.moves.items()}
        return answers.HandAnswer(
            **self._echo(),
            **asked,
            **moves,
            early_surrender=value.early_surrender,
            best=value.best,
            dealer=value.dealer,
        )


class _OfRounds(_WithSplits):
    chart: Annotated[
        Chart | None, PlainValidator(_read_chart, json_schema_input_type=str | None)
    ] = setting(
        None, "A chart to play by, in place of best play. Basic strategy fills rows that it lacks."
    )

    def _play(self) -> str | Chart:
        from upcard import exact

        if self.chart is None:
            return self.strategy
        if self.chart.missing:
            return self.chart.over(exact.basic_strategy(self.rules, self.shoe).chart)
        return self.chart

    def _echo(self) -> dict[str, object]:
        echo = super()._echo()
        if self.chart is not None:
            echo["strategy"] = "chart"
            if not self.chart.rows:
                echo["warning"] = "the chart has no rows, so basic strategy is played in its place"
        return echo


class RoundQuestion(_OfRounds):
    """The exact value of a round, from before the deal."""

    def answer(self) -> answers.RoundAnswer:
        from upcard import exact

        value = exact.round_ev(self.rules, self.shoe, self._play())
        return answers.RoundAnswer(
            **self._echo(),
            ev=value.ev,
            by_upcard=_named(value.by_upcard),
            insurance=value.insurance,
        )


class RemovalQuestion(_OfRounds):
    """How a round's value changes as one card of each value leaves the shoe."""

    def answer(self) -> answers.RemovalAnswer:
        from upcard import exact

        value = exact.removal(self.rules, self.shoe, self._play())
        return answers.RemovalAnswer(**self._echo(), ev=value.ev, removal=_named(value.effects))


class StrategyQuestion(Question):
    """Basic strategy, with the values behind each cell."""

    def answer(self) -> answers.StrategyAnswer:
        from upcard import exact

        found = exact.basic_strategy(self.rules, self.shoe)
        exceptions = [
            each._asdict()
            | {"hand": ",".join(map(value_name, each.hand)), "upcard": value_name(each.upcard)}
            for each in found.exceptions
        ]
        return answers.StrategyAnswer(
            **self._echo(),
            ev=found.ev,
            chart={
                row: _named(dict(zip(UPCARDS, cells, strict=True)))
                for row, cells in found.chart.rows.items()
            },
            values={row: _named(cells) for row, cells in found.values.items()},
            exceptions=exceptions,
        )
