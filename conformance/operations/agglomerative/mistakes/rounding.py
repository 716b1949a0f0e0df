"""The right formula, rounded in another way. That moves last bits, and last bits decide ties."""

from math import sqrt
from typing import Any

import numpy as np

from conformance.imitations.arithmetic import fma, gaps, in_order, single_precision
from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.protocol.mistake import Topic
from conformance.protocol.substitution import replacing
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.linkage import average, complete, merged_distance, ward
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import (
    EUCLIDEAN,
    PRECOMPUTED,
    SQUARED_EUCLIDEAN,
    distance_matrix,
    euclidean,
    measure,
)

mistake = Topic("Rounding", "core", "update")
NO_CONTRACTION = "Turn off FP contraction, and call no fused multiply-add."
AS_WRITTEN = "Evaluate the update exactly as the specification writes it, from left to right."
ROOT_EACH_TIME = "Keep distances, not squares, and take the root in every update."
USE_DOUBLES = "Use doubles throughout."


@mistake(
    ward,
    "Ward's update fuses multiplies with adds, as compilers for arm64 do.",
    NO_CONTRACTION,
    "ward",
)
def ward_fused_multiply_add(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    t = 1.0 / (n_x + n_y + n_i)
    both = fma((n_i + n_x) * t * d_xi, d_xi, (n_i + n_y) * t * d_yi * d_yi)
    return sqrt(fma(-(n_i * t) * d_xy, d_xy, both))


@mistake(ward, "Ward's update divides the whole sum by the total size.", AS_WRITTEN, "ward")
def ward_divided_last(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    total = (n_i + n_x) * d_xi * d_xi + (n_i + n_y) * d_yi * d_yi - n_i * d_xy * d_xy
    return sqrt(total / (n_x + n_y + n_i))


@mistake(
    ward,
    "Ward's update squares each distance first, and divides the whole sum by the total size.",
    AS_WRITTEN,
    "ward",
)
def ward_squared_first_and_divided_last(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    total = (n_i + n_x) * (d_xi * d_xi) + (n_i + n_y) * (d_yi * d_yi) - n_i * (d_xy * d_xy)
    return sqrt(total / (n_x + n_y + n_i))


@mistake(ward, "Ward's update multiplies the whole sum by t.", AS_WRITTEN, "ward")
def ward_t_factored_out(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    total = (n_i + n_x) * d_xi * d_xi + (n_i + n_y) * d_yi * d_yi - n_i * d_xy * d_xy
    return sqrt(1.0 / (n_x + n_y + n_i) * total)


@mistake(
    ward,
    "Each of ward's coefficients is a division by the total size, not a product with t.",
    AS_WRITTEN,
    "ward",
)
def ward_coefficients_divided(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    n = n_x + n_y + n_i
    return sqrt(
        (n_i + n_x) / n * d_xi * d_xi + (n_i + n_y) / n * d_yi * d_yi - n_i / n * d_xy * d_xy
    )


@mistake(
    ward,
    "Ward's update squares each distance before weighing it, as pow(d, 2) does.",
    AS_WRITTEN,
    "ward",
)
def ward_squared_first(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    t = 1.0 / (n_x + n_y + n_i)
    return sqrt(
        (n_i + n_x) * t * (d_xi * d_xi) + (n_i + n_y) * t * (d_yi * d_yi) - n_i * t * (d_xy * d_xy)
    )


@mistake(
    ward, "Ward's update subtracts its last term before adding its second.", AS_WRITTEN, "ward"
)
def ward_terms_reordered(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    t = 1.0 / (n_x + n_y + n_i)
    return sqrt(
        (n_i + n_x) * t * d_xi * d_xi - n_i * t * d_xy * d_xy + (n_i + n_y) * t * d_yi * d_yi
    )


def _update_of_squares(
    d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float
) -> float:
    return ((n_i + n_x) * d_xi + (n_i + n_y) * d_yi - n_i * d_xy) / (n_x + n_y + n_i)


@mistake(
    find_merges,
    "Ward squares the distances once and updates the squares, as fastcluster does.",
    ROOT_EACH_TIME,
    "ward",
)
def ward_on_squared_distances(samples: Floats, linkage: int, metric: int) -> Merges:
    def update(d_xi: float, d_yi: float, d_xy: float, n_x: float, n_y: float, n_i: float) -> float:
        return ((n_i + n_x) * d_xi - n_i * d_xy + (n_i + n_y) * d_yi) / (n_x + n_y + n_i)

    squares = distance_matrix(samples, metric) ** 2
    pairs, heights = replacing(find_merges, (ward, update))(squares, linkage, PRECOMPUTED)
    return pairs, np.sqrt(heights)


@mistake(
    find_merges,
    "Ward squares the distances once and updates the squares, as R's ward.D2 does.",
    ROOT_EACH_TIME,
    "ward",
)
def ward_on_squares_in_textbook_order(samples: Floats, linkage: int, metric: int) -> Merges:
    squares = distance_matrix(samples, metric) ** 2
    pairs, heights = replacing(find_merges, (ward, _update_of_squares))(
        squares, linkage, PRECOMPUTED
    )
    return pairs, np.sqrt(heights)


@mistake(
    find_merges,
    "Ward works on sums of squares from the start, and takes roots only at the end.",
    ROOT_EACH_TIME,
    "ward",
)
def ward_on_sums_of_squares(samples: Floats, linkage: int, metric: int) -> Merges:
    pairs, heights = replacing(find_merges, (ward, _update_of_squares))(
        samples, linkage, SQUARED_EUCLIDEAN
    )
    return pairs, np.sqrt(heights)


@mistake(
    find_merges,
    "Squared distances are compared, and roots are taken only at the end.",
    "Take the root of each distance first, because different squares can share one.",
    "complete",
    "single",
    stage="distances",
)
def squares_compared(samples: Floats, linkage: int, metric: int) -> Merges:
    if metric != EUCLIDEAN:
        return find_merges(samples, linkage, metric)
    pairs, heights = find_merges(samples, linkage, SQUARED_EUCLIDEAN)
    return pairs, np.sqrt(heights)


@mistake(
    average,
    "Average's update fuses a multiply with its add, as compilers for arm64 do.",
    NO_CONTRACTION,
    "average",
)
def average_fused_multiply_add(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return fma(n_x, d_xi, n_y * d_yi) / (n_x + n_y)


@mistake(
    average, "Average's update fuses its second multiply with the add.", NO_CONTRACTION, "average"
)
def average_second_product_fused(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return fma(n_y, d_yi, n_x * d_xi) / (n_x + n_y)


@mistake(
    average,
    "Average's update divides the sizes into weights first, as fastcluster does.",
    AS_WRITTEN,
    "average",
)
def average_weights_first(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return n_x / (n_x + n_y) * d_xi + n_y / (n_x + n_y) * d_yi


@mistake(average, "Average's update divides each product on its own.", AS_WRITTEN, "average")
def average_terms_divided(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return n_x * d_xi / (n_x + n_y) + n_y * d_yi / (n_x + n_y)


@mistake(
    average,
    "Average's update multiplies by the reciprocal of the size, as fast-math does.",
    AS_WRITTEN,
    "average",
)
def average_by_reciprocal(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return (n_x * d_xi + n_y * d_yi) * (1.0 / (n_x + n_y))


@mistake(
    average,
    "Average's update steps from one distance towards the other, like a running mean.",
    AS_WRITTEN,
    "average",
)
def average_by_interpolation(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return d_xi + (d_yi - d_xi) * n_y / (n_x + n_y)


@mistake(
    complete,
    "The larger distance comes from the general Lance-Williams formula, which rounds.",
    "Compare the two and keep the larger.",
    "complete",
)
def complete_by_coefficients(d_xi: float, d_yi: float) -> float:
    return 0.5 * d_xi + 0.5 * d_yi + 0.5 * abs(d_xi - d_yi)


@mistake(
    find_merges,
    "Distances are computed as doubles but stored in single precision.",
    USE_DOUBLES,
    stage="distances",
)
def float32_matrix(samples: Floats, linkage: int, metric: int) -> Merges:
    def stored(code: int, point: Floats, others: Floats, out: Floats) -> None:
        measure(code, point, others, out)
        out[:] = single_precision(out)

    def updated(*arguments: Any) -> float:
        return float(np.float32(merged_distance(*arguments)))

    return replacing(find_merges, (measure, stored), (merged_distance, updated))(
        samples, linkage, metric
    )


@mistake(find_merges, "All arithmetic is in single precision.", USE_DOUBLES, stage="distances")
def float32_arithmetic(samples: Floats, linkage: int, metric: int) -> Merges:
    def measured(point: Floats, others: Floats, out: Floats) -> None:
        narrow: Any = point.astype(np.float32), others.astype(np.float32)
        out[:] = np.sqrt(in_order(gaps(narrow[0], narrow[1], out) ** 2))

    def updated(code: int, *values: float) -> float:
        narrow: Any = np.array(values, np.float32)
        return float(np.float32(merged_distance(code, *narrow)))

    return replacing(find_merges, (euclidean, measured), (merged_distance, updated))(
        samples, linkage, metric
    )
