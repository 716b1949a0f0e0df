"""Mistakes in regression metrics."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conformance.imitations.arithmetic import in_order, single_precision
from conformance.operations.regression import SHARES
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.means import column_sums, total_weight
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.regression.inputs import Multioutput, Targets, as_targets
from lodestar_ref.regression.scores import (
    absolute_errors,
    explained,
    has_no_spread,
    is_too_short_for_r2,
    mean_by_output,
    over_outputs,
    residuals,
    score_of_constant_truth,
    spread,
    squared_errors,
    sum_by_output,
    sums_of_squares,
    variances_of,
    weights_by_variance,
)

formulas = Topic("Formulas", "regression", "formulas")
constant = Topic("Constant truth", "regression", "constant-truth")
outputs = Topic("Several outputs", "regression", "outputs")
R2, EXPLAINED = SHARES
CONSTANT_RULE = "It scores 1 if nothing is unexplained, and otherwise 0."
Weights = Floats | None


@formulas(as_targets, "`sample_weight` is ignored.", "Weigh every sum and mean.")
def errors_not_weighted(y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None) -> Targets:
    return as_targets(y_true, y_pred, weights)._replace(weights=None)


@formulas(as_targets, "The targets are kept in single precision.", "Use doubles.")
def targets_in_float32(y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None) -> Targets:
    true, predicted, checked = as_targets(y_true, y_pred, weights)
    return Targets(single_precision(true), single_precision(predicted), checked)


@formulas(as_targets, "Truth and prediction are swapped.", "The truth comes first.", *SHARES)
def truth_and_prediction_swapped(
    y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None
) -> Targets:
    return as_targets(y_pred, y_true, weights)


@formulas(mean_by_output, "A weighted sum is divided by n.", "Divide by the sum of the weights.")
def weighted_sum_over_n(table: Floats, weights: Weights) -> Floats:
    return sum_by_output(table, weights) / len(table)


@formulas(
    absolute_errors,
    "Errors keep their sign, and cancel.",
    "Take each one's absolute value before adding.",
    "mean_absolute_error",
)
def errors_cancel(targets: Targets) -> Floats:
    return residuals(targets)


@formulas(
    squared_errors,
    "Whole errors are squared as 32-bit integers, which overflow from 46,341.",
    "Square doubles.",
    "mean_squared_error",
    R2,
)
def errors_squared_in_int32(targets: Targets) -> Floats:
    squares = squared_errors(targets)
    overflows = (squares >= 2**31) & (squares < 2**53)
    return np.where(overflows, (squares + 2**31) % 2**32 - 2**31, squares)


@formulas(
    spread,
    "The spread is the sum of squares less n times the squared mean, which cancels under an offset.",
    "Subtract the mean before squaring.",
    *SHARES,
)
def spread_in_one_pass(table: Floats, weights: Weights) -> Floats:
    mean_times_sum = mean_by_output(table, weights) * sum_by_output(table, weights)
    return sum_by_output(table * table, weights) - mean_times_sum


@formulas(spread, "The spread is taken about the unweighted mean.", "Weigh the mean too.", *SHARES)
def spread_about_plain_mean(table: Floats, weights: Weights) -> Floats:
    return sum_by_output((table - mean_by_output(table, None)) ** 2, weights)


@formulas(
    sums_of_squares,
    "R² is the square of the correlation, which forgives any offset or slope.",
    "It is 1 less the squared error over the truth's spread.",
    R2,
)
def r2_is_squared_correlation(targets: Targets) -> tuple[Floats, Floats]:
    true, predicted = (side - mean_by_output(side, targets.weights) for side in targets[:2])
    products = true * true, true * predicted, predicted * predicted
    total, shared, other = (sum_by_output(product, targets.weights) for product in products)
    return total - shared * (shared / np.where(other == 0, 1, other)), total


@formulas(
    variances_of,
    "Explained variance is computed as R² is, so a constant error counts.",
    "Take the errors about their own mean.",
    EXPLAINED,
)
def errors_not_centred(targets: Targets) -> tuple[Floats, Floats]:
    return mean_by_output(squared_errors(targets), targets.weights), variances_of(targets)[1]


@formulas(
    variances_of,
    "Explained variance is the prediction's variance over the truth's.",
    "It is 1 less the errors' variance over the truth's.",
    EXPLAINED,
)
def variance_of_the_prediction(targets: Targets) -> tuple[Floats, Floats]:
    weights, total = targets.weights, variances_of(targets)[1]
    n = len(targets.true) if weights is None else total_weight(weights)
    return total - spread(targets.predicted, weights) / n, total


@formulas(explained, "A score below 0 is raised to 0.", "It has no lower bound.", *SHARES)
def negative_score_clipped(
    unexplained: Floats, total: Floats, multioutput: Multioutput, force_finite: bool
) -> float | Floats:
    capped = np.where(total > 0, np.minimum(unexplained, total), unexplained)
    return explained(capped, total, multioutput, force_finite)


@formulas(
    pairwise_sum,
    "Sums run left to right. That is right, but for the last bits.",
    "For the grade `exact`, use NumPy's pairwise sum.",
)
def errors_summed_left_to_right(terms: Floats) -> float:
    return float(in_order(terms[:, None])[0])


@constant(has_no_spread, "A constant truth gives NaN or minus infinity.", CONSTANT_RULE, *SHARES)
def constant_truth_divides_by_zero(total: Floats) -> NDArray[np.bool_]:
    return np.zeros(len(total), np.bool_)


@constant(score_of_constant_truth, "A constant truth always scores 0.", CONSTANT_RULE, *SHARES)
def constant_truth_scores_zero(unexplained: Floats) -> Floats:
    return np.zeros(len(unexplained))


@constant(score_of_constant_truth, "A constant truth always scores 1.", CONSTANT_RULE, *SHARES)
def constant_truth_scores_one(unexplained: Floats) -> Floats:
    return np.ones(len(unexplained))


@constant(
    has_no_spread,
    "A spread below 1e-12 counts as none, so data on a small scale scores 0.",
    "Only a spread of exactly 0 is none.",
    *SHARES,
)
def small_spread_is_constant(total: Floats) -> NDArray[np.bool_]:
    return total < 1e-12


@constant(is_too_short_for_r2, "One sample is scored as a constant truth.", "Its R² is NaN.", R2)
def r2_of_one_sample(targets: Targets) -> bool:
    return False


@outputs(
    column_sums,
    "Each output is summed pairwise, as a single one is. That is right, but for the last bits.",
    "For the grade `exact`, sum several outputs from top to bottom.",
)
def each_output_summed_pairwise(table: Floats) -> Floats:
    return np.array([pairwise_sum(column) for column in table.T])


@outputs(over_outputs, "Weights in `multioutput` are not normalised.", "Divide by their sum.")
def output_weights_not_normalised(scores: Floats, multioutput: Multioutput) -> float | Floats:
    return over_outputs(scores, multioutput) * (
        1 if isinstance(multioutput, str) else multioutput.sum()
    )


@outputs(
    explained,
    "The outputs are weighed by their variance by default.",
    "By default each counts the same.",
    *SHARES,
)
def outputs_weighted_by_default(
    unexplained: Floats, total: Floats, multioutput: Multioutput, force_finite: bool
) -> float | Floats:
    if len(total) > 1 and isinstance(multioutput, str) and multioutput == "uniform_average":
        multioutput = "variance_weighted"
    return explained(unexplained, total, multioutput, force_finite)


@outputs(
    weights_by_variance,
    'Under "variance_weighted", the score is NaN if no output varies.',
    "Take a plain mean then.",
    *SHARES,
)
def no_variance_to_weigh_by(total: Floats) -> Multioutput:
    return total if total.any() else np.full(len(total), np.nan)


MISTAKES = [*formulas.mistakes, *constant.mistakes, *outputs.mistakes]
