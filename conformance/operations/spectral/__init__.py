"""Spectral clustering."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

OP = "spectral_clustering"


class SpectralRequest(msgspec.Struct):
    """Cluster a graph of affinities. Under "precomputed", `samples` is their square matrix."""

    samples: Rows
    n_clusters: int = 8
    affinity: str = "rbf"
    gamma: Number = 1.0
    assign_labels: str = "kmeans"
    n_init: int = 10
    n_components: int | UnsetType = UNSET
    random_state: int | UnsetType = UNSET


class SpectralAnswer(msgspec.Struct):
    """The cluster of each sample."""

    labels: list[int]


PAGE = "spec-spectral.md"
FAMILY = Family(
    __name__,
    title="Spectral clustering",
    spec=PAGE,
    suites=(Suite("spectral", "RBF and precomputed affinities, with rings and moons among them."),),
    stages=(
        Stage("affinity", "the weight of the edge between two samples", f"{PAGE}#affinities"),
        Stage("embedding", "the Laplacian and its eigenvectors", f"{PAGE}#the-embedding"),
        Stage("labels", "from the embedding to numbered clusters", f"{PAGE}#labels"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", f"{PAGE}#refusals"),
    ),
    operations=(Operation(OP, SpectralRequest, SpectralAnswer, numbered_since="1.3"),),
)
