"""The rule card as the compiled round takes it, and that round's counters as a tally."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.rule_tables import RuleTables
from upcard.sim.arrays.endings import Endings
from upcard.sim.kernels import game as kernel
from upcard.sim.kernels.game import Choice, Record, Records
from upcard.sim.kernels.settling import ROUND_COUNTS, Counters, Payouts
from upcard.sim.paths import ROUND_HANDLES
from upcard_protocol.caches import cached
from upcard_protocol.money import Money, share_of
from upcard_protocol.reports.report import Tally
from upcard_protocol.rules.cards import NO_UPCARD, VALUES, Card
from upcard_protocol.rules.hole_card import NOT_TOLD, shown_value
from upcard_protocol.rules.needs import needs_of, require_handled
from upcard_protocol.rules.states import Column, Outcome, Payout, Wait
from upcard_protocol.steps import in_steps

_NEVER_DRAWS = max(Wait) + 1

# A card is a point at least, so 22 bust any hand. The rest is for zapped cards, and to spare.
_MOST_CARDS_IN_A_HAND = 38


class Result(NamedTuple):
    """One way that a hand can end, with all that a tally says of it."""

    payout: Payout
    stake: int
    bust: bool
    natural: bool


def record(dtype: np.dtype[np.void]) -> Record:
    """One that is all zeros, and that a kernel can change."""
    return np.zeros(1, dtype=dtype)[0]


class GameArrays:
    def __init__(
        self, tables: RuleTables, draws_after_bust: bool, apart: tuple[Card, ...] = ()
    ) -> None:
        """Each card of `apart` has a number of its own, for a count or a side bet to know it by."""
        self.tables = tables
        self.card = card = tables.card
        require_handled(card, ROUND_HANDLES, "the simulator")
        self.needs = needs_of(card)
        self._own_numbers = {each: at for at, each in enumerate(apart, 1 + len(card.faces))}
        # By its number: the column of the rule tables that a card plays by.
        self.faces = columns = [*range(1 + len(card.faces)), *map(self._number_of_face, apart)]
        self.results, self.result_of = self._number_results()
        self.column_of = self._column_of()
        self.dealer_busts = np.array([dealer.bust for dealer in tables.dealer.states])
        values = np.array([0, *(face.value for face in card.faces)], dtype=np.uint8)[columns]
        self.game = kernel.Game(
            values=values,
            hands=self._hands(draws_after_bust),
            dealer=self._dealer(values),
            upcards=self._upcard_rules(),
            columns=self._column_rules(),
            has_upcard=card.has_upcard,
            takes_hole_card=card.takes_hole_card,
            max_splits=card.rules.max_splits,
            hands_dealt=card.hands_dealt,
        )
        busts = np.array([each.bust for each in self.results])
        self.endings = Endings(self.result_of, busts, self.game.dealer.natural, self.dealer_busts)

    def cards_in_deal(self, seats: int) -> int:
        return 2 * seats + 1 + self.card.takes_hole_card

    def longest_round(self, seats: int) -> int:
        """The kernels read cards unchecked, so this must never be too few."""
        return _MOST_CARDS_IN_A_HAND * (seats * (self.card.rules.max_splits + 1) + 1)

    def number_of(self, card: Card) -> int:
        """What the kernels call this card."""
        return self._own_numbers.get(card) or self._number_of_face(card)

    def _number_of_face(self, card: Card) -> int:
        return 1 + self.card.faces.index(self.card.face_of(card))

    def numbers_of(self, cards: Counter[Card]) -> Counter[int]:
        numbers: Counter[int] = Counter()
        for card, copies in cards.items():
            numbers[self.number_of(card)] += copies
        return +numbers

    def nets(self, bet: Money) -> list[Money]:
        """By result."""
        return [share_of(bet, result.payout.net) for result in self.results]

    def insurance_nets(self, bet: Money) -> tuple[Money, Money]:
        """If it is won, and if it is lost."""
        return (
            share_of(bet, self.card.insurance_net(True)),
            share_of(bet, self.card.insurance_net(False)),
        )

    def payouts(self, bets: Sequence[Money], units: Sequence[Money]) -> Payouts:
        """For each of these bets, in its own unit. A lost insurance costs the same in all."""
        nets = [np.divide(self.nets(bet), unit) for bet, unit in zip(bets, units, strict=True)]
        won, lost = np.divide(np.transpose(list(map(self.insurance_nets, bets))), units)
        return Payouts(
            result_of=self.result_of,
            results=np.array([(each.stake, each.bust) for each in self.results], kernel.RESULT),
            natural=self.game.dealer.natural,
            nets=np.array(nets),
            insurance_won=won.copy(),
            insurance_lost=float(lost[0]),
        )

    def counters(self) -> Counters:
        return Counters(
            results=np.zeros(len(self.results), dtype=np.int64),
            dealer=np.zeros(len(self.dealer_busts), dtype=np.int64),
            rounds=record(ROUND_COUNTS),
        )

    def tally(self, counters: Counters) -> Tally:
        """All of it but the money."""
        tally = Tally(
            hands=int(counters.dealer.sum()),
            busts_player_all=int(counters.rounds["all_bust"]),
            busts_dealer=int(counters.dealer[self.dealer_busts].sum()),
            blackjacks_dealer=int(counters.dealer[self.game.dealer.natural].sum()),
        )
        for result, times in zip(self.results, counters.results.tolist(), strict=True):
            if result.payout.outcome is Outcome.WINS:
                tally.wins += times
            elif result.payout.outcome is Outcome.PUSHES:
                tally.pushes += times
            else:
                tally.losses += times
            tally.busts_player += times * result.bust
            tally.blackjacks_player += times * result.natural
        return tally

    def _number_results(self) -> tuple[list[Result], np.typing.NDArray[np.uint8]]:
        tables = self.tables
        # He stops short only if no hand waits for him, and then any ending but a natural will do.
        endings = {dealer: at for at, dealer in enumerate(self.card.endings)}
        any_ending = next(at for dealer, at in endings.items() if not dealer.natural)
        columns = [endings.get(dealer, any_ending) for dealer in tables.dealer.states]
        numbers: dict[tuple[int, int, bool, bool], int] = {}
        by_ending = [
            [
                numbers.setdefault((payout, hand.stake, hand.bust, hand.natural), len(numbers))
                for payout in payouts
            ]
            for hand, payouts in zip(
                in_steps(tables.hands.states), tables.payout_numbers.tolist(), strict=True
            )
        ]
        results = [Result(tables.payouts[payout], *rest) for payout, *rest in numbers]  # type: ignore[arg-type]
        return results, np.ascontiguousarray(np.array(by_ending, dtype=np.uint8)[:, columns])

    def _hands(self, draws_after_bust: bool) -> kernel.Hands:
        table = self.tables.hands
        rules = np.zeros(len(table.states), dtype=kernel.HAND_RULES)
        rules["after_move"] = np.arange(len(rules))[:, None]
        # What cannot follow is never asked for, and 0 keeps even a mistake within the table.
        for choice, after in (
            (Choice.SURRENDER, table.surrendered),
            (Choice.DOUBLE, table.doubled),
            (Choice.SPLIT, table.kept),
            (Choice.ZAP, table.zapped),
        ):
            rules["after_move"][:, choice] = after.clip(min=0)
        rules["split_off"] = table.split_off.clip(min=0)
        rules["has_choice"][table.with_a_choice + table.being_redealt] = True
        firsts: dict[bytes, int] = {}
        rules["alike"] = [
            firsts.setdefault(row.tobytes(), at) for at, row in enumerate(self.result_of)
        ]
        for first in in_steps(firsts.values()):
            rules["waits_for"][rules["alike"] == first] = self.card.waits_for(table.states[first])
        if draws_after_bust:
            rules["waits_for"][table.bust] = Wait.WHOLE_HAND
        return kernel.Hands(
            rules=rules,
            with_card=table.with_face.take(self.faces, axis=1).clip(min=0).astype(np.uint16),
            switched=table.switched[np.ix_(self.faces, self.faces)].clip(min=0).astype(np.uint16),
        )

    def _dealer(self, values: kernel.Cards) -> kernel.Dealer:
        table = self.tables.dealer
        with_card = table.with_card.take(values, axis=1).clip(min=0).astype(np.uint8)
        natural = np.array([dealer.natural for dealer in table.states])
        draws_for = np.where(natural[with_card].any(axis=1), Wait.NATURAL, Wait.WHOLE_HAND)
        draws_for[~table.draws] = _NEVER_DRAWS
        return kernel.Dealer(with_card, draws_for.astype(np.uint8), natural)

    def _upcard_rules(self) -> Records:
        rules = np.zeros(kernel.CARD_COLUMNS, dtype=kernel.UPCARD_RULES)
        for upcard in VALUES:
            rules[upcard]["early_surrender"] = self.card.offers_early_surrender(upcard)
            rules[upcard]["insurance"] = self.card.offers_insurance(upcard)
            rules[upcard]["peeks"] = self.card.holes_by_told(upcard) != {NOT_TOLD: tuple(VALUES)}
        rules["peeks"] |= not self.card.has_upcard
        return rules

    def _column_rules(self) -> Records:
        rules = np.zeros(1 + len(self.tables.columns), dtype=kernel.COLUMN_RULES)
        for (upcard, told), number in self.tables.columns.items():
            holes = self.card.holes_by_told(upcard).get(told, VALUES)
            rules[number]["hole_shown"] = bool(shown_value(told))
            rules[number]["hole_narrowed"] = not shown_value(told) and len(holes) < len(VALUES)
        return rules

    def _column_of(self) -> np.typing.NDArray[np.uint8]:
        """By the upcard, and his state with the hole card. It is the upcard's own if he is mute."""
        dealers = self.tables.dealer
        columns = np.empty((kernel.CARD_COLUMNS, len(dealers.states)), dtype=np.uint8)
        if not self.card.has_upcard:
            return np.full_like(columns, self.tables.columns[Column(NO_UPCARD)])
        for upcard in range(kernel.CARD_COLUMNS):
            columns[upcard] = upcard
        for (upcard, told), number in self.tables.columns.items():
            showing = dealers.with_card[kernel.NO_CARDS, upcard]
            for hole in self.card.holes_by_told(upcard).get(told, ()):
                columns[upcard, dealers.with_card[showing, hole]] = number
        return columns


game_arrays = cached(GameArrays)
