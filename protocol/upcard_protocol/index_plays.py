"""Index plays: where the count overrules the chart.

`16 T stand = 0` says to stand on 16 against a ten at a count of 0 or more, and not to below that.
With `below` after the move, it is the other way round.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from upcard_protocol.cards import ACE, read_value, value_name
from upcard_protocol.chart import Chart, pair_row, total_row
from upcard_protocol.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Move
from upcard_protocol.values import quoted, read_choice, read_number

FURTHEST_COUNT = 60  # that a ramp or an index may name
INSURANCE = "insurance"
# The moves that may have an index, in the order that they are considered.
_FOR_PAIRS: tuple[Move, ...] = (SURRENDER, SPLIT)
_FOR_TOTALS: tuple[Move, ...] = (SURRENDER, DOUBLE, STAND)
# Don Schlesinger's, for Hi-Lo in a shoe game under S17.
ILLUSTRIOUS_18 = {
    "insurance": 3,
    "16 T stand": 0,
    "15 T stand": 4,
    "TT 5 split": 5,
    "TT 6 split": 4,
    "10 T double": 4,
    "12 3 stand": 2,
    "12 2 stand": 3,
    "11 A double": 1,
    "9 2 double": 1,
    "10 A double": 4,
    "9 7 double": 3,
    "16 9 stand": 5,
    "13 2 stand": -1,
    "12 4 stand": 0,
    "12 5 stand": -2,
    "12 6 stand": -1,
    "13 3 stand": -2,
}
NAMED = {"illustrious-18": ILLUSTRIOUS_18, "none": {}}


class Play(NamedTuple):
    row: str  # the chart's
    upcard: int
    move: Move


class Index(NamedTuple):
    at: int
    below: bool = False

    def holds(self, count: int) -> bool:
        return (count < self.at) == self.below


def read_count(value: object) -> int:
    return int(read_number(value, -FURTHEST_COUNT, FURTHEST_COUNT, places=0))


class IndexPlays(NamedTuple):
    plays: Mapping[Play, Index] = {}
    insurance: int | None = None

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, str) and written.strip().lower() in NAMED:
            written = NAMED[written.strip().lower()]
        if not isinstance(written, Mapping):
            raise ValueError('write lines such as "16 T stand" = 0, under [indices]')
        plays: dict[Play, Index] = {}
        insurance = None
        for key, value in written.items():
            try:
                if key.strip().lower() == INSURANCE:
                    insurance = read_count(value)
                    continue
                play, below = _read_key(key)
                if play in plays:
                    raise ValueError("that play has an index already")
                plays[play] = Index(read_count(value), below)
            except ValueError as error:
                raise ValueError(f"{quoted(key)}: {error}") from None
        return cls(plays, insurance)

    def written(self) -> dict[str, int]:
        insurance = {} if self.insurance is None else {INSURANCE: self.insurance}
        return insurance | {write_key(play, i.below): i.at for play, i in self.plays.items()}

    def insures(self, count: int) -> bool:
        return self.insurance is not None and count >= self.insurance

    def move(
        self,
        chart: Chart,
        count: int,
        total: int,
        pair: int | None,
        upcard: int,
        legal: Collection[Move],
        das: bool = True,
    ) -> Move:
        """As `Chart.move`. An index decides for or against its move; the chart does the rest."""
        if abs(total) >= 21:
            return STAND
        as_pair = chart.pair_wishes(pair, upcard, das)
        as_total = chart.play_wishes(total, pair, upcard, das)
        asked = [(pair_row(pair), as_pair, _FOR_PAIRS)] if pair else []
        for row, charted, moves in (*asked, (total_row(total), as_total, _FOR_TOTALS)):
            for move in moves:
                index = self.plays.get(Play(row, upcard, move))
                if move in legal and (index.holds(count) if index else move in charted):
                    return move
        return HIT if HIT in legal else STAND


def write_key(play: Play, below: bool) -> str:
    kind, name = play.row[0], play.row[1:]
    hand = name * 2 if kind == "p" else name if kind == "h" else f"A{value_name(int(name) - 11)}"
    return f"{hand} {value_name(play.upcard)} {play.move}" + " below" * below


def _read_key(key: str) -> tuple[Play, bool]:
    words = [word for word in key.lower().split() if word not in ("v", "vs")]
    if len(words) < 3 or words[3:] not in ([], ["below"]):
        raise ValueError("write a hand, an upcard and a move, as in 16 T stand or TT 5 split")
    row = _read_hand(words[0])
    moves = _FOR_PAIRS if row[0] == "p" else _FOR_TOTALS
    return Play(row, read_value(words[1]), Move(read_choice(words[2], moves))), len(words) > 3


def _read_hand(word: str) -> str:
    if word.isdecimal() and 4 <= int(word) <= 20:
        return total_row(int(word))
    names = re.findall("10|[^,]", word)
    cards = [] if "1" in names else sorted(map(read_value, names))  # 21 is no ace and two.
    if len(cards) == 2 and cards[0] == cards[1]:
        return pair_row(cards[0])
    if len(cards) == 2 and cards[0] == ACE and cards[1] < 10:
        return total_row(-11 - cards[1])
    raise ValueError("a hand is a hard total from 4 to 20, a soft one such as A7, or a pair")
