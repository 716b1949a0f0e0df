"""What both scalers ask of columns, in which NaN is a missing value."""

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples


def as_columns(samples: ArrayLike, width: int | None = None) -> Floats:
    points = as_samples(samples, missing=True)
    if width is not None and points.shape[1] != width:
        raise ValueError(f"the scaler was fitted on {width} features, got {points.shape[1]}")
    return points


def column_sums(values: Floats) -> Floats:
    """Without the missing values."""
    totals: Floats = values.sum(axis=0)
    return np.nansum(values, axis=0) if np.isnan(totals).any() else totals


def column_counts(samples: Floats) -> Floats:
    missing = np.isnan(samples)
    absent = missing.sum(axis=0) if missing.any() else np.zeros(samples.shape[1])
    return np.asarray(len(samples) - absent, dtype=np.float64)
