"""NumPy is slow on short rows, so many samples are laid side by side, as one long row."""

from inspect import unwrap
from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.scaling import minmax
from lodestar_ref.scaling.columns import as_columns

CELLS = 2**14
NEGATIVE_ZERO = np.float64(-0.0).view(np.int64)


def transform(fitted: Any, samples: Floats) -> Floats:
    """Of either scaler."""
    points, plain = as_columns(samples, len(fitted.scale)), unwrap(type(fitted).transform)
    count = min(CELLS // points.shape[1] + 1, len(points))
    repeated = fitted._make(np.tile(field, count) if np.ndim(field) else field for field in fitted)
    scaled = np.empty_like(points)
    for at in range(0, len(points), count):
        rows = slice(start := min(at, len(points) - count), start + count)
        scaled[rows] = plain(repeated, points[rows].reshape(1, -1)).reshape(count, -1)
    return scaled


def column_bounds(samples: Floats) -> Any:
    """Between 0.0 and -0.0 the order decides, so that is left to the plain step."""
    plain, (n, width) = unwrap(minmax.column_bounds), samples.shape
    count = min(1000 // width + 1, n)
    bounds = plain(samples[n % count :].reshape(-1, count * width))
    lows, highs = plain(np.vstack([samples[: n % count], np.reshape(bounds, (-1, width))]))
    is_doubtful = not (lows.all() and highs.all()) and samples.view(np.int64).min() == NEGATIVE_ZERO
    return NotImplemented if is_doubtful else (lows, highs)
