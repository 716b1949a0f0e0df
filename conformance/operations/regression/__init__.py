"""Regression metrics."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Tolerance
from conformance.protocol.family import REFUSALS, Family, Stage, Suite
from conformance.protocol.operation import Number, Operation

SPEC = "spec-regression.md"
ERRORS = ("mean_absolute_error", "mean_squared_error")
SHARES = ("r2_score", "explained_variance_score")

OF_SHARES = Tolerance(relative=1e-12, absolute=1e-12)
"""1 less a ratio loses the ratio's digits near 0. An error has a unit, so it gets no such slack."""

Values = list[Number | list[Number]]
"""A number for each sample, or a row with one for each output."""
Multioutput = Literal["raw_values", "uniform_average", "variance_weighted"]


class ErrorRequest(msgspec.Struct):
    """The mean error of a prediction."""

    y_true: Values
    y_pred: Values
    sample_weight: list[Number] | UnsetType = UNSET
    multioutput: Multioutput | list[Number] | UnsetType = UNSET


class ShareRequest(ErrorRequest):
    """The share of the truth's variation that a prediction explains."""

    force_finite: bool | UnsetType = UNSET


class RegressionAnswer(msgspec.Struct):
    """A score; or under "raw_values", one for each output."""

    value: Number | list[Number]


FAMILY = Family(
    __name__,
    title="Regression metrics",
    spec=SPEC,
    suites=(
        Suite(
            "regression",
            "Mean errors, R² and explained variance, with weights, several outputs, constant "
            "targets and large offsets.",
        ),
    ),
    stages=tuple(
        Stage(name, covers, f"{SPEC}#{name}")
        for name, covers in {
            "formulas": "one output's score: sums, means and weights",
            "constant-truth": "a truth that does not vary, or a single sample",
            "outputs": "from a score for each output to one number",
            REFUSALS: "input refused or accepted wrongly, and crashes",
        }.items()
    ),
    operations=(
        *(Operation(name, ErrorRequest, RegressionAnswer) for name in ERRORS),
        *(Operation(name, ShareRequest, RegressionAnswer, OF_SHARES) for name in SHARES),
    ),
)
