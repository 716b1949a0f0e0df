"""Rescaling each column, as scikit-learn's `StandardScaler` and `MinMaxScaler` do by default."""

from sys import float_info

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import NEGLIGIBLE, check_no_overflow
from lodestar_ref.common.validation import as_samples


def column_means(samples: Floats) -> Floats:
    totals: Floats = samples.sum(axis=0)
    return totals / len(samples)


def squared_deviations(samples: Floats, means: Floats) -> Floats:
    """Centre first: the mean square less the squared mean loses every digit to a large offset.

    The second term takes out the error that rounding left in the mean.
    """
    gaps = samples - means
    squares: Floats = (gaps * gaps).sum(axis=0)
    drift: Floats = gaps.sum(axis=0)
    return squares - drift * drift / len(samples)


def variances(deviations: Floats, n: int) -> Floats:
    """Over n, not n - 1."""
    return deviations / n


def is_constant(variance: Floats, means: Floats, n: int) -> NDArray[np.bool_]:
    """The variance is no more than rounding could give a constant column, which need not be 0."""
    epsilon = float_info.epsilon
    return variance <= n * epsilon * variance + (n * means * epsilon) ** 2


def standard_divisors(variance: Floats, means: Floats, n: int) -> Floats:
    """A constant column is centred and not scaled."""
    return np.where(is_constant(variance, means, n), 1.0, np.sqrt(variance))


def standard_scale(samples: ArrayLike) -> Floats:
    """Give each column a mean of 0 and a variance of 1."""
    points = as_samples(samples)
    with np.errstate(all="ignore"):
        means = column_means(points)
        variance = variances(squared_deviations(points, means), len(points))
        check_no_overflow(variance)
        return (points - means) / standard_divisors(variance, means, len(points))


def range_divisors(ranges: Floats) -> Floats:
    """A column of negligible range is shifted and not scaled. This bound is absolute."""
    return np.where(ranges < NEGLIGIBLE, 1.0, ranges)


def stretch(samples: Floats, lows: Floats, divisors: Floats) -> Floats:
    """Multiply, then shift. Under a large offset this loses digits that (x - low) / range keeps."""
    scale = 1.0 / divisors
    return samples * scale - lows * scale


def minmax_scale(samples: ArrayLike) -> Floats:
    """Map each column onto 0 to 1."""
    points = as_samples(samples)
    with np.errstate(all="ignore"):
        lows = points.min(axis=0)
        ranges = points.max(axis=0) - lows
    check_no_overflow(ranges)
    return stretch(points, lows, range_divisors(ranges))
