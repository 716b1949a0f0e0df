"""A tree laid out so that its merges can be replayed in time n² and memory near n."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from conformance.operations.agglomerative.legality.definitions import OVER_PAIRS, Array, symmetric
from conformance.operations.agglomerative.structure import Children


def rising_order(children: Children, heights: list[float]) -> list[int]:
    """Rows by height, no parent ahead of its child. The order of a port's rows is only layout."""
    peak = [-np.inf] * (len(children) + 1)
    for (left, right), height in zip(children, heights, strict=True):
        peak.append(max(height, peak[left], peak[right]))
    return sorted(range(len(children)), key=lambda row: peak[len(children) + 1 + row])


class Dendrogram:
    """Samples lined up so that each node is a run of places, its larger child first."""

    def __init__(self, children: Children, heights: list[float]) -> None:
        n = len(children) + 1
        self.size, self.start = [1] * n, [0] * (2 * n - 1)
        for left, right in children:
            self.size.append(self.size[left] + self.size[right])
        self.pairs = [sorted(pair, key=self.size.__getitem__, reverse=True) for pair in children]
        for row in reversed(range(n - 1)):
            larger, smaller = self.pairs[row]
            self.start[larger] = self.start[n + row]
            self.start[smaller] = self.start[n + row] + self.size[larger]
        self._turn = {row: turn for turn, row in enumerate(rising_order(children, heights))}
        self._joined_at = np.full(n + 1, n)
        for row, (_, smaller) in enumerate(self.pairs):
            self._joined_at[self.start[smaller]] = self._turn[row]
        self.samples = np.argsort(self.start[:n])
        # Finishing one subtree before the next leaves at most log n of them waiting.
        self.depth_first = sorted(
            range(n - 1), key=lambda row: (self.start[n + row] + self.size[n + row], row)
        )

    def lined_up(self, points: Array, metric: str) -> Array:
        if metric == "precomputed":
            return symmetric(points)[np.ix_(self.samples, self.samples)]
        return points[self.samples]

    def clusters_before(self, row: int) -> tuple[NDArray[np.intp], NDArray[np.intp], int]:
        """Each cluster's start and size just before `row` is merged, and which is its first side."""
        bounds = (self._joined_at >= self._turn[row]).nonzero()[0]
        first = int(bounds.searchsorted(self.start[self.pairs[row][0]]))
        return bounds[:-1], bounds[1:] - bounds[:-1], first

    def to_samples(
        self, from_samples: Iterator[Array], linkage: str
    ) -> Iterator[tuple[int, list[Array]]]:
        """Depth first, each row with the least, greatest or total distance from each of its sides.

        Those are to every place. `from_samples` gives the distances from each place in turn.
        """
        n, from_nodes = len(self.samples), dict[int, Array]()
        for row in self.depth_first:
            sides = [
                next(from_samples) if node < n else from_nodes.pop(node) for node in self.pairs[row]
            ]
            from_nodes[n + row] = OVER_PAIRS[linkage](*sides)
            yield row, sides
