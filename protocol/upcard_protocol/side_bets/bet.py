"""A side bet, as its file states it: lines, what each asks of the cards, and what it pays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, reduce
from itertools import groupby, pairwise
from operator import or_
from typing import Any, NamedTuple

from upcard_protocol.rules.cards import DECK, Card
from upcard_protocol.side_bets.groups import HERS, PLAYED_OUT, Group, Role
from upcard_protocol.side_bets.questions import QUESTIONS, AceRank, Note
from upcard_protocol.side_bets.values import Odds

LOST = -1  # The net of a stake of 1 that makes no line.
_PLAYED_OUT = "While it is staked the dealer plays his hand out, whatever becomes of yours."
# By whether the subject is plural, and whether it is denied.
_VERBS = {
    "is": (("is", "is not"), ("are", "are not")),
    "has": (("has", "does not have"), ("have", "do not have")),
    "includes": (("includes", "lacks"), ("include", "lack")),
}


class Needs(IntEnum):
    """How much of the dealer's hand must be known."""

    DEAL = 0
    HOLE = 1
    WHOLE_HAND = 2


class Paid(NamedTuple):
    lines: tuple[str, ...]
    net: Odds  # For a stake of 1.


LOSS = Paid((), LOST)


@dataclass(frozen=True)
class Check:
    """One question of one group of cards, such as `player.total = 20`."""

    group: Group
    question: str
    value: Any
    ace_rank: AceRank

    def __reduce__(self) -> tuple[Any, ...]:
        """Its note holds functions, which cannot be pickled."""
        return Check, (self.group, self.question, self.value, self.ace_rank)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return (self.group, self.value) if isinstance(self.value, Group) else (self.group,)

    @cached_property
    def roles(self) -> Role:
        return reduce(or_, (group.roles for group in self.groups))

    @cached_property
    def note(self) -> Note:
        return QUESTIONS[self.question].note(self.value, self.ace_rank)

    def holds_of(self, notes: Sequence[Any]) -> bool:
        """It takes a note of each of its groups."""
        return QUESTIONS[self.question].holds(*(*notes, self.value)[:2])

    def holds(self, cards: Sequence[Card]) -> bool:
        return self.holds_of([self.note.of(group.among(cards)) for group in self.groups])

    def for_second_card(self) -> "Check":
        value = self.value.for_second_card() if isinstance(self.value, Group) else self.value
        return replace(self, group=self.group.for_second_card(), value=value)

    @property
    def words(self) -> str:
        """What follows the name of its group."""
        verb, _, rest = QUESTIONS[self.question].words.partition(" ")
        said = rest.format(getattr(self.value, "words", self.value))
        return f"{_VERBS[verb][self.group.is_plural][self.value is False]} {said}"

    def __str__(self) -> str:
        value = self.value.name if isinstance(self.value, Group) else self.value
        written = str(value).lower() if isinstance(value, bool) else _in_quotes(str(value))
        return f"{self.group.name}.{self.question}={written}"


@dataclass(frozen=True)
class Condition:
    """All of its checks must hold, and one of `any_of` if it has some, and none of `unless`."""

    checks: tuple[Check, ...]
    any_of: tuple["Condition", ...] = ()
    unless: tuple["Condition", ...] = ()

    def every_check(self) -> Iterator[Check]:
        yield from self.checks
        for condition in self.any_of + self.unless:
            yield from condition.every_check()

    @cached_property
    def roles(self) -> Role:
        return reduce(or_, (check.roles for check in self.every_check()))

    def holds(self, cards: Sequence[Card]) -> bool:
        return (
            all(check.holds(cards) for check in self.checks)
            and (not self.any_of or any(each.holds(cards) for each in self.any_of))
            and not any(each.holds(cards) for each in self.unless)
        )

    def for_second_card(self) -> "Condition":
        return Condition(
            tuple(check.for_second_card() for check in self.checks),
            tuple(each.for_second_card() for each in self.any_of),
            tuple(each.for_second_card() for each in self.unless),
        )

    @property
    def words(self) -> str:
        parts = [
            f"{subject} {' and '.join(check.words for check in checks)}"
            for subject, checks in groupby(self.checks, lambda check: str(check.group))
        ]
        if self.any_of:
            either = "either " if len(self.any_of) > 1 else ""
            parts.append(either + ", or ".join(each._inner_words for each in self.any_of))
        words = ", and ".join(parts) or "always"
        exceptions = ", or ".join(each._inner_words for each in self.unless)
        return f"{words}, unless {exceptions}" if exceptions else words

    @property
    def _inner_words(self) -> str:
        is_simple = len({str(check.group) for check in self.checks}) == 1
        return self.words if is_simple and not self.any_of + self.unless else f"({self.words})"

    @property
    def entries(self) -> list[str]:
        """Each is a KEY=VALUE of TOML."""
        entries = list(map(str, self.checks))
        for key, conditions in (("any", self.any_of), ("unless", self.unless)):
            if conditions:
                entries.append(f"{key}=[{','.join(f'{{{each}}}' for each in conditions)}]")
        return entries

    def __str__(self) -> str:
        return ",".join(self.entries)


@dataclass(frozen=True)
class Line:
    name: str
    pays: Odds
    condition: Condition
    ladder: str = ""  # Of the lines on one ladder, only the best is paid.

    @property
    def words(self) -> str:
        return self.condition.words

    @property
    def entries(self) -> list[str]:
        ladder = [f"ladder={_in_quotes(self.ladder)}"] if self.ladder else []
        return [f"pays={self.pays}", *ladder, *self.condition.entries]

    def __str__(self) -> str:
        return f"{self.name}={{{','.join(self.entries)}}}"


@dataclass(frozen=True, eq=False)
class SideBet:
    name: str
    lines: tuple[Line, ...]
    title: str
    about: str = ""
    also_called: tuple[str, ...] = ()
    lines_add: bool = False
    in_order: bool = False  # The first line that is made is paid, whatever the later ones pay.
    each_card: bool = False
    ace_rank: AceRank = AceRank.USUAL

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SideBet) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def pays(self) -> dict[str, Odds]:
        return {line.name: line.pays for line in self.lines}

    def with_pays(self, pays: Mapping[str, Odds | None]) -> "SideBet":
        """None takes a line out."""
        odds = [(line, pays.get(line.name, line.pays)) for line in self.lines]
        lines = tuple(replace(line, pays=paid) for line, paid in odds if paid is not None)
        return self if lines == self.lines else replace(self, lines=lines)

    @cached_property
    def ladders(self) -> list[list[Line]]:
        """The first line that holds on each is paid. Of two that pay alike, it is the earlier."""
        by_name: dict[str, list[Line]] = {}
        for line in self.lines:
            by_name.setdefault(line.name if self.lines_add else line.ladder, []).append(line)
        ladders = [
            lines if self.in_order else sorted(lines, key=lambda line: -line.pays)
            for lines in by_name.values()
        ]
        if self.each_card:
            ladders += [
                [replace(line, condition=line.condition.for_second_card()) for line in ladder]
                for ladder in ladders
            ]
        return ladders

    @property
    def most_paid(self) -> Odds:
        return sum(max(line.pays for line in ladder) for ladder in self.ladders)

    def paid_on(self, lines: Sequence[str]) -> Paid:
        in_order = tuple(sorted(lines, key=list(self.pays).index))
        return Paid(in_order, sum(map(self.pays.__getitem__, lines))) if lines else LOSS

    def judge(self, hers: Sequence[Card], his: Sequence[Card]) -> Paid:
        """His cards begin with the upcard, and go as far as `needs_after` says."""
        cards = (*hers, *his) if len(his) > 1 else (*hers, *his, DECK[0])  # Any hole card will do.
        best = (
            next((line.name for line in ladder if line.condition.holds(cards)), None)
            for ladder in self.ladders
        )
        return self.paid_on([name for name in best if name])

    def needs_after(self, hers: Sequence[Card], upcard: Card) -> Needs:
        """What this deal waits for. A bet on his whole hand always waits for that."""
        if self.needs is not Needs.HOLE:
            return self.needs
        cards = (*hers, upcard, DECK[0])
        asked = (line.condition for ladder in self.ladders for line in ladder)
        could_hold = any(
            all(check.holds(cards) for check in each.checks if Role.HOLE not in check.roles)
            for each in asked
            if Role.HOLE in each.roles
        )
        paid = (self.judge(hers, (upcard, hole)) for hole in DECK)
        varies = could_hold and any(a != b for a, b in pairwise(paid))
        return Needs.HOLE if varies else Needs.DEAL

    @cached_property
    def roles(self) -> Role:
        """Of every card that it asks about."""
        return reduce(or_, (line.condition.roles for line in self.lines))

    @cached_property
    def needs(self) -> Needs:
        if self.roles & PLAYED_OUT:
            return Needs.WHOLE_HAND
        return Needs.HOLE if Role.HOLE in self.roles else Needs.DEAL

    @property
    def reads_his_cards(self) -> bool:
        return bool(self.roles & ~HERS)

    @property
    def _how_paid(self) -> str:
        apart = [" and ".join(line.name for line in ladder) for ladder in self.ladders]
        apart = list(dict.fromkeys(apart))
        one = "the first line that is made" if self.in_order else "the best line"
        if self.lines_add:
            rule = "every line that is made is paid"
        elif len(apart) > 1:
            rule = f"{one} of each of these is paid: {'; '.join(apart)}"
        else:
            rule = f"only {one} is paid"
        sentence = f"for each of your cards, {rule}, and the two add" if self.each_card else rule
        return f"{sentence.capitalize()}."

    @property
    def summary(self) -> str:
        """What it is a bet on, and what it pays. A file need not say what it is `about`."""
        checks = (check for line in self.lines for check in line.condition.every_check())
        cards = dict.fromkeys(str(group) for check in checks for group in check.groups)
        about = self.about or (self.lines[0].words if len(self.lines) == 1 else "")
        on = f"Wins if {about}" if about else f"A bet on {'; '.join(cards)}"
        least, most = min(self.pays.values()), max(self.pays.values())
        pays = f"{most}:1" if least == most else f"from {least}:1 to {most}:1"
        return f"{on}. Pays {pays}{' for each of your cards' * self.each_card}."

    @property
    def how_it_is_played(self) -> list[str]:
        """Sentences on all but its lines."""
        sentences = [f"Wins if {self.about}."] if self.about else []
        sentences.append(self._how_paid)
        if self.needs is Needs.WHOLE_HAND:
            sentences.append(_PLAYED_OUT)
        return sentences

    @cached_property
    def text(self) -> str:
        """One line of ASCII, which `read_bet` reads back. It is a TOML inline table."""
        lines = f"lines={{{','.join(map(str, self.lines))}}}"
        return f"{{{','.join([*self.head, lines])}}}"

    @property
    def head(self) -> list[str]:
        """The KEY=VALUE of all but its lines."""
        entries = {
            "name": _in_quotes(self.name),
            "title": self.title not in ("", usual_title(self.name)) and _in_quotes(self.title),
            "about": self.about and _in_quotes(self.about),
            "also_called": self.also_called and f"[{','.join(map(_in_quotes, self.also_called))}]",
            "lines_add": self.lines_add and "true",
            "in_order": self.in_order and "true",
            "each_card": self.each_card and "true",
            "ace_rank": self.ace_rank is not AceRank.USUAL and _in_quotes(self.ace_rank),
        }
        return [f"{key}={value}" for key, value in entries.items() if value]


def usual_title(name: str) -> str:
    return name.replace("-", " ").title()


def _in_quotes(text: str) -> str:
    plain = (c if " " <= c <= "~" and c not in '"\\{}?' else f"\\U{ord(c):08x}" for c in text)
    return f'"{"".join(plain)}"'
