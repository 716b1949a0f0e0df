"""The distances between all clusters, as a plain matrix. Cluster `i` starts in slot `i`."""

from math import inf
from typing import NamedTuple

import numpy as np

from lodestar_ref.agglomerative.linkage import merged_distance
from lodestar_ref.common.arrays import Floats, first_minimum
from lodestar_ref.common.metric import distance_matrix
from lodestar_ref.common.variants import faster_in


class Clusters(NamedTuple):
    """By slot. An empty slot has size 0. The distance to it, and on the diagonal, is infinite."""

    distances: Floats
    sizes: Floats


def first_occupied(sizes: Floats) -> int:
    slot = 0
    while sizes[slot] == 0:
        slot += 1
    return slot


def lowest_nearest(row: Floats) -> int:
    """Among equal distances the lowest slot wins."""
    nearest = first_minimum(row)
    if not row[nearest] < inf:
        raise ValueError("the distances between clusters overflow; scale the samples down")
    return nearest


def merge_rows(
    linkage: int, row_x: Floats, row_y: Floats, sizes: Floats, x: int, y: int, kept: int
) -> None:
    """`row_y` becomes the merged cluster's row, from the sizes as they were before."""
    d_xy, n_x, n_y = float(row_x[y]), float(sizes[x]), float(sizes[y])
    sizes[x] = sizes[y] = 0.0
    update_row(linkage, row_x, row_y, d_xy, n_x, n_y, sizes)
    sizes[kept] = n_x + n_y


@faster_in("whole_rows", when=lambda linkage, row_x, *_: len(row_x) > 16)
def update_row(
    linkage: int, row_x: Floats, row_y: Floats, d_xy: float, n_x: float, n_y: float, sizes: Floats
) -> None:
    for i in range(len(row_y)):
        d_xi, d_yi, n_i = float(row_x[i]), float(row_y[i]), float(sizes[i])
        row_y[i] = merged_distance(linkage, d_xi, d_yi, d_xy, n_x, n_y, n_i) if n_i > 0 else inf


def lone_samples(samples: Floats, metric: int) -> Clusters:
    distances = distance_matrix(samples, metric)
    np.fill_diagonal(distances, inf)
    return Clusters(distances, np.ones(len(samples)))


def lowest_slot(clusters: Clusters) -> int:
    return first_occupied(clusters.sizes)


def nearest_slot(clusters: Clusters, slot: int) -> int:
    return lowest_nearest(clusters.distances[slot])


def distance(clusters: Clusters, slot: int, other: int) -> float:
    return float(clusters.distances[slot, other])


def merge(clusters: Clusters, linkage: int, x: int, y: int, kept: int) -> None:
    """Merge the clusters in slots `x` and `y` into `kept`, which is one of the two."""
    distances, emptied = clusters.distances, x + y - kept
    merge_rows(linkage, distances[x], distances[y], clusters.sizes, x, y, kept)
    distances[kept] = distances[:, kept] = distances[y].copy()
    distances[emptied] = distances[:, emptied] = inf
