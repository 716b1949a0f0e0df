"""Questions about the reference's matrix that only mistakes and traces ask."""

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.agglomerative.matrix import lowest_nearest
from lodestar_ref.common.arrays import Floats


def slots_of(is_wanted: NDArray[np.bool_]) -> list[int]:
    """In rising order."""
    return [*is_wanted.nonzero()[0].tolist()]


def tied_nearest(row: Floats, tolerance: float = 0.0) -> list[int]:
    return slots_of(row <= row[lowest_nearest(row)] + tolerance)
