"""The plain merging under a graph, made quicker with no compiler.

It runs on `heapq`, and reads arrays through memoryviews: they give Python's own numbers, which are
several times as quick as NumPy's.
"""

import heapq
from typing import Any

from lodestar_ref.agglomerative.graph import costs, greedy
from lodestar_ref.agglomerative.graph.greedy import Links
from lodestar_ref.common import heap
from lodestar_ref.fast.calls import with_stand_ins


def _edge_rank(cost: float, newer: int, older: int) -> tuple[float, ...]:
    """heapq compares whole entries. A new NaN after the rank leaves equal ranks unordered."""
    return (*greedy.edge_rank(cost, newer, older), float("nan"))


def _joined_links(
    linkage: int, of_x: Links, of_y: Links, n_x: float, n_y: float, parent: Any
) -> Links:
    """Most links are to merged clusters, which a comprehension drops sooner."""
    parent = parent.data
    of_x, of_y = ([link for link in of if parent[link[0]] == link[0]] for of in (of_x, of_y))
    return greedy.joined_links(linkage, of_x, of_y, float(n_x), float(n_y), parent)


def _next_merge(entries: Any, parent: Any) -> Any:
    return _next_on_heapq(entries, parent.data)


def _ward_cost(sizes: Any, centroids: Any, x: int, y: int) -> float:
    return costs.ward_cost(sizes.data, centroids.data, x, y)


_next_on_heapq = with_stand_ins(greedy.next_merge, {heap.pop: heapq.heappop})
greedy_merges: Any = with_stand_ins(
    greedy.greedy_merges,
    {
        heap.heapify: heapq.heapify,
        heap.push: heapq.heappush,
        greedy.edge_rank: _edge_rank,
        greedy.next_merge: _next_merge,
        greedy.joined_links: _joined_links,
        costs.ward_cost: _ward_cost,
    },
)
