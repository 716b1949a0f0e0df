"""Standardisation and min-max scaling."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conformance.imitations.arithmetic import single_precision
from conformance.operations.scaling.reference import fit_and_apply
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples
from lodestar_ref.scaling.columns import as_columns, column_counts, column_sums
from lodestar_ref.scaling.minmax import MinMax, checked_range, column_bounds, stretch
from lodestar_ref.scaling.standard import (
    Standardisation,
    column_means,
    is_constant,
    squared_deviations,
    variances,
)

fitting = Topic("Fitting", "scaling", "fitting")
applying = Topic("Applying", "scalers", "applying")
missing = Topic("Missing values", "scalers", "missing")
STANDARD, MINMAX = "standard_scale", "minmax_scale"
CONSTANT_RULE = "Use the specification's bound, which scales with the column's mean."
SKIP_THEM = "Leave NaN out of the fit, and pass it through."


@fitting(variances, "The variance is divided by n - 1.", "Divide by n.", STANDARD)
def sample_variance(deviations: Floats, n: Floats) -> Floats:
    return deviations / np.maximum(n - 1, 1)


@fitting(
    squared_deviations,
    "The variance is the mean square less the squared mean, which cancels under an offset.",
    "Subtract the mean before squaring.",
    STANDARD,
)
def variance_in_one_pass(samples: Floats, means: Floats) -> Floats:
    return np.maximum(column_sums(samples * samples) - column_counts(samples) * means * means, 0.0)


@fitting(
    is_constant,
    "Only a variance of exactly 0 counts as constant, so rounding in the mean is scaled up to 1.",
    CONSTANT_RULE,
    STANDARD,
)
def constant_only_at_zero_variance(variance: Floats, means: Floats, n: Floats) -> NDArray[np.bool_]:
    return variance <= 0


@fitting(
    is_constant,
    "A column counts as constant below a fixed variance, so small scales are lost.",
    CONSTANT_RULE,
    STANDARD,
)
def constant_by_fixed_bound(variance: Floats, means: Floats, n: Floats) -> NDArray[np.bool_]:
    return variance < 1e-8


@fitting(column_means, "The mean is kept in single precision.", "Use doubles.", STANDARD)
def mean_in_float32(samples: Floats) -> Floats:
    return single_precision(column_means(samples))


@fitting(
    column_bounds,
    "All columns share one minimum and one range.",
    "Scale each column by its own.",
    MINMAX,
)
def one_range_for_all_columns(samples: Floats) -> tuple[Floats, Floats]:
    lows, highs = column_bounds(samples)
    return np.full_like(lows, lows.min()), np.full_like(highs, highs.max())


@fitting(stretch, "A constant column is mapped to 0.5.", "Map it to 0.", MINMAX)
def constant_column_to_half(lows: Floats, highs: Floats, bottom: float, top: float) -> MinMax:
    fitted = stretch(lows, highs, bottom, top)
    return fitted._replace(min=fitted.min + (lows == highs) * (top - bottom) / 2)


@fitting(
    column_bounds,
    "The search for a column's maximum starts at 0, or at Java's Double.MIN_VALUE.",
    "Start at the first value.",
    MINMAX,
)
def maximum_starts_at_zero(samples: Floats) -> tuple[Floats, Floats]:
    lows, highs = column_bounds(samples)
    return lows, np.maximum(highs, 0.0)


@applying(
    fit_and_apply,
    "Other rows are scaled by their own centre and spread.",
    "Keep what was learnt from the training rows.",
)
def scaler_fitted_again(fit: Callable[..., Any], samples: Any, **fields: Any) -> Answer:
    return fit_and_apply(fit, fields.get("transform", samples), **fields)


@applying(
    Standardisation.applied,
    "Without centring, the spread is taken about zero, as R's scale does.",
    "Take it about the mean either way.",
    STANDARD,
)
def spread_about_zero(fitted: Standardisation) -> tuple[Floats, Floats]:
    root = np.sqrt(fitted.var + fitted.mean**2)
    uncentred = fitted._replace(scale=np.where(root == 0, 1.0, root))
    return (fitted if fitted.with_mean else uncentred).applied()


@applying(
    Standardisation.applied,
    "with_mean and with_std are ignored.",
    "Skip the step that each turns off.",
    STANDARD,
)
def scaler_options_ignored(fitted: Standardisation) -> tuple[Floats, Floats]:
    return fitted.mean, fitted.scale


@applying(
    Standardisation.inverse_transform,
    "The inverse adds the mean before it multiplies.",
    "Multiply by the spread, then add the mean.",
    STANDARD,
)
def inverse_in_the_same_order(fitted: Standardisation, samples: ArrayLike) -> Floats:
    centre, divisors = fitted.applied()
    return (as_columns(samples, len(centre)) + centre) * divisors


@applying(
    MinMax.transform,
    "Values beyond the training range are clipped to it.",
    "Let them fall outside feature_range.",
    MINMAX,
)
def minmax_clipped(fitted: MinMax, samples: ArrayLike) -> Floats:
    points = as_columns(samples, len(fitted.scale))
    return fitted.transform(np.clip(points, fitted.data_min, fitted.data_max))


@applying(
    stretch,
    "Values are multiplied by the top of feature_range, not by its width.",
    "Multiply by top - bottom.",
    MINMAX,
)
def range_top_as_width(lows: Floats, highs: Floats, bottom: float, top: float) -> MinMax:
    return stretch(lows, highs, bottom, bottom + top)


@applying(
    checked_range,
    "A feature_range that is empty or reversed is accepted.",
    "Refuse it.",
    MINMAX,
    stage="refusals",
)
def empty_range_accepted(feature_range: Sequence[float]) -> tuple[float, float]:
    return feature_range[0], feature_range[1]


@missing(column_counts, "Missing values still count towards n.", SKIP_THEM, STANDARD)
def missing_values_counted(samples: Floats) -> Floats:
    return np.full(samples.shape[1], float(len(samples)))


@missing(column_bounds, "One missing value makes its whole column NaN.", SKIP_THEM, MINMAX)
def missing_value_spreads(samples: Floats) -> tuple[Floats, Floats]:
    return samples.min(axis=0), samples.max(axis=0)


@missing(as_columns, "A missing value is read as 0.", SKIP_THEM)
def missing_values_as_zero(samples: ArrayLike, width: int | None = None) -> Floats:
    return np.nan_to_num(as_columns(samples, width))


@missing(as_columns, "A missing value is refused.", SKIP_THEM, stage="refusals")
def missing_values_refused(samples: ArrayLike, width: int | None = None) -> Floats:
    return as_samples(as_columns(samples, width))


MISTAKES = [*fitting.mistakes, *applying.mistakes, *missing.mistakes]
