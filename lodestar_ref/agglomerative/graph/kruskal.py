"""Single linkage under a graph: Kruskal's minimum spanning tree over the edges."""

from sys import float_info

import numpy as np

from lodestar_ref.agglomerative.tree import Tree, assemble_tree, find_root
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.variants import faster_in

ZERO_STAND_IN = float_info.epsilon


def hide_zeros(lengths: Floats) -> Floats:
    """SciPy would drop an edge of length 0, so it competes as 2**-52 and loses to shorter ones."""
    return np.where(lengths == 0, ZERO_STAND_IN, lengths)


def restore_zeros(lengths: Floats) -> Floats:
    """An edge that really was 2**-52 long becomes 0 as well."""
    return np.where(lengths == ZERO_STAND_IN, 0.0, lengths)


@faster_in("agglomerative.sorting")
def trial_order(lengths: Floats) -> Ints:
    """Shortest first, and equal edges in matrix order."""
    return lengths.argsort(kind="stable")


@faster_in("agglomerative.graphs")
def spanning_edges(edges: Ints, order: Ints, n: int) -> Ints:
    """The edges that join two clusters when tried in `order`."""
    parent, kept, count = np.arange(n), np.empty(n - 1, np.int64), 0
    for e in order:
        x, y = find_root(parent, edges[e, 0]), find_root(parent, edges[e, 1])
        if x != y:
            parent[max(x, y)] = min(x, y)
            kept[count] = e
            count += 1
    return kept[:count]


def listing_order(kept: Ints) -> Ints:
    """Back in matrix order, which is then the order among equal heights."""
    return np.sort(kept)


def sorts_spanning_pairs() -> bool:
    """A row keeps the direction of its edge, whatever the metric."""
    return False


def kruskal_tree(edges: Ints, lengths: Floats, n: int) -> Tree:
    weights = hide_zeros(lengths)
    kept = listing_order(spanning_edges(edges, trial_order(weights), n))
    return assemble_tree(edges[kept], restore_zeros(weights[kept]), sorts_spanning_pairs())
