"""Where the dealer's luck comes from.

Each shoe has a key of its own, and all its chance is SHA-512 of that key and a counter. So the
nth shoe of a seed is the same however the earlier ones were played, and no number of cards seen
tells anything about the next.
"""

import secrets
from collections.abc import Iterator
from hashlib import sha256, sha512
from itertools import chain, count
from statistics import NormalDist
from struct import Struct

_WORDS = Struct(">32H")
_SPAN = 1 << 16  # more than the cards in the largest shoe


def shoe_keys(seed: int | None) -> Iterator[bytes]:
    for number in count():
        yield (
            secrets.token_bytes(32) if seed is None else sha256(b"%d:%d" % (seed, number)).digest()
        )


class Chance:
    __slots__ = ("_words",)

    def __init__(self, key: bytes) -> None:
        blocks = (sha512(key + block.to_bytes(8)).digest() for block in count())
        self._words: Iterator[int] = chain.from_iterable(map(_WORDS.unpack, blocks))

    def below(self, bound: int) -> int:
        """Each of 0 to `bound - 1` with the same odds."""
        while True:
            word = next(self._words)
            drawn = word % bound
            # A word from the last, short lap of the bound would favour the low numbers.
            if word - drawn + bound <= _SPAN:
                return drawn

    def normal(self, mean: float, sigma: float) -> float:
        return NormalDist(mean, sigma).inv_cdf((self.below(_SPAN) + 0.5) / _SPAN) if sigma else mean
