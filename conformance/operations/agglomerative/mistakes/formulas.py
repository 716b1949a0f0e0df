"""Updates that compute another quantity."""

from math import sqrt

import numpy as np

from conformance.operations.agglomerative.mistakes.matrix import (
    Merges,
    greedy_merges,
)
from conformance.protocol.mistake import Topic
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.linkage import average, complete, merged_distance, ward
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED, distance_matrix

mistake = Topic("Formulas", "core", "update")
WEIGH_BY_SIZE = "Use (nx * dx + ny * dy) / (nx + ny), with the sizes from before the merge."
WARD_AS_WRITTEN = "Use ward's update exactly as the specification writes it."


@mistake(
    average,
    "The two distances are averaged without the clusters' sizes, which is WPGMA.",
    WEIGH_BY_SIZE,
    "average",
)
def average_without_sizes(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return (d_xi + d_yi) / 2


@mistake(average, "Each distance is weighed by the other cluster's size.", WEIGH_BY_SIZE, "average")
def average_sizes_swapped(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return average(d_xi, d_yi, n_y, n_x)


@mistake(
    merged_distance,
    "The surviving slot's size is updated before the distances are.",
    "Read both sizes first, and update the distances with those.",
    "ward",
    "average",
)
def sizes_updated_first(
    linkage: int, d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return merged_distance(linkage, d_xi, d_yi, d_xy, n_x, n_x + n_y, n_i)


@mistake(
    merged_distance,
    "Average linkage measures between centroids, not over all pairs.",
    WEIGH_BY_SIZE,
    "average",
)
def average_between_centroids(
    linkage: int, d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    n = n_x + n_y
    return sqrt(abs((n_x * d_xi * d_xi + n_y * d_yi * d_yi - n_x * n_y * d_xy * d_xy / n) / n))


@mistake(
    find_merges,
    "Squared distances are averaged, and the root is taken at the end.",
    "Take the root of each distance first.",
    "average",
)
def average_of_squares(samples: Floats, linkage: int, metric: int) -> Merges:
    pairs, heights = find_merges(distance_matrix(samples, metric) ** 2, linkage, PRECOMPUTED)
    return pairs, np.sqrt(heights)


@mistake(
    ward,
    "Ward's update is applied to the distances and not their squares, as R's ward.D does.",
    WARD_AS_WRITTEN,
    "ward",
)
def ward_on_unsquared_distances(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return ((n_x + n_i) * d_xi + (n_y + n_i) * d_yi - n_i * d_xy) / (n_x + n_y + n_i)


@mistake(
    ward,
    "Ward's update squares the distances but does not take the root again.",
    WARD_AS_WRITTEN,
    "ward",
)
def ward_update_without_root(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    t = 1.0 / (n_x + n_y + n_i)
    return (n_i + n_x) * t * d_xi * d_xi + (n_i + n_y) * t * d_yi * d_yi - n_i * t * d_xy * d_xy


@mistake(
    ward,
    "The term for the distance between the merged clusters is left out.",
    WARD_AS_WRITTEN,
    "ward",
)
def ward_without_last_term(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return ward(d_xi, d_yi, 0.0, n_x, n_y, n_i)


@mistake(ward, "Each distance is weighed by the other cluster's size.", WARD_AS_WRITTEN, "ward")
def ward_sizes_swapped(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return ward(d_xi, d_yi, d_xy, n_y, n_x, n_i)


@mistake(ward, "The sizes are integers, so 1 / (nx + ny + ni) is 0.", "Divide 1.0, not 1.", "ward")
def ward_integer_division(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return 1 // (n_x + n_y + n_i)


@mistake(complete, "Complete linkage keeps the smaller distance.", "Keep the larger.", "complete")
def complete_takes_minimum(d_xi: float, d_yi: float) -> float:
    return min(d_xi, d_yi)


@mistake(
    find_merges,
    "Each cluster's nearest neighbour is cached, and is not looked up again when that neighbour grows.",
    "Use the nearest-neighbour chain, which needs no cache.",
    "ward",
    "complete",
    "average",
    stage="search",
)
def stale_neighbour_cache(samples: Floats, linkage: int, metric: int) -> Merges:
    cached: dict[int, tuple[float, int]] = {}

    def pick(matrix: Floats, node: Ints) -> tuple[int, int]:
        for slot in np.flatnonzero(matrix.min(axis=1) < np.inf).tolist():
            if slot not in cached or matrix[slot, cached[slot][1]] == np.inf:
                cached[slot] = matrix[slot].min(), int(matrix[slot].argmin())
        slot = min(cached, key=lambda s: (cached[s][0], s))
        other = cached.pop(slot)[1]
        del cached[other]
        return max(slot, other), min(slot, other)

    return greedy_merges(samples, linkage, metric, pick)
