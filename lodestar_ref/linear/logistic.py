"""Logistic regression: the least of the summed log loss + |w|² / 2C, found by Newton's method.

A model is a row of weights for each class, or one row for two classes. Where there is an intercept,
it is the weight of a last feature that is always 1.
"""

from itertools import combinations_with_replacement
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_count, check_range
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.linear.centring import mean_of
from lodestar_ref.linear.validation import as_weights

DAMPING = 1e-12
"""Keeps Newton's system solvable in directions along which the objective is flat."""
ROUNDING = 1e-14
"""Near the optimum, a good step can seem to raise the objective by this share."""


class LogisticFit(NamedTuple):
    classes: NDArray[Any]
    coef: Floats
    intercept: Floats
    n_iter: int


class Problem(NamedTuple):
    columns: Floats
    truth: Floats
    """By class and sample: 1 in the sample's own class, else 0."""
    weights: Floats
    penalty: Floats
    """By feature."""


def logistic_regression(
    samples: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    fit_intercept: bool = True,
    tol: float = 1e-4,
    max_iter: int = 100,
    sample_weight: ArrayLike | None = None,
) -> LogisticFit:
    """It stops when no slope of the objective, over the number of samples, is above `tol`."""
    if inf != C:
        check_range("C", C, zero=False)
    check_range("tol", tol)
    check_count("max_iter", max_iter, least=0)
    rows = as_samples(samples)
    n, features = rows.shape
    classes, codes = encoded(as_labels(y, n))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes[0]}, and needs at least two")
    weights = as_weights(sample_weight, n)
    # Centring moves only the intercept, and keeps an offset in the data from spoiling the steps.
    means = mean_of(rows, weights) if fit_intercept else np.zeros(features)
    columns = np.ones((features + bool(fit_intercept), n))
    np.subtract(rows.T, means[:, None], out=columns[:features])
    check_no_overflow(float(np.vdot(columns, columns)))
    truth = (codes == np.arange(len(classes))[:, None]).astype(np.float64)
    penalty = penalty_by_feature(C, features, fit_intercept, n)
    problem = Problem(columns, truth, np.ones(n) if weights is None else weights, penalty)
    model, steps = fit_model(problem, tol, max_iter)
    coef = model[:, :features]
    return LogisticFit(classes, coef, model[:, features:].sum(axis=1) - coef @ means, steps)


def as_labels(y: ArrayLike, n: int) -> NDArray[Any]:
    labels = np.asarray(y)
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(f"y must hold a label for each of {n} samples, got shape {labels.shape}")
    if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all():
        raise ValueError("y must hold class labels, not continuous values, NaN or infinity")
    return labels.ravel()


def encoded(labels: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The classes in rising order, and each sample's place among them."""
    classes = np.unique(labels)
    return classes, np.searchsorted(classes, labels)


def penalty_by_feature(C: float, features: int, fit_intercept: bool, n: int) -> Floats:
    """The loss is a sum, so `n` plays no part. The intercept is free."""
    return np.array([1 / C] * features + [0.0] * bool(fit_intercept))


def rows_for(classes: int) -> int:
    """Of two classes, the first has the score 0, and the one row is the second's."""
    return 1 if classes == 2 else classes


def fit_model(problem: Problem, tol: float, max_iter: int) -> tuple[Floats, int]:
    model = np.zeros((rows_for(len(problem.truth)), len(problem.columns)))
    value, chances = objective(problem, model)
    for steps in range(max_iter):
        slopes = gradient(problem, model, chances)
        if np.abs(slopes).max() <= tol * problem.weights.sum():
            return model, steps
        step, before = balanced(newton_step(problem, chances, slopes)), value
        value, chances = objective(problem, model - step)
        while value > before * (1 + ROUNDING):
            step /= 2
            value, chances = objective(problem, model - step)
        model = model - step
    return model, max_iter


def objective(problem: Problem, model: Floats) -> tuple[float, Floats]:
    """Also the probabilities, by sample, of the classes that have a row."""
    scores = np.zeros(problem.truth.shape)
    np.matmul(model, problem.columns, out=scores[-len(model) :])
    scores -= scores.max(axis=0)
    odds = np.exp(scores)
    totals = odds.sum(axis=0)
    losses = np.log(totals) - np.einsum("ki,ki->i", problem.truth, scores)
    value = problem.weights @ losses + np.vdot(model * problem.penalty, model) / 2
    return float(value), odds[-len(model) :] / totals


def gradient(problem: Problem, model: Floats, chances: Floats) -> Floats:
    misses = (chances - problem.truth[-len(model) :]) * problem.weights
    return misses @ problem.columns.T + model * problem.penalty


def hessian(problem: Problem, chances: Floats) -> Floats:
    rows, width = len(chances), len(problem.columns)
    blocks = np.empty((rows, width, rows, width))
    for a, b in combinations_with_replacement(range(rows), 2):
        bends = problem.weights * chances[a] * ((a == b) - chances[b])
        blocks[a, :, b] = blocks[b, :, a] = weighted_products(problem.columns, bends)
    return blocks.reshape(rows * width, -1) + np.diag(np.tile(problem.penalty, rows))


@faster_in("linear", when=lambda columns, weights: columns.size > 200_000)
def weighted_products(columns: Floats, weights: Floats) -> Floats:
    return (columns * weights) @ columns.T


@faster_in("linear", when=lambda problem, chances, slopes: slopes.size > 50)
def newton_step(problem: Problem, chances: Floats, slopes: Floats) -> Floats:
    curvature = hessian(problem, chances)
    damped = curvature + np.diag(DAMPING * curvature.diagonal() + DAMPING**8)
    return np.asarray(np.linalg.solve(damped, slopes.ravel())).reshape(slopes.shape)


def balanced(step: Floats) -> Floats:
    """Adding one row to every class's changes no probability, so the rows are kept summing to 0."""
    return np.asarray(step - step.mean(axis=0)) if len(step) > 1 else step
