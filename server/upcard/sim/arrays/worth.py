"""`game/luck/worth.py`, tabulated for the lab's kernels."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from upcard.game.luck.hand_worth import RESPLITS_FORESEEN
from upcard.game.luck.worth import Worth
from upcard.game.settings import TableSettings
from upcard.rule_tables import NONE, RuleTables
from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.game import CARD_COLUMNS, Counts, Floats
from upcard.sim.lab.kernels import luck
from upcard.sim.lab.kernels.luck import CARDS_A_HAND
from upcard.sim.lab.options import LabOptions
from upcard_protocol.caches import cached
from upcard_protocol.chart.chart import Chart
from upcard_protocol.rules.cards import VALUES
from upcard_protocol.rules.moves import HIT
from upcard_protocol.rules.rules import Rules
from upcard_protocol.rules.states import HandState
from upcard_protocol.steps import in_steps

# Her later bets are taken as a blend of those at the counts around the present one.
_NEARBY = np.hanning(9) / np.hanning(9).sum()
_NUDGE = 1e-4  # A value's share of the shoe is moved by this, to find a slope.
# How much each value, ace to ten, makes a shoe lean to low cards. Any numbers would be unbiased.
# These were the best of eight tries in six decks, where they halve the variance.
_LOWNESS = np.array([0, 0.7, 0.9, 1, 1, 0.8, 0.3, -0.2, -0.5, -1])


class _Rows(NamedTuple):
    """The parts of `luck.Worth.rows`, in order."""

    deal: Floats
    hers: Floats  # By a hand that draws, and by the column.
    his: Floats  # By her finished hand, and by his state.
    insurance: Floats  # By upcard.

    def joined(self) -> Floats:
        return np.vstack([part.reshape(-1, CARD_COLUMNS) for part in self])


def worth_arrays(
    arrays: GameArrays, settings: TableSettings, options: LabOptions, chart: Chart, bets: Floats
) -> luck.Worth:
    """`bets` are by whole count, over all her spots."""
    card = arrays.card
    worth = Worth(settings.rules, settings.by_value, chart)
    drawing, draws = _number_draws(arrays.tables, worth.hands.splits_after_zap)
    rows = _rows(arrays, worth, draws)
    first_hers, first_his, first_insurance, _ = np.cumsum([part[..., 0].size for part in rows])
    resplits = np.minimum(np.arange(card.rules.max_splits, -1, -1), RESPLITS_FORESEEN)
    finished = np.unique(arrays.game.hands.rules["alike"], return_inverse=True)[1]

    slopes, lean = np.zeros((2, CARD_COLUMNS))
    gains = np.zeros_like(level := rows.joined())
    if settings.rules.decks and not settings.shoe.shuffle_every_hand:
        slopes = _slopes(_Play(settings.rules, settings.by_value, chart))
        shares = np.divide(settings.by_value, sum(settings.by_value))
        lowness = _LOWNESS - _LOWNESS @ shares
        lower = worth.of_another_shoe((shares * (1 + _NUDGE * lowness)).tolist())
        gains = (_rows(arrays, lower, draws).joined() - level) / _NUDGE
        lean[1:] = lowness / (lowness**2 @ shares or np.inf)

    later_bets = np.convolve(np.pad(bets, len(_NEARBY) // 2, "edge"), _NEARBY, "valid")
    cards = np.eye(CARD_COLUMNS)
    step = 1.0 if settings.rules.decks else 0.0
    return luck.Worth(
        rows=np.hstack([level, gains]),
        her_rows=first_hers + rows.hers.shape[1] * drawing[resplits],
        his_rows=first_his + rows.his.shape[1] * finished,
        insurance_rows=int(first_insurance),
        lean=lean,
        possible=_possible_holes(arrays),
        column_of=arrays.column_of,
        stock=np.array([sum(settings.by_value), *settings.by_value], dtype=np.float64),
        cards=cards,
        step=step,
        falls=step * (cards + cards[0]),
        slopes=slopes,
        foresight=later_bets / (CARDS_A_HAND * (options.seating.seats * card.hands_dealt + 1)),
    )


def _rows(arrays: GameArrays, worth: Worth, draws: list[tuple[HandState, int]]) -> _Rows:
    card, tables, hands = arrays.card, arrays.tables, worth.hands
    hers = np.zeros((len(draws), 1 + len(tables.columns), CARD_COLUMNS))
    for column, number in tables.columns.items():
        if column.upcard in card.upcards and column.hole in card.holes_by_told(column.upcard):
            hers[:, number] = [
                hands.player_row(hand, column, left) for hand, left in in_steps(draws)
            ]

    finished = [tables.hands.states[at] for at in np.unique(arrays.game.hands.rules["alike"])]
    his = np.zeros((len(finished), len(tables.dealer.states), CARD_COLUMNS))
    for dealer in in_steps(np.flatnonzero(tables.dealer.draws)):
        his[:, dealer] = [hands.dealer_row(hand, tables.dealer.states[dealer]) for hand in finished]

    insurance = np.zeros((CARD_COLUMNS, CARD_COLUMNS))
    gain = float(card.insurance_net(True) - card.insurance_net(False))
    for upcard in VALUES:
        insurance[upcard, list(card.completes_natural(upcard))] = gain

    deal = np.fromiter(in_steps(worth.deal_rows(False)), dtype=(float, CARD_COLUMNS))
    worth.forget()
    return _Rows(deal, hers, his, insurance)


def _possible_holes(arrays: GameArrays) -> Floats:
    possible = np.zeros((1 + len(arrays.tables.columns), CARD_COLUMNS))
    for column, number in arrays.tables.columns.items():
        possible[number, list(arrays.card.holes_by_told(column.upcard).get(column.hole, ()))] = 1
    return possible


def _number_draws(
    tables: RuleTables, splits_after_zap: int
) -> tuple[Counts, list[tuple[HandState, int]]]:
    """The hands that can be dealt a card in play, each with the resplits that it is valued for.

    With them comes each one's place in that list, by the resplits left and the hand's state.
    """
    table = tables.hands
    places = np.zeros((RESPLITS_FORESEEN + 1, len(table.states)), dtype=np.int64)
    draws: dict[tuple[HandState, int], int] = {}

    def place_of(state: int, resplits: int) -> int:
        return draws.setdefault((table.states[state]._replace(suits=""), resplits), len(draws))

    hitting = [state for state, moves in enumerate(table.moves) if HIT in moves]
    for state in {*hitting, *table.doubled.tolist()} - {NONE}:
        places[:, state] = place_of(state, 0)
    for state in {*table.kept.tolist(), *table.split_off.tolist()} - {NONE}:
        for resplits in range(min(RESPLITS_FORESEEN + 1, tables.card.rules.max_splits)):
            places[resplits, state] = place_of(state, resplits)
    for state in table.being_redealt:
        places[:, state] = place_of(state, splits_after_zap)
    return places, list(draws)


@dataclass(frozen=True)
class _Play:
    rules: Rules
    by_value: tuple[int, ...]
    chart: Chart = field(hash=False)


# These take most of a lab's setting up, and a plan sets up several labs for one game.
@cached
def _slopes(play: _Play) -> Floats:
    """They are centred, so that a full shoe comes to 0."""
    worth = Worth(play.rules, play.by_value, play.chart)
    shares = np.divide(play.by_value, sum(play.by_value))
    nudged = [(shares + _NUDGE * one).tolist() for one in np.eye(len(VALUES))]
    worths = np.array([_value_once(worth.of_another_shoe(each)) for each in nudged])
    slopes = (worths - _value_once(worth)) / _NUDGE
    return np.array([0, *(slopes - slopes @ shares)])


def _value_once(worth: Worth) -> float:
    value = worth.round
    worth.forget()
    return value
