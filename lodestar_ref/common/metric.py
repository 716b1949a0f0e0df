"""The distance between samples, for each metric.

Each function measures from one `point` to several others: `others[f, j]` is feature `f` of the
`j`-th, and `out[j]`, which starts at zero, receives its distance. Every sum runs over the features
from first to last, one rounded term at a time.
"""

from math import sqrt

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints, all_finite
from lodestar_ref.common.cosine import centred_rows, cosine, with_lengths
from lodestar_ref.common.other_metrics import chebyshev, hamming, jaccard, manhattan
from lodestar_ref.common.variants import faster_in

EUCLIDEAN, SQUARED_EUCLIDEAN, MANHATTAN, CHEBYSHEV, HAMMING, JACCARD, COSINE, PRECOMPUTED = range(8)
CORRELATION = 8
METRICS = {
    "euclidean": EUCLIDEAN,
    "l2": EUCLIDEAN,
    "sqeuclidean": SQUARED_EUCLIDEAN,
    "manhattan": MANHATTAN,
    "cityblock": MANHATTAN,
    "l1": MANHATTAN,
    "chebyshev": CHEBYSHEV,
    "hamming": HAMMING,
    "jaccard": JACCARD,
    "cosine": COSINE,
    "correlation": CORRELATION,
    "precomputed": PRECOMPUTED,
}


def squared_euclidean(point: Floats, others: Floats, out: Floats) -> None:
    for f in range(len(point)):
        mine, theirs = point[f], others[f]
        for j in range(len(out)):
            gap = mine - theirs[j]
            out[j] += gap * gap


def euclidean(point: Floats, others: Floats, out: Floats) -> None:
    """Take the root before comparing: two different squares can share one root, and then tie."""
    squared_euclidean(point, others, out)
    for j in range(len(out)):
        out[j] = sqrt(out[j])


def given_distance(matrix: Floats, i: int, j: int) -> float:
    """Only the upper triangle of a precomputed matrix is read."""
    return float(matrix[min(i, j), max(i, j)])


@faster_in("whole_rows", when=lambda metric, point, others, out: len(out) > 10)
def measure(metric: int, point: Floats, others: Floats, out: Floats) -> None:
    for j in range(len(out)):
        out[j] = 0.0
    if metric == EUCLIDEAN:
        euclidean(point, others, out)
    elif metric == SQUARED_EUCLIDEAN:
        squared_euclidean(point, others, out)
    elif metric == MANHATTAN:
        manhattan(point, others, out)
    elif metric == CHEBYSHEV:
        chebyshev(point, others, out)
    elif metric == HAMMING:
        hamming(point, others, out)
    elif metric == JACCARD:
        jaccard(point, others, out)
    else:
        cosine(point, others, out)


def as_measured(samples: Floats, metric: int) -> tuple[Floats, int]:
    """The correlation distance is the cosine distance between samples less their own means."""
    return (centred_rows(samples), COSINE) if metric == CORRELATION else (samples, metric)


def metric_points(samples: Floats, metric: int) -> Floats:
    """The samples as `measure` wants them."""
    return with_lengths(samples) if metric == COSINE else samples


def check_distances(row: Floats) -> None:
    if not all_finite(row):
        raise ValueError("the distances between samples overflow or underflow; rescale them")


@faster_in("whole_rows", when=lambda points, *_: len(points) > 10)
def distances_from(points: Floats, metric: int, i: int, others: Ints) -> Floats:
    if metric == PRECOMPUTED:
        return np.array([given_distance(points, i, j) for j in others])
    row = np.empty(len(others))
    measure(metric, points[i], points[others].T, row)
    check_distances(row)
    return row


@faster_in("whole_rows", when=lambda samples, metric: len(samples) > 10)
def distance_matrix(samples: Floats, metric: int) -> Floats:
    n, points = len(samples), metric_points(samples, metric)
    matrix = np.zeros((n, n))
    for i in range(1, n):
        matrix[i, :i] = matrix[:i, i] = distances_from(points, metric, i, np.arange(i))
    return matrix
