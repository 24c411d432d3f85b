"""Run by the tests under NUMBA_BOUNDSCHECK=1."""

from contextlib import suppress
from itertools import product

from upcard.exact import Unanswerable, split_ev
from upcard_protocol import Rules

SHOES = [None, [9, 9, 0, 0, 0, 0, 0, 0, 0, 4], [0, 3, 3, 3, 3, 3, 3, 3, 3, 9]]
RULES = ["h17 rsa hsa 20rsp", "enhc s17 1rsp 0decks"]

for pair, upcard, shoe, line, strategy in product(
    (1, 2, 10), range(1, 11), SHOES, RULES, ("cdz", "cdp1", "cdp")
):
    with suppress(Unanswerable):
        split_ev(pair, upcard, Rules.parse(line), shoe, strategy)
