"""Clustering under a connectivity graph."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.operations.agglomerative import CHAINED
from conformance.operations.agglomerative.mistakes.cuts import by_first_appearance
from conformance.protocol.mistake import Topic
from conformance.protocol.substitution import replacing
from lodestar_ref.agglomerative.graph.bridges import bridges, components, is_better_bridge
from lodestar_ref.agglomerative.graph.costs import (
    lone_edge,
    merge_centroids,
    shared_edge,
    ward_heights,
)
from lodestar_ref.agglomerative.graph.early_stop import (
    auto_stops_early,
    clusters_left,
    number_by_node,
)
from lodestar_ref.agglomerative.graph.edges import symmetrise
from lodestar_ref.agglomerative.graph.greedy import (
    Links,
    Rank,
    child_order,
    edge_rank,
    joined_links,
    seeds_heap,
    ward_rank,
)
from lodestar_ref.agglomerative.graph.growth import greedy_tree, rows_returned
from lodestar_ref.agglomerative.graph.kruskal import hide_zeros, listing_order, sorts_spanning_pairs
from lodestar_ref.agglomerative.linkage import COMPLETE
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.heap import heapify, push, sift_down
from lodestar_ref.common.metric import distance_matrix

mistake = Topic("Graphs", "graph", "search")
ON_EDGES = ("complete", "average")
EDGES_ONLY = "Combine the two clusters' edges by their sizes where both have one, and else keep the one edge."
BRIDGE_ALL = "Add an edge between the nearest samples of every two components."
HEAP_AS_WRITTEN = "Write the heap out as the specification gives it."


def _remeasured_links(n: int, cost: Callable[[Any], float]) -> Callable[..., Links]:
    """`cost` gets the index of the block of the distance matrix between two clusters."""
    members = [[i] for i in range(n)]

    def links(code: int, of_x: Links, of_y: Links, n_x: float, n_y: float, parent: Ints) -> Links:
        x, y = np.flatnonzero(parent == len(members))[:2]
        members.append(members[x] + members[y])
        joined = joined_links(code, of_x, of_y, n_x, n_y, parent)
        return [(other, cost(np.ix_(members[-1], members[other]))) for other, _ in joined]

    return links


@mistake(
    greedy_tree,
    "Linkage is taken over all pairs of samples, not only those that an edge joins.",
    EDGES_ONLY,
    *ON_EDGES,
    stage="update",
)
def non_edges_counted(samples: Floats, linkage: int, metric: int, edges: Ints, rows: int) -> Tree:
    matrix, over = distance_matrix(samples, metric), np.max if linkage == COMPLETE else np.mean
    links = _remeasured_links(len(samples), lambda block: float(over(matrix[block])))
    return replacing(greedy_tree, (joined_links, links))(samples, linkage, metric, edges, rows)


@mistake(
    greedy_tree,
    "Average linkage is the plain mean of the edges between two clusters.",
    EDGES_ONLY,
    "average",
    stage="update",
)
def plain_mean_over_edges(
    samples: Floats, linkage: int, metric: int, edges: Ints, rows: int
) -> Tree:
    matrix, joined = distance_matrix(samples, metric), np.zeros((len(samples),) * 2, bool)
    joined[edges[:, 0], edges[:, 1]] = True
    links = _remeasured_links(
        len(samples), lambda block: float(matrix[block][joined[block]].mean())
    )
    return replacing(greedy_tree, (joined_links, links))(samples, linkage, metric, edges, rows)


@mistake(
    shared_edge,
    "Two edges to one neighbour are averaged without the clusters' sizes.",
    EDGES_ONLY,
    "average",
    stage="update",
)
def edges_averaged_without_sizes(
    linkage: int, d_x: float, d_y: float, n_x: float, n_y: float
) -> float:
    return shared_edge(linkage, d_x, d_y, 1.0, 1.0)


@mistake(
    lone_edge,
    "A missing edge enters the average as a distance of 0.",
    EDGES_ONLY,
    "average",
    stage="update",
)
def missing_edge_counted_as_zero(length: float, n_with: float, n_without: float) -> float:
    return n_with * length / (n_with + n_without)


@mistake(
    symmetrise,
    "An edge counts only in the direction in which it was given.",
    "Add every edge in both directions.",
)
def graph_not_symmetrised(edges: Ints) -> Ints:
    return edges


@mistake(
    bridges,
    "The components of a disconnected graph are never joined.",
    BRIDGE_ALL,
    stage="refusals",
)
def components_left_unbridged(samples: Floats, metric: int, edges: Ints) -> Ints:
    if components(edges, len(samples)).any():
        raise IndexError("the edges ran out")
    return edges[:0]


@mistake(bridges, "Each component is bridged to the first one only.", BRIDGE_ALL)
def bridges_to_first_component_only(samples: Floats, metric: int, edges: Ints) -> Ints:
    found = bridges(samples, metric, edges)
    return found.compress(components(edges, len(samples))[found[:, 1]] == 0, axis=0)


@mistake(
    is_better_bridge,
    "Among equally near pairs, the bridge takes the last.",
    "Take the first, comparing with <.",
)
def bridge_tie_to_last_sample(gap: float, best: float) -> bool:
    return gap <= best


@mistake(
    edge_rank,
    "Complete and average break ties by node number, as ward does.",
    "Order the heap by weight alone.",
    *ON_EDGES,
)
def graph_ties_by_node(cost: float, newer: int, older: int) -> Rank:
    return cost, newer, older


@mistake(
    ward_rank,
    "Ward leaves ties to the layout of the heap.",
    "Order by cost, then the newer node, then the older.",
    "ward",
)
def graph_ward_ties_by_heap(cost: float, newer: int, older: int) -> Rank:
    return cost, 0, 0


@mistake(
    ward_rank,
    "Ward breaks ties by the older node first.",
    "Order by cost, then the newer node, then the older.",
    "ward",
)
def graph_ward_ties_by_older_node(cost: float, newer: int, older: int) -> Rank:
    return cost, older, newer


@mistake(heapify, "The first edges are pushed one by one.", HEAP_AS_WRITTEN, *ON_EDGES)
def edge_heap_built_by_pushing(heap: list[Any]) -> None:
    entries = heap.copy()
    heap.clear()
    for entry in entries:
        push(heap, entry)


@mistake(
    sift_down,
    "The heap stops sinking an entry at the first child that is not less, as most libraries do.",
    HEAP_AS_WRITTEN,
    *ON_EDGES,
)
def edge_heap_sinks_top_down(heap: list[Any], top: int) -> None:
    while below := range(2 * top + 1, min(2 * top + 3, len(heap))):
        child = min(below, key=lambda position: heap[position][0])
        if not heap[child][0] < heap[top][0]:
            return
        heap[top], heap[child], top = heap[child], heap[top], child


@mistake(
    seeds_heap,
    "The heap starts from the upper triangle of the graph.",
    "Start from the lower triangle, row by row.",
    *CHAINED,
)
def heap_seeded_from_upper_triangle(first: int, second: int) -> bool:
    return first < second


@mistake(
    child_order,
    "Under a graph, each row has the newer node first.",
    "Put the smaller node first.",
    *CHAINED,
    stage="order",
)
def graph_pairs_newer_first(newer: int, older: int) -> tuple[int, int]:
    return newer, older


@mistake(
    merge_centroids,
    "A centroid is the weighted mean of two centroids, which rounds otherwise.",
    "Keep the sum of the samples, and divide it by the size.",
    "ward",
    stage="update",
)
def centroids_by_weighted_mean(
    sizes: Floats, sums: Floats, centroids: Floats, x: int, y: int, new: int
) -> None:
    centroids[new] = (sizes[x] * centroids[x] + sizes[y] * centroids[y]) / sizes[new]


@mistake(
    ward_heights,
    "Under a graph, ward reports the growth in the sum of squares.",
    "Report the root of twice that.",
    "ward",
    stage="printing",
)
def graph_ward_reports_cost(costs: Floats) -> Floats:
    return costs


@mistake(
    ward_heights,
    "Heights are kept from falling.",
    "Report each merge's own height, even below an earlier one.",
    "ward",
    stage="update",
)
def graph_heights_forced_to_rise(costs: Floats) -> Floats:
    return np.maximum.accumulate(ward_heights(costs))


@mistake(
    hide_zeros,
    "An edge of length 0 is taken last, as if it were missing.",
    "Treat it as 2**-52 long while building the tree.",
    "single",
)
def zero_length_edges_dropped(lengths: Floats) -> Floats:
    return np.where(lengths == 0, lengths.max() + 1, lengths)


@mistake(
    sorts_spanning_pairs,
    "Under a graph, single linkage puts the smaller node first.",
    "Keep the direction of each edge.",
    "single",
    stage="order",
)
def graph_single_pairs_sorted() -> bool:
    return True


@mistake(
    listing_order,
    "Spanning edges of equal length are listed last to first.",
    "List them in matrix order.",
    "single",
    stage="order",
)
def spanning_edges_listed_backwards(kept: Ints) -> Ints:
    return listing_order(kept)[::-1]


@mistake(
    clusters_left,
    "The whole tree is built even when compute_full_tree is false.",
    "Stop at n_clusters.",
    stage="cut",
)
def early_stop_ignored(n: int, n_clusters: int | None, compute_full_tree: bool | str) -> int:
    return 1


@mistake(
    auto_stops_early,
    "Without compute_full_tree, merging never stops early.",
    "Stop early when n_clusters is at least max(100, 0.02 n).",
    stage="cut",
)
def automatic_early_stop_missing(n: int, n_clusters: int) -> bool:
    return False


@mistake(
    rows_returned,
    "An early stop shortens single linkage's tree too.",
    "Return all n - 1 rows under single linkage.",
    "single",
    stage="cut",
)
def early_stop_shortens_single(linkage: int, n: int, clusters_left: int) -> int:
    return n - clusters_left


@mistake(
    number_by_node,
    "After an early stop, clusters are numbered as their samples appear.",
    "Number them by rising top node.",
    stage="labels",
)
def early_labels_by_first_appearance(tops: Ints) -> Ints:
    return by_first_appearance(tops)
