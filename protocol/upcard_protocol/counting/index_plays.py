"""Index plays: where the count overrules the chart.

`16 T stand = 0` says to stand on 16 against a ten at a count of 0 or more, and not to below that.
With `below` after the move, it is the other way round.

Where the dealer tells of his hole card, a play may name it: `16 T small stand`,
`16 T hole 6 stand`, or `16 total 12 stand` for any two cards of his that make 12. Where
he shows no card, a play is `15 none stand`.
"""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Self

from upcard_protocol.chart.cells import move_named
from upcard_protocol.chart.chart import ROWS, Chart, pair_row, total_row
from upcard_protocol.chart.decision import Decision
from upcard_protocol.chart.reading.sheets import cards_named
from upcard_protocol.chart.rows import RowKey, Section, is_label, read_label
from upcard_protocol.chart.tables import DEALER_TOTALS, dealer_total_name
from upcard_protocol.rules.cards import (
    NO_UPCARD,
    NO_UPCARD_NAME,
    read_value,
    total_of,
    upcard_name,
    value_name,
)
from upcard_protocol.rules.hole_card import NOT_TOLD, SIZE_OF, Size, Told, shown_value, told_name
from upcard_protocol.rules.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    ZAP,
    Move,
    default_move,
)
from upcard_protocol.settings.model import SettingError
from upcard_protocol.settings.values import quoted, read_choice, read_number, simplest

FURTHEST_COUNT = 60  # that a ramp or an index may name
INSURANCE = "insurance"
# Those that an index may name. Of two that are wanted, the later is made.
INDEXED_MOVES = (HIT, STAND, DOUBLE, SPLIT, SURRENDER, ZAP)
# `<0`, `TC >= 4`, `4+` and `4 or more`, as tables of indices write them.
_SIDE = re.compile(
    r"(?:tc ?)?(?P<sign><=?|>=?|≤|≥|below|above)? ?(?P<count>.*?) ?"
    r"(?:(?P<plus>\+|(?:or|and) (?:more|higher|above|up))"
    r"|(?P<minus>-|(?:or|and) (?:less|lower|below)))?",
    re.S,
)
_DEALER = re.compile(
    r"(?P<hand>.+?) (?:total (?P<total>.+)|(?P<upcard>\S+)"
    r"(?: (?:hole (?:card )?)?(?P<size>small|medium|large|any)| hole (?:card )?(?P<value>\S+))?)"
)
_INSURANCE_WORDS = re.compile(r"insur\w+|take|buy|yes|[yi*-]|n/a|any|all|hands?|a|ace|11?")
# The dealer's totals that cannot be taken for an upcard.
ONLY_TOTALS = {dealer_total_name(total).lower() for total in DEALER_TOTALS if abs(total) > 11}


class Play(NamedTuple):
    row: str  # the chart's
    upcard: int  # `NO_UPCARD` in a play against the dealer's total too.
    move: Move
    hole: Told = NOT_TOLD  # With none, the play holds whatever she is told.
    dealer_total: int = 0


Exact = int | Decimal | Fraction


class Index(NamedTuple):
    at: int | Decimal
    below: bool = False

    def holds(self, count: Exact) -> bool:
        return (count < self.at) == self.below


def read_count(value: object) -> int:
    return int(read_number(value, -FURTHEST_COUNT, FURTHEST_COUNT, places=0))


def read_index(value: object) -> int | Decimal:
    # With no more places than these, the lab's doubles compare as exact fractions do.
    return simplest(read_number(value, -FURTHEST_COUNT, FURTHEST_COUNT, places=6))


class IndexPlays(NamedTuple):
    plays: Mapping[Play, Index] = {}
    insurance: int | Decimal | None = None

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, cls):
            return written
        if not isinstance(written, Mapping):
            raise ValueError('write lines such as "16 T stand" = 0, under [indices]')
        plays = cls({})
        for key, value in written.items():
            plays = plays.plus(key, value)
        return plays

    def plus(self, key: str, value: object) -> Self:
        """These and one more, as `16 T stand` and its index."""
        try:
            words = _words(key)
            index = _read_side(value, below=words[-1:] == ["below"])
            if words[-1:] in (["below"], ["above"]):
                words.pop()
            if {INSURANCE, "insure"}.intersection(words):
                if index.below or {"no", "never", "don't", "decline"}.intersection(words):
                    raise ValueError("insurance is taken at its index or more, and not below")
                if unknown := [word for word in words if not _INSURANCE_WORDS.fullmatch(word)]:
                    raise ValueError(
                        f"insurance has one index for every hand; leave out {unknown[0]}"
                    )
                if self.insurance not in (None, index.at):
                    raise ValueError("insurance has an index already")
                return self._replace(insurance=index.at)
            play = _read_play(words)
            if play.move is HIT and not index.below:
                raise ValueError(
                    "tables differ on which side of its index a hit is; write hit below, "
                    "or give the index of the other move"
                )
            if play in self.plays:
                raise ValueError("that play has an index already")
            return self._replace(plays={**self.plays, play: index})
        except ValueError as error:
            raise ValueError(f"{quoted(key)}: {error}") from None

    def written(self) -> dict[str, float]:
        indices = {} if self.insurance is None else {INSURANCE: self.insurance}
        indices |= {write_key(play, index.below): index.at for play, index in self.plays.items()}
        return {key: at if isinstance(at, int) else float(at) for key, at in indices.items()}

    def require_fitting(self, has_upcard: bool) -> None:
        """A play for the other kind of game would never be made."""
        for play, index in self.plays.items():
            if has_upcard != bool(play.upcard or play.dealer_total):
                fix = "an upcard; name it" if has_upcard else "no upcard; write none in its place"
                key = quoted(write_key(play, index.below))
                raise SettingError("indices", f"{key} does not fit, as this game has {fix}")

    def insures(self, count: Exact) -> bool:
        return self.insurance is not None and count >= self.insurance

    def turning_points(self, decision: Decision) -> list[int | Decimal]:
        """The counts at which this hand's move may change, lowest first."""
        if not self.plays:
            return []
        rows = _rows_of(decision.total, decision.pair)
        indices = (self._index(row, move, decision) for row in rows for move in INDEXED_MOVES)
        return sorted({index.at for index in indices if index})

    def _index(self, row: str, move: Move, decision: Decision) -> Index | None:
        """Of those that fit, the one that says most of the dealer's hand."""
        play = Play(row, decision.upcard, move)
        if decision.hole == NOT_TOLD:
            return self.plays.get(play)
        fitting = [play._replace(hole=decision.hole)]
        if shown := shown_value(decision.hole):
            fitting.append(Play(row, 0, move, dealer_total=total_of((decision.upcard, shown))))
            fitting.append(play._replace(hole=SIZE_OF[shown]))
        return next(filter(None, map(self.plays.get, [*fitting, play])), None)

    def move(self, chart: Chart, count: Exact, decision: Decision) -> Move:
        """An index decides for or against its move, and the chart does the rest."""
        chart = chart.against(decision.hole)
        # An index is for a real bet, and a hand that is played by the chart's usual rows.
        if decision.free or chart.special_wishes(decision) is not None:
            return chart.decide(decision)
        total, pair, upcard, legal, das, *_ = decision
        if abs(total) >= 21:
            return default_move(legal)
        rows = _rows_of(total, pair)

        def wanted(move: Move, rows: list[str], charted: Collection[Move]) -> bool:
            if move not in legal:
                return False
            for row in rows:
                if index := self._index(row, move, decision):
                    return index.holds(count)
            return move in charted

        if pair:
            as_pair = chart.pair_wishes(pair, upcard, das)
            for move in (ZAP, SURRENDER):
                if wanted(move, rows[:1], as_pair):
                    return move
            if wanted(HIT, rows[:1], ()):
                return HIT
            if wanted(SPLIT, rows[:1], as_pair):
                return SPLIT
        charted = chart.play_wishes(total, pair, upcard, das)
        if wanted(ZAP, rows, charted):
            return ZAP
        if wanted(SURRENDER, rows[-1:], charted):
            return SURRENDER
        if wanted(HIT, rows, ()):
            return HIT
        for move in (DOUBLE, STAND):
            if wanted(move, rows, charted):
                return move
        # Where no count favours a hit, `stand below` gives way to the bolder move.
        for row in rows:
            index = self._index(row, STAND, decision)
            if index and index.below and (bolder := _rival_of_standing(row, decision)):
                return bolder if bolder in legal else default_move(legal)
        # The chart hits. If that has an index, the count is too high for it.
        for row in rows:
            if self._index(row, HIT, decision):
                rival = _rival_of_hitting(row)
                if wanted(rival, rows, [rival]):
                    return rival
        return HIT if HIT in legal else STAND


def _rows_of(total: int, pair: int | None) -> list[str]:
    return [pair_row(pair), total_row(total)] if pair else [total_row(total)]


def _rival_of_hitting(row: str) -> Move:
    """The move that a higher count favours."""
    if row.startswith("p"):
        return {"p5": DOUBLE, "pT": STAND}.get(row, SPLIT)
    lowest_to_stand = 12 if row.startswith("h") else 18
    return STAND if int(row[1:]) >= lowest_to_stand else DOUBLE


def _rival_of_standing(row: str, decision: Decision) -> Move | None:
    """The move that a higher count favours, unless that is a hit."""
    if decision.hole != NOT_TOLD:  # Against a dealer's 20, she hits even a 19.
        return None
    if row in ("p9", "pT"):
        return SPLIT
    if row in ("s19", "s20") or (row == "s18" and 2 <= decision.upcard <= 6):
        return DOUBLE
    return STAND if row in ("h18", "h19", "h20") else None


def write_key(play: Play, below: bool) -> str:
    kind = play.row[0]
    name = play.row[1:]
    if kind == "p":
        hand = name * 2
    elif kind == "h":
        hand = name
    else:
        hand = "s12" if name == "12" else f"A{value_name(int(name) - 11)}"
    key = f"{hand} {_write_dealer(play)} {play.move}"
    return f"{key} below" if below else key


def _write_dealer(play: Play) -> str:
    if play.dealer_total:
        return f"total {dealer_total_name(play.dealer_total)}"
    upcard = upcard_name(play.upcard)
    if shown_value(play.hole):
        return f"{upcard} hole {told_name(play.hole)}"
    return f"{upcard} {play.hole}" if play.hole else upcard


def _words(key: str) -> list[str]:
    spaced = re.sub(r"versus|against|vs\.?|v\.?(?!e)|[,()]", " ", key.lower())
    return spaced.replace("double down", "double").split()


def _read_side(value: object, below: bool) -> Index:
    side = _SIDE.fullmatch(str(value).strip().lower())
    assert side
    if side["sign"] in ("<=", "≤", ">") or side["minus"]:
        raise ValueError("a move is made at its index or more, or else below it; write >= or <")
    at_or_more = side["plus"] or side["sign"] in (">=", "≥", "above")
    is_below = below or side["sign"] in ("<", "below")
    if at_or_more and is_below:
        raise ValueError(f"{quoted(value)} is not below a count")
    return Index(read_index(side["count"]), is_below)


def _read_play(words: list[str]) -> Play:
    if len(words) < 3:
        raise ValueError("write a hand, an upcard and a move, as in 16 T stand or TT 5 split")
    *cards, name = words
    if words[0] in INDEXED_MOVES:
        name, *cards = words
    dealer = _DEALER.fullmatch(" ".join(cards))
    if not dealer:
        raise ValueError("write the dealer's cards as T, T small, T hole 6, or total 16")
    move = move_named(name) or Move(read_choice(name, INDEXED_MOVES))
    label = dealer["hand"]
    # No index is for a bust hand, so 22 is a pair.
    rows = read_label(label, None, splits=True) if is_label(label) else []
    if len(rows) != 1 or rows[0] not in ROWS:
        raise ValueError("a hand is a hard total from 4 to 20, a soft one such as A7, or a pair")
    if move is SPLIT and not rows[0].startswith("p"):
        raise ValueError("only a pair can be split; write it as 88 or TT")
    if dealer["total"]:
        return Play(rows[0], 0, move, dealer_total=_read_dealer_total(dealer["total"]))
    upcard = dealer["upcard"]
    if upcard == NO_UPCARD_NAME and not (dealer["size"] or dealer["value"]):
        return Play(rows[0], NO_UPCARD, move)
    if upcard in ONLY_TOTALS:
        raise ValueError(
            f"{upcard} is no upcard; for two cards that he shows, write total {upcard}"
        )
    return Play(rows[0], _read_card(upcard), move, _read_hole(dealer["size"] or dealer["value"]))


def _read_card(word: str) -> int:
    values = cards_named(word)
    return values[0] if len(values) == 1 else read_value(word)


def _read_hole(word: str | None) -> Told:
    if word in (None, "any"):
        return NOT_TOLD
    return Size(word) if word in list(Size) else _read_card(word)


def _read_dealer_total(label: str) -> int:
    rows = read_label(label, Section.SOFT if label.startswith("a") else None, splits=False)
    key = RowKey.read(rows[0]) if len(rows) == 1 else None
    if not key or key != RowKey(key.total) or key.total not in DEALER_TOTALS:
        raise ValueError("the dealer's total is from 4 to 20, or a soft one from AA to A9")
    return key.total
