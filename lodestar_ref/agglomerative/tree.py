"""From merges in the order found to scikit-learn's `children_` and `distances_`."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.agglomerative.linkage import SINGLE
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import COSINE, PRECOMPUTED, SQUARED_EUCLIDEAN
from lodestar_ref.common.variants import faster_in


class Tree(NamedTuple):
    """Samples are nodes 0 to n - 1. Row k joins two nodes at `distances[k]` and creates n + k."""

    children: Ints
    distances: Floats


def merge_order(heights: Floats) -> Ints:
    """By height. The sort is stable: equal heights stay in the order in which they were found."""
    return heights.argsort(kind="stable")


def sorts_pairs(linkage: int, metric: int) -> bool:
    """Whether each row puts its smaller node first.

    Single linkage keeps its spanning tree's order, except for the metrics that scikit-learn hands
    to SciPy.
    """
    return linkage != SINGLE or metric in (SQUARED_EUCLIDEAN, COSINE, PRECOMPUTED)


def find_root(parent: Ints, node: int) -> int:
    """The newest node above `node`. Halving the path only saves time."""
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@faster_in("agglomerative.merges", when=lambda pairs, *_: len(pairs) > 10)
def number_nodes(pairs: Ints, order: Ints, smaller_first: bool) -> Ints:
    """Replay the merges in `order`, naming each side by the node that holds its sample by then."""
    n = len(pairs) + 1
    parent = np.arange(2 * n - 1)
    children = np.empty((n - 1, 2), np.int64)
    for k in range(n - 1):
        left, right = find_root(parent, pairs[order[k], 0]), find_root(parent, pairs[order[k], 1])
        if smaller_first and right < left:
            left, right = right, left
        children[k, 0], children[k, 1] = left, right
        parent[left] = parent[right] = n + k
    return children


def assemble_tree(pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    order = merge_order(heights)
    return Tree(number_nodes(pairs, order, smaller_first), heights[order])
