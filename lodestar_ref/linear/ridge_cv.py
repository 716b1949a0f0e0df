"""Choosing ridge's penalty by leaving each sample out in turn."""

from collections.abc import Sequence
from sys import float_info
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.linear.centring import Centred, centred, intercept_of
from lodestar_ref.linear.ridge import ridge_coef, row_products
from lodestar_ref.linear.validation import as_candidates, as_targets, as_weights


class RidgeChoice(NamedTuple):
    alpha: float
    best_score: float
    """The mean squared error of the samples left out, negated."""
    coef: Floats
    intercept: Any
    misses: list[Floats]
    """By alpha, each target less its prediction from the other samples."""


def ridge_cv(
    samples: ArrayLike,
    y: ArrayLike,
    *,
    alphas: float | Sequence[float] = (0.1, 1.0, 10.0),
    fit_intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> RidgeChoice:
    candidates, rows = as_candidates("alphas", alphas, zero=False), as_samples(samples)
    weights = as_weights(sample_weight, len(rows))
    problem = centred(rows, as_targets(y, len(rows)), fit_intercept, weights)
    return choose_alpha(problem, candidates, mean_leverage(len(rows), fit_intercept, weights))


@faster_in("linear", when=lambda problem, *_: 50 < len(problem.y) < len(problem.sample_means))
def choose_alpha(problem: Centred, candidates: Floats, through_mean: Floats) -> RidgeChoice:
    misses = misses_left_out(problem, candidates, through_mean)
    scores = np.array([score_of(one) for one in misses])
    best = first_best(scores)
    alpha = float(candidates[best])
    coef = ridge_coef(problem.samples, problem.y, alpha).T
    return RidgeChoice(alpha, scores[best], coef, intercept_of(problem, coef), misses)


def misses_left_out(problem: Centred, alphas: Floats, through_mean: Floats) -> list[Floats]:
    """For each alpha, how far each target is from a fit to all the other samples.

    No such fit is made. The miss is the full fit's, over 1 less the sample's leverage, which is the
    weight that its own target has in its prediction.
    """
    axes, spreads = principal_axes(problem.samples)
    squared, pulls, misses = axes * axes, problem.y.T @ axes, []
    for alpha in alphas:
        residuals = problem.y.T - (pulls / (spreads + alpha)) @ axes.T
        leverage = through_mean + squared @ (1 / (spreads + alpha))
        misses.append(left_out(residuals, leverage).T)
    return misses


def principal_axes(samples: Floats) -> tuple[Floats, Floats]:
    """The samples, turned until the columns are orthogonal, and each column's sum of squares.

    Turning changes no prediction of ridge, and leaves a diagonal system for every alpha.
    """
    tall = samples.shape[1] < len(samples)
    products = samples.T @ samples if tall else row_products(samples)
    check_no_overflow(products)
    spreads, vectors = np.linalg.eigh(products)
    if tall:
        return samples @ vectors, np.maximum(spreads, 0.0)
    # Centring leaves a direction without spread. Under a small alpha, its noise would be leverage.
    spreads[spreads < spreads[-1] * len(spreads) * float_info.epsilon] = 0.0
    return vectors * np.sqrt(spreads), spreads


def mean_leverage(n: int, fit_intercept: bool, weights: Floats | None) -> Floats:
    """A target's share in the mean of y, and so in the intercept."""
    if fit_intercept and n < 2:
        raise ValueError("1 sample is too few to leave one out and fit an intercept")
    shares = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    return shares if fit_intercept else np.zeros(n)


def left_out(residuals: Floats, leverage: Floats) -> Floats:
    return residuals / (1 - leverage)


def score_of(misses: Floats) -> float:
    return -float(np.vdot(misses, misses)) / misses.size


def first_best(scores: Floats) -> int:
    """In the order given, which is not sorted."""
    return int(scores.argmax())
