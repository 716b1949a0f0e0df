"""From a tree to `labels_`: undo the last merges, and number what is left by its place in a heap."""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.heap import push, replace_top
from lodestar_ref.common.variants import faster_in

NodeHeap = list[tuple[int]]
"""Node numbers negated, so that the newest node is on top."""


def clusters_at(distances: Floats, threshold: float) -> int:
    """A merge exactly at the threshold is not made."""
    return int(np.count_nonzero(distances >= threshold)) + 1


def split_top(heap: NodeHeap, left: int, right: int) -> None:
    """The left child is pushed while its parent is still on top; the right child replaces it."""
    push(heap, (-left,))
    replace_top(heap, (-right,))


def cluster_roots(children: Ints, n_clusters: int) -> list[int]:
    """The node at the top of each cluster. Its position in this list is the cluster's label."""
    n = len(children) + 1
    heap = [(-(2 * n - 2),)]
    for _ in range(n_clusters - 1):
        row = -heap[0][0] - n
        split_top(heap, children[row, 0], children[row, 1])
    return [-entry[0] for entry in heap]


def spread_labels(children: Ints, roots: list[int]) -> Ints:
    """Hand each label down to the samples. A loop, because a tree can be as deep as it is wide."""
    n = len(children) + 1
    labels = np.full(2 * n - 1, NONE)
    for label, root in enumerate(roots):
        labels[root] = label
    for row in range(n - 2, -1, -1):
        if labels[n + row] != NONE:
            labels[children[row, 0]] = labels[children[row, 1]] = labels[n + row]
    return labels[:n]


@faster_in("agglomerative.merges", when=lambda children, n_clusters: len(children) > 10)
def cut_labels(children: Ints, n_clusters: int) -> Ints:
    return spread_labels(children, cluster_roots(children, n_clusters))
