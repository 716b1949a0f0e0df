"""Samples under a metric, as a search for neighbours sees them. See docs/spec-dbscan.md."""

import warnings
from math import inf
from sys import float_info
from typing import Any, NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import (
    EUCLIDEAN,
    PRECOMPUTED,
    SQUARED_EUCLIDEAN,
    as_measured,
    measure,
    metric_points,
)
from lodestar_ref.common.validation import as_samples, check_metric_input, metric_code

MINKOWSKI = {1: "manhattan", 2: "euclidean", None: "euclidean", inf: "chebyshev"}
"""By the power `p`."""
UNREACHABLE = float_info.max
"""The distance of a pair that a sparse matrix leaves out."""


class Space(NamedTuple):
    samples: Floats
    metric: int


def reduced_distances(space: Space, i: int) -> Floats:
    """From sample `i` to every sample. Euclidean distances are left squared."""
    samples, metric = space
    if metric == PRECOMPUTED:
        return given_row(samples, i)
    out = np.empty(len(samples))
    with np.errstate(over="ignore"):
        measure(reduced_metric(metric), samples[i], samples.T, out)
    return out


def given_row(matrix: Floats, i: int) -> Floats:
    """The whole row is read, with its diagonal entry."""
    return np.array(matrix[i])


def reduced_metric(metric: int) -> int:
    return SQUARED_EUCLIDEAN if metric == EUCLIDEAN else metric


def reduced(distance: float, metric: int) -> float:
    return distance * distance if metric == EUCLIDEAN else distance


def unreduced(distances: Floats, metric: int) -> Floats:
    return np.sqrt(distances) if metric == EUCLIDEAN else distances


def as_space(X: Any, metric: str) -> Space:
    code = metric_code(metric)
    samples = as_samples(_dense(X, code) if hasattr(X, "tocoo") else X)
    check_metric_input(samples, code)
    if code == PRECOMPUTED:
        check_given_distances(samples)
    return space_of(samples, code)


def space_of(samples: Floats, metric: int) -> Space:
    samples, metric = as_measured(samples, metric)
    return Space(metric_points(samples, metric), metric)


def _dense(sparse: Any, metric: int) -> Any:
    if metric != PRECOMPUTED:
        return sparse.toarray()
    stored, matrix = sparse.tocoo(), np.full(sparse.shape, UNREACHABLE)
    np.fill_diagonal(matrix, 0.0)
    matrix[stored.row, stored.col] = sparse.toarray()[stored.row, stored.col]
    return matrix


def metric_name(metric: str, p: float | None, metric_params: dict[str, Any] | None) -> str:
    """scikit-learn's three arguments as one name."""
    if not isinstance(metric_params, dict | None) or set(metric_params or ()) - {"p"}:
        raise ValueError(f"metric_params may hold only p, got {metric_params!r}")
    if metric_params:
        if p not in (None, metric_params["p"]):
            warnings.warn("p in metric_params overrides the argument p", SyntaxWarning, 3)
        p = metric_params["p"]
    if metric != "minkowski":
        return metric
    if p not in MINKOWSKI:
        raise ValueError(
            f"p must be 1, 2 or infinity, got {p!r}. For any other, compute the distances "
            "yourself and pass the matrix with metric='precomputed'"
        )
    return MINKOWSKI[p]


def check_given_distances(matrix: Floats) -> None:
    if matrix.min() < 0:
        row, column = np.argwhere(matrix < 0)[0]
        raise ValueError(f"Negative values in data: the distance at row {row}, column {column}")
