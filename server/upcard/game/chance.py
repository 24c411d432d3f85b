"""Where the dealer's luck comes from.

Each shoe has a key of its own, and all its chance is SHA-512 of that key and a counter. So the
nth shoe of a seed is the same however the earlier ones were played, and no number of cards seen
tells anything about the next.
"""

import secrets
from collections.abc import Iterator, Sized
from hashlib import sha256, sha512
from itertools import chain, count
from statistics import NormalDist
from struct import Struct

_WORDS = Struct(">32H")
SPAN = 1 << 16  # more than the cards in the largest shoe


def shoe_keys(seed: int | None) -> Iterator[bytes]:
    for number in count():
        yield (
            secrets.token_bytes(32) if seed is None else sha256(b"%d:%d" % (seed, number)).digest()
        )


def words_from(key: bytes) -> Iterator[int]:
    """An endless stream of numbers below `SPAN`."""
    blocks = (sha512(key + block.to_bytes(8)).digest() for block in count())
    return chain.from_iterable(map(_WORDS.unpack, blocks))


def places(words: Iterator[int], cards: Sized) -> Iterator[int]:
    """Places among the cards, each with the same odds, however many are left, until none is."""
    while left := len(cards):
        word = next(words)
        place = word % left
        # A word from the last, short lap of the cards would favour the first of them.
        if word - place + left <= SPAN:
            yield place


def normal(words: Iterator[int], mean: float, sigma: float) -> float:
    return NormalDist(mean, sigma).inv_cdf((next(words) + 0.5) / SPAN) if sigma else mean
