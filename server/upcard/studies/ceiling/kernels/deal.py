"""Deals whole shoes to one seat, and keeps what was left as each round began."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import kernel
from upcard.sim.kernels.chance import Noise, below, cut_card
from upcard.sim.kernels.round import (
    Cards,
    Counters,
    Floats,
    Game,
    Phase,
    Prices,
    Record,
    Records,
    begin,
    go_on,
    is_over,
    needs_answer,
    needs_card,
    settle,
    take_answer,
    take_card,
)
from upcard.sim.kernels.strategy import BY_COUNT, Player, Strategy, choice_by_count, code_for


class Table(NamedTuple):
    game: Game
    strategy: Strategy
    prices: Prices
    stock: Cards
    by_value: NDArray[np.int16]
    tags: Floats  # By value, times the cards in a deck.
    penetration: float
    sigma: float
    burnt: int


@kernel
def deal(
    table: Table,
    noise: Noise,
    round: Record,
    hands: Records,
    counters: Counters,
    shoes: int,
    lefts: NDArray[np.int16],
    nets: Floats,
) -> int:
    """Fills a place of `lefts` and `nets` for each round, and gives how many there were."""
    game = table.game
    pool = table.stock.copy()
    size = len(pool)
    rounds = 0
    for _ in range(shoes):
        left = table.by_value.copy()
        in_front = cut_card(noise, size, table.penetration, table.sigma, table.burnt)
        dealt = 0
        running = 0.0
        while dealt < in_front and size - dealt > game.hands_dealt * 2 + 2:
            for value in range(len(left)):
                lefts[rounds, value] = left[value]
            face_down = 0.0
            begin(round, game.hands_dealt)
            while not is_over(round):
                phase = round.phase
                if needs_card(phase):
                    # A round that empties the shoe goes on with the discards.
                    last = size - 1 - dealt % size
                    place = below(noise, last + 1)
                    card = pool[place]
                    pool[place] = pool[last]
                    pool[last] = card
                    dealt += 1
                    value = game.values[card] - 1
                    left[value] -= 1
                    running += table.tags[value]
                    if phase == Phase.HOLE_CARD or (phase == Phase.UPCARD and not game.has_upcard):
                        face_down += table.tags[value]
                    take_card(round, hands, game, phase, card)
                elif needs_answer(phase):
                    strategy = table.strategy
                    choice = code_for(round, hands, game, phase, strategy, Player.STUDIED.value)
                    if choice >= BY_COUNT:
                        count = (running - face_down) / max(size - dealt + 1, 1)
                        choice = choice_by_count(strategy, choice, count)
                    take_answer(round, hands, game, phase, choice)
                else:
                    go_on(round, hands, game, phase)
            nets[rounds] = settle(round, hands, game, table.prices, 0, 0, counters).net
            rounds += 1
    return rounds
