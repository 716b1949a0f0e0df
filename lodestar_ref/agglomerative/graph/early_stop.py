"""`compute_full_tree`: whether merging stops at `n_clusters`, and how labels are numbered if so."""

import numpy as np

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import faster_in


def auto_stops_early(n: int, n_clusters: int) -> bool:
    """Only for many clusters: at least 100, and at least one for every 50 samples."""
    return n_clusters >= max(100, 0.02 * n)


def clusters_left(n: int, n_clusters: int | None, compute_full_tree: bool | str) -> int:
    """How many clusters remain when merging stops. The full tree leaves 1."""
    if n_clusters is None:
        return 1
    if compute_full_tree == "auto":
        return int(n_clusters) if auto_stops_early(n, n_clusters) else 1
    return 1 if compute_full_tree else int(n_clusters)


@faster_in("agglomerative.graphs")
def top_nodes(children: Ints, n: int) -> Ints:
    """For each sample, the newest node above it."""
    top = np.arange(n + len(children))
    for row in range(len(children) - 1, -1, -1):
        top[children[row, 0]] = top[children[row, 1]] = top[n + row]
    return top[:n]


def number_by_node(tops: Ints) -> Ints:
    """No heap here: clusters are numbered by ascending top node, so lone samples come first."""
    return np.unique(tops, return_inverse=True)[1]


def early_labels(children: Ints, n: int, n_clusters: int) -> Ints:
    return number_by_node(top_nodes(children[: n - n_clusters], n))
