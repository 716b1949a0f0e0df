"""Mean errors, and the share of the truth's variation that a prediction explains."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.means import column_sums, mean_of, total_weight
from lodestar_ref.common.variants import faster_in
from lodestar_ref.regression.inputs import Multioutput, Targets, as_multioutput, as_targets


def mean_absolute_error(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    multioutput: ArrayLike = "uniform_average",
) -> float | Floats:
    """The mean distance between truth and prediction."""
    targets = as_targets(y_true, y_pred, sample_weight)
    errors = mean_by_output(absolute_errors(targets), targets.weights)
    return over_outputs(errors, as_multioutput(multioutput, len(errors)))


def mean_squared_error(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    multioutput: ArrayLike = "uniform_average",
) -> float | Floats:
    """The mean squared distance between truth and prediction."""
    targets = as_targets(y_true, y_pred, sample_weight)
    errors = mean_by_output(squared_errors(targets), targets.weights)
    return over_outputs(errors, as_multioutput(multioutput, len(errors)))


def r2_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    multioutput: ArrayLike | None = "uniform_average",
    force_finite: bool = True,
) -> float | Floats:
    """1 less the squared error, as a share of that of always predicting the mean."""
    targets = as_targets(y_true, y_pred, sample_weight)
    how = as_multioutput(multioutput, targets.true.shape[1], "variance_weighted")
    if is_too_short_for_r2(targets):
        return nan
    return explained(*sums_of_squares(targets), how, force_finite)


def explained_variance_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    multioutput: ArrayLike = "uniform_average",
    force_finite: bool = True,
) -> float | Floats:
    """1 less the variance of the errors, as a share of the truth's. A constant error is free."""
    targets = as_targets(y_true, y_pred, sample_weight)
    how = as_multioutput(multioutput, targets.true.shape[1], "variance_weighted")
    return explained(*variances_of(targets), how, force_finite)


def residuals(targets: Targets) -> Floats:
    return targets.true - targets.predicted


def absolute_errors(targets: Targets) -> Floats:
    return abs(residuals(targets))


def squared_errors(targets: Targets) -> Floats:
    return residuals(targets) ** 2


@faster_in("sums", when=lambda table, weights: table.shape[1] == 1)
def sum_by_output(table: Floats, weights: Floats | None) -> Floats:
    return column_sums(table if weights is None else table * weights[:, None])


def mean_by_output(table: Floats, weights: Floats | None) -> Floats:
    return sum_by_output(table, weights) / (
        len(table) if weights is None else total_weight(weights)
    )


def spread(table: Floats, weights: Floats | None) -> Floats:
    """The sum of squares about the mean. The mean comes first, so an offset cancels nothing."""
    return sum_by_output((table - mean_by_output(table, weights)) ** 2, weights)


def is_too_short_for_r2(targets: Targets) -> bool:
    return len(targets.true) < 2


def sums_of_squares(targets: Targets) -> tuple[Floats, Floats]:
    unexplained = sum_by_output(squared_errors(targets), targets.weights)
    return unexplained, spread(targets.true, targets.weights)


def variances_of(targets: Targets) -> tuple[Floats, Floats]:
    true, _, weights = targets
    total = len(true) if weights is None else total_weight(weights)
    return spread(residuals(targets), weights) / total, spread(true, weights) / total


def explained(
    unexplained: Floats, total: Floats, multioutput: Multioutput, force_finite: bool
) -> float | Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = 1 - unexplained / total
        if force_finite:
            scores = np.where(has_no_spread(total), score_of_constant_truth(unexplained), scores)
        if isinstance(multioutput, str) and multioutput == "variance_weighted":
            multioutput = weights_by_variance(total)
        return over_outputs(scores, multioutput)


def has_no_spread(total: Floats) -> NDArray[np.bool_]:
    return np.equal(total, 0)


def score_of_constant_truth(unexplained: Floats) -> Floats:
    return np.where(unexplained == 0, 1.0, 0.0)


def weights_by_variance(total: Floats) -> Multioutput:
    return total if total.any() else "uniform_average"


def over_outputs(scores: Floats, multioutput: Multioutput) -> float | Floats:
    if isinstance(multioutput, str):
        return scores if multioutput == "raw_values" else mean_of(scores)
    return mean_of(scores, multioutput)
