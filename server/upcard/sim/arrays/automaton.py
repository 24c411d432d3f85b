"""Derives the automaton, by dealing every card to every position that a lone player can come to."""

import numpy as np

from upcard.sim.arrays.game import GameArrays
from upcard.sim.arrays.positions import Positions
from upcard.sim.arrays.steps import Numbers
from upcard.sim.kernels.automaton import FIRST_WAITING, IDLE, PLAYERS, QUESTION, Automaton
from upcard.sim.kernels.game import Records
from upcard.sim.kernels.integers import uint16, uint32
from upcard.sim.kernels.table import Table
from upcard.sim.paths import AUTOMATON_HANDLES
from upcard_protocol.steps import give_way

MOST_STEPS = (1 << 16) - 1  # With more, it would outgrow the caches, and gain nothing.


def no_automaton() -> Automaton:
    """Every round is then played by `round.py`, which takes over twice as long."""
    after, questions = np.zeros(0, dtype=np.uint16), np.zeros(0, dtype=QUESTION)
    return Automaton(after, uint32(0), uint16(0), uint16(0), questions)


def derive(arrays: GameArrays, table: Table, players: int = 1) -> Automaton:
    """For the first so many of `Player`, who must not lapse."""
    if not arrays.needs <= AUTOMATON_HANDLES:
        return no_automaton()
    play = Positions(table)
    starts = play.before_the_deal(np.arange(PLAYERS).clip(max=players - 1))
    positions = unexplored = np.unique(starts)
    while len(unexplored):
        give_way()
        after = play.after(unexplored)
        unexplored = np.setdiff1d(after[after >= 0], positions)
        positions = np.union1d(positions, unexplored)

    def numbers_of(found: Numbers) -> Numbers:
        """The endings come after all the positions."""
        return np.where(found < 0, len(positions) - 1 - found, np.searchsorted(positions, found))

    after, questions = numbers_of(play.after(positions)), play.questions(positions)
    endings = 1 + int(table.ending_of.max())
    kept, merged = _merge(after, questions, endings)
    waiting = PLAYERS * arrays.longest_round(1)
    if FIRST_WAITING + waiting + len(kept) + endings > MOST_STEPS:
        return no_automaton()
    following = merged[after[kept]]
    return _lay_out(following, questions[kept], merged[numbers_of(starts)], waiting, endings)


def _lay_out(
    after: Numbers, questions: Records, starts: Numbers, waiting: int, endings: int
) -> Automaton:
    """The steps that wait go in front, and the endings before the questions."""
    drawing = np.count_nonzero(questions["code"] == 0)
    first_drawing = FIRST_WAITING + waiting
    first_over = first_drawing + drawing
    first_question = first_over + endings
    step_of = np.r_[
        first_drawing:first_over,
        first_question : first_question + len(after) - drawing,
        first_over:first_question,
    ]
    table = np.full((first_drawing + len(step_of), after.shape[1]), IDLE, dtype=np.uint16)
    table[step_of[: len(after)]] = step_of[after]
    begins = FIRST_WAITING + PLAYERS
    table[FIRST_WAITING:begins] = step_of[after[starts]]
    table[begins:first_drawing] = np.arange(FIRST_WAITING, first_drawing - PLAYERS)[:, None]
    return Automaton(
        after=table.ravel(),
        width=uint32(table.shape[1]),
        first_over=uint16(first_over),
        first_question=uint16(first_question),
        questions=np.concatenate([np.zeros(first_question, QUESTION), questions[drawing:]]),
    )


def _merge(after: Numbers, questions: Records, endings: int) -> tuple[Numbers, Numbers]:
    """Joins the positions that go on alike, which leaves more of the cache.

    It gives those that are kept, in their order, and the new number of each position and ending.
    """
    kept, merged = np.arange(len(after)), np.arange(len(after) + endings)
    while True:
        give_way()
        rows = np.c_[questions[kept].view(np.uint32), merged[after[kept]]].astype(np.uint32)
        whole_rows = rows.view(f"V{rows[0].nbytes}").ravel()
        _, firsts, alike = np.unique(whole_rows, return_index=True, return_inverse=True)
        if len(firsts) == len(kept):
            return kept, merged
        in_order = np.sort(firsts)
        numbers = np.r_[np.searchsorted(in_order, firsts[alike]), len(firsts) + np.arange(endings)]
        kept, merged = kept[in_order], numbers[merged]
