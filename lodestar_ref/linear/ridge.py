"""Ridge regression: the least of |y - Xw - b|² + alpha |w|²."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_range
from lodestar_ref.common.validation import as_samples
from lodestar_ref.linear.centring import centred, intercept_of
from lodestar_ref.linear.validation import as_targets, as_weights


class RidgeFit(NamedTuple):
    """With several targets, each has a row of `coef` and an intercept."""

    coef: Floats
    intercept: Any


def ridge(
    samples: ArrayLike,
    y: ArrayLike,
    *,
    alpha: float = 1.0,
    fit_intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> RidgeFit:
    check_range("alpha", alpha)
    rows = as_samples(samples)
    weights = as_weights(sample_weight, len(rows))
    problem = centred(rows, as_targets(y, len(rows)), fit_intercept, weights)
    coef = ridge_coef(problem.samples, problem.y, alpha).T
    return RidgeFit(coef, intercept_of(problem, coef))


def ridge_coef(samples: Floats, y: Floats, alpha: float) -> Floats:
    """(X'X + alpha I)⁻¹ X'y, which equals X'(XX' + alpha I)⁻¹ y. The smaller system is solved."""
    if samples.shape[1] <= len(samples):
        return solve_penalised(samples.T @ samples, samples.T @ y, alpha)
    return samples.T @ solve_penalised(row_products(samples), y, alpha)


def row_products(samples: Floats) -> Floats:
    return samples @ samples.T


def solve_penalised(products: Floats, right: Floats, alpha: float) -> Floats:
    """Where alpha is lost in rounding, the system can be singular: take its shortest solution."""
    check_no_overflow(products)
    system = products + alpha * np.eye(len(products))
    if alpha > 1e-14 * products.trace():
        return np.asarray(np.linalg.solve(system, right))
    return np.asarray(np.linalg.lstsq(system, right, rcond=None)[0])
