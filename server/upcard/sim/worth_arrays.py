"""`game/worth.py`, tabulated for the lab's kernels."""

import numpy as np

from upcard.game.settings import TableSettings
from upcard.game.worth import RESPLITS_FORESEEN, Worth
from upcard.rule_tables import NO_CARDS, NONE, HandTable
from upcard.sim.compiled import lab_luck
from upcard.sim.compiled.lab_run import CARDS_A_HAND
from upcard.sim.compiled.round import CARD_COLUMNS, Floats
from upcard.sim.game_arrays import GameArrays
from upcard.sim.study import Study
from upcard_protocol.cards import VALUES
from upcard_protocol.chart import Chart
from upcard_protocol.moves import HIT

# Her later bets are taken as a blend of those at the counts around the present one.
_NEARBY = np.hanning(9) / np.hanning(9).sum()
_NUDGE = 1e-4  # A value's share of the shoe is moved by this, to find a slope.


def none() -> lab_luck.Worth:
    def empty(dimensions: int) -> Floats:
        return np.zeros((0,) * dimensions)

    return lab_luck.Worth(
        first=empty(1),
        upcard=empty(2),
        second=empty(3),
        player=empty(4),
        dealer=empty(3),
        finished=np.zeros(0, dtype=np.uint8),
        peek_gain=empty(2),
        insurance_gain=0.0,
        possible=empty(2),
        slopes=empty(1),
        foresight=empty(1),
    )


def of(
    arrays: GameArrays, settings: TableSettings, study: Study, chart: Chart, bets: Floats
) -> lab_luck.Worth:
    worth = Worth(settings.rules, settings.by_value, chart)
    card = arrays.card
    table = arrays.tables.hands
    states = table.states
    one_card = table.with_card[NO_CARDS, 1:]
    upcard_rows = np.zeros((len(states), CARD_COLUMNS))
    second_rows = np.zeros((len(states), CARD_COLUMNS, CARD_COLUMNS))
    for state in one_card:
        upcard_rows[state] = worth.upcard_row(states[state])
        second_rows[state, 1:] = [worth.second_row(states[state], upcard) for upcard in VALUES]

    peek_gain = np.zeros((len(states), CARD_COLUMNS))
    for state in np.unique(table.with_card[one_card, 1:]):
        peek_gain[state, 1:] = [worth.peek_gain(states[state], upcard) for upcard in VALUES]
    possible = np.ones((CARD_COLUMNS, CARD_COLUMNS))
    for upcard in VALUES:
        possible[upcard, list(card.ruled_out_by_peek(upcard))] = 0

    alike, finished = np.unique(arrays.game.hands["alike"], return_inverse=True)
    dealers = arrays.tables.dealer
    dealer_rows = np.zeros((len(alike), len(dealers.states), CARD_COLUMNS))
    for dealer in np.flatnonzero(dealers.draws):
        showing = dealers.states[dealer]
        dealer_rows[:, dealer] = [worth.dealer_row(states[state], showing) for state in alike]

    later_bets = np.convolve(np.pad(bets, len(_NEARBY) // 2, "edge"), _NEARBY, "valid")
    return lab_luck.Worth(
        first=np.array(worth.first_row()),
        upcard=upcard_rows,
        second=second_rows,
        player=_player_rows(worth, table),
        dealer=dealer_rows,
        finished=finished.astype(np.uint8),
        peek_gain=peek_gain,
        insurance_gain=float(card.insurance_net(True) - card.insurance_net(False)),
        possible=possible,
        slopes=_slopes(settings, worth),
        foresight=later_bets * study.spots / (CARDS_A_HAND * (study.seats + 1)),
    )


def _player_rows(worth: Worth, table: HandTable) -> Floats:
    """Only the states that can be dealt a card in play are filled in."""
    showing = [worth.rules.dealer_showing(upcard) for upcard in VALUES]
    rows = np.zeros((RESPLITS_FORESEEN + 1, len(table.states), CARD_COLUMNS, CARD_COLUMNS))
    hitting = [state for state, moves in enumerate(table.moves) if HIT in moves]
    for state in {*hitting, *table.doubled.tolist()} - {NONE}:
        rows[:, state, 1:] = [worth.player_row(table.states[state], each, 0) for each in showing]
    for state in {*table.kept.tolist(), *table.split_off.tolist()} - {NONE}:
        for resplits in range(min(RESPLITS_FORESEEN + 1, worth.rules.rules.max_splits)):
            hand = table.states[state]
            rows[resplits, state, 1:] = [worth.player_row(hand, each, resplits) for each in showing]
    return rows


def _slopes(settings: TableSettings, worth: Worth) -> Floats:
    """They are centred, so that a full shoe comes to 0."""
    if settings.shuffle_every_hand or not settings.decks:
        return np.zeros(CARD_COLUMNS)
    shares = np.divide(settings.by_value, sum(settings.by_value))
    nudged = [(shares + _NUDGE * one).tolist() for one in np.eye(len(VALUES))]
    worths = np.array([worth.of_another_shoe(each).round for each in nudged])
    slopes = (worths - worth.round) / _NUDGE
    return np.array([0, *(slopes - slopes @ shares)])
