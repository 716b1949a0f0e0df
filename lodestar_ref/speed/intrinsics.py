"""NumPy's scans for compiled code, in forms that vectorise without fastmath. numba's own do not."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

from lodestar_ref.arrays import Floats
from lodestar_ref.speed.scan import all_finite, first_minimum

REPLACED = {first_minimum, all_finite}
BLOCK = 64


def _first_minimum(row: Any) -> Callable[[Any], int]:
    def scan(row: Any) -> int:
        best, least = 0, np.inf
        for start in range(0, len(row), BLOCK):
            block = row[start : start + BLOCK]
            improves = False
            for j in range(len(block)):
                improves |= block[j] < least
            if improves:
                for j in range(len(block)):
                    if block[j] < least:
                        best, least = start + j, block[j]
        return best

    return scan


def _all_finite(row: Floats) -> Callable[[Floats], bool]:
    def scan(row: Floats) -> bool:
        finite = True
        for j in range(len(row)):
            finite &= abs(row[j]) < np.inf
        return finite

    return scan


overload(first_minimum, strict=False)(_first_minimum)
overload(all_finite, strict=False)(_all_finite)
