"""Tabulates the kernel's round, so that it holds no rules of its own.

It deals every card to every round that can arise, and numbers the distinct results. A split would
multiply them past counting, so a round that splits is handed back to the kernel.
"""

from collections.abc import Sequence

import numpy as np

from upcard.sim.compiled import plain as kernel
from upcard.sim.compiled.plain import Automaton, Counts, Game, Small


def none() -> tuple[Automaton, Counts]:
    rounds = np.zeros((1, kernel.ROUND_SIZE), dtype=np.int8)
    tallies = np.zeros((0, len(kernel.COUNTED)), dtype=np.int64)
    return Automaton(np.zeros(1, dtype=np.uint16), rounds, 0, 0), tallies


def tabulate(game: Game, opening: Sequence[int] = ()) -> tuple[Automaton, Counts]:
    """The automaton for rounds that open with these cards, and the tally of each outcome."""
    start = np.zeros((1, kernel.ROUND_SIZE), dtype=np.int8)
    for card in opening:
        start = kernel.successors(start, game)[0][card - 1 : card]
        if not card or start[0, kernel.PHASE] == kernel.OVER or start[0, kernel.SPLITS]:
            return none()

    # Each run's members, by their bytes. An outcome is its tally, and the first is no round yet.
    outcomes: dict[bytes, int] = {bytes(8 * len(kernel.COUNTED)): 0}
    going: dict[bytes, int] = {start.tobytes(): 0}
    splits: dict[bytes, int] = {}
    steps: list[tuple[int, int]] = []  # for each going round and card: the run, and the member
    while frontier := list(going)[len(steps) // 10 :]:
        rounds, tallies = kernel.successors(_rounds(frontier), game)
        runs = np.where(rounds[:, kernel.PHASE] == kernel.OVER, 0, 1 + rounds[:, kernel.SPLITS])
        for run, round, tally in zip(runs.tolist(), _keys(rounds), _keys(tallies), strict=True):
            members = (outcomes, going, splits)[run]
            steps.append((run, members.setdefault(round if run else tally, len(members))))

    firsts = np.cumsum([0, len(outcomes), len(going)])
    runs, numbers = np.array(steps).T
    table = 10 * (firsts[runs] + numbers)
    table = np.concatenate([np.tile(table[:10], len(outcomes)), table])
    if table.max() >= 1 << 16:
        return none()
    rounds = _rounds([start.tobytes()] * len(outcomes) + [*going, *splits])
    tallies = np.frombuffer(b"".join(outcomes), dtype=np.int64).reshape(len(outcomes), -1)
    return Automaton(table.astype(np.uint16), rounds, len(outcomes), int(firsts[2])), tallies


def _keys(rows: Small | Counts) -> list[bytes]:
    keys: list[bytes] = rows.view(f"V{rows.strides[0]}").ravel().tolist()
    return keys


def _rounds(keys: list[bytes]) -> Small:
    return np.frombuffer(b"".join(keys), dtype=np.int8).reshape(len(keys), -1).copy()
