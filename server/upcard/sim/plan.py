"""A table's settings and a chart, as the arrays that the kernel takes."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from upcard.game.settings import TableSettings
from upcard.sim import automaton
from upcard.sim.compiled import plain as kernel
from upcard.sim.compiled.chance import Noise
from upcard.sim.compiled.plain import Dealing, Game, Small
from upcard_protocol.cards import ACE, AFTER, CHOICE_TOTALS, VALUES, total_of
from upcard_protocol.chart import Chart
from upcard_protocol.money import CHIP
from upcard_protocol.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Move,
    Position,
    early_surrender_upcards,
    legal_moves,
)
from upcard_protocol.report import Tally
from upcard_protocol.rules import Rules

CHUNK = 1 << 21  # rounds: a few hundredths of a second, since a kernel cannot be interrupted
CODES = {
    STAND: kernel.STANDS,
    HIT: kernel.HITS,
    DOUBLE: kernel.DOUBLES,
    SPLIT: kernel.SPLITS_PAIR,
    SURRENDER: kernel.SURRENDERS,
}
_AFTER = np.array(AFTER, dtype=np.int8)
# A total, and the value of each card if it is a pair.
_HANDS = [
    *((total, None) for total in CHOICE_TOTALS),
    *((total_of([value, value]), value) for value in VALUES),
]
# Tabulating takes about as long as this many rounds without the table.
_WORTH_TABULATING = 200_000
_BLOCK = 512  # random numbers made at once: few enough to leave the cache to the automaton


@lru_cache(maxsize=16)
def options(rules: Rules, ace_up: bool) -> list[tuple[int, int, int | None, tuple[Move, ...]]]:
    """The legal moves for each kind of hand, total and pair."""
    kinds = {
        kernel.DEALT: (True, 0, False),
        kernel.DRAWN_TO: (False, 0, False),
        kernel.RESPLITTABLE: (True, 1, False),
        kernel.LAST_SPLIT: (True, rules.max_splits, False),
        kernel.RESPLITTABLE_ACES: (True, 1, True),
        kernel.LAST_SPLIT_ACES: (True, rules.max_splits, True),
    }
    upcard = -11 if ace_up else 10  # the rules tell only an ace from the rest
    return [
        (
            kind,
            total,
            pair,
            legal_moves(rules, Position(total, upcard, two, bool(pair), splits, aces)),
        )
        for kind, (two, splits, aces) in kinds.items()
        for total, pair in _HANDS
    ]


def game_of(settings: TableSettings, chart: Chart, upcards: Iterable[int]) -> Game:
    moves, rules = np.zeros((6, 11, len(AFTER), 2), dtype=np.int8), settings.rules
    for upcard in upcards:
        for kind, total, pair, legal in options(rules, upcard == ACE):
            moves[kind, upcard, total, int(bool(pair))] = CODES[
                chart.move(total, pair, upcard, legal, rules.das)
            ]
    early = [total in early_surrender_upcards(rules) for total in AFTER[0]]
    return Game(
        moves,
        _AFTER,
        np.array(early),
        hole_card=not rules.enhc,
        lowest_hit=rules.dealer_hits.start,
        max_splits=rules.max_splits,
        insures=settings.always_insure,
        draws_after_bust=settings.dealer_draws_even_if_player_busted,
    )


def noise(state: int) -> Noise:
    blocks = np.empty(_BLOCK, dtype=np.uint64)
    return Noise(blocks, blocks.view(np.uint32), np.array([state, 2 * _BLOCK], dtype=np.uint64))


class Plan:
    def __init__(self, settings: TableSettings, chart: Chart) -> None:
        self.recipe = settings, chart
        self.settings, self.chunk, self.nothing = settings, CHUNK, Tally()
        script = [card.value if card else 0 for card in settings.arranged]
        repeats = bool(script) and settings.new_hand_reset_cards
        self._dealing = Dealing(
            script=np.array(script, dtype=np.int8),
            repeats=repeats,
            stops=bool(script) and settings.quit_when_arranged_cards_run_out,
            infinite=not settings.decks,
            always_shuffles=settings.shuffle_every_hand or repeats or not settings.decks,
            penetration=settings.penetration,
            sigma=settings.penetration_sigma,
            burnt=settings.number_of_burnt_cards,
        )
        one_upcard = script[1:2] if repeats else []
        self._game = game_of(settings, chart, one_upcard if any(one_upcard) else VALUES)
        if self._dealing.stops or 0 < settings.hands < _WORTH_TABULATING:
            self._automaton, self._outcomes = automaton.none()
        else:
            self._automaton, self._outcomes = automaton.tabulate(self._game, script * repeats)

        set_aside = [value for value in script if value] if settings.decks else []
        loose = Counter(card.value for card in settings.stock.elements()) - Counter(set_aside)
        self._cards = np.array([*loose.elements(), *set_aside * (not repeats)], dtype=np.int8)

    def shoe(self) -> Small:
        return self._cards.copy()

    def play(self, rounds: int, state: int, first: bool = True, shoe: Small | None = None) -> Tally:
        """Plays from a fresh shoe. Arranged cards that do not repeat are only in the `first`."""
        dealing = self._dealing
        if not first and not dealing.repeats:
            dealing = dealing._replace(script=dealing.script[:0])
        counts = np.zeros(len(kernel.COUNTED), dtype=np.int64)
        outcomes = np.zeros(len(self._outcomes), dtype=np.int64)
        cards = self.shoe() if shoe is None else shoe
        room = np.empty(kernel.ROUND_SIZE, dtype=np.int8), np.empty(2 * _BLOCK, dtype=np.uint32)
        tables = self._game, self._automaton, dealing
        kernel.play(*tables, cards, noise(state), rounds, counts, outcomes, *room)
        return self._tally(
            dict(zip(kernel.COUNTED, (counts + outcomes @ self._outcomes).tolist(), strict=True))
        )

    def _tally(self, counts: dict[str, int]) -> Tally:
        """From half bets to money, in Python's integers, which never overflow."""
        half_bet = self.settings.minimum_bet * CHIP // 2
        won = self.settings.natural_wins(2 * half_bet)
        naturals = [
            (counts.pop("naturals_paid"), won),
            (counts.pop("insured_naturals_paid"), won - half_bet),
        ]
        tally = Tally(**counts)
        tally.waged *= half_bet
        tally.net = tally.net * half_bet + sum(count * net for count, net in naturals)
        tally.squares = tally.squares * half_bet**2 + sum(count * net**2 for count, net in naturals)
        return tally
