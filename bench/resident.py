"""A process that keeps one build loaded, so that no turn pays for a start-up.

Each line in names a function and its arguments, in JSON, and each line out is its result. It uses
only what both builds have.
"""

import json
import sys
import time
from typing import Any

import numba
import numpy as np

from upcard import exact, lab


def simulate(**settings: object) -> dict[str, Any]:
    report = lab.simulate(**settings)
    return {key: value for key, value in report.items() if isinstance(value, int | float)}


def round_ev(shoe: str) -> dict[str, float]:
    began = time.perf_counter()
    value = exact.round_ev("", list(map(int, shoe.split(","))))
    return {"seconds": time.perf_counter() - began, "ev": value.ev}


def uses_avx512() -> bool:
    """Only AVX-512 can multiply vectors of 64-bit numbers in one instruction."""
    square: Any = numba.njit(lambda numbers: numbers * numbers)
    square(np.ones(1, np.int64))
    return "vpmullq" in square.inspect_asm(square.signatures[0])


if __name__ == "__main__":
    for line in sys.stdin:
        name, arguments = json.loads(line)
        print(json.dumps(globals()[name](**arguments)), flush=True)
