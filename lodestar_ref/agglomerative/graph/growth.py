"""The algorithm under a graph, in order: complete it, measure its edges, merge along them."""

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.agglomerative.graph.bridges import bridges
from lodestar_ref.agglomerative.graph.costs import first_ward_costs, ward_heights
from lodestar_ref.agglomerative.graph.edges import (
    as_edges,
    drop_self_loops,
    in_matrix_order,
    symmetrise,
)
from lodestar_ref.agglomerative.graph.greedy import greedy_merges
from lodestar_ref.agglomerative.graph.kruskal import kruskal_tree
from lodestar_ref.agglomerative.graph.lengths import check_graph_metric, edge_lengths
from lodestar_ref.agglomerative.linkage import SINGLE, WARD
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.norms import check_no_overflow


def completed_graph(samples: Floats, metric: int, connectivity: ArrayLike) -> Ints:
    """Every edge that a merge may cross, bridges included, in both directions."""
    given = drop_self_loops(as_edges(connectivity, len(samples)))
    with np.errstate(all="ignore"):
        bridged = np.concatenate([given, bridges(np.asarray(samples, float), metric, given)])
    return in_matrix_order(symmetrise(bridged), len(samples))


def rows_returned(linkage: int, n: int, clusters_left: int) -> int:
    """An early stop shortens the tree, except under single linkage."""
    return n - 1 if linkage == SINGLE else n - clusters_left


def greedy_tree(samples: Floats, linkage: int, metric: int, edges: Ints, rows: int) -> Tree:
    n, features = samples.shape
    if linkage == WARD:
        points = np.concatenate([samples, np.empty((rows, features))])
        costs = first_ward_costs(points[:n], edges)
    else:
        costs, points = edge_lengths(samples, metric, edges), np.empty((n + rows, 0))
    children, paid = greedy_merges(points, linkage, edges, costs, rows)
    heights = ward_heights(paid) if linkage == WARD else paid
    check_no_overflow(heights)
    return Tree(children, heights)


def grow_graph_tree(
    samples: Floats, linkage: int, metric: int, connectivity: ArrayLike, clusters_left: int
) -> Tree:
    check_graph_metric(metric)
    n, edges = len(samples), completed_graph(samples, metric, connectivity)
    rows = rows_returned(linkage, n, clusters_left)
    if linkage != SINGLE:
        with np.errstate(all="ignore"):
            return greedy_tree(samples, linkage, metric, edges, rows)
    tree = kruskal_tree(edges, edge_lengths(samples, metric, edges), n)
    return Tree(tree.children[:rows], tree.distances[:rows])
