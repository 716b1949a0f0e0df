"""Replay of an unconstrained tree.

If merges come by rising height, and each joins two clusters that have nothing nearer than each
other, then each joins a nearest pair of all. So only two rows of distances are needed per merge.
"""

from collections.abc import Iterator

import numpy as np

from conformance.operations.agglomerative.legality.definitions import (
    OVER_PAIRS,
    Array,
    distances_from,
    ward_distances,
)
from conformance.operations.agglomerative.legality.dendrogram import Dendrogram
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.case import Request, Tolerance

Walk = Iterator[tuple[int, int, list[Array]]]
"""Each row, its first side's position among the clusters, and both sides' distances to them all."""


def merge_fault(
    problem: Request, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    tree, linkage, metric = Dendrogram(children, heights), problem["linkage"], problem["metric"]
    points = tree.lined_up(np.array(problem["samples"], dtype=np.float64), metric)
    walk = (
        _by_centroids(tree, points)
        if linkage == "ward"
        else _by_pairs(tree, points, linkage, metric)
    )
    for row, first, rows in walk:
        apart = float(rows[0][first + 1])
        nearest = np.minimum(*rows)
        nearest[first : first + 2] = apart
        if fault := step_fault(
            row, children[row], heights[row], apart, float(nearest.min()), tolerance
        ):
            return fault
    return None


def _by_centroids(tree: Dendrogram, points: Array) -> Walk:
    for row in tree.depth_first:
        starts, sizes, first = tree.clusters_before(row)
        # Centroids are taken from a nearby sample, so that a large offset costs no precision.
        centroids = np.add.reduceat(points - points[starts[first]], starts) / sizes[:, None]
        sides = first, first + 1
        yield row, first, [ward_distances(centroids - centroids[c], sizes[c], sizes) for c in sides]


def _by_pairs(tree: Dendrogram, points: Array, linkage: str, metric: str) -> Walk:
    from_samples = (distances_from(points, metric, i) for i in range(len(points)))
    for row, sides in tree.to_samples(from_samples, linkage):
        starts, sizes, first = tree.clusters_before(row)
        rows = [OVER_PAIRS[linkage].reduceat(side, starts) for side in sides]
        if linkage == "average":
            rows = [sums / (sizes * sizes[c]) for c, sums in enumerate(rows, first)]
        yield row, first, rows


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
