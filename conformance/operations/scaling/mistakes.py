"""Standardisation and min-max scaling."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conformance.imitations.arithmetic import single_precision
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples
from lodestar_ref.scaling.scalers import (
    column_means,
    is_constant,
    squared_deviations,
    standard_scale,
    stretch,
    variances,
)

mistake = Topic("Scaling", "scaling", "scaling")
STANDARD, MINMAX = "standard_scale", "minmax_scale"
CONSTANT_RULE = "Use the specification's bound, which scales with the column's mean."


@mistake(variances, "The variance is divided by n - 1.", "Divide by n.", STANDARD)
def sample_variance(deviations: Floats, n: int) -> Floats:
    return deviations / max(n - 1, 1)


@mistake(
    squared_deviations,
    "The variance is the mean square less the squared mean, which cancels under an offset.",
    "Subtract the mean before squaring.",
    STANDARD,
)
def variance_in_one_pass(samples: Floats, means: Floats) -> Floats:
    squares: Floats = (samples * samples).sum(axis=0)
    return np.maximum(squares - len(samples) * means * means, 0.0)


@mistake(
    standard_scale,
    "Only a variance of exactly 0 counts as constant, so rounding in the mean is scaled up to 1.",
    CONSTANT_RULE,
    STANDARD,
)
def constant_only_at_zero_variance(samples: ArrayLike) -> Floats:
    gaps = as_samples(samples) - column_means(as_samples(samples))
    spread = np.sqrt(column_means(gaps * gaps))
    return gaps / np.where(spread == 0, 1.0, spread)


@mistake(
    is_constant,
    "A column counts as constant below a fixed variance, so small scales are lost.",
    CONSTANT_RULE,
    STANDARD,
)
def constant_by_fixed_bound(variance: Floats, means: Floats, n: int) -> NDArray[np.bool_]:
    return variance < 1e-8


@mistake(column_means, "The mean is kept in single precision.", "Use doubles.", STANDARD)
def mean_in_float32(samples: Floats) -> Floats:
    return single_precision(column_means(samples))


@mistake(
    stretch, "All columns share one minimum and one range.", "Scale each column by its own.", MINMAX
)
def one_range_for_all_columns(samples: Floats, lows: Floats, divisors: Floats) -> Floats:
    return stretch(samples, lows.min(keepdims=True), np.array([np.ptp(samples) or 1.0]))


@mistake(stretch, "A constant column is mapped to 0.5.", "Map it to 0.", MINMAX)
def constant_column_to_half(samples: Floats, lows: Floats, divisors: Floats) -> Floats:
    return np.where(np.ptp(samples, axis=0) == 0, 0.5, stretch(samples, lows, divisors))


@mistake(
    stretch,
    "The search for a column's maximum starts at 0, or at Java's Double.MIN_VALUE.",
    "Start at the first value.",
    MINMAX,
)
def maximum_starts_at_zero(samples: Floats, lows: Floats, divisors: Floats) -> Floats:
    return stretch(samples, lows, np.where(samples.max(axis=0) < 0, -lows, divisors))


MISTAKES = mistake.mistakes
