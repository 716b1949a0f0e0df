"""Choosing the elastic net's penalty by cross-validation."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_count, check_range
from lodestar_ref.common.validation import as_samples
from lodestar_ref.linear.centring import Centred, centred, intercept_of, mean_of
from lodestar_ref.linear.elastic_net import as_descent, elastic_net, fit_path, penalties
from lodestar_ref.linear.validation import (
    as_candidates,
    as_target,
    as_weights,
)
from lodestar_ref.splits.folds import k_fold, training_rows

RESOLUTION = 1e-15
"""The whole grid takes this value when no column is correlated with y."""

Split = tuple[Ints, Ints]
"""The rows to train on, and the rows to test on."""


class ElasticNetChoice(NamedTuple):
    alphas: Floats
    """Falling. A grid that is computed for several ratios has a row for each."""
    mse_path: Floats
    """The test error by ratio, alpha and fold, less any axis of length 1."""
    alpha: float
    l1_ratio: float
    coef: Floats
    intercept: float
    dual_gap: float
    n_iter: int


def elastic_net_cv(
    samples: ArrayLike,
    y: ArrayLike,
    *,
    l1_ratio: float | Sequence[float] = 0.5,
    eps: float = 1e-3,
    alphas: int | Sequence[float] = 100,
    cv: int | Iterable[Split] = 5,
    fit_intercept: bool = True,
    tol: float = 1e-4,
    max_iter: int = 1000,
    positive: bool = False,
    sample_weight: ArrayLike | None = None,
) -> ElasticNetChoice:
    """`alphas` is the length of the grid or the grid, and `cv` the number of folds or the splits."""
    check_range("eps", eps, zero=False)
    ratios = as_candidates("l1_ratio", l1_ratio, most=1)
    descent, rows = as_descent(tol, max_iter, positive), as_samples(samples)
    target, weights = as_target(y, len(rows)), as_weights(sample_weight, len(rows))
    if isinstance(alphas, Integral):
        check_count("alphas", alphas)
        whole = centred(rows, target, fit_intercept, weights)
        tops = [largest_alpha(whole, ratio, positive) for ratio in ratios]
        grids = np.array([alpha_grid(top, eps, int(alphas)) for top in tops])
    else:
        grids = np.tile(falling(as_candidates("alphas", alphas)), (len(ratios), 1))

    splits = folds(len(rows), int(cv)) if isinstance(cv, Integral | int) else list(cv)
    errors, start = np.empty((*grids.shape, len(splits))), np.zeros(rows.shape[1])
    for fold, (train, test) in enumerate(splits):
        problem = training_problem(rows, target, train, fit_intercept, weights)
        for k, ratio in enumerate(ratios):
            l1, l2 = penalties(grids[k], ratio, problem.total_weight)
            path = fit_path(problem.samples, problem.y, start, l1, l2, descent)[0]
            intercepts = intercept_of(problem, path)
            errors[k, :, fold] = mean_squared_errors(
                rows[test], target[test], path, intercepts, weights_of(test, weights)
            )

    k, place = divmod(first_least(mean_over_folds(errors, splits).ravel()), grids.shape[1])
    alpha, ratio = float(grids[k, place]), float(ratios[k])
    options = {"fit_intercept": fit_intercept, "sample_weight": weights, **descent._asdict()}
    refit = elastic_net(rows, target, alpha=alpha, l1_ratio=ratio, **options)
    shown = grids if isinstance(alphas, Integral) and len(ratios) > 1 else grids[0]
    return ElasticNetChoice(shown, errors.squeeze(), alpha, ratio, *refit)


def lasso_cv(samples: ArrayLike, y: ArrayLike, **options: Any) -> ElasticNetChoice:
    """`elastic_net_cv` with an `l1_ratio` of 1."""
    return elastic_net_cv(samples, y, l1_ratio=1.0, **options)


def largest_alpha(whole: Centred, l1_ratio: float, positive: bool) -> float:
    """The least penalty at which every weight is zero."""
    if l1_ratio == 0:
        raise ValueError("with an l1_ratio of 0 no penalty makes the weights zero; list the alphas")
    pulls = whole.y @ whole.samples
    return float((pulls if positive else np.abs(pulls)).max() / (whole.total_weight * l1_ratio))


def alpha_grid(top: float, eps: float, count: int) -> Floats:
    if top <= RESOLUTION:
        return np.full(count, RESOLUTION)
    return falling(top * eps ** np.linspace(0, 1, count))


def falling(alphas: Floats) -> Floats:
    return np.sort(alphas)[::-1]


def folds(n: int, count: int) -> list[Split]:
    """Unshuffled."""
    return [(training_rows(n, test), test) for test in k_fold(n, count)]


def weights_of(rows: Ints, weights: Floats | None) -> Floats | None:
    return None if weights is None else as_weights(weights[rows], len(weights[rows]))


def training_problem(
    samples: Floats, y: Floats, train: Ints, fit_intercept: bool, weights: Floats | None
) -> Centred:
    """Centred by its own means, and counting its own samples."""
    return centred(samples[train], y[train], fit_intercept, weights_of(train, weights))


def mean_squared_errors(
    samples: Floats, y: Floats, path: Floats, intercepts: Floats, weights: Floats | None
) -> Floats:
    """One for each row of `path`."""
    misses = samples @ path.T + intercepts - y[:, None]
    return np.asarray(mean_of(misses * misses, weights))


def mean_over_folds(errors: Floats, splits: Sequence[Split]) -> Floats:
    """Each fold counts the same, whatever its size."""
    return np.asarray(errors.sum(axis=-1) / len(splits))


def first_least(errors: Floats) -> int:
    return int(errors.argmin())
