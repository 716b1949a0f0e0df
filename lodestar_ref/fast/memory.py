"""How much room the table of distances can need, and the refusal when the machine has less."""

import numpy as np

from lodestar_ref.agglomerative.linkage import SINGLE
from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.layout import BLOCK, PIECE, SHARING, SPARE, SQUEEZE_AT, doubles_before_store

ALWAYS_FITS = 2**26


class TooLargeError(MemoryError, ValueError):
    """The fit needs more memory than is available."""


def doubles_in_store(n: int, linkage: int) -> int:
    """The worst case. Pages that a fit never touches cost nothing.

    When the store grows with rows w wide, at most n - w + w / SQUEEZE_AT merges have been made, each
    of which left at most one more row. The product peaks at about 0.31 n². Single linkage stores none.
    """
    if linkage == SINGLE:
        return SPARE
    cells = (n + SHARING + PIECE) ** 2 * SQUEEZE_AT // (4 * (SQUEEZE_AT - 1))
    return (cells // (SHARING * PIECE) + 2) * BLOCK


def reserve_room(samples: Floats, metric: int, linkage: int) -> Floats:
    n, features = samples.shape
    doubles = doubles_before_store(n, features, metric) + doubles_in_store(n, linkage)
    if 8 * doubles > ALWAYS_FITS:
        import psutil

        available = psutil.virtual_memory().available
        if 8 * doubles > available:
            raise TooLargeError(
                f"{n:,} samples need up to {8 * doubles / 1e9:,.1f} GB of memory, and "
                f"{available / 1e9:,.1f} GB is available; single linkage needs far less"
            )
    return np.empty(doubles)
