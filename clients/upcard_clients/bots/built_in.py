"""The bots that come with Upcard, and a loader for everyone else's."""

import importlib
import sys
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil
from pathlib import Path

from upcard_clients.bots.bot import Bot, BotError, View
from upcard_clients.families import parts_of
from upcard_protocol.chart.chart import PAIR_ROWS, UPCARDS, Chart, total_row
from upcard_protocol.chart.decision import Decision
from upcard_protocol.chart.rows import bonus_rows_of
from upcard_protocol.counting.counts import Count
from upcard_protocol.counting.index_plays import IndexPlays
from upcard_protocol.counting.real_play import Mistakes, RealPlay, misplayed
from upcard_protocol.counting.shoe_count import ShoeCount
from upcard_protocol.families import family_of, require_countable
from upcard_protocol.rules.cards import CHOICE_TOTALS, NO_UPCARD
from upcard_protocol.rules.hole_card import NOT_TOLD, Told
from upcard_protocol.rules.moves import HIT, SURRENDER, Move, default_move
from upcard_protocol.rules.rule_card import rule_card
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import Position
from upcard_protocol.settings.model import SettingError


class AlwaysStand(Bot):
    """It goes by its total alone, as its subclasses do."""

    @staticmethod
    def hits(total: float, soft: bool, rules: Rules) -> bool:
        return False

    def play(self, view: View) -> Move:
        hits = self.hits(view.total, view.soft, view.rules) and HIT in view.legal
        return HIT if hits else default_move(view.legal)


class NoBust(AlwaysStand):
    """Takes every card that cannot bust it."""

    @staticmethod
    def hits(total: float, soft: bool, rules: Rules) -> bool:
        return bool(parts_of(rules).cannot_bust(total, soft))


class Mimic(AlwaysStand):
    """Draws as the dealer does."""

    @staticmethod
    def hits(total: float, soft: bool, rules: Rules) -> bool:
        return bool(parts_of(rules).dealer_would_draw(total, soft, rules))


def cannot_bust(total: float, soft: bool) -> bool:
    return soft or total < 12


def dealer_would_draw(total: float, soft: bool, rules: Rules) -> bool:
    """It hits soft 17 whatever the table's dealer does."""
    return total < 17 or (total == 17 and soft)


class ChartBot(Bot):
    """`basic` gives basic strategy for the table's rules. It is asked only for a missing row."""

    def __init__(self, chart: Chart, basic: Callable[[Rules], Chart]) -> None:
        self._own = chart
        self._basic = basic
        self._chart = chart  # Its own, made whole for `_rules`.
        self._rules: Rules | None = None

    def surrender(self, view: View) -> bool:
        assert view.upcard
        card = rule_card(view.rules)
        hand = card.hand_of(*(each.value for each in view.cards))
        legal = card.legal_moves(Position(hand, view.upcard.value))
        return self._move(replace(view, legal=legal)) is SURRENDER

    def switch(self, view: View) -> bool:
        assert view.upcard
        self._adapt_to(view.rules)
        first, second = ([card.value for card in hand] for hand in view.hands)
        return self._chart.switches(first, second, view.upcard.value, _told(view))

    def play(self, view: View) -> Move:
        return self._move(view)

    def _move(self, view: View) -> Move:
        self._adapt_to(view.rules)
        return self._charted_move(view, self._chart)

    def _adapt_to(self, rules: Rules) -> None:
        if rules is not self._rules:
            self._learn(rules)
            self._rules = rules

    def _learn(self, rules: Rules) -> None:
        self._chart = family_of(rules).whole_chart(self._own, rules, lambda: self._basic(rules))
        self._charted_move: Callable[[View, Chart], Move] = parts_of(rules).charted_move


def charted_move(view: View, chart: Chart) -> Move:
    return chart.decide(_decision(view))


def _decision(view: View) -> Decision:
    return Decision(
        int(-view.total if view.soft else view.total),
        view.pair,
        view.upcard.value if view.upcard else NO_UPCARD,
        view.legal,
        view.rules.das,
        len(view.cards),
        view.doubles,
        free=bool(view.free_stake and not view.stake),
        hole=_told(view),
        bonus_rows=_bonus_rows(view),
    )


def _told(view: View) -> Told:
    return view.hole.value if view.hole else view.hole_size or NOT_TOLD


def _bonus_rows(view: View) -> tuple[str, ...]:
    if not view.rules.bonuses or len(view.cards) != 2:
        return ()
    return bonus_rows_of(rule_card(view.rules).hand_of(*view.cards))


class CountingBot(ChartBot):
    """Bets, insures and departs from the chart by the count, as the simulator does.

    A connection has one seat. So two spots take two bots at a shared table, with `spot` 1 and 2.
    `seed` is that of her mistakes, if `real_play` has any.
    """

    def __init__(
        self,
        count: Count,
        chart: Chart,
        basic: Callable[[Rules], Chart],
        spot: int | None = None,
        real_play: RealPlay | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(chart, basic)
        if count.two_spots_from is not None and spot is None:
            raise BotError(
                "two_spots_from needs two seats, and a bot has one; the compiled simulator plays "
                "both, and so do two of `upcard bot` at a shared table, with --spot 1 and --spot 2"
            )
        real_play = real_play or RealPlay()
        if spot and real_play.cover:
            raise BotError(
                "cover goes by the result of both her spots, and a bot sees only its own; "
                "the compiled simulator plays both"
            )
        self._cover = real_play.cover
        self._mistakes = Mistakes(real_play, seed)
        self._shuffles: int | None = None  # As of the shoe that those mistakes are for.
        self.count = count
        self._plays = IndexPlays()  # Its count's, for `_rules`.
        self._counted: tuple[Rules, ShoeCount] | None = None
        self._spot = spot or 1
        self._is_in = False  # A back-counter has come into this shoe, and has not left.
        self._seen_at_last_bet = 0

    def bet(self, view: View) -> int:
        count = self.count_for_bet(view)
        self._adapt_to(view.rules)
        seen = sum(view.seen.values())
        was_in = self._is_in and seen >= self._seen_at_last_bet  # With fewer, it is a new shoe.
        self._seen_at_last_bet = seen
        thresholds = self.count.thresholds
        self._is_in = thresholds is None or thresholds.is_in(count, was_in)
        if not self._is_in or self._spot > self.count.spots(count):
            return 0
        wanted = self.count.bet(count, view.minimum_bet, view.maximum_bet)
        covered = self._cover.bet(wanted, view.last_bet, view.last_net)
        return covered and min(max(covered, view.minimum_bet), view.maximum_bet)

    def play(self, view: View) -> Move:
        if not self._mistakes_at(view).has_lapse(sum(view.seen.values())):
            return self._move(view)
        return misplayed(self._decider(view), _decision(view))

    def insure(self, view: View) -> bool:
        count = self.count_now(view)
        self._adapt_to(view.rules)
        return self._plays.insures(count)

    def _learn(self, rules: Rules) -> None:
        try:
            self._plays = self.count.plays_under(rules)
        except SettingError as error:
            raise BotError(str(error)) from None
        super()._learn(rules)

    def _move(self, view: View) -> Move:
        return self._decider(view)(_decision(view))

    def _decider(self, view: View) -> Callable[[Decision], Move]:
        count = self.count_now(view)
        self._adapt_to(view.rules)
        return partial(self._plays.move, self._chart, count)

    def _mistakes_at(self, view: View) -> Mistakes:
        if view.shuffles != self._shuffles:
            self._shuffles = view.shuffles
            self._mistakes.shuffle()
        return self._mistakes

    def _as_she_counts(self, view: View) -> ShoeCount:
        # To fit the count to the rules anew at each prompt would take a fifth of her time.
        if not self._counted or self._counted[0] is not view.rules:
            self._counted = view.rules, shoe_count(self.count, view.rules)
        _, counted = self._counted
        off = self._mistakes_at(view).points_off(sum(view.seen.values()))
        return counted._replace(start=counted.start + off * counted.point) if off else counted

    def count_now(self, view: View) -> Fraction:
        """The count that she plays and insures by."""
        return self._as_she_counts(view).for_plays(view.seen, view.seen_cards)

    def count_for_bet(self, view: View) -> int:
        return self._as_she_counts(view).for_bets(view.seen, view.seen_cards)


def shoe_count(count: Count, rules: Rules) -> ShoeCount:
    try:
        require_countable(rules)
    except SettingError as error:
        raise BotError(error.cause) from None
    return count.under(rules)


class Perfect(ChartBot):
    """Bets and plays by the dealer's `ev`, and by the chart where he gives none."""

    wants_advice = True
    EDGE_FOR_A_UNIT = 0.005
    MOST_UNITS = 12

    def bet(self, view: View) -> int:
        edge = view.advice.get("round", 0)
        units = min(1 + ceil(edge / self.EDGE_FOR_A_UNIT), self.MOST_UNITS) if edge > 0 else 1
        return min(units * view.minimum_bet, view.maximum_bet)

    def surrender(self, view: View) -> bool:
        return _best(view) == "yes" if view.advice else super().surrender(view)

    def insure(self, view: View) -> bool:
        return bool(view.advice) and _best(view) == "yes"

    def switch(self, view: View) -> bool:
        return _best(view) == "yes" if view.advice else super().switch(view)

    def play(self, view: View) -> Move:
        return Move(_best(view)) if view.advice else super().play(view)


def _best(view: View) -> str:
    return max(view.advice, key=view.advice.__getitem__)


BUILT_IN: dict[str, type[AlwaysStand]] = {
    "always-stand": AlwaysStand,
    "no-bust": NoBust,
    "mimic": Mimic,
}


def chart_of(name: str) -> Chart:
    """It plays a hand of blackjack as that one of `BUILT_IN` does."""
    hits = partial(BUILT_IN[name].hits, rules=Rules())
    cells = dict.fromkeys(PAIR_ROWS, "n")
    for total in CHOICE_TOTALS:
        cells[total_row(total)] = "h" if hits(abs(total), total < 0) else "s"
    return Chart({row: (cell,) * len(UPCARDS) for row, cell in cells.items()})


def load_class(name: str) -> Bot:
    """A new `module:Class`, from the current folder or from wherever Python finds modules."""
    where, _, class_name = name.rpartition(":")
    path = Path(where.removesuffix(".py"))
    if sys.path[:1] != [folder := str(path.parent.resolve())]:
        sys.path.insert(0, folder)
    try:
        module = importlib.import_module(path.name)
    except (ImportError, ValueError) as error:
        raise BotError(f"cannot import {where!r}: {error}") from None
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type) or not hasattr(kind, "play"):
        raise BotError(f"{where} has no class {class_name!r} with a play method")
    # A class need not inherit from Bot to get its defaults.
    bot: Bot = kind() if issubclass(kind, Bot) else type(class_name, (kind, Bot), {})()
    return bot
