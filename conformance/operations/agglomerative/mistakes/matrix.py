"""Searching the whole matrix for each merge, as most first ports do."""

from collections.abc import Callable

import numpy as np

from lodestar_ref.agglomerative.matrix import lone_samples, merge
from lodestar_ref.common.arrays import Floats, Ints

Merges = tuple[Ints, Floats]
Picker = Callable[[Floats, Ints], tuple[int, int]]
"""From the matrix and each slot's node number to the slot emptied and the slot kept."""


def nearest_pairs(matrix: Floats) -> Ints:
    """Each pair once, lower slot first, in the order of a scan by rows."""
    pairs = np.argwhere(matrix == matrix.min())
    return pairs[pairs[:, 0] < pairs[:, 1]]


def greedy_merges(samples: Floats, linkage: int, metric: int, pick: Picker) -> Merges:
    n, clusters = len(samples), lone_samples(samples, metric)
    matrix, node = clusters.distances, np.arange(n)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    for k in range(n - 1):
        emptied, kept = pick(matrix, node)
        x, y = sorted((emptied, kept))
        pairs[k], heights[k] = (x, y), matrix[x, y]
        merge(clusters, linkage, x, y, kept)
        node[kept] = n + k
    return pairs, heights
