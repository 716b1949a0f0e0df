"""NumPy's own sum."""

import numpy as np

from lodestar_ref.common.arrays import Floats

ONE_PIECE = 8192
"""Before 2.3, NumPy cuts a longer sum into pieces of this length."""


def pairwise_sum(terms: Floats) -> float:
    if len(terms) <= ONE_PIECE:
        return float(np.add.reduce(terms))
    half = len(terms) // 16 * 8
    return pairwise_sum(terms[:half]) + pairwise_sum(terms[half:])
