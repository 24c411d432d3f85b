"""The tables of `sim/kernels/steps.py`, from those of the game, the strategy and the count."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.sim.arrays.game import GameArrays
from upcard.sim.kernels.game import NO_CARDS, NO_PLAY, Choice, Counts, Dealer, Flags, Hands, Records
from upcard.sim.kernels.integers import uint32
from upcard.sim.kernels.steps import DEALT, OPENING, Drawing, Steps
from upcard.sim.kernels.strategy import BY_COUNT, Player, Strategy
from upcard_protocol.rules.states import Wait
from upcard_protocol.steps import give_way, in_steps

Numbers = NDArray[np.integer]


class _Moves(NamedTuple):
    """What comes next, by each way of playing and by state."""

    draws: Flags
    stops: Flags
    becomes: Numbers  # Its state after the move, and before any card.


class _Tabulated(NamedTuple):
    drawing: Drawing
    first: NDArray[np.uint32]  # By way and state.
    state: NDArray[np.uint16]


def step_arrays(arrays: GameArrays, strategy: Strategy, tags: Counts) -> Steps:
    hands, dealer = arrays.game.hands, arrays.game.dealer
    codes = usual_codes(hands, strategy)
    # A step does not know whether the splits are used up, so it stops wherever that matters.
    codes[codes != usual_codes(hands, strategy, has_splits_left=False)] = BY_COUNT
    # Columns that are played alike share their steps, which leaves more of the cache.
    numbers: dict[bytes, int] = {}
    columns = codes.reshape(-1, len(hands.rules))
    way_of = [numbers.setdefault(column.tobytes(), len(numbers)) for column in columns]
    ways = columns[[way_of.index(number) for number in range(len(numbers))]]
    players = _tabulate(_players_moves(hands, ways), hands.with_card)
    his = _tabulate(_dealers_moves(dealer), dealer.with_card)

    dealt = np.zeros((len(tags), len(tags)), dtype=DEALT)
    dealt["tags"] = tags[:, None] + tags
    dealt["state"] = hands.with_card[hands.with_card[NO_CARDS]]
    return Steps(
        openings=_openings(arrays, strategy, tags),
        dealt=dealt,
        players=players.drawing,
        first=players.first[way_of].reshape(codes.shape),
        state=players.state,
        waits_for=np.pad(hands.rules["waits_for"], (0, len(players.state) - len(hands.rules))),
        dealer=his.drawing,
        dealers_first=his.first,
    )


def _openings(arrays: GameArrays, strategy: Strategy, tags: Counts) -> Records:
    game = arrays.game
    upcards = game.values[:, None]
    showing = game.dealer.with_card[NO_CARDS]
    openings = np.zeros((len(tags), len(tags)), dtype=OPENING)
    openings["tags"] = tags[:, None] + tags * game.takes_hole_card
    openings["dealer"] = (
        game.dealer.with_card[showing] if game.takes_hole_card else showing[:, None]
    )
    openings["column"] = arrays.column_of[upcards, openings["dealer"]]
    openings["column"][game.dealer.natural[openings["dealer"]]] = NO_PLAY
    offers = game.upcards[upcards]
    openings["has_offer"] = (
        offers["early_surrender"] | offers["insurance"] & strategy.insurance.any()
    )
    return openings


def usual_codes(hands: Hands, strategy: Strategy, has_splits_left: bool = True) -> Numbers:
    """By player, column and state. Where she may lapse, no move of hers is known beforehand."""
    has_choice = hands.rules["has_choice"]
    moves = strategy.moves[: Player.ERRING, ..., int(not has_splits_left)]
    codes = np.where(has_choice, moves, Choice.STAND)
    if len(strategy.moves) > Player.ERRING:
        codes[Player.STUDIED][:, has_choice] = BY_COUNT
    codes[:, NO_PLAY] = Choice.STAND
    return codes


def _players_moves(hands: Hands, codes: Numbers) -> _Moves:
    stops = (codes == Choice.SPLIT) | (codes >= BY_COUNT)
    choices = np.where(stops, Choice.STAND, codes)
    becomes = hands.rules["after_move"][np.arange(len(hands.rules)), choices]
    return _Moves(choices >= Choice.HIT, stops, becomes)


def _dealers_moves(dealer: Dealer) -> _Moves:
    draws = np.arange(max(Wait) + 1)[:, None] >= dealer.draws_for
    states = np.broadcast_to(np.arange(len(dealer.draws_for)), draws.shape)
    return _Moves(draws, np.zeros_like(draws), states)


def _tabulate(moves: _Moves, with_card: Numbers) -> _Tabulated:
    """The finished steps come first, then those that stop, and then those that draw."""
    give_way()
    every_state = np.arange(len(with_card))
    ways, drawing = np.nonzero(moves.draws)
    first_drawing = 2 * len(every_state)
    first = np.where(moves.stops, len(every_state) + every_state, moves.becomes)
    first[ways, drawing] = first_drawing + np.arange(len(drawing))

    takers = moves.becomes[ways, drawing]
    after = np.zeros((with_card.shape[1], first_drawing + len(drawing)), dtype=np.uint32)
    for card, row in in_steps(enumerate(after[:, first_drawing:])):
        row[:] = first[ways, with_card[takers, card]]
    return _Tabulated(
        drawing=Drawing(after, uint32(len(every_state)), uint32(first_drawing)),
        first=first.astype(np.uint32),
        state=np.concatenate([every_state, every_state, takers]).astype(np.uint16),
    )
