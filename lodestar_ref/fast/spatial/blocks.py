"""Distances between many samples at once, by the plain formulas and with NumPy alone."""

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import measure
from lodestar_ref.common.space import Space, reduced_metric
from lodestar_ref.fast.whole_rows import on_arrays

_measure = on_arrays(measure)


def seconds_for_all_pairs(space: Space) -> float:
    n, features = space.samples.shape
    return float(n * n * (features + 1) * 2e-9)


def reduced_between(metric: int, mine: Floats, theirs: Floats) -> Floats:
    """The features come first in both, and the other axes broadcast."""
    out = np.empty((1, *np.broadcast(mine[0], theirs[0]).shape))
    with np.errstate(all="ignore"):
        _measure(reduced_metric(metric), mine, theirs[:, None], out)
    return np.asarray(out[0])
