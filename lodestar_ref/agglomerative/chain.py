"""Ward, complete and average linkage: the nearest-neighbour chain.

Cluster `i` starts in slot `i`. The chain steps from a cluster to its nearest neighbour until two
clusters are each other's nearest, merges those, and carries on from what is left of the chain.
Merges come out in the order found, not by height.
"""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.fast.table import Table, distance, lowest_nearest, lowest_slot, merge, new_table


def chain_start(table: Table) -> int:
    """An empty chain restarts at the lowest slot that still holds a cluster."""
    return lowest_slot(table)


def nearest_neighbour(table: Table, tip: int, predecessor: int) -> int:
    """A tie goes to the cluster that the chain came from, and otherwise to the lowest slot."""
    nearest = lowest_nearest(table, tip)
    if predecessor != NONE and distance(table, tip, predecessor) <= distance(table, tip, nearest):
        return predecessor
    return nearest


def surviving_slot(x: int, y: int) -> int:
    """The merged cluster takes the higher slot, which sets its place in later ties."""
    return max(x, y)


def chain_merges(samples: Floats, metric: int, linkage: int, room: Floats) -> tuple[Ints, Floats]:
    """The two slots and the height of each merge."""
    n = len(samples)
    table = new_table(samples, metric, room)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    chain = [chain_start(table)]
    for k in range(n - 1):
        if not chain:
            chain.append(chain_start(table))
        while True:
            predecessor = chain[-2] if len(chain) > 1 else NONE
            nearest = nearest_neighbour(table, chain[-1], predecessor)
            if nearest == predecessor:
                break
            chain.append(nearest)
        tip, predecessor = chain.pop(), chain.pop()
        x, y = min(tip, predecessor), max(tip, predecessor)
        pairs[k, 0], pairs[k, 1], heights[k] = x, y, distance(table, tip, predecessor)
        merge(table, linkage, x, y, surviving_slot(x, y))
    return pairs, heights
