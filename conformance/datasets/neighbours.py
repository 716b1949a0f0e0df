"""The k-nearest-neighbour graph, with the same edges on every platform."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import PRECOMPUTED, measure
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.space import space_of
from lodestar_ref.common.validation import as_samples, check_metric_input, metric_code
from lodestar_ref.neighbors.nearest import nearest_rows


def neighbour_edges(samples: ArrayLike, k: int, metric: str = "euclidean") -> list[list[int]]:
    """[i, j] for each of i's `k` nearest others: nearest first, and ties to the lowest index."""
    points, metric_id = as_samples(samples), metric_code(metric)
    check_metric_input(points, metric_id)
    if not 1 <= k < len(points):
        raise ValueError(
            f"each of {len(points)} samples can have 1 to {len(points) - 1} neighbours, not {k}"
        )
    if metric_id == PRECOMPUTED:
        points = np.array(list(distance_rows(points, metric_id)))
    with np.errstate(all="ignore"):
        indices, lengths = nearest_rows(space_of(points, metric_id), k, False)
    check_no_overflow(lengths)
    return [[i, j] for i, row in enumerate(indices.tolist()) for j in row]


def distance_rows(samples: Floats, metric: int) -> Iterator[Floats]:
    """From each sample in turn to all of them, in the reference's arithmetic."""
    n = len(samples)
    if metric == PRECOMPUTED:  # Its upper triangle alone counts.
        yield from (np.concatenate([samples[:i, i], samples[i, i:]]) for i in range(n))
        return
    points, metric = space_of(samples, metric)
    others = points.T.copy()
    for point in points:
        distances = np.empty(n)
        with np.errstate(all="ignore"):
            measure(metric, point, others, distances)
        yield distances
