"""Means, and the sums of a table's columns, in NumPy's order. See docs/spec-sums.md."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.variants import faster_in


def mean_of(values: NDArray[Any], weights: NDArray[Any] | None = None) -> float:
    if weights is None:
        return pairwise_sum(np.asarray(values, np.float64)) / len(values)
    return pairwise_sum(np.multiply(values, weights, dtype=np.float64)) / total_weight(weights)


def total_weight(weights: NDArray[Any]) -> float:
    total = pairwise_sum(np.asarray(weights, np.float64))
    if total == 0:
        raise ValueError("the weights add up to 0, so there is no weighted mean")
    return total


@faster_in("sums", when=lambda table: len(table) > 1000 and table.shape[1] > 1)
def column_sums(table: Floats) -> Floats:
    if table.shape[1] == 1:
        return np.array([pairwise_sum(table[:, 0])])
    top_to_bottom: Floats = np.ascontiguousarray(table).sum(axis=0)
    return top_to_bottom
