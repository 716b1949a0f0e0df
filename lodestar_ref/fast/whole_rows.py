"""The plain formulas applied by NumPy to whole rows at once. This needs no compiler."""

from collections.abc import Callable
from math import sqrt
from typing import Any

import numpy as np

from lodestar_ref.agglomerative.linkage import merged_distance
from lodestar_ref.common import metric as plain
from lodestar_ref.common.arrays import Floats, Ints, larger, smaller
from lodestar_ref.common.cosine import dot_products
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.memory import allocate

CELLS = 2**15
"""Distances measured at a time, so that their running sums stay in a cache."""


def on_arrays(formula: Callable[..., Any]) -> Callable[..., Any]:
    """The same formula, for arrays in place of numbers."""
    return with_stand_ins(
        formula,
        {
            sqrt: np.sqrt,
            min: np.minimum,
            max: np.maximum,
            float: np.asarray,
            larger: lambda a, b: np.where(b > a, b, a),
            smaller: lambda a, b: np.where(b < a, b, a),
        },
    )


# The metrics loop over `out`. Given an `out` whose one item is an array, they fill all of that.
_measure, _dot_products = on_arrays(plain.measure), on_arrays(dot_products)
_given_distance, _merged_distance = on_arrays(plain.given_distance), on_arrays(merged_distance)


def measure(metric: int, point: Floats, others: Floats, out: Floats) -> None:
    # Any other kind of array would be compiled for anew.
    is_usual = all(a.flags.carray and a.dtype == np.float64 for a in (point, others, out))
    if is_usual and worth_compiling(plain.measure, seconds=len(point) * (2e-6 + 1e-9 * len(out))):
        compiled(plain.measure)(metric, point, others, out)
    else:
        with np.errstate(all="ignore"):
            _measure(metric, point, others[:, None, : len(out)], out[None])


def with_lengths(samples: Floats) -> Floats:
    squares = np.zeros((1, len(samples)))
    _dot_products(samples.T, samples.T[:, None], squares)
    return np.column_stack([samples, np.sqrt(squares[0])])


def distances_from(points: Floats, metric: int, i: int, others: Ints) -> Floats:
    if metric == plain.PRECOMPUTED:
        return np.array(_given_distance(points, i, others))
    row = np.empty(len(others))
    _measure(metric, points[i], points.take(others, axis=0).T[:, None], row[None])
    plain.check_distances(row)
    return row


def distance_matrix(samples: Floats, metric: int) -> Floats:
    n, points = len(samples), plain.metric_points(samples, metric)
    matrix = allocate(n * n, f"{n:,} samples", "numba or single linkage needs less").reshape(n, n)
    columns, step = np.arange(n), CELLS // n + 1
    features = points.T if metric == plain.PRECOMPUTED else points.T.copy()
    for first in range(0, n, step):
        rows, rest = slice(first, first + step), slice(first, n)
        block = np.empty(matrix[rows, rest].shape)
        if metric == plain.PRECOMPUTED:
            block[:] = _given_distance(points, columns[rows, None], columns[rest])
        else:
            _measure(metric, features[:, rows, None], features[:, None, rest], block[None])
        np.fill_diagonal(block, 0.0)
        plain.check_distances(block.ravel())
        matrix[rows, rest], matrix[rest, rows] = block, block.T
    return matrix


def update_row(
    linkage: int, row_x: Floats, row_y: Floats, d_xy: float, n_x: float, n_y: float, sizes: Floats
) -> None:
    merged = _merged_distance(linkage, row_x, row_y, d_xy, n_x, n_y, sizes)
    row_y[:] = np.where(sizes > 0, merged, np.inf)
