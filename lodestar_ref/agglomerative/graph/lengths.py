"""The length of each edge, for each metric that scikit-learn allows with a graph."""

from collections.abc import Callable

import numpy as np

from lodestar_ref.agglomerative.graph.float32 import float32_unit_rows, is_float32, squared_norms
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import COSINE, EUCLIDEAN, MANHATTAN, METRICS, PRECOMPUTED
from lodestar_ref.common.norms import check_no_overflow, squared_gap, unit_rows
from lodestar_ref.common.variants import faster_in

GRAPH_METRICS = (EUCLIDEAN, MANHATTAN, COSINE, PRECOMPUTED)
BATCH = 2**15
"""Differences held at a time."""


def check_graph_metric(metric: int) -> None:
    if metric not in GRAPH_METRICS:
        allowed = ", ".join(name for name, code in METRICS.items() if code in GRAPH_METRICS)
        raise ValueError(
            f"with connectivity the metric must be one of {allowed}. For any other, compute the "
            "distances yourself and pass the matrix with metric='precomputed'"
        )


@faster_in("agglomerative.graphs")
def squared_lengths(samples: Floats, edges: Ints) -> Floats:
    squares = np.empty(len(edges))
    for e in range(len(edges)):
        squares[e] = squared_gap(samples, edges[e, 0], samples, edges[e, 1])
    return squares


def over_gaps(length: Callable[[Floats], Floats], samples: Floats, edges: Ints) -> Floats:
    """`length` of the difference between the ends of each edge."""
    lengths, step = np.empty(len(edges)), BATCH // samples.shape[1] + 1
    for start in range(0, len(edges), step):
        first, second = edges[start : start + step].T
        gaps = samples.take(first, axis=0) - samples.take(second, axis=0)
        lengths[start : start + step] = length(gaps)
    return lengths


def euclidean_lengths(samples: Floats, edges: Ints) -> Floats:
    if is_float32(samples):
        return over_gaps(lambda gaps: np.sqrt(squared_norms(gaps)), samples, edges)
    return np.sqrt(squared_lengths(samples, edges))


def manhattan_lengths(samples: Floats, edges: Ints) -> Floats:
    """Summed by NumPy, as scikit-learn's are: left to right only below eight features."""
    return over_gaps(lambda gaps: np.abs(gaps).sum(axis=1), samples, edges)


def cosine_lengths(samples: Floats, edges: Ints) -> Floats:
    """Half the squared gap between unit vectors, which rounds otherwise than 1 - similarity."""
    if is_float32(samples):
        return over_gaps(lambda gaps: 0.5 * squared_norms(gaps), float32_unit_rows(samples), edges)
    return 0.5 * squared_lengths(unit_rows(samples), edges)


def given_lengths(matrix: Floats, edges: Ints) -> Floats:
    """Each direction of an edge reads its own cell, so both triangles matter."""
    return matrix[edges[:, 0], edges[:, 1]].astype(np.float64)


def edge_lengths(samples: Floats, metric: int, edges: Ints) -> Floats:
    rule = {
        EUCLIDEAN: euclidean_lengths,
        MANHATTAN: manhattan_lengths,
        COSINE: cosine_lengths,
        PRECOMPUTED: given_lengths,
    }[metric]
    with np.errstate(over="ignore"):
        lengths = rule(samples, edges)
    check_no_overflow(lengths)
    return lengths
