"""A flash card, and the sums over hands that make one.

A card stands for all the hands that one rule of play gives the same move, such as one cell of a
chart. Its figures are for each hand that is dealt, and so for each unit that is first staked.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from upcard.exact.showings import Showing
from upcard_protocol.chart.tables import dealer_total_name
from upcard_protocol.rules.cards import total_of, upcard_name
from upcard_protocol.rules.hole_card import SIZE_OF, shown_value
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Face, HandState
from upcard_protocol.steps import in_steps

YES, NO = "yes", "no"
MOST_EXAMPLES = 4
_RAREST = 1e-6


class Example(NamedTuple):
    """A deal to show on a card."""

    hands: tuple[tuple[Face, ...], ...]  # Two where she may switch, and otherwise one.
    totals: tuple[float, ...]
    showing: Showing
    state: HandState = HandState()  # It tells how the hand came about.


class Subject(NamedTuple):
    """What tells a card from the others."""

    row: str  # A chart's. For a switch, that of the better hand after the right answer.
    column: str
    right: str
    offer: str = ""  # The word of the dealer's question, if it is answered by yes or no.
    play: str = ""  # The index play that decides it.
    at: int | None = None  # The count.


class FlashCard(NamedTuple):
    subject: Subject
    frequency: float
    costs: dict[str, float]  # Of each legal answer, each time that it is given.
    losses: dict[str, float]  # The edge that each gives up, if it is always given.
    examples: list[Example]


class Meeting(NamedTuple):
    """Some of a card's hands, which have the same legal answers."""

    example: Example
    frequency: float
    losses: Mapping[str, float]  # Each answer's cost, times the frequency.
    is_first: bool = True  # It is the round's first move.
    bet: float = 1.0  # Hers at such times, as a multiple of her mean bet.


@dataclass
class Pack:
    """Gathers meetings into cards."""

    meetings: dict[Subject, list[Meeting]] = field(default_factory=lambda: defaultdict(list))

    def add(self, subject: Subject, meeting: Meeting) -> None:
        if meeting.frequency > 0:
            self.meetings[subject].append(meeting)

    def cards(self) -> list[FlashCard]:
        """The commonest come first."""
        cards = (_card(subject, meetings) for subject, meetings in in_steps(self.meetings.items()))
        return sorted((c for c in cards if c.frequency > _RAREST), key=lambda c: -c.frequency)


def _card(subject: Subject, meetings: list[Meeting]) -> FlashCard:
    """It shows first moves if it has any, as they have the most wrong answers to choose from."""
    usual = max(meetings, key=lambda each: (each.is_first, each.frequency))
    costs, losses = {}, {}
    for answer in usual.losses:
        legal = [each for each in meetings if answer in each.losses]
        lost = sum(each.losses[answer] for each in legal)
        costs[answer] = lost / sum(each.frequency for each in legal)
        losses[answer] = sum(each.bet * each.losses[answer] for each in legal)
    alike = [
        each
        for each in meetings
        if each.is_first == usual.is_first and each.losses.keys() == usual.losses.keys()
    ]
    shown = nlargest(MOST_EXAMPLES, alike, key=lambda each: each.frequency)
    frequency = sum(each.frequency for each in meetings)
    return FlashCard(subject, frequency, costs, losses, [each.example for each in shown])


def column_of(rules: Rules, showing: Showing) -> str:
    """As an index play names it: `T`, `T small`, `total 16` or `none`."""
    if rules.hole_card == "shown":
        return f"total {dealer_total_name(total_of(showing.cards))}"
    size = SIZE_OF.get(shown_value(showing.hole), showing.hole)
    return f"{upcard_name(showing.upcard)} {size}" if size else upcard_name(showing.upcard)


def example_of(values: tuple[int, ...], state: HandState, showing: Showing) -> Example:
    """The highest card comes first. The cards have a suit only if they must share it."""
    suit = state.suit if state.cards == 2 and not state.from_split else ""
    faces = tuple(Face(value, suit) for value in sorted(values, reverse=True))
    return Example((faces,), (state.total,), showing, state)
