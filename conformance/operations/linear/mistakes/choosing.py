"""Mistakes in the grid of penalties, and in the choice among them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.operations.linear import ELASTIC_NET_CV, RIDGE_CV
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.linear.centring import Centred, centred
from lodestar_ref.linear.elastic_net_cv import (
    Split,
    alpha_grid,
    first_least,
    folds,
    largest_alpha,
    mean_over_folds,
    training_problem,
)
from lodestar_ref.linear.ridge_cv import first_best, left_out, mean_leverage, score_of

grid = Topic("The grid", "linear", "grid")
choice = Topic("The choice", "linear", "choice")
TOPICS = (grid, choice)

LEVERAGE = "Divide each residual by 1 less its own leverage."


@grid(alpha_grid, "The grid has equal steps.", "Give it equal ratios.", ELASTIC_NET_CV)
def grid_evenly_spaced(top: float, eps: float, count: int) -> Floats:
    ends = alpha_grid(top, eps, 2)
    return np.linspace(ends[0], ends[1], count)


@grid(
    alpha_grid,
    "The exponent is k / count, so the grid stops a step short of its end.",
    "Divide by count - 1.",
    ELASTIC_NET_CV,
)
def grid_stops_short(top: float, eps: float, count: int) -> Floats:
    return alpha_grid(top, eps, count + 1)[:-1]


@grid(
    largest_alpha,
    "The elastic net's grid starts where Lasso's does.",
    "Divide the largest alpha by `l1_ratio`.",
    ELASTIC_NET_CV,
)
def grid_ignores_l1_ratio(whole: Centred, l1_ratio: float, positive: bool) -> float:
    return largest_alpha(whole, l1_ratio, positive) * l1_ratio


@grid(
    largest_alpha,
    "The largest alpha comes from the largest X'y, without its absolute value.",
    "A column that pulls downwards counts too.",
    ELASTIC_NET_CV,
)
def grid_from_signed_pull(whole: Centred, l1_ratio: float, positive: bool) -> float:
    return largest_alpha(whole, l1_ratio, True)


@grid(
    largest_alpha,
    "The largest alpha comes from X'y before centring.",
    "Centre first, if there is an intercept.",
    ELASTIC_NET_CV,
)
def grid_from_uncentred_data(whole: Centred, l1_ratio: float, positive: bool) -> float:
    given = whole._replace(samples=whole.samples + whole.sample_means, y=whole.y + whole.y_mean)
    return largest_alpha(given, l1_ratio, positive)


@choice(folds, "Sample i goes to fold i mod k.", "Each fold is a run of rows.", ELASTIC_NET_CV)
def penalty_folds_interleaved(n: int, count: int) -> list[Split]:
    rows = np.arange(n)
    return [(rows[rows % count != k], rows[k::count]) for k in range(len(folds(n, count)))]


@choice(
    training_problem,
    "The data is centred once, so the test rows leak into each fold's means.",
    "Centre each training set by its own means.",
    ELASTIC_NET_CV,
)
def folds_share_one_centre(samples: Floats, y: Floats, train: Ints, *options: Any) -> Centred:
    whole = centred(samples, y, *options)
    return whole._replace(samples=whole.samples[train], y=whole.y[train], total_weight=len(train))


@choice(
    training_problem,
    "Each fold's penalties are scaled by the number of all samples.",
    "n is the number of training samples.",
    ELASTIC_NET_CV,
)
def fold_penalty_from_all_samples(samples: Floats, y: Floats, *options: Any) -> Centred:
    return training_problem(samples, y, *options)._replace(total_weight=len(y))


@choice(
    mean_over_folds,
    "Squared errors are pooled over all samples, so a larger fold counts for more.",
    "Take the plain mean of the folds' means.",
    ELASTIC_NET_CV,
)
def fold_errors_pooled(errors: Floats, splits: Sequence[Split]) -> Floats:
    return np.asarray(np.average(errors, axis=-1, weights=[len(test) for _, test in splits]))


@choice(
    mean_over_folds,
    "The largest alpha within one standard error of the least error wins, as glmnet's `lambda.1se`.",
    "The least error wins.",
    ELASTIC_NET_CV,
)
def one_standard_error_rule(errors: Floats, splits: Sequence[Split]) -> Floats:
    means = mean_over_folds(errors, splits)
    spread = errors.std(axis=-1, ddof=1).ravel()[means.argmin()] / np.sqrt(len(splits))
    return np.asarray(np.maximum(means, means.min() + spread))


@choice(first_least, "Of equal errors, the last wins.", "The first does.", ELASTIC_NET_CV)
def last_least_error_wins(errors: Floats) -> int:
    return len(errors) - 1 - first_least(errors[::-1])


@choice(first_best, "Of equal scores, the last wins.", "The first does.", RIDGE_CV)
def last_best_alpha_wins(scores: Floats) -> int:
    return len(scores) - 1 - first_best(scores[::-1])


@choice(
    left_out,
    "Every sample gets the mean leverage, which is generalised cross-validation.",
    LEVERAGE,
    RIDGE_CV,
)
def generalised_cross_validation(residuals: Floats, leverage: Floats) -> Floats:
    return left_out(residuals, np.full_like(leverage, leverage.mean()))


@choice(left_out, "Each alpha is scored on the samples that it was fitted to.", LEVERAGE, RIDGE_CV)
def alpha_scored_on_training_error(residuals: Floats, leverage: Floats) -> Floats:
    return residuals


@choice(mean_leverage, "The leverage leaves out the intercept.", "Add 1/n for it.", RIDGE_CV)
def leverage_without_intercept(n: int, fit_intercept: bool, weights: Floats | None) -> Floats:
    return 0 * mean_leverage(n, fit_intercept, weights)


@choice(score_of, "The score is the sum of the squared errors.", "Take their mean.", RIDGE_CV)
def left_out_errors_summed(misses: Floats) -> float:
    return score_of(misses) * misses.size
