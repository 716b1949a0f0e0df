"""Mapping each column onto a range, as scikit-learn's `MinMaxScaler` does it."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import NEGLIGIBLE, check_no_overflow
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scaling.columns import along, as_columns, is_large


class MinMax(NamedTuple):
    """What was learnt from the training rows. Other rows can fall outside the range."""

    data_min: Floats
    data_max: Floats
    scale: Floats
    min: Floats

    @faster_in("scaling", when=lambda self, samples: is_large(samples))
    def transform(self, samples: ArrayLike) -> Floats:
        """Multiply, then shift. Under a large offset this loses digits that (x - low) / range keeps."""
        scaled = as_columns(samples, len(self.scale)) * self.scale
        scaled += self.min
        return scaled

    def inverse_transform(self, samples: ArrayLike) -> Floats:
        return (as_columns(samples, len(self.scale)) - self.min) / self.scale


@faster_in("scaling", when=is_large)
def column_bounds(samples: Floats) -> tuple[Floats, Floats]:
    """Without the missing values."""
    return np.fmin.reduce(samples), np.fmax.reduce(samples)


def range_divisors(ranges: Floats) -> Floats:
    """A column of negligible range is shifted and not scaled. This bound is absolute."""
    return np.where(ranges < NEGLIGIBLE, 1.0, ranges)


def checked_range(feature_range: Sequence[float]) -> tuple[float, float]:
    if len(feature_range) != 2 or not -inf < feature_range[0] < feature_range[1] < inf:
        raise ValueError(f"feature_range must be two rising numbers, got {feature_range!r}")
    return feature_range[0], feature_range[1]


def stretch(lows: Floats, highs: Floats, bottom: float, top: float) -> MinMax:
    """The least value goes to `bottom`, and so does all of a constant column."""
    scale = (top - bottom) / range_divisors(highs - lows)
    return MinMax(lows, highs, scale, bottom - lows * scale)


def fit_minmax(samples: ArrayLike, feature_range: Sequence[float] = (0, 1)) -> MinMax:
    lows, highs = column_bounds(as_columns(samples))
    with np.errstate(all="ignore"):
        check_no_overflow((highs - lows)[~np.isnan(lows)])
        return stretch(lows, highs, *checked_range(feature_range))


def minmax_scale(
    samples: ArrayLike, feature_range: Sequence[float] = (0, 1), *, axis: int = 0, copy: bool = True
) -> Floats:
    """Map each column onto `feature_range`. The result is always a copy."""
    return along(axis, samples, lambda points: fit_minmax(points, feature_range).transform(points))
