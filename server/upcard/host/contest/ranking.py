"""A ranked table's players in order of score, and which of their places are too close to call.

The contest is as long as the table's `hands`. Without them, it is as long as the most rounds that a
ranked player has bet in, so that nobody can lengthen it by passing.

One player is clearly ahead of another if she leads by more than her own margin. The margin of the
one behind has no part in that, or she could draw level by playing wildly. So `best_rank`, like
`rank`, can only get worse as her score falls.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from typing import NamedTuple

from upcard.host.records.records import Board, Contender, Unranked, luck_free_margin
from upcard.host.tables.listings import Listing
from upcard.stats.scoring import Record
from upcard.store.entries import NamedStanding
from upcard_protocol.money import CHIP


class _Row(NamedTuple):
    player: NamedStanding
    record: Record
    margin: float | None


class _Order(NamedTuple):
    """The ranked players. The rows begin with the best, and the figures with the lowest."""

    length: int
    rows: list[_Row]
    scores: list[float]
    lows: list[float]  # each score less its margin


def _most_bets_first(row: _Row) -> tuple[int, str]:
    return -row.record.bets, row.player.name


class Ranking:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._hands = 0 if listing.shared else listing.settings.session.hands
        self._ranked: dict[str, _Row] = {}  # Both are by her name, in lower case.
        # One player's round can lengthen the contest for all, so each change needs a new order.
        self._order: _Order | None = None
        # Accounts that played a little may be very many, so they are kept in order.
        self._unranked: dict[str, _Row] = {}
        self._unranked_in_order: list[_Row] = []

    def __len__(self) -> int:
        return len(self._ranked) + len(self._unranked)

    def update(self, players: Iterable[NamedStanding]) -> None:
        for player in players:
            self._remove(player.name.lower())
            self._add(self._row(player))

    def contenders(self, places: range) -> list[Contender]:
        """The first place is 0."""
        self._order = self._order or self._sort()
        return [self._contender(self._order, place) for place in places]

    def find(self, name: str) -> Contender | None:
        order = self._order = self._order or self._sort()
        if row := self._ranked.get(name.lower()):
            return self._contender(order, order.rows.index(row))
        if row := self._unranked.get(name.lower()):
            return self._contender(order, len(order.rows) + self._place_among_unranked(row))
        return None

    def board(self, players: list[Contender], found: Contender | None = None) -> Board:
        return Board(
            name=self._listing.name,
            rounds_to_rank=self._listing.rounds_to_rank,
            total=len(self),
            players=players,
            found=found,
        )

    def _why_unranked(self, row: _Row) -> Unranked | None:
        if not self._listing.terms.admits(row.player.name):
            return "not_an_entrant"
        if row.record.bets < self._listing.rounds_to_rank:
            return "too_few_bets"
        return "one_shoe" if row.margin is None else None

    def _add(self, row: _Row) -> None:
        if self._why_unranked(row):
            self._unranked[row.player.name.lower()] = row
            insort(self._unranked_in_order, row, key=_most_bets_first)
        else:
            self._ranked[row.player.name.lower()] = row
            self._order = None

    def _remove(self, name: str) -> None:
        if self._ranked.pop(name, None):
            self._order = None
        elif row := self._unranked.pop(name, None):
            del self._unranked_in_order[self._place_among_unranked(row)]

    def _place_among_unranked(self, row: _Row) -> int:
        return bisect_left(self._unranked_in_order, _most_bets_first(row), key=_most_bets_first)

    def _row(self, player: NamedStanding) -> _Row:
        standing = player.standing
        record = Record(
            total=(standing.adjusted - standing.forfeits) / CHIP,
            squares=standing.shoes_yy / CHIP**2,
            bets=standing.bets,
            rounds=max(standing.dealt, self._hands),
        )
        margin = luck_free_margin(standing, self._listing.settings)
        return _Row(player, record, None if margin is None else margin / CHIP)

    def _sort(self) -> _Order:
        rows = self._ranked.values()
        length = self._hands or max((row.record.bets for row in rows), default=0)
        scored = [(row.record.score(length), row) for row in rows]
        scored.sort(key=lambda each: (-each[0], each[1].player.name))
        return _Order(
            length,
            rows=[row for _, row in scored],
            scores=[score for score, _ in reversed(scored)],
            lows=sorted(score - (row.margin or 0) for score, row in scored),
        )

    def _contender(self, order: _Order, place: int) -> Contender:
        ranked = len(order.rows)
        row = order.rows[place] if place < ranked else self._unranked_in_order[place - ranked]
        name, standing = row.player
        score = row.record.score(order.length)
        places = {}
        if place < ranked:
            clearly_ahead = ranked - bisect_right(order.lows, score)
            clearly_behind = bisect_left(order.scores, score - (row.margin or 0))
            places = {
                "rank": place + 1,
                "best_rank": 1 + clearly_ahead,
                "worst_rank": ranked - clearly_behind,
            }
        return Contender.of(
            standing,
            self._listing.settings,
            name=name,
            score=score,
            score_margin=row.margin,
            forfeits=standing.forfeits / CHIP,
            unranked=self._why_unranked(row),
            **places,
        )
