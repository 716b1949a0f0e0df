"""Clustering on a full matrix, as most first ports do, built from the reference's own steps."""

from collections.abc import Callable

import numpy as np

from lodestar_ref.agglomerative.linkage import WARD, merged_distance
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.fast.memory import reserve_room
from lodestar_ref.fast.table import current_row, new_table

Merges = tuple[Ints, Floats]
Picker = Callable[[Floats, Ints], tuple[int, int]]
"""From the matrix and each slot's node number to the slot emptied and the slot kept."""


def distance_matrix(samples: Floats, metric: int) -> Floats:
    """With zeros on the diagonal."""
    table = new_table(samples, metric, reserve_room(samples, metric, WARD))
    matrix = np.array([current_row(table, slot).copy() for slot in range(len(samples))])
    np.fill_diagonal(matrix, 0.0)
    return matrix


def nearest_pairs(matrix: Floats) -> Ints:
    """Each pair once, lower slot first, in the order of a scan by rows."""
    pairs = np.argwhere(matrix == matrix.min())
    return pairs[pairs[:, 0] < pairs[:, 1]]


def greedy_merges(samples: Floats, linkage: int, metric: int, pick: Picker) -> Merges:
    n, matrix = len(samples), distance_matrix(samples, metric)
    np.fill_diagonal(matrix, np.inf)
    size, node = [1.0] * n, np.arange(n)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    for k in range(n - 1):
        emptied, kept = pick(matrix, node)
        x, y = sorted((emptied, kept))
        pairs[k], heights[k] = (x, y), matrix[x, y]
        n_x, n_y, d_xy = size[x], size[y], float(matrix[x, y])
        size[x] = size[y] = 0.0
        matrix[kept] = matrix[:, kept] = [
            merged_distance(linkage, d_xi, d_yi, d_xy, n_x, n_y, n_i) if n_i else np.inf
            for d_xi, d_yi, n_i in zip(matrix[x].tolist(), matrix[y].tolist(), size, strict=True)
        ]
        matrix[emptied] = matrix[:, emptied] = np.inf
        size[kept], node[kept] = n_x + n_y, n + k
    return pairs, heights
