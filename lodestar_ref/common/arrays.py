"""Names for the arrays that pass between the steps."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

NONE = -1
"""In place of an index: there is none."""


def first_minimum(values: Floats) -> int:
    return int(values.argmin())


def all_finite(values: Floats) -> bool:
    return bool(np.isfinite(values).all())


def larger(a: float, b: float) -> float:
    """`a` unless `b` is strictly larger. A library's maximum may treat NaN and -0.0 otherwise."""
    return b if b > a else a


def smaller(a: float, b: float) -> float:
    return b if b < a else a
