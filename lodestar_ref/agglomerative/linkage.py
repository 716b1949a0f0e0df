"""The distance from a newly merged cluster to another cluster, for each linkage.

`x` and `y` are the clusters being merged, `x` from the lower slot, and `i` is the other one. Sizes
are those before the merge. Evaluate each formula exactly as written, left to right and without
fused multiply-add: any regrouping moves a last bit, and a last bit decides a tie.
"""

from math import sqrt

from lodestar_ref.common.arrays import larger, smaller

WARD, COMPLETE, AVERAGE, SINGLE = range(4)
LINKAGES = {"ward": WARD, "complete": COMPLETE, "average": AVERAGE, "single": SINGLE}


def ward(d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float) -> float:
    t = 1.0 / (n_x + n_y + n_i)
    return sqrt(
        (n_i + n_x) * t * d_xi * d_xi + (n_i + n_y) * t * d_yi * d_yi - n_i * t * d_xy * d_xy
    )


def complete(d_xi: float, d_yi: float) -> float:
    return larger(d_xi, d_yi)


def average(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return (n_x * d_xi + n_y * d_yi) / (n_x + n_y)


def single(d_xi: float, d_yi: float) -> float:
    return smaller(d_xi, d_yi)


def merged_distance(
    linkage: int, d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    if linkage == WARD:
        return ward(d_xi, d_yi, d_xy, n_x, n_y, n_i)
    if linkage == COMPLETE:
        return complete(d_xi, d_yi)
    if linkage == AVERAGE:
        return average(d_xi, d_yi, n_x, n_y)
    return single(d_xi, d_yi)
