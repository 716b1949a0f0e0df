"""Principal component analysis."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Tolerance
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

TOLERANCE = Tolerance(relative=1e-9, absolute=1e-9)


class PcaRequest(msgspec.Struct):
    """Find the principal components. `n_components` is a count, a share of the variance or "mle"."""

    samples: Rows
    n_components: int | float | str | UnsetType = UNSET
    whiten: bool = False
    svd_solver: str = "auto"


class PcaAnswer(msgspec.Struct):
    """The fitted attributes, and the samples after `transform`."""

    mean: list[Number]
    components: Rows
    explained_variance: list[Number]
    explained_variance_ratio: list[Number]
    singular_values: list[Number]
    noise_variance: Number
    n_components: int
    transformed: Rows


FAMILY = Family(
    __name__,
    title="Principal components",
    spec="spec-pca.md",
    suites=(Suite("pca", "Principal components by count, share and likelihood, and whitening."),),
    stages=(
        Stage("centring", "the mean of each feature", "spec-pca.md#centring"),
        Stage("count", "how many components are kept", "spec-pca.md#the-count"),
        Stage("axes", "the directions, and their order", "spec-pca.md#the-axes"),
        Stage("signs", "which way each component points", "spec-pca.md#signs"),
        Stage("variances", "variances, ratios, singular values and noise", "spec-pca.md#variances"),
        Stage("projection", "the transformed samples, and whitening", "spec-pca.md#projection"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", "spec-pca.md#refusals"),
    ),
    operations=(Operation("pca", PcaRequest, PcaAnswer, TOLERANCE, numbered_since="1.5"),),
)
