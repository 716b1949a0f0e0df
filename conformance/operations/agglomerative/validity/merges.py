"""Replay of an unconstrained tree, in time n² and memory near n.

If merges come by rising height, and each joins two clusters that have nothing nearer than each
other, then each joins a nearest pair of all. So only two rows of distances are needed per merge.
"""

import numpy as np
from numpy.typing import NDArray

from conformance.cases.model import Request, Tolerance
from conformance.operations.agglomerative.structure import Children
from conformance.operations.agglomerative.validity.definitions import (
    Array,
    distances_from,
    symmetric,
    ward_distances,
)

OVER_PAIRS = {"single": np.minimum, "complete": np.maximum, "average": np.add}


def rising_order(children: Children, heights: list[float]) -> list[int]:
    """Rows by height, no parent ahead of its child. The order of a port's rows is only layout."""
    peak = [-np.inf] * (len(children) + 1)
    for (left, right), height in zip(children, heights, strict=True):
        peak.append(max(height, peak[left], peak[right]))
    return sorted(range(len(children)), key=lambda row: peak[len(children) + 1 + row])


class Dendrogram:
    """Samples lined up so that each node is a run of places, its larger child first."""

    def __init__(self, children: Children, order: list[int]) -> None:
        n = len(children) + 1
        self.size, self.start = [1] * n, [0] * (2 * n - 1)
        for left, right in children:
            self.size.append(self.size[left] + self.size[right])
        self.pairs = [sorted(pair, key=self.size.__getitem__, reverse=True) for pair in children]
        for row in reversed(range(n - 1)):
            larger, smaller = self.pairs[row]
            self.start[larger] = self.start[n + row]
            self.start[smaller] = self.start[n + row] + self.size[larger]
        self.turn = {row: turn for turn, row in enumerate(order)}
        self._joined_at = np.full(n + 1, n)
        for row, (_, smaller) in enumerate(self.pairs):
            self._joined_at[self.start[smaller]] = self.turn[row]
        self.samples = np.argsort(self.start[:n])
        # Finishing one subtree before the next leaves at most log n of them waiting.
        self.depth_first = sorted(
            range(n - 1), key=lambda row: (self.start[n + row] + self.size[n + row], row)
        )

    def bounds_before(self, row: int) -> NDArray[np.intp]:
        """Where each cluster starts just before `row` is merged, and then n."""
        return (self._joined_at >= self.turn[row]).nonzero()[0]


def merge_fault(
    problem: Request,
    children: Children,
    heights: list[float],
    order: list[int],
    tolerance: Tolerance,
) -> str | None:
    tree, linkage, metric = Dendrogram(children, order), problem["linkage"], problem["metric"]
    points = np.array(problem["samples"], dtype=np.float64)
    if metric == "precomputed":
        points = symmetric(points)[:, tree.samples]
    points = points[tree.samples]
    n = len(points)
    to_samples: dict[int, Array] = {}
    for row in tree.depth_first:
        pair, bounds = tree.pairs[row], tree.bounds_before(row)
        starts, sizes = bounds[:-1], bounds[1:] - bounds[:-1]
        first = int(starts.searchsorted(tree.start[pair[0]]))
        if linkage == "ward":
            # Centroids are taken from a nearby sample, so that a large offset costs no precision.
            centroids = np.add.reduceat(points - points[starts[first]], starts) / sizes[:, None]
            rows = [
                ward_distances(centroids - centroids[c], sizes[c], sizes)
                for c in (first, first + 1)
            ]
        else:
            combine = OVER_PAIRS[linkage]
            sides = [
                distances_from(points, metric, tree.start[node])
                if node < n
                else to_samples.pop(node)
                for node in pair
            ]
            to_samples[n + row] = combine(*sides)
            rows = [combine.reduceat(side, starts) for side in sides]
            if linkage == "average":
                rows = [
                    sums / (sizes * tree.size[node]) for sums, node in zip(rows, pair, strict=True)
                ]
        apart = float(rows[0][first + 1])
        nearest = np.minimum(*rows)
        nearest[first : first + 2] = apart
        if fault := step_fault(
            row, children[row], heights[row], apart, float(nearest.min()), tolerance
        ):
            return fault
    return None


def step_fault(
    row: int, pair: list[int], height: float, apart: float, least: float, tolerance: Tolerance
) -> str | None:
    """One merge, whose sides are `apart` while the nearest pair is `least` apart."""
    if not tolerance.allows(height, apart):
        return f"row {row} joins {pair} at height {height!r}, but they are {apart:.12g} apart"
    if not tolerance.allows(apart, least):
        return (
            f"row {row} joins {pair}, {apart:.12g} apart, while a pair is only {least:.12g} apart"
        )
    return None
