"""What both scalers ask of columns, in which NaN is a missing value."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common import means
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.vectors import as_numbers


def as_columns(samples: ArrayLike, width: int | None = None) -> Floats:
    points = as_samples(samples, missing=True)
    if width is not None and points.shape[1] != width:
        raise ValueError(f"the scaler was fitted on {width} features, got {points.shape[1]}")
    return points


def is_large(samples: ArrayLike) -> bool:
    return isinstance(samples, np.ndarray) and samples.size > 50_000


def along(axis: int, samples: ArrayLike, scale: Callable[[Floats], Floats]) -> Floats:
    """Scale the columns, or with `axis=1` the rows. A flat list is one column."""
    check_choice("axis", axis, (0, 1))
    if hasattr(samples, "toarray"):
        raise ValueError("sparse input is not supported here; use StandardScaler(with_mean=False)")
    values = as_numbers(samples, "samples")
    if values.ndim == 1:
        return scale(as_columns(values[:, None])).ravel()
    return scale(as_columns(values.T)).T if axis else scale(as_columns(values))


def column_sums(values: Floats) -> Floats:
    """Without the missing values."""
    totals = means.column_sums(values)
    return np.nansum(values, axis=0) if np.isnan(totals).any() else totals


def column_counts(samples: Floats) -> Floats:
    missing = np.isnan(samples)
    absent = missing.sum(axis=0) if missing.any() else np.zeros(samples.shape[1])
    return np.asarray(len(samples) - absent, dtype=np.float64)
