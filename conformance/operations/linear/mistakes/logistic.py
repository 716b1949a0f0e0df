"""Mistakes in logistic regression."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conformance.operations.linear import LOGISTIC
from conformance.operations.linear.mistakes.fitting import PENALISED, with_column_of_ones
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.linear.logistic import (
    Problem,
    encoded,
    fit_model,
    logistic_regression,
    penalty_by_feature,
    rows_for,
)

mistake = Topic("Logistic regression", "linear", "objective")
TOPICS = (mistake,)

OBJECTIVE = "Minimise the summed log loss + |w|² / 2C."
RISING = "Sort the classes as numbers."


@mistake(penalty_by_feature, "`C` multiplies the penalty.", OBJECTIVE, LOGISTIC)
def c_multiplies_the_penalty(C: float, *shape: Any) -> Floats:
    return penalty_by_feature(1 / C, *shape)


@mistake(
    penalty_by_feature,
    "The loss is a mean, so the penalty is n times too strong.",
    OBJECTIVE,
    LOGISTIC,
)
def log_loss_averaged(C: float, features: int, fit_intercept: bool, n: int) -> Floats:
    return penalty_by_feature(C / n, features, fit_intercept, n)


@mistake(penalty_by_feature, "The penalty is not halved.", OBJECTIVE, LOGISTIC)
def logistic_penalty_not_halved(C: float, *shape: Any) -> Floats:
    return penalty_by_feature(C / 2, *shape)


@mistake(
    fit_model,
    "Each class is fitted against the rest, on its own.",
    "From three classes on, fit one softmax model.",
    LOGISTIC,
)
def logistic_one_against_the_rest(
    problem: Problem, tol: float, max_iter: int
) -> tuple[Floats, int]:
    own = problem.truth[-rows_for(len(problem.truth)) :]
    fits = [fit_model(problem._replace(truth=np.array([1 - t, t])), tol, max_iter) for t in own]
    return np.vstack([model for model, _ in fits]), max(steps for _, steps in fits)


@mistake(
    logistic_regression, PENALISED, "Leave it out of the penalty.", LOGISTIC, stage="intercept"
)
def logistic_intercept_penalised(samples: ArrayLike, y: ArrayLike, **options: Any) -> Any:
    return with_column_of_ones(logistic_regression, samples, y, options)


@mistake(
    rows_for,
    "Two classes get a row each.",
    "They share one, the second's.",
    LOGISTIC,
    stage="classes",
)
def two_rows_for_two_classes(classes: int) -> int:
    return classes


def _in_order(labels: NDArray[Any], classes: list[Any]) -> tuple[NDArray[Any], Ints]:
    return np.array(classes), np.array([classes.index(label) for label in labels])


@mistake(encoded, "Classes are in order of first appearance.", RISING, LOGISTIC, stage="classes")
def logistic_classes_as_they_appear(labels: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    return _in_order(labels, list(dict.fromkeys(labels)))


@mistake(
    encoded, "Classes are sorted as text, so 10 is before 2.", RISING, LOGISTIC, stage="classes"
)
def logistic_classes_sorted_as_text(labels: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    return _in_order(labels, sorted(set(labels), key=str))
