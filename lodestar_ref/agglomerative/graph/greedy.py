"""Ward, complete and average linkage under a graph: always merge across the cheapest edge.

Edges wait in a heap. A merge pushes the new cluster's edges and leaves the old ones where they are,
to be skipped when they reach the top. Merges stay in the order made, so heights can fall.
"""

import numpy as np

from lodestar_ref.agglomerative.graph.costs import (
    lone_edge,
    merge_centroids,
    shared_edge,
    ward_cost,
)
from lodestar_ref.agglomerative.linkage import WARD
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.heap import heapify, pop, push
from lodestar_ref.common.variants import faster_in

Rank = tuple[float, int, int]
Candidate = tuple[Rank, int, int]
"""A rank that starts with the cost, the newer node and the older node."""
Links = list[tuple[int, float]]
"""A cluster's neighbours in ascending order, each with the cost of the edge to it."""


def ward_rank(cost: float, newer: int, older: int) -> Rank:
    """A tie goes to the lowest newer node, and then to the lowest older node."""
    return cost, newer, older


def edge_rank(cost: float, newer: int, older: int) -> Rank:
    """Complete and average compare costs alone, which leaves ties to the layout of the heap."""
    return cost, 0, 0


def candidate(linkage: int, cost: float, newer: int, older: int) -> Candidate:
    rank = ward_rank(cost, newer, older) if linkage == WARD else edge_rank(cost, newer, older)
    return rank, newer, older


def seeds_heap(first: int, second: int) -> bool:
    """Of an edge's two directions, the one in the lower triangle enters the heap."""
    return first > second


def first_heap(linkage: int, edges: Ints, costs: Floats) -> list[Candidate]:
    """In matrix order, then heapified. An edge of length 0 is an edge like any other."""
    heap = [
        candidate(linkage, costs[e], edges[e, 0], edges[e, 1])
        for e in range(len(edges))
        if seeds_heap(edges[e, 0], edges[e, 1])
    ]
    heapify(heap)
    return heap


def first_links(edges: Ints, costs: Floats, n: int) -> list[Links]:
    # Empty lists, written so that numba can tell what they will hold.
    links = [[(0, 0.0) for _ in range(0)] for _ in range(n)]
    for e in range(len(edges)):
        links[edges[e, 0]].append((edges[e, 1], costs[e]))
    return links


def next_merge(heap: list[Candidate], parent: Ints) -> Candidate:
    """Stale edges leave one at a time from the top. Removing them sooner would move other ties."""
    while True:
        rank, newer, older = pop(heap)
        if parent[newer] == newer and parent[older] == older:
            return rank, newer, older


def child_order(newer: int, older: int) -> tuple[int, int]:
    """The smaller node comes first."""
    return older, newer


def joined_links(
    linkage: int, of_x: Links, of_y: Links, n_x: float, n_y: float, parent: Ints
) -> Links:
    """The unmerged neighbours of either cluster. They are pushed in this order: ascending."""
    joined = []
    p = q = 0
    past_end = (len(parent), 0.0)
    while p < len(of_x) or q < len(of_y):
        via_x, d_x = of_x[p] if p < len(of_x) else past_end
        via_y, d_y = of_y[q] if q < len(of_y) else past_end
        if via_x == via_y:
            other, cost = via_x, shared_edge(linkage, d_x, d_y, n_x, n_y)
        elif via_x < via_y:
            other, cost = via_x, lone_edge(d_x, n_x, n_y)
        else:
            other, cost = via_y, lone_edge(d_y, n_y, n_x)
        p += via_x == other
        q += via_y == other
        if parent[other] == other:
            joined.append((other, cost))
    return joined


@faster_in("agglomerative.graphs")
def greedy_merges(
    points: Floats, linkage: int, edges: Ints, costs: Floats, merges: int
) -> tuple[Ints, Floats]:
    """The children and the cost of each merge. `points` has a row for each node, new ones too."""
    n = len(points) - merges
    heap, links = first_heap(linkage, edges, costs), first_links(edges, costs, n)
    parent, sizes = np.arange(n + merges), np.ones(n + merges)
    sums, centroids = points, points.copy()
    children, paid = np.empty((merges, 2), np.int64), np.empty(merges)
    for k in range(merges):
        rank, x, y = next_merge(heap, parent)
        children[k, 0], children[k, 1] = child_order(x, y)
        paid[k] = rank[0]
        parent[x] = parent[y] = new = n + k
        sizes[new] = sizes[x] + sizes[y]
        merge_centroids(sizes, sums, centroids, x, y, new)
        links.append(joined_links(linkage, links[x], links[y], sizes[x], sizes[y], parent))
        links[x] = links[y] = links[new][:0]
        for other, joined in links[new]:
            cost = ward_cost(sizes, centroids, new, other) if linkage == WARD else joined
            links[other].append((new, cost))
            push(heap, candidate(linkage, cost, new, other))
    return children, paid
