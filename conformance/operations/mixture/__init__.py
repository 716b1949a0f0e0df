"""Gaussian mixtures."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Tolerance
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

OP = "gaussian_mixture"
TOLERANCE = Tolerance(relative=1e-9, absolute=1e-9)
LOOSE = Tolerance(relative=1e-6, absolute=1e-6)
"""Where a component collapses onto a few samples, which magnifies rounding."""

Spreads = list[Number | list[Number | list[Number]]]
"""Nested one, two or three deep, by the covariance type."""


class MixtureRequest(msgspec.Struct):
    """Fit a mixture of Gaussians, from given parameters or from a seeded start."""

    samples: Rows
    n_components: int = 1
    covariance_type: str = "full"
    tol: Number = 1e-3
    reg_covar: Number = 1e-6
    max_iter: int = 100
    n_init: int = 1
    init_params: str = "kmeans"
    weights_init: list[Number] | UnsetType = UNSET
    means_init: Rows | UnsetType = UNSET
    precisions_init: Spreads | UnsetType = UNSET
    random_state: int | UnsetType = UNSET


class MixtureAnswer(msgspec.Struct):
    """The fit. A reply needs each field that its case expects, and shipped cases expect all."""

    weights: list[Number]
    means: Rows
    covariances: Spreads
    labels: list[int]
    probabilities: Rows | UnsetType = UNSET
    lower_bound: Number | UnsetType = UNSET
    n_iter: int | UnsetType = UNSET
    converged: bool | UnsetType = UNSET
    bic: Number | UnsetType = UNSET
    aic: Number | UnsetType = UNSET


PAGE = "spec-mixture.md"
FAMILY = Family(
    __name__,
    title="Gaussian mixtures",
    spec=PAGE,
    suites=(Suite("mixture", "The four covariance types, from given and from seeded starts."),),
    stages=(
        Stage("start", "the mixture that a run begins with", f"{PAGE}#the-start"),
        Stage("expectation", "densities and responsibilities", f"{PAGE}#the-e-step"),
        Stage("maximisation", "new weights, means and covariances", f"{PAGE}#the-m-step"),
        Stage("stopping", "the bound, the last round and the best run", f"{PAGE}#stopping"),
        Stage("prediction", "the final probabilities and labels", f"{PAGE}#prediction"),
        Stage("criteria", "BIC and AIC", f"{PAGE}#criteria"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", f"{PAGE}#refusals"),
    ),
    operations=(Operation(OP, MixtureRequest, MixtureAnswer, TOLERANCE, numbered_since="1.3"),),
)
