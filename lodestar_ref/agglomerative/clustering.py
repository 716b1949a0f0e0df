"""The whole algorithm, in order: check the input, find the merges, assemble the tree, cut it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.agglomerative.chain import chain_merges
from lodestar_ref.agglomerative.cut import clusters_at, cut_labels
from lodestar_ref.agglomerative.graph.early_stop import clusters_left, early_labels
from lodestar_ref.agglomerative.graph.float32 import is_float32
from lodestar_ref.agglomerative.graph.growth import grow_graph_tree
from lodestar_ref.agglomerative.linkage import SINGLE
from lodestar_ref.agglomerative.spanning import spanning_merges
from lodestar_ref.agglomerative.tree import Tree, assemble_tree, sorts_pairs
from lodestar_ref.agglomerative.validation import (
    check_cut,
    check_full_tree,
    check_sample_count,
    check_ward_metric,
    linkage_code,
)
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import as_measured
from lodestar_ref.common.validation import as_samples, check_metric_input, metric_code


class Clustering(NamedTuple):
    """scikit-learn's fitted attributes, without their trailing underscores."""

    children: Ints
    distances: Floats
    labels: Ints
    n_clusters: int


def agglomerate(
    samples: ArrayLike,
    linkage: str = "ward",
    *,
    metric: str = "euclidean",
    n_clusters: int | None = None,
    distance_threshold: float | None = None,
    connectivity: ArrayLike | None = None,
    compute_full_tree: bool | str = "auto",
) -> Clustering:
    """Cluster as scikit-learn does, to the bit. Give `n_clusters` or `distance_threshold`.

    `connectivity` lists the [i, j] edges along which clusters may merge.
    """
    points, linkage_id, metric_id = checked_input(samples, linkage, metric)
    check_cut(len(points), n_clusters, distance_threshold)
    check_full_tree(compute_full_tree, distance_threshold)
    if connectivity is None:
        return cut_checked(grow_tree(points, linkage_id, metric_id), n_clusters, distance_threshold)

    if is_float32(samples):
        points = points.astype(np.float32)
    left = clusters_left(len(points), n_clusters, compute_full_tree)
    tree = grow_graph_tree(points, linkage_id, metric_id, connectivity, left)
    if left == 1:
        return cut_checked(tree, n_clusters, distance_threshold)
    return Clustering(*tree, early_labels(tree.children, len(points), left), left)


def build_tree(samples: ArrayLike, linkage: str = "ward", *, metric: str = "euclidean") -> Tree:
    """The whole tree, for `cut_tree` to cut as often as needed."""
    return grow_tree(*checked_input(samples, linkage, metric))


def cut_tree(
    tree: Tree, *, n_clusters: int | None = None, distance_threshold: float | None = None
) -> Clustering:
    """Cut a tree from `build_tree`. Give `n_clusters` or `distance_threshold`."""
    check_cut(len(tree.children) + 1, n_clusters, distance_threshold)
    return cut_checked(tree, n_clusters, distance_threshold)


def checked_input(samples: ArrayLike, linkage: str, metric: str) -> tuple[Floats, int, int]:
    points, linkage_id, metric_id = as_samples(samples), linkage_code(linkage), metric_code(metric)
    check_sample_count(len(points))
    check_ward_metric(linkage_id, metric_id)
    check_metric_input(points, metric_id)
    return points, linkage_id, metric_id


def find_merges(samples: Floats, linkage: int, metric: int) -> tuple[Ints, Floats]:
    if linkage == SINGLE:
        return spanning_merges(samples, metric)
    return chain_merges(samples, metric, linkage)


def grow_tree(samples: Floats, linkage: int, metric: int) -> Tree:
    with np.errstate(all="ignore"):  # An overflow is refused where it shows.
        samples, metric = as_measured(samples, metric)
        pairs, heights = find_merges(samples, linkage, metric)
    return assemble_tree(pairs, heights, sorts_pairs(linkage, metric))


def cut_checked(tree: Tree, n_clusters: int | None, threshold: float | None) -> Clustering:
    count = int(n_clusters or 0) if threshold is None else clusters_at(tree.distances, threshold)
    return Clustering(tree.children, tree.distances, cut_labels(tree.children, count), count)
