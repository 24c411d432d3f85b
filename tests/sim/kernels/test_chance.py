from collections import Counter

import numpy as np

from tests.support.talk import chi_squared
from upcard.sim.kernels import chance
from upcard.sim.workers import chunks


def test_the_generator_is_splitmix64():
    assert [chance.number_at(np.uint64(1234567), steps) for steps in (1, 2, 3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_a_bound_that_divides_badly_is_still_even():
    """Without rejection, every third number under this bound would come up half as often again."""
    numbers = (np.uint64(chance.number_at(np.uint64(1), steps)) for steps in range(6000))
    thirds = Counter(chance.below(number, 3 << 29) % 3 for number in numbers)
    assert chi_squared(thirds, range(3)) < 18.4  # p = 0.0001, 2 degrees


def test_chunks_own_stretches_of_one_cycle_with_a_key_for_every_round():
    def steps(state, start):
        return (state - start) * pow(chance.STRIDE, -1, 2**64) % 2**64

    start = chunks.origin(1)
    numbers = [0, 1, 2, 10**12 // chunks.CHUNK]
    places = [steps(chunks.chunk_state(start, chunk), start) for chunk in numbers]
    assert places == [chunk * chunks.KEYS_IN_A_CHUNK for chunk in numbers]
    assert chunks.KEYS_IN_A_CHUNK > chunks.CHUNK
