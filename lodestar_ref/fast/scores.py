"""The scores' loops compiled or on arrays, and counting without a sort where integers lie close together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.sweep import Sweep
from lodestar_ref.fast import scores_arrays as arrays
from lodestar_ref.fast.compiler import run_compiled
from lodestar_ref.fast.sweep import on_tiles
from lodestar_ref.scores import centroids, chance, silhouette

SPREAD = 4
"""One bin for each possible value pays while there are at most this many bins for each value."""

_measured_totals = on_tiles(silhouette.measured_totals)


def group_codes(values: NDArray[Any]) -> Any:
    if len(values) and values.dtype.kind in "bi":
        low, high = int(values.min()), int(values.max())
        if high - low < SPREAD * len(values):
            offsets = values.astype(np.int64, copy=False) - low
            bins = np.bincount(offsets)
            used = bins > 0
            return (used.cumsum() - 1)[offsets], bins[used]
    return NotImplemented


def tally(keys: Ints, limit: int) -> Any:
    if limit > SPREAD * max(len(keys), 64):
        return NotImplemented
    bins = np.bincount(keys)
    distinct = bins.nonzero()[0]
    return distinct, bins[distinct]


def centre(samples: Floats, codes: Ints, sizes: Ints) -> Any:
    seconds = 5e-6 * samples.shape[1] + 1e-8 * samples.size
    found = run_compiled(centroids.centre, samples, codes, sizes, seconds=seconds)
    return arrays.centre(samples, codes, sizes) if found is NotImplemented else found


def worst_likenesses(means: Floats, scatter: Floats) -> Any:
    seconds = 3e-7 * len(means) * means.size
    return run_compiled(centroids.worst_likenesses, means, scatter, seconds=seconds)


def sum_over_sizes(a: Ints, a_repeats: Ints, b: Ints, b_repeats: Ints, n: int) -> Any:
    seconds = 3e-7 * len(a) * len(b) * min(n, 500)
    return run_compiled(chance.sum_over_sizes, a, a_repeats, b, b_repeats, n, seconds=seconds)


def given_totals(matrix: Floats, codes: Ints, sizes: Ints) -> Any:
    found = run_compiled(silhouette.given_totals, matrix, codes, sizes, seconds=3e-9 * matrix.size)
    return arrays.given_totals(matrix, codes, sizes) if found is NotImplemented else found


def measured_totals(sweep: Sweep, starts: Ints) -> Any:
    found = _measured_totals(sweep, starts, seconds=3e-5 * len(starts))
    return arrays.measured_totals(sweep, starts) if found is NotImplemented else found
