"""Reading the samples, and the Euclidean distance between them."""

from math import fsum

import numpy as np
from numpy.typing import ArrayLike

from conformance.imitations.arithmetic import (
    compensated,
    fma,
    gaps,
    in_lanes,
    in_order,
    single_precision,
)
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import euclidean, squared_euclidean
from lodestar_ref.common.validation import as_samples

mistake = Topic("Distances", "core", "distances")
PLAIN_SUM = "Add the squared differences one at a time, from the first feature to the last."
READ_DOUBLES = "Read the samples as doubles, and keep them so."


@mistake(
    squared_euclidean,
    "Each square is fused with its add, as compilers for arm64 do.",
    "Turn off FP contraction, and call no fused multiply-add.",
)
def distance_fused_multiply_add(point: Floats, others: Floats, out: Floats) -> None:
    for j, column in enumerate(gaps(point, others, out).T.tolist()):
        total = 0.0
        for gap in column:
            total = fma(gap, gap, total)
        out[j] = total


@mistake(
    squared_euclidean,
    "The square is expanded into two norms and a dot product, which cancel.",
    PLAIN_SUM,
)
def distance_by_expanded_square(point: Floats, others: Floats, out: Floats) -> None:
    mine, theirs = point[:, None], others[:, : len(out)]
    norms = in_order(mine * mine) + in_order(theirs * theirs)
    out[:] = np.maximum(norms - 2 * in_order(mine * theirs), 0.0)


@mistake(squared_euclidean, "The features are summed from last to first.", PLAIN_SUM)
def distance_summed_backwards(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_order(gaps(point, others, out)[::-1] ** 2)


@mistake(squared_euclidean, "The sum runs in two lanes, as SSE2 and NEON code does.", PLAIN_SUM)
def distance_summed_in_two_lanes(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_lanes(gaps(point, others, out) ** 2, 2)


@mistake(
    squared_euclidean,
    "The sum runs in four lanes, as AVX code and .NET's Vector<double> do.",
    PLAIN_SUM,
)
def distance_summed_in_four_lanes(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_lanes(gaps(point, others, out) ** 2, 4)


@mistake(squared_euclidean, "The sum runs in eight lanes, as NumPy's sum does.", PLAIN_SUM)
def distance_summed_in_eight_lanes(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_lanes(gaps(point, others, out) ** 2, 8)


@mistake(
    squared_euclidean,
    "The sum is compensated or kept in extended precision, as Java's DoubleStream.sum and R's sum are.",
    PLAIN_SUM,
)
def distance_summed_too_well(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = [fsum(column) for column in (gaps(point, others, out) ** 2).T.tolist()]


@mistake(
    euclidean,
    "The differences are scaled by the largest before squaring, as Math.hypot does.",
    PLAIN_SUM,
)
def distance_by_hypot(point: Floats, others: Floats, out: Floats) -> None:
    sizes = abs(gaps(point, others, out))
    largest = sizes.max(axis=0)
    ratios = sizes / np.where(largest == 0, 1.0, largest)
    out[:] = np.sqrt(compensated(ratios * ratios)) * largest


@mistake(
    squared_euclidean,
    "A vectorised loop drops the features after the last whole block of four.",
    "Add the remaining features too.",
)
def distance_drops_last_features(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_order(gaps(point, others, out)[: len(point) // 4 * 4 or None] ** 2)


@mistake(
    euclidean, "The root of the sum of squares is never taken.", "Take the root of each distance."
)
def distance_without_root(point: Floats, others: Floats, out: Floats) -> None:
    squared_euclidean(point, others, out)


@mistake(
    euclidean,
    "The root is taken in single precision, as sqrtf and MathF.Sqrt do.",
    "Take it as a double.",
)
def root_in_float32(point: Floats, others: Floats, out: Floats) -> None:
    squared_euclidean(point, others, out)
    out[:] = np.sqrt(out.astype(np.float32))


def _wrapped_squares(point: Floats, others: Floats, out: Floats, bits: int) -> None:
    differences = gaps(point, others, out)
    whole = (differences == differences.round()).all(axis=0) & (abs(differences) < 2.0**62).all(
        axis=0
    )
    wrapped = (differences.astype(np.int64) ** 2).astype(f"uint{bits}").astype(np.float64)
    out[:] = in_order(np.where(whole, wrapped, differences**2))


@mistake(
    squared_euclidean, "Whole differences are squared as 32-bit integers, which wrap.", READ_DOUBLES
)
def squares_overflow_32_bits(point: Floats, others: Floats, out: Floats) -> None:
    _wrapped_squares(point, others, out, 32)


@mistake(
    squared_euclidean, "Whole differences are squared as 64-bit integers, which wrap.", READ_DOUBLES
)
def squares_overflow_64_bits(point: Floats, others: Floats, out: Floats) -> None:
    _wrapped_squares(point, others, out, 64)


@mistake(as_samples, "The samples are read in single precision.", READ_DOUBLES)
def samples_read_as_float32(samples: ArrayLike) -> Floats:
    return single_precision(as_samples(samples))


@mistake(as_samples, "The samples are read as integers.", READ_DOUBLES)
def samples_read_as_integers(samples: ArrayLike) -> Floats:
    return np.trunc(as_samples(samples))


@mistake(
    as_samples,
    "A row-major buffer of samples is read as column-major.",
    "Index it as sample * features + feature.",
)
def samples_read_by_column(samples: ArrayLike) -> Floats:
    rows = as_samples(samples)
    return rows.reshape(rows.shape[::-1]).T.copy()
