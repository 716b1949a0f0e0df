"""The cosine distance. `metric.py` explains the arguments."""

from math import sqrt

import numpy as np

from lodestar_ref.common.arrays import Floats, larger, smaller
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.variants import faster_in


def dot_products(point: Floats, others: Floats, out: Floats) -> None:
    """Sum the even and the odd features apart, add the two, then add a last unpaired feature."""
    odd = np.zeros(out.shape)
    last = len(point) - 1
    for f in range(0, last, 2):
        for j in range(len(out)):
            out[j] += point[f] * others[f, j]
            odd[j] += point[f + 1] * others[f + 1, j]
    for j in range(len(out)):
        out[j] += odd[j]
    if last % 2 == 0:
        for j in range(len(out)):
            out[j] += point[last] * others[last, j]


@faster_in("whole_rows")
def with_lengths(samples: Floats) -> Floats:
    """Give each sample its length as one more feature, which is how `cosine` wants it."""
    n, features = samples.shape
    extended, square = np.empty((n, features + 1)), np.empty(1)
    for i in range(n):
        for f in range(features):
            extended[i, f] = samples[i, f]
        square[0] = 0.0
        dot_products(samples[i], samples[i].reshape(features, 1), square)
        extended[i, features] = sqrt(square[0])
    return extended


def clip_similarity(similarity: float) -> float:
    """Rounding can take parallel vectors past 1, which would make their distance negative."""
    return larger(smaller(similarity, 1.0), -1.0)


def cosine(point: Floats, others: Floats, out: Floats) -> None:
    length = len(point) - 1
    dot_products(point[:length], others, out)
    for j in range(len(out)):
        out[j] = 1.0 - clip_similarity(out[j] / (point[length] * others[length, j]))


def centred_rows(samples: Floats) -> Floats:
    means: Floats = np.array([pairwise_sum(row) / len(row) for row in samples])
    return samples - means[:, None]
