"""Clusters under a graph, and the lengths of the links between them by each linkage's definition."""

import heapq
from collections.abc import Iterable, Sequence
from math import inf

import numpy as np

from conformance.operations.agglomerative.legality.definitions import (
    Array,
    distances_from,
    ward_distances,
)


class ClusterGraph:
    """Its methods take node numbers.

    Within, a cluster goes by one of its samples, its head. A merge keeps the head with more links, and
    so leaves most of them alone.
    """

    def __init__(
        self, points: Array, linkage: str, metric: str, edges: Iterable[Sequence[int]]
    ) -> None:
        n, self._linkage = len(points), linkage
        self._head, self._size = list(range(n)), [1] * n
        # A centroid is the head and an offset from it, so that large values cost no precision.
        self._points, self._offsets = points, np.zeros_like(points)
        self._links: list[dict[int, float]] = [{} for _ in range(n)]
        for i, j in edges:
            if i != j:
                self._links[i][j] = self._links[j][i] = 0.0
        for i, links in enumerate(self._links):
            others = list(links)
            links.update(
                zip(others, distances_from(points, metric, i, others).tolist(), strict=True)
            )
        self._queue = sorted(
            (self._length(i, j), i, j) for i in range(n) for j in self._links[i] if j < i
        )

    def apart(self, a: int, b: int) -> float | None:
        """None if no edge joins them."""
        x, y = self._head[a], self._head[b]
        return self._length(x, y) if y in self._links[x] else None

    def merge(self, a: int, b: int) -> float:
        """Returns the length of the shortest link but theirs, as it was before they merged."""
        links, size = self._links, self._size
        gone, kept = sorted((self._head[a], self._head[b]), key=lambda head: len(links[head]))
        links[gone].pop(kept, None)
        links[kept].pop(gone, None)
        rival = self._shortest()
        # A lone sample's links can differ by direction, and ward's all depend on the centroid.
        all_change = size[kept] == 1 or self._linkage == "ward"
        others = list(links[gone].keys() | links[kept].keys() if all_change else links[gone])
        if self._linkage == "ward":
            lengths = self._move_centroid(kept, gone, others)
        else:
            lengths = [self._joined([kept, gone], other) for other in others]
        for other, length in zip(others, lengths, strict=True):
            links[kept][other] = links[other][kept] = length
            links[other].pop(gone, None)
            heapq.heappush(self._queue, (length, kept, other))
        links[gone] = {}
        size[kept] += size[gone]
        self._head.append(kept)
        return rival

    def _length(self, x: int, y: int) -> float:
        """The two directions differ only for a precomputed matrix that is not symmetric."""
        if self._linkage == "single":
            return min(self._links[x][y], self._links[y][x])
        return self._links[max(x, y)][min(x, y)]

    def _shortest(self) -> float:
        while self._queue:
            length, x, y = self._queue[0]
            if y in self._links[x] and self._length(x, y) == length:
                return length
            heapq.heappop(self._queue)
        return inf

    def _joined(self, heads: list[int], other: int) -> float:
        sides = [head for head in heads if other in self._links[head]]
        if self._linkage == "single":
            return min(self._length(side, other) for side in sides)
        if self._linkage == "complete":
            return max(self._links[side][other] for side in sides)
        total = sum(self._links[side][other] * self._size[side] for side in sides)
        return total / sum(self._size[side] for side in sides)

    def _move_centroid(self, kept: int, gone: int, others: list[int]) -> list[float]:
        """Returns ward's distances from there."""
        total = self._size[kept] + self._size[gone]
        self._offsets[kept] += self._gaps(gone, kept) * self._size[gone] / total
        sizes = np.array([self._size[other] for other in others], dtype=np.float64)
        return list(ward_distances(self._gaps(kept, others), total, sizes).tolist())

    def _gaps(self, head: int, others: int | list[int]) -> Array:
        between_heads = self._points[head] - self._points[others]
        return np.asarray(between_heads + (self._offsets[head] - self._offsets[others]))
