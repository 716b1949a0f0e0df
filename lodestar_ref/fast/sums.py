"""NumPy's own sum."""

import numpy as np

from lodestar_ref.common.arrays import Floats

ONE_PIECE = 8192
"""Before 2.3, NumPy cuts a longer sum into pieces of this length."""


def pairwise_sum(terms: Floats, weights: Floats | None = None) -> float:
    """Products are made a piece at a time, and so never leave the cache."""
    if len(terms) <= ONE_PIECE:
        return float(np.add.reduce(terms if weights is None else terms * weights))
    half = len(terms) // 16 * 8
    first, second = (None, None) if weights is None else (weights[:half], weights[half:])
    return pairwise_sum(terms[:half], first) + pairwise_sum(terms[half:], second)


def column_sums(table: Floats) -> Floats:
    """In the same order as `sum`, with less to do for each row."""
    return np.asarray(np.einsum("if->f", np.ascontiguousarray(table)))


def sum_by_output(table: Floats, weights: Floats | None) -> Floats:
    return np.array([pairwise_sum(table[:, 0], weights)])
