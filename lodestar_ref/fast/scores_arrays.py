"""The loops of the scores with NumPy alone. `bincount` adds in order, as they do."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import measure
from lodestar_ref.common.norms import squared_gap
from lodestar_ref.common.sweep import Sweep
from lodestar_ref.fast.whole_rows import CELLS, on_arrays
from lodestar_ref.scores.silhouette import nearer_cluster

_measure, _nearer_cluster = on_arrays(measure), on_arrays(nearer_cluster)
_squared_gap = on_arrays(squared_gap)


def centre(samples: Floats, codes: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    columns = samples.T.copy()
    centroids = np.column_stack([np.bincount(codes, column) / sizes for column in columns])
    return centroids, _squared_gap(columns.T, slice(None), centroids, codes)


def measured_totals(sweep: Sweep, starts: Ints) -> tuple[Floats, Floats]:
    n, sizes, features = starts[-1], np.diff(starts), sweep.points[sweep.order].T.copy()
    own, nearest, codes = np.empty(n), np.full(n, np.inf), np.arange(len(sizes)).repeat(sizes)
    if n * n <= CELLS:  # Here the calls cost more than the distances.
        half = _to_earlier(sweep.metric, features, 0, n)
        return given_totals(half + half.T, codes, sizes)
    for c, size in enumerate(sizes.tolist()):
        first, stop = starts[c : c + 2].tolist()
        to_current, step = np.zeros(stop), CELLS // stop + 1
        for low in range(first, stop, step):
            high = min(low + step, stop)
            block = _to_earlier(sweep.metric, features, low, high)
            totals = _by_cluster(block, codes[:high], c + 1)
            means = _nearer_cluster(np.inf, totals[:, :c], sizes[:c])
            nearest[low:high], to_current[low:high] = (
                means.min(axis=1, initial=np.inf),
                totals[:, c],
            )
            block[0] += to_current[:high]
            to_current[:high] = block.sum(axis=0)
        nearest[:first] = _nearer_cluster(nearest[:first], to_current[:first], size)
        own[first:stop] = to_current[first:]
    return own, nearest


def given_totals(matrix: Floats, codes: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    n, step = len(codes), CELLS // len(codes) + 1
    own, nearest = np.empty(n), np.empty(n)
    for rows in (slice(at, at + step) for at in range(0, n, step)):
        totals = _by_cluster(matrix[rows], codes, len(sizes))
        to_own = np.arange(len(totals)), codes[rows]
        own[rows], totals[to_own] = totals[to_own], np.inf
        nearest[rows] = _nearer_cluster(np.inf, totals, sizes).min(axis=1)
    return own, nearest


def _to_earlier(metric: int, features: Floats, low: int, high: int) -> Floats:
    """A row for each position from `low` up to `high`, with 0 from that position on."""
    block = np.empty((high - low, high))
    _measure(metric, features[:, low:high, None], features[:, None, :high], block[None])
    block[:, low:][np.arange(low, high)[:, None] <= np.arange(low, high)] = 0.0
    return block


def _by_cluster(block: Floats, codes: Ints, k: int) -> Floats:
    keys = np.arange(0, len(block) * k, k)[:, None] + codes
    totals = np.bincount(keys.ravel(), block.ravel(), len(block) * k)
    return np.asarray(totals, np.float64).reshape(-1, k)
