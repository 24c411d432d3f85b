"""SplitMix64, whose state is a counter, so that a chunk can be given its own stretch of it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import lean_kernel, shared_kernel

STRIDE = 0x9E3779B97F4A7C15
_U = np.uint64
LOW = 0xFFFFFFFF
BLOCK_WORDS = 1024  # So few are made at once that the cache is left to the automaton.
_CURSOR = np.dtype([("state", np.uint64), ("next_word", np.uint64)], align=True)


class Noise(NamedTuple):
    """Random numbers are made a block at a time, which vectorises."""

    blocks: NDArray[np.uint64]
    words: NDArray[np.uint32]  # A view of `blocks`.
    cursor: Any  # A `_CURSOR`.


def noise_from(state: int) -> Noise:
    blocks = np.empty(BLOCK_WORDS // 2, dtype=np.uint64)
    cursor = np.array([(state, BLOCK_WORDS)], dtype=_CURSOR)[0]
    return Noise(blocks, blocks.view(np.uint32), cursor)


@lean_kernel
def mixed(state: np.uint64) -> np.uint64:
    """The random number that goes with a state."""
    state = (state ^ (state >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> _U(27))) * _U(0x94D049BB133111EB)
    return state ^ (state >> _U(31))


@shared_kernel
def _refill(noise: Noise) -> None:
    state = noise.cursor.state
    for at in range(len(noise.blocks)):
        state += _U(STRIDE)
        noise.blocks[at] = mixed(state)
    noise.cursor.state = state
    noise.cursor.next_word = 0


@lean_kernel
def below(noise: Noise, bound: int) -> int:
    """A number under the bound, with no bias: Lemire's method."""
    while True:
        if noise.cursor.next_word == _U(len(noise.words)):
            _refill(noise)
        scaled = np.int64(noise.words[noise.cursor.next_word]) * bound
        noise.cursor.next_word += _U(1)
        if scaled & LOW >= bound or scaled & LOW >= (1 << 32) % bound:
            return int(scaled >> 32)


@shared_kernel
def fill_below(noise: Noise, numbers: NDArray[np.uint32], bound: int, step: int) -> None:
    """With what `below` would give, if the bound fell by `step` each time. This vectorises."""
    done = 0
    while done < len(numbers):
        words = noise.words[noise.cursor.next_word :][: len(numbers) - done]
        first_bound = bound - step * done
        needs_care = len(words) == 0
        for at in range(len(words)):
            scaled = _U(words[at]) * _U(np.uint32(first_bound - step * at))
            numbers[_U(done + at)] = scaled >> _U(32)
            needs_care |= bool(np.uint32(scaled) < np.uint32(bound))
        if needs_care:
            numbers[done] = below(noise, first_bound)
            done += 1
        else:
            noise.cursor.next_word += _U(len(words))
            done += len(words)


@lean_kernel
def cut_card(noise: Noise, size: int, share: float, sigma: float, burnt: int) -> int:
    """The cards to deal before the next shuffle. Burnt cards, being unseen, only shorten it."""
    if sigma:
        radius = np.sqrt(-2 * np.log((below(noise, 1 << 30) + 0.5) / 2**30))
        share += sigma * radius * np.cos(np.pi * below(noise, 1 << 30) / 2**29)
    return max(int(min(share, 1.0) * size + 1e-9) - burnt, 1)
