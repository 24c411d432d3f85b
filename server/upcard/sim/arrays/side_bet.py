"""Side bets, tabulated for the lab's kernels by asking each one's machine."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.luck.side_luck import cards_to_foresee
from upcard.game.settings import TableSettings
from upcard.sim.arrays.count import WHOLE_COUNTS, count_arrays
from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.counting import Counting
from upcard.sim.kernels.game import Counts, Floats, Records
from upcard.sim.lab.kernels.side_bets import ANY, BET, FIRST_CARDS, TERM, Side
from upcard_protocol.counting.counts import Count
from upcard_protocol.rules.cards import DECK
from upcard_protocol.settings.model import SettingError
from upcard_protocol.side_bets.bet import LOST, Needs, SideBet
from upcard_protocol.side_bets.machine import Machine, machine_of
from upcard_protocol.side_bets.reading import BetError
from upcard_protocol.side_bets.staking import SidePlay

_DEALS_AT_ONCE = 5_000  # It bounds the memory, as a bet may tell all 52**4 deals apart.

Numbers = NDArray[np.integer]


class Staked(NamedTuple):
    bet: SideBet
    chips: Mapping[int, int]  # On each spot, by the whole count that it goes by. One stake, or 0.
    own_count: Count | None  # With none, it goes by her main count.

    def chips_beside(self, main_count: int) -> Collection[int]:
        """What she may have on it, in a round that she bets in."""
        return set(self.chips.values()) if self.own_count else [self.chips[main_count]]


def staked_by(play: SidePlay, settings: TableSettings, main: Count | None) -> list[Staked]:
    return [
        Staked(
            settings.side_betting.pays.applied_to(reference),
            {at: staking.chips(at, settings.stakes.minimum_bet) for at in WHOLE_COUNTS},
            staking.own_count.beside(main) if staking.own_count else None,
        )
        for reference, staking in zip(play.side, play.stakings.values(), strict=True)
    ]


class _Stock(NamedTuple):
    """A full shoe, by the kernels' number for each card."""

    copies: Floats
    kinds: Numbers
    step: int  # A count falls by this when a card is drawn.


class _Deals(NamedTuple):
    """Every way to deal the first few cards, as far as a bet looks at them."""

    cards: Numbers  # A row for each. A card that is not looked at is `ANY`.
    states: Numbers


def side_arrays(
    staked: Sequence[Staked],
    arrays: GameArrays,
    settings: TableSettings,
    main: Counting,
    seats: int,
    luck_free: bool,
) -> Side:
    """Every card must have a number of its own in `arrays`."""
    most_cards = len(main.divisors) - 1
    counts = [each.own_count.under(settings.rules) if each.own_count else None for each in staked]
    own = [count_arrays(arrays, settings, each, most_cards) for each in counts]
    tags = np.array([each.tags for each in own])
    stock = _stock(arrays, settings, np.vstack([main.tags, tags]).T)
    machines = [_machine(each.bet, settings) for each in staked]
    numbers, first_undecided = _number_states(machines)
    after = np.zeros((sum(map(len, numbers)), len(stock.copies)), dtype=np.uint32)
    worth = np.zeros(len(after))
    cards = np.array([arrays.number_of(card) for card in DECK])
    for machine, states in zip(machines, numbers, strict=True):
        rows = np.array(machine.after)
        after[np.ix_(states, cards)] = states[rows]
        worth[states] = _worth(machine, rows, stock.copies[cards] / stock.copies.sum())

    bets = np.zeros(len(staked), dtype=BET)
    bets["start"] = [states[each.start] for each, states in zip(machines, numbers, strict=True)]
    bets["plays_out"] = [each.bet.needs is Needs.WHOLE_HAND for each in staked]
    bets["has_own_count"] = [each.own_count is not None for each in staked]
    bets["start_of_count"] = [each.start for each in own]
    bets["rounding"] = [each.rounding for each in own]
    bets["units"] = [max(each.chips.values()) for each in staked]
    bets["units"] //= gcd(*bets["units"]) or 1
    for bet, each in zip(bets, staked, strict=True):
        hole_comes_late = each.bet.needs > Needs.DEAL and not arrays.card.takes_hole_card
        bet["cards_to_foresee"] = cards_to_foresee(seats, hole_comes_late)
    terms = np.zeros(0, dtype=TERM)
    for bet in bets if luck_free else ():
        bet["first_term"] = len(terms)
        terms = np.concatenate([terms, _terms(after, worth, bet["start"], stock)], dtype=TERM)
        bet["end_term"] = len(terms)

    return Side(
        bets=bets,
        stakes=np.array([list(each.chips.values()) for each in staked], dtype=np.float64),
        tags=tags,
        divisors=np.array([each.divisors for each in own]),
        corrections=np.array([each.corrections for each in own]),
        after=after,
        first_undecided=first_undecided,
        worth=worth,
        terms=terms,
        kinds=stock.kinds.astype(np.uint8),
        stock=stock.copies,
    )


def _machine(bet: SideBet, settings: TableSettings) -> Machine:
    try:
        return machine_of(bet, settings.rules)
    except BetError as error:
        raise SettingError("side", f"{bet.name}: {error}") from None


def _stock(arrays: GameArrays, settings: TableSettings, tags: Counts) -> _Stock:
    """`tags` has a row for each card, with its tag in each of her counts."""
    copies = np.zeros(len(tags))
    kinds = np.full(len(tags), ANY)
    known: dict[tuple[int, ...], int] = {}
    for card, count in arrays.numbers_of(settings.stock).items():
        copies[card] = count
        kinds[card] = known.setdefault((arrays.faces[card], *tags[card]), ANY + 1 + len(known))
    return _Stock(copies, kinds, step=1 if settings.rules.decks else 0)


def _number_states(machines: Sequence[Machine]) -> tuple[list[Numbers], int]:
    """Each machine's states among them all, and the number of decided ones, which come first."""
    first_undecided = undecided = sum(len(machine.paid) for machine in machines)
    decided = 0
    numbers = []
    for machine in machines:
        paid, unpaid = len(machine.paid), len(machine.after) - len(machine.paid)
        numbers.append(np.r_[decided : decided + paid, undecided : undecided + unpaid])
        decided += paid
        undecided += unpaid
    return numbers, first_undecided


def _worth(machine: Machine, after: Numbers, shares: Floats) -> Floats:
    """By state: the mean net, if each card still to come had these odds."""
    decided = len(machine.paid)
    worth = np.zeros(len(after))
    worth[:decided] = [paid.net for paid in machine.paid]
    for _ in range(machine.most_cards):
        worth[decided:] = worth[after[decided:]] @ shares
    return worth


def _terms(after: Numbers, worth: Floats, start: int, stock: _Stock) -> Records:
    """The mean worth after the first cards is a loss, and then a gain for each set of kinds."""
    shape = (stock.kinds.max() + 1,) * FIRST_CARDS
    weights = np.zeros(shape)
    weights[(ANY,) * FIRST_CARDS] = LOST
    for deals in _first_deals(after, _Deals(np.zeros((1, 0), np.uint8), np.array([start])), stock):
        gains = worth[deals.states] - LOST
        cards = deals.cards[gains != 0]
        kinds = np.sort(stock.kinds[cards], axis=1)
        np.add.at(weights, tuple(kinds.T), gains[gains != 0] * _odds_given_kinds(cards, stock))

    kinds = np.argwhere(weights)
    terms = np.zeros(len(kinds), dtype=TERM)
    terms["weight"] = weights[tuple(kinds.T)]
    terms["kinds"] = kinds
    # The cards that are not looked at may as well be the last to be drawn.
    repeats = _repeats(kinds)
    terms["gone"] = stock.step * np.where(kinds == ANY, FIRST_CARDS - 1 - repeats, repeats)
    return terms


def _first_deals(after: Numbers, deals: _Deals, stock: _Stock) -> Iterator[_Deals]:
    """Every way to go on from these, a batch at a time."""
    if deals.cards.shape[1] == FIRST_CARDS:
        yield deals
        return
    in_stock = np.flatnonzero(stock.copies).astype(np.uint8)
    for first in range(0, len(deals.states), _DEALS_AT_ONCE):
        batch = slice(first, first + _DEALS_AT_ONCE)
        states = after[deals.states[batch]][:, in_stock]
        looks = (states != states[:, :1]).any(axis=1)
        # A state that does not look at the card goes on in only one way.
        rows, columns = np.nonzero(looks[:, None] | (in_stock == in_stock[0]))
        cards = np.where(looks[rows], in_stock[columns], ANY)
        longer = _Deals(np.column_stack([deals.cards[batch][rows], cards]), states[rows, columns])
        yield from _first_deals(after, longer, stock)


def _odds_given_kinds(cards: Numbers, stock: _Stock) -> Floats:
    """For each row: the odds that cards of its kinds are these very cards."""
    kinds = stock.kinds[cards]
    copies = stock.copies[cards] - stock.step * _repeats(cards)
    of_kind = np.bincount(stock.kinds, stock.copies)[kinds] - stock.step * _repeats(kinds)
    odds: Floats = np.where(cards == ANY, 1, copies.clip(min=0) / of_kind.clip(min=1)).prod(axis=1)
    return odds


def _repeats(rows: Numbers) -> Numbers:
    """For each entry, how many like it stand before it in its row."""
    repeats = np.zeros(rows.shape, dtype=np.int8)
    for later in range(FIRST_CARDS):
        for earlier in range(later):
            repeats[:, later] += rows[:, earlier] == rows[:, later]
    return repeats
