"""Distances as a textbook defines them, with no regard for their last bits."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
EVERY = slice(None)
OVER_PAIRS = {"single": np.minimum, "complete": np.maximum, "average": np.add}


def _squares(points: Array, point: Array) -> Array:
    gaps = points - point
    return np.einsum("ij,ij->i", gaps, gaps)  # type: ignore[no-any-return]


def _jaccard(points: Array, point: Array) -> Array:
    theirs, mine = points != 0, point != 0
    return (theirs ^ mine).sum(axis=1) / np.maximum((theirs | mine).sum(axis=1), 1)  # type: ignore[no-any-return]


def _cosine(points: Array, point: Array) -> Array:
    directions = points / np.linalg.norm(points, axis=1, keepdims=True)
    return _squares(directions, point / np.linalg.norm(point)) / 2


_METRICS: dict[tuple[str, ...], Callable[[Array, Array], Array]] = {
    ("euclidean", "l2"): lambda points, point: np.sqrt(_squares(points, point)),
    ("sqeuclidean",): _squares,
    ("manhattan", "cityblock", "l1"): lambda points, point: abs(points - point).sum(axis=1),
    ("chebyshev",): lambda points, point: abs(points - point).max(axis=1),
    ("hamming",): lambda points, point: (points != point).mean(axis=1),
    ("jaccard",): _jaccard,
    ("cosine",): _cosine,
    ("correlation",): lambda points, point: _cosine(
        points - points.mean(axis=1, keepdims=True), point - point.mean()
    ),
}
METRICS = {name: metric for names, metric in _METRICS.items() for name in names}


def distances_from(points: Array, metric: str, i: int, to: list[int] | slice = EVERY) -> Array:
    """From sample `i`. A precomputed matrix is taken as it is."""
    return points[i, to] if metric == "precomputed" else METRICS[metric](points[to], points[i])


def symmetric(matrix: Array) -> Array:
    """Without a graph, a precomputed matrix means its upper triangle."""
    return np.triu(matrix, 1) + np.triu(matrix, 1).T


def ward_distances(gaps: Array, size: float, other_sizes: NDArray[Any]) -> Array:
    """From the gaps between a cluster's centroid and others', one a row."""
    weights = 2 * size * other_sizes / (size + other_sizes)
    return np.sqrt(weights * np.einsum("ij,ij->i", gaps, gaps))  # type: ignore[no-any-return]
