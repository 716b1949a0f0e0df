"""Standardisation, as scikit-learn's `StandardScaler` does it."""

from functools import partial
from sys import float_info
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scaling.columns import along, as_columns, column_counts, column_sums, is_large


class Standardisation(NamedTuple):
    """What was learnt from the training rows. Other rows are scaled by it, not by their own."""

    mean: Floats
    var: Floats
    scale: Floats
    with_mean: bool = True
    with_std: bool = True

    @faster_in("scaling", when=lambda self, samples: is_large(samples))
    def transform(self, samples: ArrayLike) -> Floats:
        centre, divisors = self.applied()
        scaled = as_columns(samples, len(centre)) - centre
        scaled /= divisors
        return scaled

    def inverse_transform(self, samples: ArrayLike) -> Floats:
        centre, divisors = self.applied()
        return as_columns(samples, len(centre)) * divisors + centre

    def applied(self) -> tuple[Floats, Floats]:
        """Without centring, the spread is still that about the mean."""
        return (
            self.mean if self.with_mean else np.zeros(len(self.mean)),
            self.scale if self.with_std else np.ones(len(self.mean)),
        )


def column_means(samples: Floats) -> Floats:
    return column_sums(samples) / column_counts(samples)


def squared_deviations(samples: Floats, means: Floats) -> Floats:
    """Centre first: the mean square less the squared mean loses every digit to a large offset.

    The second term takes out the error that rounding left in the mean.
    """
    gaps = samples - means
    drift = column_sums(gaps)
    return column_sums(gaps * gaps) - drift * drift / column_counts(samples)


def variances(deviations: Floats, n: Floats) -> Floats:
    """Over n, not n - 1."""
    return deviations / n


def is_constant(variance: Floats, means: Floats, n: Floats) -> NDArray[np.bool_]:
    """The variance is no more than rounding could give a constant column, which need not be 0."""
    epsilon = float_info.epsilon
    return variance <= n * epsilon * variance + (n * means * epsilon) ** 2


def standard_divisors(variance: Floats, means: Floats, n: Floats) -> Floats:
    """A constant column is centred and not scaled."""
    return np.where(is_constant(variance, means, n), 1.0, np.sqrt(variance))


def fit_standardisation(
    samples: ArrayLike, *, with_mean: bool = True, with_std: bool = True
) -> Standardisation:
    points = as_columns(samples)
    with np.errstate(all="ignore"):
        means, n = column_means(points), column_counts(points)
        variance = variances(squared_deviations(points, means), n)
        check_no_overflow(variance[n > 0])
        scale = standard_divisors(variance, means, n)
    return Standardisation(means, variance, scale, with_mean, with_std)


def standard_scale(
    samples: ArrayLike,
    *,
    axis: int = 0,
    with_mean: bool = True,
    with_std: bool = True,
    copy: bool = True,
) -> Floats:
    """Give each column a mean of 0 and a variance of 1. The result is always a copy."""
    fit = partial(fit_standardisation, with_mean=with_mean, with_std=with_std)
    return along(axis, samples, lambda points: fit(points).transform(points))
