"""Single linkage: Prim's minimum spanning tree. It needs no matrix."""

import numpy as np

from lodestar_ref.agglomerative.matrix import lowest_nearest
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import distances_from, metric_points
from lodestar_ref.common.variants import faster_in


def first_sample(n: int) -> int:
    """The tree grows from sample 0."""
    return 0


def next_sample(reach: Floats) -> int:
    """The outside sample nearest to any sample inside; a tie goes to the lowest."""
    return lowest_nearest(reach)


@faster_in("agglomerative.merges", when=lambda samples, metric: len(samples) > 10)
def spanning_merges(samples: Floats, metric: int) -> tuple[Ints, Floats]:
    """For each step: the sample added last, the sample added now, and the edge's length."""
    n, points = len(samples), metric_points(samples, metric)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    outside, reach = np.arange(n), np.full(n, np.inf)
    last = first_sample(n)
    for k in range(n - 1):
        outside, reach[last] = outside[outside != last], np.inf
        distances = distances_from(points, metric, last, outside)
        is_nearer = distances < reach[outside]
        reach[outside[is_nearer]] = distances[is_nearer]
        added = next_sample(reach)
        pairs[k], heights[k] = (last, added), reach[added]
        last = added
    return pairs, heights
