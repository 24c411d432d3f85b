"""All that the lab's kernels are told of a run."""

from typing import NamedTuple

from upcard.sim.kernels.lab_automaton import CountedAutomaton
from upcard.sim.kernels.lab_luck import Worth
from upcard.sim.kernels.lab_real_play import RealPlay
from upcard.sim.kernels.lab_shoe import Counting, Dealing
from upcard.sim.kernels.lab_side import Side
from upcard.sim.kernels.round import Game, Prices
from upcard.sim.kernels.shortcuts import Shortcuts
from upcard.sim.kernels.strategy import Strategy


class Setup(NamedTuple):
    game: Game
    strategy: Strategy
    shortcuts: Shortcuts
    prices: Prices  # For a bet of 1, by whole count.
    counting: Counting
    dealing: Dealing
    worth: Worth
    counted: CountedAutomaton
    takes_shortcuts: bool
    plays_straight: bool
    others: int  # So many players are dealt to before her.
    side: Side
    real: RealPlay
