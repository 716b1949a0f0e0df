"""The elastic net: the least of |y - Xw - b|² / 2n + alpha (l1_ratio |w|₁ + (1 - l1_ratio) |w|² / 2)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_count, check_range
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.common.vectors import as_finite
from lodestar_ref.linear.centring import centred, intercept_of
from lodestar_ref.linear.descent import descend_path, sums_of_squares
from lodestar_ref.linear.validation import (
    as_target,
    as_weights,
)


class ElasticNetFit(NamedTuple):
    coef: Floats
    intercept: float
    dual_gap: float
    """The objective is at most this far above its least value."""
    n_iter: int


class Descent(NamedTuple):
    """The options of the solver."""

    tol: float
    max_iter: int
    positive: bool


def elastic_net(
    samples: ArrayLike,
    y: ArrayLike,
    *,
    alpha: float = 1.0,
    l1_ratio: float = 0.5,
    fit_intercept: bool = True,
    tol: float = 1e-4,
    max_iter: int = 1000,
    positive: bool = False,
    sample_weight: ArrayLike | None = None,
    coef_init: ArrayLike | None = None,
) -> ElasticNetFit:
    check_range("alpha", alpha)
    check_range("l1_ratio", l1_ratio, most=1)
    descent, rows = as_descent(tol, max_iter, positive), as_samples(samples)
    n, features = rows.shape
    start = np.zeros(features) if coef_init is None else as_finite(coef_init, "coef_init")
    if start.shape != (features,):
        raise ValueError(f"coef_init must have shape ({features},), got {start.shape}")
    problem = centred(rows, as_target(y, n), fit_intercept, as_weights(sample_weight, n))
    l1, l2 = penalties(np.array([alpha], dtype=np.float64), l1_ratio, problem.total_weight)
    (coef,), gap, sweeps = fit_path(problem.samples, problem.y, start, l1, l2, descent)
    return ElasticNetFit(coef, intercept_of(problem, coef), gap / problem.total_weight, sweeps)


def lasso(samples: ArrayLike, y: ArrayLike, **options: Any) -> ElasticNetFit:
    """`elastic_net` with an `l1_ratio` of 1."""
    return elastic_net(samples, y, l1_ratio=1.0, **options)


def as_descent(tol: float, max_iter: int, positive: bool) -> Descent:
    check_range("tol", tol)
    check_count("max_iter", max_iter)
    return Descent(float(tol), min(int(max_iter), 2**62), bool(positive))


def penalties(alphas: Floats, l1_ratio: float, n: float) -> tuple[Floats, Floats]:
    """The descent minimises n times the objective, so both penalties grow by n."""
    return alphas * l1_ratio * n, alphas * (1.0 - l1_ratio) * n


@faster_in("linear", when=lambda *_: True)
def fit_path(
    samples: Floats, y: Floats, start: Floats, l1: Floats, l2: Floats, descent: Descent
) -> tuple[Floats, float, int]:
    columns = samples.T.copy()
    check_no_overflow(np.vdot(columns, columns) + y @ y)
    path, gap, sweeps = descend_path(columns, sums_of_squares(columns), y, start, l1, l2, *descent)
    return np.array(path), gap, sweeps
