"""Ruling out, with matrix products, the samples that cannot be an end of any bridge.

The products round differently on each machine, so they never choose: every sample within their
error of a nearest pair stays in, to be measured properly.
"""

from sys import float_info

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import COSINE, EUCLIDEAN
from lodestar_ref.common.norms import unit_rows

FEW_SAMPLES = 1000
ROWS = 128


def contenders(samples: Floats, metric: int, component: Ints) -> Ints:
    """In ascending order, samples that include both ends of every nearest pair, ties and all."""
    n, features = samples.shape
    if n <= FEW_SAMPLES or metric not in (EUCLIDEAN, COSINE):
        return np.arange(n)
    order, sizes = component.argsort(kind="stable"), np.bincount(component)
    points = (unit_rows(samples) if metric == COSINE else samples)[order]
    squares = np.einsum("ij,ij->i", points, points)
    if squares.max() > float_info.max / 8:
        return np.arange(n)
    # Twice the worst rounding of a product and of the proper measure together, and a margin.
    slack = 32 * (features + 4) * float_info.epsilon * squares.max() + float_info.min
    if metric == COSINE:
        squares = np.ones(n)
    left = np.column_stack([-2 * points, squares, np.ones(n)])
    right = np.column_stack([points, np.ones(n), squares])
    starts, kept = np.concatenate([[0], sizes.cumsum()]), np.zeros(n, np.bool_)
    for later in range(1, len(sizes)):
        earlier = slice(starts[later])
        for first in range(starts[later], starts[later + 1], ROWS):
            rows = slice(first, min(first + ROWS, starts[later + 1]))
            gaps = left[rows] @ right[earlier].T
            least = gaps.min(axis=0)
            bound = np.minimum.reduceat(least, starts[:later]).repeat(sizes[:later]) + slack
            near = np.flatnonzero(least <= bound)
            kept[near] = True
            kept[rows] = (gaps[:, near] <= bound[near]).any(axis=1)
    return np.sort(order[kept])
