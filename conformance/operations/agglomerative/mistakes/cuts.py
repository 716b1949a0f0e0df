"""The right tree, cut or numbered in another way."""

import numpy as np

from conformance.protocol.mistake import Topic
from lodestar_ref.agglomerative.clustering import Clustering, cut_checked
from lodestar_ref.agglomerative.cut import (
    NodeHeap,
    cluster_roots,
    clusters_at,
    cut_labels,
    split_top,
    spread_labels,
)
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.heap import pop, push

mistake = Topic("Cuts and labels", "core", "labels")
BY_HEAP = "Number each cluster by its position in the cut's heap."
PUSH_THEN_REPLACE = "Push the left child, then replace the top with the right child."
AT_OR_ABOVE = (
    "Count the heights at or above the threshold, as doubles and with no tolerance, and add 1."
)


def by_first_appearance(labels: Ints) -> Ints:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels.tolist()))}
    return np.array([numbers[label] for label in labels.tolist()])


@mistake(cut_labels, "Clusters are numbered in the order in which their samples appear.", BY_HEAP)
def labels_by_first_appearance(children: Ints, n_clusters: int) -> Ints:
    return by_first_appearance(cut_labels(children, n_clusters))


@mistake(cut_labels, "Labels count from 1.", "Count from 0.")
def labels_from_one(children: Ints, n_clusters: int) -> Ints:
    return cut_labels(children, n_clusters) + 1


@mistake(cut_labels, "A cluster's label is its node number.", BY_HEAP)
def labels_are_node_numbers(children: Ints, n_clusters: int) -> Ints:
    return np.array(cluster_roots(children, n_clusters))[cut_labels(children, n_clusters)]


@mistake(cut_labels, "Labels are stored in a byte, and wrap after 255.", "Store them in 32 bits.")
def labels_overflow_a_byte(children: Ints, n_clusters: int) -> Ints:
    return cut_labels(children, n_clusters) % 256


@mistake(cluster_roots, "Clusters are numbered by rising node number.", BY_HEAP)
def labels_by_rising_node(children: Ints, n_clusters: int) -> list[int]:
    return sorted(cluster_roots(children, n_clusters))


@mistake(
    cluster_roots,
    "Clusters are numbered as they are popped from the heap, newest first.",
    "Read the heap's array as it lies.",
)
def labels_by_falling_node(children: Ints, n_clusters: int) -> list[int]:
    return sorted(cluster_roots(children, n_clusters), reverse=True)


@mistake(cluster_roots, "Clusters are numbered from left to right in the dendrogram.", BY_HEAP)
def labels_left_to_right(children: Ints, n_clusters: int) -> list[int]:
    n = len(children) + 1
    roots = [2 * n - 2]
    for row in range(n - 2, n - 1 - n_clusters, -1):
        place = roots.index(n + row)
        roots[place : place + 1] = children[row].tolist()
    return roots


@mistake(split_top, "The cut pops the top and then pushes both children.", PUSH_THEN_REPLACE)
def heap_pops_before_pushing(heap: NodeHeap, left: int, right: int) -> None:
    pop(heap)
    push(heap, (-left,))
    push(heap, (-right,))


@mistake(split_top, "The cut pushes both children and then pops the top.", PUSH_THEN_REPLACE)
def heap_pops_after_pushing(heap: NodeHeap, left: int, right: int) -> None:
    push(heap, (-left,))
    push(heap, (-right,))
    pop(heap)


@mistake(split_top, "The right child is pushed, and the left replaces the top.", PUSH_THEN_REPLACE)
def heap_takes_right_child_first(heap: NodeHeap, left: int, right: int) -> None:
    split_top(heap, right, left)


@mistake(
    split_top,
    "The cut's heap has four children a node, as .NET's PriorityQueue does.",
    "Write the binary heap out.",
)
def heap_with_four_children(heap: NodeHeap, left: int, right: int) -> None:
    heap[0], position = heap[-1], 0
    heap.pop()
    while below := range(4 * position + 1, min(4 * position + 5, len(heap))):
        child = min(below, key=heap.__getitem__)
        if heap[position] < heap[child]:
            break
        heap[position], heap[child], position = heap[child], heap[position], child
    for node in (left, right):
        position = len(heap)
        heap.append((-node,))
        while position > 0 and heap[position] < heap[parent := (position - 1) // 4]:
            heap[position], heap[parent], position = heap[parent], heap[position], parent


@mistake(
    cut_checked,
    "A cut into k clusters is made at a height, so inside a run of equal heights it gives fewer.",
    "Undo exactly the last k - 1 rows.",
    stage="cut",
)
def cut_by_height(tree: Tree, n_clusters: int | None, threshold: float | None) -> Clustering:
    if n_clusters is not None and n_clusters <= len(tree.distances):
        n_clusters = 1 + int((tree.distances > tree.distances[-n_clusters]).sum())
    return cut_checked(tree, n_clusters, threshold)


@mistake(
    cut_checked,
    "Equal heights are undone breadth first, and labels follow the samples, as in SciPy's cut_tree.",
    "Undo exactly the last k - 1 rows, and number the clusters by the cut's heap.",
    stage="cut",
)
def cut_breadth_first(tree: Tree, n_clusters: int | None, threshold: float | None) -> Clustering:
    result, n = cut_checked(tree, n_clusters, threshold), len(tree.children) + 1
    rows, pairs, heights = [n - 2], tree.children.tolist(), tree.distances.tolist()
    for row in rows:
        rows += [node - n for node in pairs[row][::-1] if node >= n]
        if len(rows) >= n:
            raise RecursionError("another mistake has spoilt the tree")
    undone = sorted(rows, key=lambda row: -heights[row])[: result.n_clusters - 1]
    roots = [node for row in undone for node in pairs[row] if node - n not in undone]
    return result._replace(
        labels=by_first_appearance(spread_labels(tree.children, roots or [2 * n - 2]))
    )


@mistake(
    cut_checked,
    "Under a threshold, the reported count of clusters is never set.",
    "Report the number of clusters at the cut.",
    stage="cut",
)
def count_not_set_by_threshold(
    tree: Tree, n_clusters: int | None, threshold: float | None
) -> Clustering:
    return cut_checked(tree, n_clusters, threshold)._replace(n_clusters=n_clusters or 0)


@mistake(
    clusters_at,
    "A merge exactly at the threshold is made, as SciPy's fcluster does.",
    AT_OR_ABOVE,
    stage="cut",
)
def merge_made_at_threshold(distances: Floats, threshold: float) -> int:
    return int((distances > threshold).sum()) + 1


@mistake(
    clusters_at,
    "A height just below the threshold counts as reaching it.",
    AT_OR_ABOVE,
    stage="cut",
)
def threshold_with_tolerance(distances: Floats, threshold: float) -> int:
    return clusters_at(distances, threshold - 1e-12)


@mistake(clusters_at, "The threshold is read in single precision.", AT_OR_ABOVE, stage="cut")
def threshold_in_float32(distances: Floats, threshold: float) -> int:
    return clusters_at(distances, float(np.float32(threshold)))


@mistake(clusters_at, "The threshold is read as an integer.", AT_OR_ABOVE, stage="cut")
def threshold_read_as_integer(distances: Floats, threshold: float) -> int:
    return clusters_at(distances, threshold // 1)


@mistake(clusters_at, "Squared heights are compared with the threshold.", AT_OR_ABOVE, stage="cut")
def threshold_against_squares(distances: Floats, threshold: float) -> int:
    return clusters_at(distances * distances, threshold)


@mistake(
    clusters_at,
    "The count of undone merges is taken as the count of clusters.",
    AT_OR_ABOVE,
    stage="cut",
)
def threshold_count_one_short(distances: Floats, threshold: float) -> int:
    return max(clusters_at(distances, threshold) - 1, 1)
