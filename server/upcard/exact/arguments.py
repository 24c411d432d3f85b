"""The public functions' arguments, which may be values or the text that the command line takes."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from upcard.exact.shoe import Composition, Unanswerable
from upcard.exact.split import STRATEGIES
from upcard_protocol.card_text import read_shoe
from upcard_protocol.chart import Chart
from upcard_protocol.rules import Rules
from upcard_protocol.values import quoted, read_choice

T = TypeVar("T")
Counts = Sequence[int] | str | None


def read(name: str, reader: Callable[[object], T], given: object) -> T:
    try:
        return reader(given)
    except ValueError as error:
        raise Unanswerable(name, str(error)) from None


def read_game(rules: Rules | str, shoe: Counts) -> tuple[Rules, Composition]:
    if isinstance(rules, str):
        rules = Rules.parse(rules)
    if not isinstance(rules, Rules):
        cause = f"{quoted(rules)} is neither a Rules nor a line of them, such as 's17 2decks'"
        raise Unanswerable("rules", cause)
    return rules, Composition.of(rules, read("shoe", read_shoe, shoe))


def read_strategy(strategy: object) -> str:
    return read("strategy", lambda name: read_choice(name, STRATEGIES), strategy)


def read_strategy_or_chart(strategy: object) -> str | Chart:
    return strategy if isinstance(strategy, Chart) else read_strategy(strategy)
