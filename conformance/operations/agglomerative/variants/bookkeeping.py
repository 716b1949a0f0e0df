"""The right formula, with the sizes or the matrix kept wrongly around it."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

import numpy as np

from conformance.operations.agglomerative import CHAINED
from conformance.protocol.mistake import Mistake, Variety
from lodestar_ref.agglomerative.matrix import Clusters, merge
from lodestar_ref.common.arrays import Ints

variant = Variety(
    "update", "Give the merged cluster the sum of both sizes, and update every distance to it."
)

SIZES: dict[str, Callable[[float, float], float]] = {
    "stays that of the higher slot": lambda x, y: y,
    "is that of the lower slot": lambda x, y: x,
    "grows by 1, whatever joins it": lambda x, y: y + 1,
    "is the lower slot's plus 1": lambda x, y: x + 1,
    "is twice the higher slot's": lambda x, y: 2 * y,
    "is twice the lower slot's": lambda x, y: 2 * x,
    "is 1 too large": lambda x, y: x + y + 1,
    "is 1 more than the larger part's": lambda x, y: max(x, y) + 1,
    "is always 2": lambda x, y: 2,
    "is kept in a byte": lambda x, y: (x + y) % 256,
    "stops at 255": lambda x, y: min(x + y, 255),
    "is kept in a signed byte": lambda x, y: (x + y + 128) % 256 - 128,
}
SKIPPED: dict[str, Callable[[Ints, int, int], object]] = {
    "below the lower of the two": lambda i, x, y: i < x,
    "below the higher of the two": lambda i, x, y: i < y,
    "above the higher of the two": lambda i, x, y: i > y,
    "above the lower of the two": lambda i, x, y: i > x,
    "between the two": lambda i, x, y: (x < i) & (i < y),
    "at the start of the matrix": lambda i, x, y: i == 0,
    "at the end of the matrix": lambda i, x, y: i == len(i) - 1,
}


def variants() -> Iterator[Mistake]:
    for how, size in SIZES.items():
        cause = f"The merged cluster's size {how}."
        yield variant(merge, partial(_sized, size), cause, "ward", "average")
    for which, is_skipped in SKIPPED.items():
        cause = f"The update skips the slots {which}."
        yield variant(merge, partial(_skipping, is_skipped), cause, *CHAINED)
    for half in ("row", "column"):
        cause = f"The update writes only the merged cluster's {half} of the matrix."
        yield variant(merge, partial(_one_sided, half), cause, *CHAINED)


def _sized(
    size: Callable[[float, float], float], clusters: Clusters, linkage: int, *slots: int
) -> None:
    x, y, kept = slots
    merged = size(clusters.sizes[x], clusters.sizes[y])
    merge(clusters, linkage, *slots)
    clusters.sizes[kept] = merged


def _skipping(
    is_skipped: Callable[[Ints, int, int], object], clusters: Clusters, linkage: int, *slots: int
) -> None:
    (x, y, kept), matrix = slots, clusters.distances
    old = matrix[kept].copy()
    merge(clusters, linkage, *slots)
    stale = np.logical_and(matrix[kept] < inf, np.array(is_skipped(np.arange(len(old)), x, y)))
    matrix[kept, stale] = matrix[stale, kept] = old[stale]


def _one_sided(half: str, clusters: Clusters, linkage: int, *slots: int) -> None:
    kept, stale = slots[2], clusters.distances.T if half == "row" else clusters.distances
    old = stale[kept].copy()
    merge(clusters, linkage, *slots)
    stale[kept] = np.where(stale[kept] < inf, old, inf)
