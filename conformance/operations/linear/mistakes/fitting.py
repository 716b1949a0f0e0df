"""Mistakes in one fit of ridge or the elastic net."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from conformance.imitations.arithmetic import single_precision
from conformance.operations.linear import ELASTIC_NET, ELASTIC_NET_CV, RIDGE, RIDGE_CV
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_range
from lodestar_ref.common.validation import as_samples
from lodestar_ref.linear.centring import Centred, centred, intercept_of
from lodestar_ref.linear.descent import sweep_order
from lodestar_ref.linear.elastic_net import Descent, as_descent, elastic_net, fit_path, penalties
from lodestar_ref.linear.ridge import RidgeFit, ridge, ridge_coef, solve_penalised

intercept = Topic("The intercept", "linear", "intercept")
objective = Topic("The objective", "linear", "objective")
descent = Topic("The descent", "linear", "descent")
refusal = Topic("Refusals", "linear", "refusals")
TOPICS = (intercept, objective, descent, refusal)

NETS = (ELASTIC_NET, ELASTIC_NET_CV)
SQUARES = (RIDGE, RIDGE_CV, *NETS)
PENALISED = "The intercept is the weight of a column of ones, and is penalised like the others."
CENTRE = "Centre the samples and y, fit without an intercept, and recover it from the means."
STANDARDISED = "Columns are scaled to unit variance for the fit, as glmnet does by default."
AS_GIVEN = "Penalise the weights of the columns as they are given."
PENALTIES = "Use l1 = n alpha l1_ratio and l2 = n alpha (1 - l1_ratio), against |r|²/2."
Pair = tuple[Floats, Floats]


def with_column_of_ones(fit: Any, samples: ArrayLike, y: ArrayLike, options: Any) -> Any:
    if not options["fit_intercept"]:
        return fit(samples, y, **options)
    rows = as_samples(samples)
    result = fit(np.c_[rows, np.ones(len(rows))], y, **options | {"fit_intercept": False})
    return result._replace(coef=result.coef[..., :-1], intercept=result.coef[..., -1])


def _standardised(fit: Any, samples: ArrayLike, y: ArrayLike, options: Any) -> Any:
    spreads = as_samples(samples).std(axis=0)
    spreads[spreads == 0] = 1
    result = fit(as_samples(samples) / spreads, y, **options)
    return result._replace(coef=result.coef / spreads)


@intercept(ridge, PENALISED, CENTRE, RIDGE)
def ridge_intercept_penalised(samples: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    return with_column_of_ones(ridge, samples, y, options)


@intercept(elastic_net, PENALISED, CENTRE, ELASTIC_NET)
def elastic_net_intercept_penalised(samples: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    return with_column_of_ones(elastic_net, samples, y, options)


@intercept(
    intercept_of,
    "The intercept is the mean of y, which is right only for centred samples.",
    "Subtract the weights times the columns' means.",
    *SQUARES,
)
def intercept_is_mean_of_y(problem: Centred, coef: Floats) -> Any:
    return intercept_of(problem, 0 * coef)


@intercept(centred, "y is centred, but the samples are not.", CENTRE, RIDGE, ELASTIC_NET)
def only_y_centred(samples: Floats, y: Floats, fit_intercept: bool, weights: Any) -> Centred:
    problem = centred(samples, y, fit_intercept, weights)
    return problem._replace(samples=samples, sample_means=0 * problem.sample_means)


@intercept(centred, "`fit_intercept` is ignored.", "When it is false, centre nothing.", *SQUARES)
def intercept_always_fitted(samples: Floats, y: Floats, _: bool, weights: Any) -> Centred:
    return centred(samples, y, True, weights)


@intercept(
    ridge,
    "X'X is taken before centring and corrected by the means, which cancels under an offset.",
    "Subtract the means before multiplying.",
    RIDGE,
)
def products_before_centring(samples: ArrayLike, y: Any, **options: Any) -> RidgeFit:
    ridge(samples, y, **options)
    rows, target = as_samples(samples), np.array(y, dtype=np.float64)
    problem = centred(rows, target, options["fit_intercept"], None)
    n, means = len(rows), problem.sample_means
    products, pulls = rows.T @ rows - n * np.outer(means, means), target @ rows
    coef = solve_penalised(products, pulls - n * problem.y_mean * means, options["alpha"])
    return RidgeFit(coef, intercept_of(problem, coef))


@objective(
    ridge_coef,
    "Ridge's loss is a mean, as the elastic net's is, so alpha is n times too strong.",
    "Ridge sums its squared errors.",
    RIDGE,
)
def ridge_loss_averaged(samples: Floats, y: Floats, alpha: float) -> Floats:
    return ridge_coef(samples, y, alpha * len(y))


@objective(
    ridge_coef,
    "Rows of alpha times the identity are put under the samples, so the penalty is alpha squared.",
    "Put the root of alpha there.",
    RIDGE,
)
def ridge_alpha_squared(samples: Floats, y: Floats, alpha: float) -> Floats:
    return ridge_coef(samples, y, alpha * alpha)


@objective(
    ridge_coef,
    "The squared errors are halved, but the penalty is not.",
    "Halve both or neither: the system is X'X + alpha I.",
    RIDGE,
)
def ridge_alpha_doubled(samples: Floats, y: Floats, alpha: float) -> Floats:
    return ridge_coef(samples, y, 2 * alpha)


@objective(ridge, STANDARDISED, AS_GIVEN, RIDGE)
def ridge_standardises(samples: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    return _standardised(ridge, samples, y, options)


@objective(elastic_net, STANDARDISED, AS_GIVEN, ELASTIC_NET)
def elastic_net_standardises(samples: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    return _standardised(elastic_net, samples, y, options)


@objective(penalties, "The loss lacks its 1/n, so alpha is n times too weak.", PENALTIES, *NETS)
def loss_without_1_over_n(alphas: Floats, l1_ratio: float, n: float) -> Pair:
    return penalties(alphas, l1_ratio, 1)


@objective(penalties, "The loss is the mean squared error, not half of it.", PENALTIES, *NETS)
def loss_not_halved(alphas: Floats, l1_ratio: float, n: float) -> Pair:
    return penalties(alphas, l1_ratio, n / 2)


@objective(penalties, "The penalty on the squared weights is not halved.", PENALTIES, *NETS)
def l2_not_halved(alphas: Floats, l1_ratio: float, n: float) -> Pair:
    l1, l2 = penalties(alphas, l1_ratio, n)
    return l1, 2 * l2


@objective(penalties, "`l1_ratio` is taken for the share of the L2 penalty.", PENALTIES, *NETS)
def l1_ratio_reversed(alphas: Floats, l1_ratio: float, n: float) -> Pair:
    return penalties(alphas, 1 - l1_ratio, n)


@objective(
    fit_path,
    "y is scaled to unit variance for the fit, as in glmnet, which divides the L2 penalty by its spread.",
    "Leave y as it is, or multiply the L2 penalty by that spread.",
    *NETS,
)
def l2_over_spread_of_y(
    samples: Floats, y: Floats, start: Floats, l1: Floats, l2: Floats, how: Descent
) -> Any:
    return fit_path(samples, y, start, l1, l2 / (np.sqrt(y @ y / len(y)) or 1), how)


@descent(ridge_coef, "The weights are kept in single precision.", "Use doubles.", RIDGE, RIDGE_CV)
def ridge_in_float32(samples: Floats, y: Floats, alpha: float) -> Floats:
    return single_precision(ridge_coef(samples, y, alpha))


@descent(
    as_descent,
    "The soft threshold loses the sign, so no weight goes below zero.",
    "Shrink towards zero from both sides.",
    *NETS,
)
def threshold_on_one_side(tol: float, max_iter: int, positive: bool) -> Descent:
    return as_descent(tol, max_iter, True)


@descent(as_descent, "`tol` is ignored for the default, 1e-4.", "Pass it to the solver.", *NETS)
def descent_stops_at_default_tol(tol: float, max_iter: int, positive: bool) -> Descent:
    return as_descent(tol, max_iter, positive)._replace(tol=1e-4)


@descent(
    sweep_order,
    "Columns are swept from last to first, so of two equal columns the later one gets the weight.",
    "Sweep from first to last. Either optimum is valid.",
    ELASTIC_NET,
)
def columns_swept_backwards(features: int) -> range:
    return sweep_order(features)[::-1]


@descent(
    fit_path,
    "Lasso divides by a column's sum of squares even when that is 0.",
    "Skip such a column: its weight stays 0.",
    ELASTIC_NET,
)
def empty_column_divides_by_zero(
    samples: Floats, y: Floats, start: Floats, l1: Floats, l2: Floats, how: Descent
) -> Any:
    path, gap, sweeps = fit_path(samples, y, start, l1, l2, how)
    divisors = np.square(samples).sum(axis=0) + l2[:, None]
    return path + (0 / divisors).sum(), gap, sweeps


@refusal(check_range, "A negative penalty is accepted.", "Refuse it.", RIDGE, RIDGE_CV)
def negative_alpha_accepted(name: str, value: float, **bounds: Any) -> None:
    check_range(name, abs(value), **bounds)
