"""Distances from many samples at once, with NumPy alone, for input too small to compile for."""

from collections.abc import Iterator

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED, measure
from lodestar_ref.common.space import Space, reduced_metric
from lodestar_ref.fast.whole_rows import CELLS, on_arrays

_measure = on_arrays(measure)


def seconds_for_all_pairs(space: Space) -> float:
    n, features = space.samples.shape
    return float(n * n * (features + 1) * 2e-9)


def in_blocks(space: Space, rows: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Some of the rows at a time, with their reduced distances to every sample."""
    samples, metric = space
    step, features = CELLS // len(samples) + 1, samples.T
    if metric != PRECOMPUTED:
        features = features.copy()
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        if metric == PRECOMPUTED:
            yield some, samples[some]
        else:
            block = np.empty((1, len(some), len(samples)))
            with np.errstate(all="ignore"):
                _measure(reduced_metric(metric), features[:, some, None], features[:, None], block)
            yield some, block[0]
