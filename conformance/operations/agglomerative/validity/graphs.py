"""Replay of a tree built under a graph: only clusters that an edge joins may merge."""

import heapq
from collections.abc import Iterator
from itertools import combinations, islice, product

import numpy as np

from conformance.cases.model import Request, Tolerance
from conformance.operations.agglomerative.structure import Children
from conformance.operations.agglomerative.validity.definitions import (
    METRICS,
    Array,
    distances_from,
    ward_distances,
)
from conformance.operations.agglomerative.validity.merges import step_fault

Edge = tuple[int, int]

MOST_BRIDGINGS = 256
"""How many ways of breaking ties between bridges are tried. No shipped case has more."""


def graph_fault(
    problem: Request, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    points = np.array(problem["samples"], dtype=np.float64)
    edges = problem["connectivity"]
    faults = []
    for bridges in islice(product(*bridge_choices(problem, tolerance)), MOST_BRIDGINGS):
        graph = ClusterGraph(points, problem["linkage"], problem["metric"], [*edges, *bridges])
        faults.append(_replay(graph, children, heights, tolerance))
        if faults[-1] is None:
            return None
    return faults[0]


def bridge_choices(problem: Request, tolerance: Tolerance) -> Iterator[list[Edge]]:
    """For each two components of the graph, their nearest pairs of samples."""
    points = np.array(problem["samples"], dtype=np.float64)
    for earlier, later in combinations(_components(len(points), problem["connectivity"]), 2):
        if problem["metric"] == "precomputed":
            gaps = points[np.ix_(later, earlier)]
        else:
            gaps = np.array([METRICS[problem["metric"]](points[earlier], points[i]) for i in later])
        nearest = np.argwhere(gaps <= gaps.min() + tolerance.slack(gaps.min()))
        yield [(later[i], earlier[j]) for i, j in nearest]


def _components(n: int, edges: list[list[int]]) -> list[list[int]]:
    members = {i: [i] for i in range(n)}
    for i, j in edges:
        if members[i] is not members[j]:
            smaller, larger = sorted((members[i], members[j]), key=len)
            larger += smaller
            members.update(dict.fromkeys(smaller, larger))
    return sorted(sorted(part) for i, part in members.items() if part[0] == i)


class ClusterGraph:
    """Clusters, and the length of the link from each to each of its neighbours."""

    def __init__(self, points: Array, linkage: str, metric: str, edges: list[Edge]) -> None:
        self._linkage = linkage
        self._size = [1] * len(points)
        # A centroid is a member and an offset from it, so that large values cost no precision.
        self._anchor = np.tile(points if linkage == "ward" else points[:, :0], (2, 1))
        self._offset = np.zeros_like(self._anchor)
        self.links: dict[int, dict[int, float]] = {i: {} for i in range(len(points))}
        for i, j in edges:
            if i != j:
                self.links[i][j] = self.links[j][i] = 0.0
        for i, links in self.links.items():
            lengths = distances_from(points, metric, i, list(links))
            links.update(zip(list(links), lengths.tolist(), strict=True))

    def apart(self, a: int, b: int) -> float:
        """The two directions differ only for a precomputed matrix that is not symmetric."""
        if self._linkage == "single":
            return min(self.links[a][b], self.links[b][a])
        return self.links[max(a, b)][min(a, b)]

    def merge(self, a: int, b: int) -> int:
        new, size = len(self._size), self._size
        size.append(size[a] + size[b])
        others = list((self.links[a].keys() | self.links[b].keys()) - {a, b})
        if self._linkage == "ward":
            lengths = self._ward_links(a, b, new, others)
        else:
            lengths = [
                self._link([s for s in (a, b) if other in self.links[s]], other) for other in others
            ]
        self.links[new] = dict(zip(others, lengths, strict=True))
        for other, length in self.links[new].items():
            self.links[other][new] = length
            self.links[other].pop(a, None)
            self.links[other].pop(b, None)
        del self.links[a], self.links[b]
        return new

    def _ward_links(self, a: int, b: int, new: int, others: list[int]) -> list[float]:
        size = self._size
        self._anchor[new] = self._anchor[a]
        self._offset[new] = self._offset[a] + self._gaps(b, a) * size[b] / size[new]
        sizes = np.array([size[other] for other in others], dtype=np.float64)
        return list(ward_distances(self._gaps(new, others), size[new], sizes).tolist())

    def _link(self, sides: list[int], other: int) -> float:
        if self._linkage == "single":
            return min(self.apart(side, other) for side in sides)
        if self._linkage == "complete":
            return max(self.links[side][other] for side in sides)
        total = sum(self.links[side][other] * self._size[side] for side in sides)
        return total / sum(self._size[side] for side in sides)

    def _gaps(self, a: int, others: int | list[int]) -> Array:
        anchors = self._anchor[a] - self._anchor[others]
        return np.asarray(anchors + (self._offset[a] - self._offset[others]))


def _replay(
    graph: ClusterGraph, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    queue = sorted((graph.apart(a, b), a, b) for a in graph.links for b in graph.links[a] if b < a)
    for row, ((a, b), height) in enumerate(zip(children, heights, strict=True)):
        if b not in graph.links[a]:
            return f"row {row} joins {[a, b]}, which no edge of the graph connects"
        while queue[0][1] not in graph.links or queue[0][2] not in graph.links:
            heapq.heappop(queue)
        if fault := step_fault(row, [a, b], height, graph.apart(a, b), queue[0][0], tolerance):
            return fault
        new = graph.merge(a, b)
        for other, length in graph.links[new].items():
            heapq.heappush(queue, (length, new, other))
    return None
