"""What it costs to merge two neighbouring clusters under ward, complete and average linkage."""

import numpy as np

from lodestar_ref.agglomerative.linkage import COMPLETE, average, complete
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.variants import faster_in


def ward_cost(sizes: Floats, centroids: Floats, x: int, y: int) -> float:
    """The growth in the sum of squares. It uses whole clusters, not only the edges between them."""
    total = 0.0
    for f in range(centroids.shape[1]):
        gap = centroids[x, f] - centroids[y, f]
        total += gap * gap
    return float(total * (sizes[x] * sizes[y] / (sizes[x] + sizes[y])))


def merge_centroids(
    sizes: Floats, sums: Floats, centroids: Floats, x: int, y: int, new: int
) -> None:
    """A centroid is a sum over a size. A weighted mean of two centroids would round otherwise."""
    for f in range(sums.shape[1]):
        sums[new, f] = sums[x, f] + sums[y, f]
        centroids[new, f] = sums[new, f] / sizes[new]


@faster_in("agglomerative.graphs")
def first_ward_costs(samples: Floats, edges: Ints) -> Floats:
    sizes, costs = np.ones(len(samples)), np.empty(len(edges))
    for e in range(len(edges)):
        costs[e] = ward_cost(sizes, samples, edges[e, 0], edges[e, 1])
    return costs


def ward_heights(costs: Floats) -> Floats:
    """The root comes last: the heap compares costs, so two that share a root do not tie."""
    return np.sqrt(2.0 * costs)


def shared_edge(linkage: int, d_x: float, d_y: float, n_x: float, n_y: float) -> float:
    """Both merged clusters had an edge to the neighbour. Average weighs by size, not edge count."""
    return complete(d_x, d_y) if linkage == COMPLETE else average(d_x, d_y, n_x, n_y)


def lone_edge(length: float, n_with: float, n_without: float) -> float:
    """Only one of them had. Its edge is kept whatever the sizes: pairs with no edge never count."""
    return length
