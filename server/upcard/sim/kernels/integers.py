"""The kernels' casts. To the type checker, every whole number in a kernel is an `int`.

An unsigned index needs no check for a negative one. A cast also keeps a small constant or a narrow
number from making Numba compile the kernel that takes it once more.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

unsigned = cast(Callable[[Any], int], np.uint64)
signed = cast(Callable[[Any], int], np.int64)
uint8 = cast(Callable[[Any], int], np.uint8)
uint16 = cast(Callable[[Any], int], np.uint16)
uint32 = cast(Callable[[Any], int], np.uint32)
