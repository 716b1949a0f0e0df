"""Sums of squares in the order of NumPy's x86-64 builds, which scikit-learn uses under a graph.

On integers every order gives the same sum. On other data this one gives the golden last bits.
"""

from math import sqrt
from sys import float_info

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.variants import faster_in

NEGLIGIBLE = 10 * float_info.epsilon
"""scikit-learn divides by 1 in place of a length or a range below this."""


def squared_gap(x: Floats, i: int, y: Floats, j: int) -> float:
    """From row `i` of `x` to row `j` of `y`.

    Even and odd features are summed apart. Each full block of eight is taken from its last pair to
    its first, and the remaining features in order.
    """
    features = x.shape[1]
    in_blocks = features - features % 8
    even = odd = 0.0
    for block in range(0, in_blocks, 8):
        for pair in range(4):
            f = block + 6 - 2 * pair
            first, second = x[i, f] - y[j, f], x[i, f + 1] - y[j, f + 1]
            even += first * first
            odd += second * second
    for f in range(in_blocks, features):
        gap = x[i, f] - y[j, f]
        if f % 2 == 0:
            even += gap * gap
        else:
            odd += gap * gap
    return even + odd


@faster_in("norms")
def row_lengths(samples: Floats) -> Floats:
    origin, lengths = np.zeros((1, samples.shape[1])), np.empty(len(samples))
    for i in range(len(samples)):
        lengths[i] = sqrt(squared_gap(samples, i, origin, 0))
    return lengths


def unit_rows(samples: Floats) -> Floats:
    """Each sample over its length. One of negligible length stays as it is."""
    with np.errstate(over="ignore"):
        lengths = row_lengths(samples)
    check_no_overflow(lengths)
    return samples / np.where(lengths < NEGLIGIBLE, 1.0, lengths)[:, None]


def check_no_overflow(values: Floats | float) -> None:
    if not np.isfinite(values).all():
        raise ValueError("the arithmetic on these samples overflows; scale them down")
