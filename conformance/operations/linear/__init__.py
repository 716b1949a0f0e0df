"""Ridge, the elastic net, the choice of their penalties, and logistic regression."""

import msgspec

from conformance.protocol.case import Tolerance
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

RIDGE, ELASTIC_NET, LOGISTIC = "ridge", "elastic_net", "logistic_regression"
RIDGE_CV, ELASTIC_NET_CV = "ridge_cv", "elastic_net_cv"

TOLERANCES = {
    op: Tolerance(relative=size, absolute=size)
    for op, size in (
        (RIDGE, 1e-9), (ELASTIC_NET, 1e-8), (RIDGE_CV, 1e-9), (ELASTIC_NET_CV, 1e-8), (LOGISTIC, 1e-5)
    )
}  # fmt: skip
TIGHT = {"tol": 1e-12, "max_iter": 100_000}
"""What the `linear` suite asks of an iterative solver, so that its answer is the optimum."""


class RidgeRequest(msgspec.Struct):
    """Least squares with a penalty on the squared weights."""

    samples: Rows
    y: list[Number]
    alpha: Number = 1.0
    fit_intercept: bool = True


class ElasticNetRequest(RidgeRequest):
    """Least squares with penalties on the absolute and the squared weights. Lasso is l1_ratio 1."""

    l1_ratio: Number = 0.5
    tol: Number = 1e-4
    max_iter: int = 1000


class LinearAnswer(msgspec.Struct):
    """A weight for each feature, and the intercept."""

    coef: list[Number]
    intercept: Number


class RidgeCVRequest(msgspec.Struct):
    """Ridge, with the alpha that best predicts each sample from the others."""

    samples: Rows
    y: list[Number]
    alphas: list[Number] = msgspec.field(default_factory=lambda: [0.1, 1.0, 10.0])
    fit_intercept: bool = True


class RidgeCVAnswer(LinearAnswer):
    """The chosen alpha, its mean squared error negated, and the fit with it."""

    alpha: Number
    best_score: Number


class ElasticNetCVRequest(msgspec.Struct):
    """The elastic net, with the penalty that does best over `cv` folds."""

    samples: Rows
    y: list[Number]
    l1_ratio: Number | list[Number] = 0.5
    alphas: int | list[Number] = 100
    eps: Number = 1e-3
    cv: int = 5
    fit_intercept: bool = True
    tol: Number = 1e-4
    max_iter: int = 1000


class ElasticNetCVAnswer(LinearAnswer):
    """The grid (a row for each ratio, if it is computed for several), the choice, and its fit."""

    alphas: list[Number | list[Number]]
    alpha: Number
    l1_ratio: Number


class LogisticRequest(msgspec.Struct):
    """Logistic regression with a penalty on the squared weights, multinomial from three classes."""

    samples: Rows
    y: list[int]
    C: Number = 1.0
    fit_intercept: bool = True
    tol: Number = 1e-4
    max_iter: int = 100


class LogisticAnswer(msgspec.Struct):
    """A row of weights and an intercept for each class or, of two classes, for the second."""

    classes: list[int]
    coef: Rows
    intercept: list[Number]


FAMILY = Family(
    __name__,
    title="Linear models",
    spec="spec-linear.md",
    suites=(
        Suite(
            "linear",
            "Ridge, Lasso, the elastic net, their cross-validated penalties and logistic "
            "regression, on repeated, constant and offset columns.",
        ),
        Suite(
            "linear-defaults",
            "The iterative models at the default `tol`, where any answer near enough the optimum passes.",
        ),
    ),
    stages=tuple(
        Stage(name, covers, f"spec-linear.md#{section}")
        for name, covers, section in (
            ("objective", "the loss, the penalties and how each is scaled", "the-objective"),
            ("intercept", "centring, and an intercept that no penalty touches", "the-intercept"),
            ("descent", "when the solver stops, and which of several optima it reaches", "the-descent"),
            ("grid", "the penalties that are tried", "the-grid"),
            ("choice", "the folds, their errors, and which penalty wins", "the-choice"),
            ("classes", "the order of the classes, and their rows of weights", "the-classes"),
            ("refusals", "input refused or accepted wrongly, and crashes", "refusals"),
        )
    ),
    operations=tuple(
        Operation(op, request, answer, TOLERANCES[op], numbered_since="1.10" * (op == LOGISTIC))
        for op, request, answer in (
            (RIDGE, RidgeRequest, LinearAnswer),
            (ELASTIC_NET, ElasticNetRequest, LinearAnswer),
            (RIDGE_CV, RidgeCVRequest, RidgeCVAnswer),
            (ELASTIC_NET_CV, ElasticNetCVRequest, ElasticNetCVAnswer),
            (LOGISTIC, LogisticRequest, LogisticAnswer),
        )
    ),
)  # fmt: skip
