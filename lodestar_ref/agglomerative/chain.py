"""Ward, complete and average linkage: the nearest-neighbour chain.

The chain steps from a cluster to its nearest neighbour until two clusters are each other's nearest,
merges those, and carries on from what is left of the chain.
"""

import numpy as np

from lodestar_ref.agglomerative.matrix import (
    Clusters,
    distance,
    lone_samples,
    lowest_slot,
    merge,
    nearest_slot,
)
from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.variants import faster_in


def chain_start(clusters: Clusters) -> int:
    """An empty chain restarts at the lowest slot that still holds a cluster."""
    return lowest_slot(clusters)


def nearest_neighbour(clusters: Clusters, tip: int, predecessor: int) -> int:
    """A tie goes to the cluster that the chain came from, and otherwise to the lowest slot."""
    nearest = nearest_slot(clusters, tip)
    least = distance(clusters, tip, nearest)
    if predecessor != NONE and distance(clusters, tip, predecessor) <= least:
        return predecessor
    return nearest


def surviving_slot(x: int, y: int) -> int:
    """The merged cluster takes the higher slot, which sets its place in later ties."""
    return max(x, y)


def follow_chain(clusters: Clusters, linkage: int) -> tuple[Ints, Floats]:
    """The two slots and the height of each merge, in the order found and not by height."""
    n = len(clusters.sizes)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    chain = [chain_start(clusters)]
    for k in range(n - 1):
        if not chain:
            chain.append(chain_start(clusters))
        while True:
            predecessor = chain[-2] if len(chain) > 1 else NONE
            nearest = nearest_neighbour(clusters, chain[-1], predecessor)
            if nearest == predecessor:
                break
            chain.append(nearest)
        tip, predecessor = chain.pop(), chain.pop()
        x, y = min(tip, predecessor), max(tip, predecessor)
        pairs[k, 0], pairs[k, 1], heights[k] = x, y, distance(clusters, tip, predecessor)
        merge(clusters, linkage, x, y, surviving_slot(x, y))
    return pairs, heights


@faster_in("agglomerative.merges", when=lambda samples, *_: len(samples) > 10)
def chain_merges(samples: Floats, metric: int, linkage: int) -> tuple[Ints, Floats]:
    return follow_chain(lone_samples(samples, metric), linkage)
