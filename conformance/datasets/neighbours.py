"""The k-nearest-neighbour graph, with the same edges on every platform."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED, as_measured, measure, metric_points
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.validation import as_samples, check_metric_input, metric_code


def neighbour_edges(samples: ArrayLike, k: int, metric: str = "euclidean") -> list[list[int]]:
    """[i, j] for each of i's `k` nearest others: nearest first, and ties to the lowest index."""
    points, metric_id = as_samples(samples), metric_code(metric)
    check_metric_input(points, metric_id)
    if not 1 <= k < len(points):
        raise ValueError(
            f"each of {len(points)} samples can have 1 to {len(points) - 1} neighbours, not {k}"
        )
    edges: list[list[int]] = []
    for i, distances in enumerate(distance_rows(points, metric_id)):
        distances[i] = np.inf
        nearest = _smallest(distances, k)
        check_no_overflow(distances[nearest])
        edges += ([i, j] for j in nearest.tolist())
    return edges


def distance_rows(samples: Floats, metric: int) -> Iterator[Floats]:
    """From each sample in turn to all of them, in the reference's arithmetic."""
    n = len(samples)
    if metric == PRECOMPUTED:  # Its upper triangle alone counts.
        yield from (np.concatenate([samples[:i, i], samples[i, i:]]) for i in range(n))
        return
    samples, metric = as_measured(samples, metric)
    points = metric_points(samples, metric)
    others = points.T.copy()
    for point in points:
        distances = np.empty(n)
        with np.errstate(all="ignore"):
            measure(metric, point, others, distances)
        yield distances


def _smallest(values: Floats, k: int) -> Ints:
    # Written as "not above", a NaN stays among the candidates and there are always k of them.
    candidates = np.flatnonzero(~(values > np.partition(values, k - 1)[k - 1]))
    return candidates[values[candidates].argsort(kind="stable")[:k]]
